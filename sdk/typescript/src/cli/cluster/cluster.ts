import { setTimeout as pause } from 'node:timers/promises';
import type { Arguments } from '../arguments.js';
import { Failure } from '../failure.js';
import { tell, withProgress } from '../terminal.js';
import { checkedName, Kubectl } from './kubectl.js';
import { CONTEXT, type Context, manifest, SESSION, type Session } from './resources.js';

const LONGEST_PAUSE_MILLIS = 1500;

/** Porthole's resources in the namespace that the flags and the kubeconfig name. */
export class Cluster {
  readonly kubectl: Kubectl;
  readonly timeoutSeconds: number;

  constructor(
    readonly args: Arguments,
    readonly signal: AbortSignal,
  ) {
    this.kubectl = new Kubectl(args);
    this.timeoutSeconds = args.seconds('session-timeout', 120);
  }

  run(...args: string[]): Promise<string> {
    return this.kubectl.run(args, { signal: this.signal });
  }

  async get<T>(...args: string[]): Promise<T> {
    return JSON.parse(await this.run('get', ...args, '--output=json'));
  }

  session(name: string): Promise<Session> {
    return this.#named(SESSION, name, 'session', "'porthole sessions list'");
  }

  context(name: string): Promise<Context> {
    return this.#named(CONTEXT, name, 'context', "'kubectl get bctx'");
  }

  async #named<T>(resource: string, name: string, what: string, lister: string): Promise<T> {
    const found = await this.run('get', resource, checkedName(name, what), '--ignore-not-found', '--output=json');
    if (found.trim()) return JSON.parse(found);
    throw new Failure('not-found', `This namespace has no ${what} '${name}'. ${lister} shows those that it has.`);
  }

  /** Not under the signal: without the answer's name, what was made could not be deleted. */
  async create<T>(kind: string, metadata: object, spec: object): Promise<T> {
    const input = manifest(kind, metadata, spec);
    return JSON.parse(await this.kubectl.run(['create', '--filename=-', '--output=json'], { input }));
  }

  /** Looks until `look` gives a result. A string from it says what is still awaited. */
  until<T extends object>(look: () => Promise<T | string>): Promise<T> {
    const end = Date.now() + this.timeoutSeconds * 1000;
    let awaited = 'the cluster has not answered.';
    const poll = async () => {
      for (let millis = 200; ; millis = Math.min(millis * 1.3, LONGEST_PAUSE_MILLIS)) {
        const seen = await look();
        if (typeof seen !== 'string') return seen;
        awaited = seen;
        if (Date.now() > end) {
          throw new Failure(
            'timeout',
            `After ${this.timeoutSeconds} s, ${awaited} To wait longer, raise --session-timeout.`,
          );
        }
        await pause(millis, undefined, { signal: this.signal });
      }
    };
    return withProgress(() => awaited, this.args.on('quiet'), poll);
  }

  note(text: string): void {
    if (!this.args.on('quiet')) tell(text);
  }
}
