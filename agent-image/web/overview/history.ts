import type { ArchivedSession } from '@porthole/sdk';
import { useSyncExternalStore } from 'react';
import type { SessionName } from './access.js';

export interface Target {
  session: SessionName;
  /** Without one, the view goes to a lane that needs a person. */
  lane?: string;
}

function subscribe(changed: () => void) {
  addEventListener('popstate', changed);
  return () => removeEventListener('popstate', changed);
}

const announce = () => dispatchEvent(new PopStateEvent('popstate'));

export const usePath = () => useSyncExternalStore(subscribe, () => location.pathname);

/** Loading the other page would forget a Kubernetes token. */
export function goTo(path: string): void {
  history.pushState(null, '', path + location.hash);
  announce();
}

export type EndedSession = ArchivedSession & { namespace: string };

interface Shown {
  target?: Target;
  ended?: EndedSession;
}

/** What is shown is a step in the history, so that Back leads to the list. It is in no URL, since watching wakes a session. */
const useShown = () => useSyncExternalStore<Shown | null>(subscribe, () => history.state);

export const useWatched = () => useShown()?.target;
export const useEnded = () => useShown()?.ended;

/** All views share one step. */
function show(shown: Shown): void {
  if (history.state) history.replaceState(shown, '');
  else if (shown.target ?? shown.ended) history.pushState(shown, '');
  announce();
}

export const watch = (target: Target | undefined) => show({ target });
export const openEnded = (ended: EndedSession) => show({ ended });
