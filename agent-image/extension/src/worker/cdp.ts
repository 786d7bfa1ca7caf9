/** The part of CDP's messages that the extension reads. */

// biome-ignore lint/suspicious/noExplicitAny: each method has parameters of its own, and most pass through unread.
export type Params = Record<string, any>;

export interface Command {
  id: number;
  method: string;
  params: Params;
  sessionId?: string;
}

export type Emit = (method: string, params: Params, sessionId?: string) => void;

/** The agent answers its own caller with this kind of problem, and with these words. */
export class Refusal extends Error {
  constructor(
    readonly kind: 'forbidden' | 'egress-denied' | 'timeout',
    message: string,
  ) {
    super(message);
  }
}

export const notServed = (method: string) =>
  new Refusal('forbidden', `This needs ${method}, which is not served in the person's own Chrome.`);

/** `chrome.debugger` gives the browser's own error as JSON. */
export function wordsOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.startsWith('{') ? JSON.parse(text).message : text;
}

/** For a call that fails only because its tab has gone. */
export const gone = () => undefined;
