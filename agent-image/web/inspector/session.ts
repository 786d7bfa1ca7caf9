import type { BrowserStatusResponse, Porthole } from '@porthole/sdk';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { every } from '../ui/Page.js';
import { timed } from '../ui/timed.js';
import type { StartForm } from './start-form.js';

export interface Session {
  /** Sees every lane. */
  client: Porthole;
  /** Works in the lane that the live view shows. */
  lane: Porthole;
  status: BrowserStatusResponse;
  /** False from the moment that a stop is asked for, so that nothing asks a browser that is going. */
  running: boolean;
  /** A start or a stop is under way. */
  changing: boolean;
  /** False while the agent does not answer. */
  reachable: boolean;
  startForm: StartForm;
  showLane: (name: string) => void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('A section is outside the inspector.');
  return session;
}

/** Fetches again and again while the section is shown. The last answer stays while that of a new key is on its way. */
export function usePoll<T>(key: unknown[], fetch: (signal: AbortSignal) => Promise<T>, millis: number, enabled = true) {
  const { reachable } = useSession();
  const { data, error } = useQuery({
    queryKey: key,
    queryFn: ({ signal }) => timed(fetch, { signal, millis: 10_000 + 5 * millis }),
    refetchInterval: every(millis),
    placeholderData: (before) => before,
    enabled: enabled && reachable,
  });
  // The page says once that the agent is away.
  return { data, error: reachable ? error : null };
}

export function useTabs() {
  const { client, running } = useSession();
  return usePoll(['page', 'tabs'], (signal) => client.getBrowserTabs({ signal }), 1000, running);
}

/** The tab in the live view. */
export function useShownTab() {
  const { lane, running } = useSession();
  return useTabs().data?.tabs.find((tab) => running && tab.active && tab.lane === lane.laneName);
}

interface Change {
  /** Such as "open the tab", for when it fails. */
  act: string;
  make: () => Promise<unknown>;
}

/** Runs a section's changes, keeps the last failure, and then refreshes what is under the key. */
export function useChange(key: string, options: { mutationKey?: string[]; onMutate?: () => unknown } = {}) {
  const cache = useQueryClient();
  const { mutate, error, variables, reset, isPending } = useMutation({
    ...options,
    mutationFn: ({ make }: Change) => make(),
    onSettled: () => cache.invalidateQueries({ queryKey: [key] }),
  });
  const run = (act: string, make: Change['make']) => mutate({ act, make });
  return { run, error, act: variables?.act, reset, busy: isPending };
}

export const LIFECYCLE = ['lifecycle'];

/** As `useChange`, for starting and stopping the browser. */
export function useLifecycle() {
  const cache = useQueryClient();
  return useChange('status', { mutationKey: LIFECYCLE, onMutate: () => cache.cancelQueries({ queryKey: ['page'] }) });
}
