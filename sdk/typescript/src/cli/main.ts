#!/usr/bin/env node
import { constants } from 'node:os';
import { dispatch } from './dispatch.js';
import { exitCodeOf, Failure } from './failure.js';
import { print, tell } from './terminal.js';

const argv = process.argv.slice(2);
const interruption = new AbortController();

/** The first signal lets a command take back what it has begun. A second one does not wait for that. */
function interrupt(signal: 'SIGINT' | 'SIGTERM' | 'SIGHUP'): void {
  process.exitCode = 128 + constants.signals[signal];
  if (interruption.signal.aborted) process.exit();
  interruption.abort();
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, interrupt);
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code === 'EPIPE') return;
  tell(`The output cannot be written: ${error.message}.`);
  process.exitCode = 1;
});
process.stderr.on('error', () => {});

try {
  const code = await dispatch(argv, interruption.signal);
  process.exitCode ??= code;
} catch (error) {
  if (!interruption.signal.aborted) {
    const { kind, message } = Failure.from(error);
    if (argv.includes('--json')) print(JSON.stringify({ error: { kind, message } }));
    tell(`Error (${kind}): ${message}`);
    process.exitCode = exitCodeOf(kind);
  }
}
