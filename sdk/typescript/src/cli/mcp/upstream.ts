import { PortholeError } from '../../errors.js';
import { Failure, messageOf } from '../failure.js';
import { type Message, messagesIn, mirroredHeaders, statelessVersion } from './messages.js';
import type { Server } from './server.js';

const GOODBYE_MILLIS = 1500;
const INITIALIZED: Message = { jsonrpc: '2.0', method: 'notifications/initialized' };

interface Session {
  /** The host's own request, with which a lost session is opened again. */
  opening: Message;
  id?: string;
  version?: string;
}

/**
 * The HTTP side of the bridge. A host on stdio knows no tokens and no sessions, so both are renewed here. A message
 * is sent again only when the server has refused it unread.
 */
export class Upstream {
  #server: Server;
  #session?: Session;
  #finding?: Promise<void>;
  #reopening?: Promise<void>;

  constructor(
    server: Server,
    readonly find: () => Promise<Server>,
  ) {
    this.#server = server;
  }

  /** Sends one message, and gives those that come back for it. */
  async *exchange(message: Message, signal: AbortSignal): AsyncGenerator<Message> {
    const opens = message.method === 'initialize';
    let server = this.#server;
    if (!(await server.isThere())) server = await this.#findAgain(server);
    const session = opens || statelessVersion(message) ? undefined : this.#session;
    let response = await this.#post(message, session, signal);
    if (response.status === 401 && (await this.#findAgain(server)).token !== server.token) {
      await response.body?.cancel();
      response = await this.#post(message, session, signal);
    }
    if (response.status === 404 && session?.id) {
      await response.body?.cancel();
      await this.#reopen(session, signal);
      response = await this.#post(message, this.#session, signal);
    }
    yield* opens ? this.#open(message, response) : this.#read(response, message);
  }

  async close(): Promise<void> {
    if (this.#session?.id) {
      const request = { method: 'DELETE', headers: this.#headers(this.#session) };
      // A session that cannot be ended runs out by itself.
      await fetch(this.#server.url, { ...request, signal: AbortSignal.timeout(GOODBYE_MILLIS) }).catch(() => {});
    }
    this.#server.close();
  }

  async #findAgain(stale: Server): Promise<Server> {
    if (this.#server === stale) {
      this.#finding ??= this.find()
        .then((found) => {
          stale.close();
          this.#server = found;
        })
        .finally(() => {
          this.#finding = undefined;
        });
      await this.#finding;
    }
    return this.#server;
  }

  async #reopen(lost: Session, signal: AbortSignal): Promise<void> {
    const reopen = async () => {
      for await (const { error } of this.#open(lost.opening, await this.#post(lost.opening, undefined, signal))) {
        if (error) throw new Failure('unavailable', error.message);
      }
      await (await this.#post(INITIALIZED, this.#session, signal)).arrayBuffer();
    };
    if (this.#session === lost) {
      this.#reopening ??= reopen().finally(() => {
        this.#reopening = undefined;
      });
    }
    await this.#reopening;
  }

  async *#open(opening: Message, response: Response): AsyncGenerator<Message> {
    for await (const answer of this.#read(response, opening)) {
      const id = response.headers.get('mcp-session-id') ?? undefined;
      if (answer.result) this.#session = { opening, id, version: answer.result.protocolVersion };
      yield answer;
    }
  }

  async *#read(response: Response, { id }: Message): AsyncGenerator<Message> {
    if (response.ok) return yield* messagesIn(response);
    const refusal: Partial<Message> | null = await response
      .clone()
      .json()
      .catch(() => null);
    if (!refusal?.jsonrpc || !refusal.error) throw await PortholeError.from(response);
    if (id === undefined) throw new Failure('invalid-request', refusal.error.message);
    // The transport may refuse a request before it has read the id.
    yield { jsonrpc: '2.0', id, error: refusal.error };
  }

  #headers(session?: Session): Record<string, string> {
    return {
      authorization: `Bearer ${this.#server.token}`,
      ...(session?.id && { 'mcp-session-id': session.id }),
      ...(session?.version && { 'mcp-protocol-version': session.version }),
    };
  }

  async #post(message: Message, session: Session | undefined, signal: AbortSignal): Promise<Response> {
    const headers = {
      ...this.#headers(session),
      ...(statelessVersion(message) ? mirroredHeaders(message) : {}),
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    };
    const { url } = this.#server;
    return fetch(url, { method: 'POST', headers, body: JSON.stringify(message), signal }).catch((error) => {
      throw new Failure('unreachable', `${url.split('?')[0]} did not answer: ${messageOf(error)}. Check the address.`);
    });
  }
}
