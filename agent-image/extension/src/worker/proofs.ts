/** How each side shows that it knows the pairing's code or key, without sending it. The agent's `Proofs` is the same. */

export interface Meeting {
  /** In the proof, so that a program on another port cannot pass the meeting on to the real agent. */
  port: number;
  agentNonce: string;
  extensionNonce: string;
}

export async function proof(secret: string, role: 'extension' | 'agent' | 'key', meeting: Meeting): Promise<string> {
  const bytes = (text: string) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey('raw', bytes(secret), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  const text = [role, meeting.port, meeting.agentNonce, meeting.extensionNonce].join(' ');
  const signature = new Uint8Array(await crypto.subtle.sign('HMAC', key, bytes(text)));
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A code is the agent's port and twelve letters or digits, however a person has spaced them. */
export function readCode(typed: string): { port: number; secret: string } {
  const [, port, secret] = /^(\d{1,5})([A-Z0-9]{12})$/.exec(typed.toUpperCase().replace(/[^A-Z0-9]/g, '')) ?? [];
  if (!secret || Number(port) > 65_535) {
    throw new Error('That is no pairing code. It looks like 2468-ABCD-EFGH-JKMN, and serve --extension prints it.');
  }
  return { port: Number(port), secret };
}
