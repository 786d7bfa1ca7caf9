// The second factor of the users whose names start with "robot".
import { createHmac } from 'node:crypto';

/** As an authenticator app is given it, in base32: OBXXE5DIN5WGKLLTMFWXA3DF. */
const SEED = Buffer.from('porthole-sample');
const lastUsed = new Map();

export const needsCode = (user) => user.startsWith('robot');

function codeOf(step) {
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(step));
  const hash = createHmac('sha1', SEED).update(counter).digest();
  return String(hash.readUInt32BE(hash.at(-1) & 15) % 2 ** 31)
    .padStart(6, '0')
    .slice(-6);
}

/** Takes the present code or the one before it, and each only once. */
export function takeCode(user, code) {
  const now = Math.floor(Date.now() / 30_000);
  const step = [now, now - 1].find((it) => codeOf(it) === code && it > (lastUsed.get(user) ?? 0));
  if (step) lastUsed.set(user, step);
  return Boolean(step);
}
