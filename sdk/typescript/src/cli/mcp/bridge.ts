import { createInterface } from 'node:readline';
import { Failure } from '../failure.js';
import { print, tell } from '../terminal.js';
import { errorMessage, type Id, type Message, statelessVersion } from './messages.js';
import type { Upstream } from './upstream.js';

const [PARSE_ERROR, INVALID_REQUEST, INTERNAL_ERROR] = [-32700, -32600, -32603];

const reply = (message: Message) => print(JSON.stringify(message));

const idOf = ({ id, method }: Message): Id | undefined => (method === undefined ? undefined : (id ?? undefined));

function parse(line: string): Message[] {
  try {
    const all = [JSON.parse(line.replace(/^\uFEFF/, ''))].flat();
    if (all.length && all.every((it) => it?.jsonrpc === '2.0')) return all;
    reply(errorMessage(null, INVALID_REQUEST, 'This is not a JSON-RPC 2.0 message.'));
  } catch {
    reply(errorMessage(null, PARSE_ERROR, 'This line is not JSON. Send one message on each line.'));
  }
  return [];
}

/** Every request gets an answer, unless the host has cancelled it. */
async function relay(upstream: Upstream, message: Message, signal: AbortSignal): Promise<void> {
  let awaited = idOf(message);
  try {
    for await (const answer of upstream.exchange(message, signal)) {
      if (answer.method === undefined && answer.id === awaited) awaited = undefined;
      if (!signal.aborted) reply(answer);
    }
    if (awaited !== undefined) throw new Failure('unreachable', 'The connection ended before the answer came.');
  } catch (error) {
    if (signal.aborted) return;
    const { kind, message: text } = Failure.from(error);
    tell(`Error (${kind}): ${text}`);
    if (awaited !== undefined) reply(errorMessage(awaited, INTERNAL_ERROR, `${kind}: ${text}`));
  }
}

/** Passes messages between stdio and the server, until the input has ended and its requests are answered. */
export async function bridge(upstream: Upstream, signal: AbortSignal): Promise<void> {
  const running = new Set<{ message: Message; abort: AbortController; done: Promise<void> }>();
  const abort = (which: (message: Message) => boolean) => {
    const calls = [...running].filter((it) => which(it.message));
    for (const call of calls) call.abort.abort();
    return calls;
  };
  const lines = createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY, signal });
  signal.addEventListener('abort', () => abort(() => true));
  // Requests run side by side, but none may overtake the handshake.
  let handshake = Promise.resolve();
  for await (const line of lines) {
    for (const message of line.trim() ? parse(line) : []) {
      if (message.method === 'notifications/cancelled') {
        const [call] = abort((it) => idOf(it) !== undefined && idOf(it) === message.params?.requestId);
        // Without a session, closing the connection is the whole cancellation.
        if (!call || statelessVersion(call.message)) continue;
      }
      const controller = new AbortController();
      const done = handshake.then(() => relay(upstream, message, controller.signal));
      const call = { message, abort: controller, done };
      running.add(call);
      done.then(() => running.delete(call));
      if (message.method === 'initialize' || message.method === 'notifications/initialized') handshake = done;
    }
  }
  abort(({ method }) => method === 'subscriptions/listen');
  await Promise.all([...running].map(({ done }) => done));
}
