import { PortholeError } from './errors.js';
import type { StreamEvent, StreamFrame, StreamInput, StreamRequest, StreamState } from './stream-messages.js';

export interface DesktopStreamOptions {
  /** A slow listener gets fewer frames, never older ones: more are asked for only when its promise has settled. */
  onFrame?: (frame: StreamFrame) => void | Promise<void>;
  onState?: (state: StreamState) => void;
  onConnect?: () => void;
  /** The connection was lost or could not be made. Unless `onError` follows, the stream tries again. */
  onDisconnect?: () => void;
  /** The stream has ended for good, most often because its token has died. */
  onError?: (error: PortholeError) => void;
  /** For Node before version 22, which has none: pass that of the package `ws`. */
  WebSocket?: new (
    url: string,
  ) => object;
  /** Closes the stream. */
  signal?: AbortSignal;
}

const PROTOCOL = '1';
const HEADER_BYTES = 4;
const HEARTBEAT_MILLIS = 10_000;
const MAX_RETRY_MILLIS = 5_000;
const POLICY_VIOLATION = 1008;
const FINAL_KINDS = ['unauthorized', 'forbidden', 'invalid-request', 'expired', 'not-found'];
/** Even with every character escaped, this many fit in one message. */
const TEXT_PIECES = /.{1,50000}/gsu;

const noConnection = () => new PortholeError('unreachable', 0, 'The connection was lost. Try again.');

/** The live view of one lane: frames and state out, input in. */
export class DesktopStream {
  readonly #url: URL;
  readonly #probe: () => Promise<unknown>;
  readonly #options: DesktopStreamOptions;
  readonly #onAbort = () => this.close();
  readonly #listeners = new Set<(event: StreamEvent) => void>();
  readonly #awaited = new Map<number, { resolve: (data: string) => void; reject: (error: PortholeError) => void }>();
  #requests = 0;
  #socket: WebSocket | undefined;
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;
  #wantsFrames = true;
  #closed = false;

  /** @param probe a request under the same token, since a browser does not say why a socket was refused */
  constructor(url: string, probe: () => Promise<unknown>, options: DesktopStreamOptions) {
    this.#url = new URL(url);
    this.#url.searchParams.set('protocol', PROTOCOL);
    this.#url.searchParams.set('events', '1');
    this.#probe = probe;
    this.#options = options;
    options.signal?.throwIfAborted();
    this.#connect();
    options.signal?.addEventListener('abort', this.#onAbort);
  }

  /** Input is dropped while there is no connection: the page may have changed by the time that there is one. */
  send(input: StreamInput): void {
    if (input.type !== 'text' && input.type !== 'paste') {
      this.#send(input);
      return;
    }
    const pieces = input.text.match(TEXT_PIECES) ?? [''];
    for (const [index, text] of pieces.entries()) this.#send({ ...input, text, more: index < pieces.length - 1 });
  }

  /** Rejects, in words for a person, when the agent refuses or the connection is lost. */
  request(request: StreamRequest): Promise<string> {
    return new Promise((resolve, reject) => {
      const id = ++this.#requests;
      if (this.#send({ ...request, id })) this.#awaited.set(id, { resolve, reject });
      else reject(noConnection());
    });
  }

  /** Calling the result removes the listener. */
  listen(listener: (event: StreamEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Without frames, state and input go on, and the browser captures nothing for this viewer. */
  setFrames(wanted: boolean): void {
    this.#wantsFrames = wanted;
    this.#send({ type: 'frames', wanted });
  }

  close(): void {
    this.#closed = true;
    this.#options.signal?.removeEventListener('abort', this.#onAbort);
    clearTimeout(this.#retry);
    this.#drop();
  }

  #connect(): void {
    const Socket = this.#options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new TypeError("There is no WebSocket here. Use Node 22, or pass that of the package 'ws'.");
    const socket = new Socket(this.#url.href) as WebSocket;
    let heard = true;
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      if (!this.#wantsFrames) this.setFrames(false);
      this.#options.onConnect?.();
    };
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      heard = true;
      this.#failures = 0;
      if (typeof data === 'string') this.#hear(JSON.parse(data));
      else void this.#show(socket, data);
    };
    // A close follows every error.
    socket.onerror = () => undefined;
    socket.onclose = ({ code, reason }) => void this.#lost(code, reason);
    // A network that has gone away closes nothing, and scripts do not see the server's pings.
    this.#heartbeat = setInterval(() => {
      if (!heard) return void this.#lost();
      heard = false;
      this.#send({ type: 'ping' });
    }, HEARTBEAT_MILLIS);
  }

  #hear(message: StreamState | StreamEvent): void {
    if (!('event' in message)) this.#options.onState?.(message);
    else if (message.event !== 'reply') for (const listener of this.#listeners) listener(message);
    else {
      const asker = this.#awaited.get(message.id);
      this.#awaited.delete(message.id);
      if (message.error) asker?.reject(new PortholeError('invalid-request', 0, message.error));
      else asker?.resolve(message.data ?? '');
    }
  }

  async #show(socket: WebSocket, data: ArrayBuffer): Promise<void> {
    const header = new DataView(data);
    const jpeg = new Uint8Array(data, HEADER_BYTES);
    try {
      await this.#options.onFrame?.({ jpeg, width: header.getUint16(0), height: header.getUint16(2) });
    } finally {
      if (socket === this.#socket) this.#send({ type: 'ack' });
    }
  }

  async #lost(code?: number, reason = ''): Promise<void> {
    this.#drop();
    this.#options.onDisconnect?.();
    const refusal = await Promise.race([
      this.#probe().then(
        () => undefined,
        (error: unknown) => (error instanceof PortholeError && FINAL_KINDS.includes(error.kind) ? error : undefined),
      ),
      new Promise<undefined>((resolve) => {
        this.#retry = setTimeout(() => resolve(undefined), MAX_RETRY_MILLIS);
      }),
    ]);
    clearTimeout(this.#retry);
    if (this.#closed) return;
    if (refusal || code === POLICY_VIOLATION) {
      this.close();
      this.#options.onError?.(refusal ?? new PortholeError('invalid-request', 0, reason));
    } else {
      this.#retry = setTimeout(() => this.#connect(), Math.min(MAX_RETRY_MILLIS, 250 * 2 ** this.#failures++));
    }
  }

  #drop(): void {
    clearInterval(this.#heartbeat);
    for (const { reject } of this.#awaited.values()) reject(noConnection());
    this.#awaited.clear();
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  #send(message: object): boolean {
    if (!this.#socket || this.#socket.readyState !== this.#socket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }
}
