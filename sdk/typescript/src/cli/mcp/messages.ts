import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';

export type Id = string | number;

/** JSON-RPC, with the few fields that the HTTP transport depends on. */
export interface Message {
  jsonrpc: '2.0';
  id?: Id | null;
  method?: string;
  params?: { name?: unknown; uri?: unknown; requestId?: Id; _meta?: Record<string, unknown> };
  result?: { protocolVersion?: string };
  error?: { code: number; message: string };
}

export const errorMessage = (id: Id | null, code: number, message: string): Message => ({
  jsonrpc: '2.0',
  id,
  error: { code, message },
});

/** Since 2026-07-28 there are no sessions, and each request names its protocol. */
export const statelessVersion = ({ params }: Message): unknown =>
  params?._meta?.['io.modelcontextprotocol/protocolVersion'];

function headerValue(value: unknown): string {
  const text = String(value);
  const plain = /^[!-~]([ -~]*[!-~])?$/.test(text) && !/^=\?base64\?.*\?=$/.test(text);
  return plain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}

/** The fields of a stateless request that HTTP repeats as headers. */
export function mirroredHeaders(message: Message): Record<string, string> {
  const { method, params } = message;
  const named = method === 'tools/call' || method === 'prompts/get';
  const name = method === 'resources/read' ? params?.uri : named ? params?.name : undefined;
  return {
    'mcp-protocol-version': headerValue(statelessVersion(message)),
    'mcp-method': headerValue(method),
    ...(name !== undefined && { 'mcp-name': headerValue(name) }),
  };
}

/** The messages of an answer, which is one JSON document or an event stream. */
export async function* messagesIn(response: Response): AsyncGenerator<Message> {
  if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
    const text = await response.text();
    if (text) yield* [JSON.parse(text)].flat();
    return;
  }
  const input = Readable.fromWeb(response.body as ReadableStream);
  let data: string[] = [];
  for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
    if (line.startsWith('data:')) data.push(line.slice('data:'.length));
    if (line !== '') continue;
    if (data.join('').trim()) yield JSON.parse(data.join('\n'));
    data = [];
  }
}
