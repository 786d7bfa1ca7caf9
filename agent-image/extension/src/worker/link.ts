import type { LinkState } from '../messages.js';
import { type Command, type Emit, gone, type Params, Refusal, wordsOf } from './cdp.js';
import { changed } from './changes.js';
import { lasting, remember } from './memory.js';
import { type Meeting, proof, readCode } from './proofs.js';

/** Raised when the agent and the extension can no longer understand each other. The agent has the same. */
const PROTOCOL = 1;
const MEETING_MILLIS = 30_000;

export interface Served {
  run(command: Command): Promise<unknown>;
  /** @param run changes when the agent starts again */
  connected(run: string): Promise<void>;
  disconnected(): Promise<void>;
}

export const emailOfProfile = async () => (await chrome.identity.getProfileUserInfo({ accountStatus: 'ANY' })).email;

/** The socket to the agent. It serves no command until the agent has proved that it is the paired one. */
export class Link {
  trouble?: string;
  #socket?: WebSocket;
  /** Connecting and disconnecting take turns. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly served: Served) {}

  get state(): LinkState {
    if (!lasting.pairing) return 'unpaired';
    if (lasting.stopped) return 'stopped';
    return this.#socket ? 'connected' : 'waiting';
  }

  readonly emit: Emit = (method, params, sessionId) =>
    this.#socket?.send(JSON.stringify({ method, params, sessionId }));

  /** Connects, if that is due. */
  async keepUp(): Promise<void> {
    await this.#inTurn(async () => {
      const { pairing } = lasting;
      if (pairing && this.state === 'waiting') await this.#meet(pairing.port, pairing.key, pairing.name, false);
    }).catch((error) => {
      if (this.trouble === wordsOf(error)) return;
      this.trouble = wordsOf(error);
      changed();
    });
  }

  async pair(code: string, name: string): Promise<void> {
    const { port, secret } = readCode(code);
    if (!name.trim()) throw new Error('Give this profile a name. The agent chooses among profiles by it.');
    await this.#inTurn(() => this.#meet(port, secret, name.trim(), true));
  }

  /** Tells the agent why, so that it can tell its callers. */
  async hangUp(why: 'stopped' | 'unpaired'): Promise<void> {
    await this.#inTurn(async () => {
      this.#socket?.close(1000, why);
      await this.#lost(this.#socket);
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(gone);
    return done;
  }

  async #meet(port: number, secret: string, name: string, pairing: boolean): Promise<void> {
    // A socket that fails is listed among the extension's errors, and a request is not.
    await fetch(`http://127.0.0.1:${port}/healthz`, { mode: 'no-cors', signal: AbortSignal.timeout(9_000) }).catch(
      () => {
        throw new Error(`No agent answers on port ${port}. Start it with serve --extension.`);
      },
    );
    const socket = new WebSocket(`ws://127.0.0.1:${port}/extension`);
    const answer = (id: number, result: Params) => socket.send(JSON.stringify({ id, result }));
    try {
      const hello = await nextCommand(socket, port);
      const meeting: Meeting = { port, agentNonce: String(hello.params.nonce), extensionNonce: crypto.randomUUID() };
      const introduction = {
        protocol: PROTOCOL,
        id: lasting.profileId,
        name,
        pairing,
        nonce: meeting.extensionNonce,
        proof: await proof(secret, 'extension', meeting),
      };
      const welcoming = nextCommand(socket, port);
      answer(hello.id, introduction);
      const welcome = await welcoming;
      if (welcome.params.proof !== (await proof(secret, 'agent', meeting))) {
        throw new Error(`The program on port ${port} is not the agent that this profile was paired with.`);
      }
      if (pairing) lasting.pairing = { port, name, key: await proof(secret, 'key', meeting) };
      if (pairing) lasting.stopped = false;
      await this.served.connected(welcome.params.run);
      const about = { email: await emailOfProfile(), version: /Chrome\/(\S+)/.exec(navigator.userAgent)?.[1] };
      if (socket.readyState !== WebSocket.OPEN) throw new Error('The agent hung up.');
      this.#serve(socket);
      answer(welcome.id, about);
      await remember();
    } catch (error) {
      socket.close();
      throw error;
    }
  }

  #serve(socket: WebSocket): void {
    this.#socket = socket;
    this.trouble = undefined;
    socket.onclose = () => void this.#inTurn(() => this.#lost(socket));
    socket.onmessage = async ({ data }) => {
      const command: Command = JSON.parse(data);
      const outcome = await this.served.run(command).then(
        (result) => ({ result: result ?? {} }),
        (error) => ({ error: { message: wordsOf(error), problem: error instanceof Refusal ? error.kind : undefined } }),
      );
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ id: command.id, ...outcome }));
    };
  }

  async #lost(socket?: WebSocket): Promise<void> {
    if (!socket || socket !== this.#socket) return;
    this.#socket = undefined;
    await this.served.disconnected();
    changed();
  }
}

function nextCommand(socket: WebSocket, port: number): Promise<Command> {
  return new Promise((resolve, reject) => {
    const fail = (why?: string) => reject(new Error(why || `The program on port ${port} is not serve --extension.`));
    setTimeout(fail, MEETING_MILLIS);
    socket.onmessage = ({ data }) => resolve(Promise.resolve(data).then(JSON.parse));
    socket.onclose = ({ reason }) => fail(reason);
  });
}
