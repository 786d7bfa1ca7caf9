import type { BrowserTimelineEntry as Entry } from '@porthole/sdk';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { every } from '../ui/Page.js';
import { ARCHIVE_MILLIS, timed } from '../ui/timed.js';

/** A running session's timeline, or an archived one. */
export interface Source {
  key: string;
  entries: (after: number, signal: AbortSignal) => Promise<{ entries: Entry[] }>;
  picture: (seq: number, signal: AbortSignal) => Promise<Uint8Array<ArrayBuffer>>;
}

export const MAX_ENTRIES = 50_000;
const GOOD = ['ok', 'pending', 'done', 'signed-in', 'cancelled'];

export const hasFailed = ({ outcome }: Entry) => !GOOD.includes(outcome);

/** Reads on from the last entry that it has, at that interval if one is given. */
export function useEntries(source: Source, enabled: boolean, millis?: number) {
  const cache = useQueryClient();
  const queryKey = ['timeline', source.key];
  return useQuery({
    queryKey,
    async queryFn({ signal }) {
      let all = cache.getQueryData<Entry[]>(queryKey) ?? [];
      for (;;) {
        const after = all.at(-1)?.seq ?? 0;
        const { entries } = await timed((signal) => source.entries(after, signal), { signal, millis: ARCHIVE_MILLIS });
        if (!entries.length) return all;
        all = all.concat(entries).slice(-MAX_ENTRIES);
      }
    },
    structuralSharing: false,
    refetchOnWindowFocus: false,
    refetchInterval: millis ? every(millis) : false,
    enabled,
  });
}

const HANDOFFS: Record<string, string> = {
  pending: 'Asked for a person',
  done: 'Finished the hand-off',
  declined: 'Declined the hand-off',
  cancelled: 'Cancelled the hand-off',
  expired: 'The hand-off expired',
};

const ROUTES: Record<string, string> = {
  '/mcp': 'by MCP',
  '/v1/browser/cdp': 'by CDP',
  '/v1/browser/stream': 'to the live view',
};

/** What was done, and to what. */
export function wordsOf({ kind, operation = '', outcome, url, args }: Entry): [string, string] {
  const fields = Object(args) as Record<string, unknown>;
  switch (kind) {
    case 'navigation':
      return ['Page loaded', url];
    case 'egress-denied':
      return ['Request denied', url];
    case 'download':
      return ['Download', String(fields.name)];
    case 'handoff':
      return [HANDOFFS[outcome] ?? 'Hand-off', String(fields.instruction)];
    case 'connect':
      return ['Connected', ROUTES[String(fields.route)] ?? String(fields.route)];
    default:
      return [
        operation.replace(/^(POST|GET) \//, ''),
        Object.entries(fields)
          .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
          .join(', '),
      ];
  }
}
