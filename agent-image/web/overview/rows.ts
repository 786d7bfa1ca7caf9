import type { GatewayOverviewResponse, GatewayOverviewRow, PortholeGateway } from '@porthole/sdk';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { timed } from '../ui/timed.js';
import type { SessionName } from './access.js';

export const idOf = ({ namespace, name }: SessionName) => `${namespace}/${name}`;

/** How many of its agents wait for a person. The lanes come from the browser itself, and so are fresher than its status. */
export function waitingIn({ session, lanes }: GatewayOverviewRow): number {
  if (lanes) return lanes.filter((lane) => lane.humanNeeded).length;
  return session.humanNeeded ? (session.instruction ?? '').split(/ \| (?=Lane \S+: )/).length : 0;
}

export const hasView = ({ session, mayWatch }: GatewayOverviewRow) =>
  mayWatch && ['BrowserReady', 'BrowserStopped', 'BrowserFailed', 'Idle'].includes(session.reason ?? '');

/** Such as "2", or "100+" when more may wait than were listed. Empty when nobody does. */
function countWaiting({ rows, total }: GatewayOverviewResponse): string {
  const count = rows.reduce((sum, row) => sum + waitingIn(row), 0);
  return count ? `${count}${total > rows.length && rows.every(waitingIn) ? '+' : ''}` : '';
}

const poll = (gateway: PortholeGateway, search?: string) => ({
  queryKey: ['overview', search],
  queryFn: ({ signal }: { signal: AbortSignal }) =>
    timed((signal) => gateway.getOverview({ search, signal }), { signal }),
  refetchInterval: 2000,
});

/** The rows that match the search, after those that wait: a filter hides nobody who needs a person. */
export function useRows(gateway: PortholeGateway, search: string) {
  // The tab's title tells a person who is elsewhere that they are needed.
  const all = useQuery({ ...poll(gateway), refetchIntervalInBackground: true });
  const found = useQuery({ ...poll(gateway, search), enabled: search !== '', placeholderData: keepPreviousData });
  const matches = (search && found.data) || all.data;
  const urgent = all.data?.rows.filter(waitingIn) ?? [];
  const listed = new Set(urgent.map(({ session }) => idOf(session)));
  return {
    all,
    matches,
    rows: [...urgent, ...(matches?.rows ?? []).filter(({ session }) => !listed.has(idOf(session)))],
    waiting: all.data ? countWaiting(all.data) : '',
    error: all.error ?? (search ? found.error : null),
  };
}
