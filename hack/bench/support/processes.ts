import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const scratch = mkdtempSync(join(tmpdir(), 'porthole-bench-'));
const groups: number[] = [];

/** browserless starts its Chromium in a group of its own. */
function withChildren(pid: number): number[] {
  const file = `/proc/${pid}/task/${pid}/children`;
  return [pid, ...(existsSync(file) ? readFileSync(file, 'utf8').split(' ').filter(Boolean).map(Number) : [])];
}

process.on('exit', () => {
  for (const group of groups.flatMap(withChildren)) {
    try {
      process.kill(-group, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  }
  rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

export const tempDir = (): string => mkdtempSync(join(scratch, 'd'));

export interface Started {
  child: ChildProcessWithoutNullStreams;
  /** Waits for the process to print a match, and gives its first group. */
  prints(pattern: RegExp): Promise<string>;
}

/** Starts a program that ends, with its children, when the benchmark does. */
export function start(program: string, args: string[], env: NodeJS.ProcessEnv = {}, cwd = tempDir()): Started {
  const child = spawn(program, args, { env: { ...process.env, ...env }, detached: true, cwd });
  if (child.pid) groups.push(child.pid);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output = (output + chunk).slice(-20_000);
    });
  }
  const prints = (pattern: RegExp) =>
    until(
      () => pattern.exec(output)?.[1],
      () => `${program} never printed ${pattern}:\n${output}`,
    );
  return { child, prints };
}

export async function until<T>(
  check: () => T | undefined | false | Promise<T | undefined | false>,
  failure = () => `never became true: ${check}`,
): Promise<T> {
  for (const end = Date.now() + 60_000; Date.now() < end; await setTimeout(25)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(failure());
}

/** A process's resident memory in MB, from its `status` file. */
export const residentMb = (status: string): number => Number(/VmRSS:\s+(\d+)/.exec(status)?.[1]) / 1024;

export const residentMbOf = (pid: number): number => residentMb(readFileSync(`/proc/${pid}/status`, 'utf8'));
