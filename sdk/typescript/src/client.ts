import { HandoffError, PortholeError } from './errors.js';
import { Operations } from './generated/operations.js';
import { Endpoint, type RequestOptions, type Route, variable } from './http.js';
import { DesktopStream, type DesktopStreamOptions } from './stream.js';
import type {
  BrowserCommandRequest,
  BrowserCommandResponse,
  BrowserCreatedHandoff,
  BrowserHandoffInfo,
  BrowserHandoffRequest,
} from './types.js';

export interface PortholeOptions {
  /** What `/v1/browser` follows, as in `PORTHOLE_API_URL`. */
  baseUrl: string;
  token: string;
  lane?: string;
  /** With `serve --extension`, the name or e-mail address of the Chrome profile to work in. */
  profile?: string;
}

export interface AskHumanOptions extends RequestOptions {
  ttlSeconds?: number;
  /** Gets the hand-off as soon as it is pending, to pass its `viewUrl` to a person. */
  onPending?: (handoff: BrowserCreatedHandoff) => void | Promise<void>;
}

/** Shorter than the 60 s after which most proxies give a silent request up. */
const POLL_MILLIS = 25_000;

/** Starts nothing under a signal that is aborted, and does not wait for work that ignores it. */
async function untilAborted(work: () => unknown, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  let stop = () => {};
  const aborted = new Promise((_, reject) => {
    stop = () => reject(signal?.reason);
  });
  signal?.addEventListener('abort', stop);
  try {
    await Promise.race([aborted, Promise.resolve().then(work)]);
  } finally {
    signal?.removeEventListener('abort', stop);
  }
}

/** One session's browser, under one token. */
export class Porthole extends Operations {
  readonly baseUrl: string;
  readonly laneName: string | undefined;
  readonly #endpoint: Endpoint;

  constructor({ baseUrl, token, lane, profile }: PortholeOptions) {
    super();
    this.#endpoint = new Endpoint(baseUrl, token, profile);
    this.baseUrl = this.#endpoint.baseUrl;
    this.laneName = lane;
  }

  /** From `PORTHOLE_API_URL` and `PORTHOLE_TOKEN`, as a session's Secret has them. */
  static fromEnv(): Porthole {
    const [baseUrl, token] = [variable('PORTHOLE_API_URL'), variable('PORTHOLE_TOKEN')];
    if (!baseUrl || !token) throw new TypeError('Set PORTHOLE_API_URL and PORTHOLE_TOKEN.');
    return new Porthole({ baseUrl, token });
  }

  /** A client that works in that lane. */
  lane(name: string): Porthole {
    const { baseUrl, token, profile } = this.#endpoint;
    return new Porthole({ baseUrl, token, profile, lane: name });
  }

  /** For `connectOverCDP`. It holds this client's token, whose scope must be `full`. */
  getBrowserCdpUrl(): string {
    return this.#endpoint.socketUrl('/v1/browser/cdp');
  }

  /** The live view's page. It holds this client's token: for a person, make a `control` token first. */
  getViewUrl(): string {
    return this.#pageUrl('/view');
  }

  /** The inspector's page. It holds this client's token, whose scope must be `full`. */
  getInspectorUrl(): string {
    return this.#pageUrl('/ui/');
  }

  /** What an MCP client needs to connect over streamable HTTP. */
  getMcpServer(): { url: string; headers: { Authorization: string } } {
    return {
      url: this.#endpoint.url('/mcp', { lane: this.laneName }),
      headers: { Authorization: `Bearer ${this.#endpoint.token}` },
    };
  }

  override runCommand(request: BrowserCommandRequest & RequestOptions): Promise<BrowserCommandResponse> {
    return super.runCommand({ ...request, session: request.session ?? this.laneName });
  }

  override createBrowserHandoff(request: BrowserHandoffRequest & RequestOptions): Promise<BrowserCreatedHandoff> {
    return super.createBrowserHandoff(request) as Promise<BrowserCreatedHandoff>;
  }

  /** Resolves when the person is done. Any other end is a `HandoffError`, and a failure here cancels the hand-off. */
  async askHuman(
    instruction: string,
    { ttlSeconds, onPending, signal }: AskHumanOptions = {},
  ): Promise<BrowserHandoffInfo> {
    signal?.throwIfAborted();
    // Not under the signal: without the answer's id, the hand-off could not be cancelled.
    const created = await this.createBrowserHandoff({ instruction, ttlSeconds });
    let handoff: BrowserHandoffInfo = created;
    try {
      await untilAborted(() => onPending?.(created), signal);
      while (handoff.state === 'pending') handoff = await this.#poll(created.id, signal);
    } catch (error) {
      // The first failure is the one to report, and a hand-off that cannot be cancelled expires.
      await this.cancelBrowserHandoff(created.id).catch(() => undefined);
      throw error;
    }
    if (handoff.state !== 'done') throw new HandoffError(handoff);
    return handoff;
  }

  /** The live view of this client's lane. It connects again by itself until it is closed or its token dies. */
  connectDesktopStream(options: DesktopStreamOptions = {}): DesktopStream {
    return new DesktopStream(this.socketUrl('/stream'), () => this.#probeStream(), options);
  }

  /** The URL of a socket below `/v1/browser`, with this client's token and lane. */
  socketUrl(path: string): string {
    return this.#endpoint.socketUrl(`/v1/browser${path}`, { lane: this.laneName });
  }

  protected override send<T>(route: Route, request: RequestOptions): Promise<T> {
    return this.#endpoint.send(route, request);
  }

  /** Every scope may read the status. The socket's own route refuses a plain request, but checks the scope first. */
  async #probeStream(): Promise<void> {
    await this.getBrowserStatus();
    await this.send({ method: 'GET', path: '/v1/browser/stream' }, {}).catch((error: unknown) => {
      if (error instanceof PortholeError && error.kind === 'forbidden') throw error;
    });
  }

  #pageUrl(path: string): string {
    const lane = this.laneName ? `&lane=${encodeURIComponent(this.laneName)}` : '';
    return `${this.#endpoint.url(path)}#token=${encodeURIComponent(this.#endpoint.token)}${lane}`;
  }

  /** A person may be half-way through a login, so one dropped poll does not end the wait. */
  async #poll(id: string, signal?: AbortSignal): Promise<BrowserHandoffInfo> {
    for (let retries = 5; ; retries--) {
      try {
        return await this.getBrowserHandoff(id, { wait: POLL_MILLIS, signal });
      } catch (error) {
        const passing = error instanceof PortholeError && ['unreachable', 'unavailable'].includes(error.kind);
        if (!passing || retries === 0) throw error;
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    }
  }
}
