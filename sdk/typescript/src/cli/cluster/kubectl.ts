import { type ChildProcessWithoutNullStreams, type SpawnOptionsWithoutStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Arguments } from '../arguments.js';
import { badUsage, Failure, messageOf } from '../failure.js';

const KINDS: [RegExp, string][] = [
  [/\(NotFound\)/, 'not-found'],
  [/\(AlreadyExists\)/, 'already-active'],
  [/\(Forbidden\)|is forbidden/, 'forbidden'],
  [/\(Unauthorized\)|must be logged in/, 'unauthorized'],
  [/\(BadRequest\)|\(Invalid\)| is invalid|context .*(not found|does not exist)|^error: stat /i, 'invalid-request'],
  [/Unable to connect|connection .*refused/, 'unreachable'],
];

export function kubectlFailure(stderr: string): Failure {
  // Its log lines repeat the error, once for each try.
  const said = stderr.replace(/^[EWI]\d{4} .*\n/gm, '').trim();
  const hint = /doesn't have a resource type|no matches for kind/.test(said)
    ? '\nIs Porthole installed in this cluster?'
    : '';
  return new Failure(KINDS.find(([pattern]) => pattern.test(said))?.[1] ?? 'cluster-error', `kubectl: ${said}${hint}`);
}

/** Also keeps a name from being read as one of kubectl's flags. */
export function checkedName(name: string, what: string): string {
  if (/^[a-z\d]([-a-z\d.]{0,251}[a-z\d])?$/.test(name)) return name;
  throw badUsage(`'${name}' is not the name of a ${what}. Use lower-case letters, digits and dashes.`);
}

/** Runs kubectl, which knows every way in which a kubeconfig signs in. Objects go through its input, never its arguments. */
export class Kubectl {
  readonly #flags: string[];

  constructor(args: Arguments) {
    this.#flags = ['namespace', 'context', 'kubeconfig'].flatMap((flag) =>
      args.all(flag).map((it) => `--${flag}=${it}`),
    );
  }

  async start(args: string[], options: SpawnOptionsWithoutStdio): Promise<ChildProcessWithoutNullStreams> {
    options.signal?.throwIfAborted();
    const child = spawn('kubectl', [...this.#flags, ...args], options);
    // One that fails early does not read its input.
    child.stdin.on('error', () => {});
    await once(child, 'spawn').catch((error) => {
      throw new Failure(
        'unreachable',
        `kubectl cannot be run: ${messageOf(error)}. Install it, and put it on the PATH.`,
      );
    });
    return child;
  }

  async run(args: string[], { input, signal }: { input?: object; signal?: AbortSignal } = {}): Promise<string> {
    const child = await this.start(args, { signal });
    child.stdin.end(input && JSON.stringify(input));
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    if (code !== 0) throw kubectlFailure(stderr);
    return stdout;
  }
}
