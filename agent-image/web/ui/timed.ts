import { PortholeError } from '@porthole/sdk';

/** Longer than the servers give any change. */
export const CHANGE_MILLIS = 60_000;

/** For what may come from the archive. Longer than the gateway waits for a silent store. */
export const ARCHIVE_MILLIS = 30_000;

/** Gives a request up after that long. A connection that has died silently would hold it, and its poll, for ever. */
export async function timed<T>(
  request: (signal: AbortSignal) => Promise<T>,
  { signal, millis = 10_000 }: { signal?: AbortSignal; millis?: number } = {},
): Promise<T> {
  const stop = new AbortController();
  const late = new PortholeError('unreachable', 0, `Porthole did not answer within ${millis / 1000} s.`);
  const timer = setTimeout(() => stop.abort(late), millis);
  try {
    return await request(signal ? AbortSignal.any([signal, stop.signal]) : stop.signal);
  } finally {
    clearTimeout(timer);
  }
}
