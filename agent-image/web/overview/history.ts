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

/** What is watched is a step in the history, so that Back leads to the list. It is in no URL, since watching wakes a session. */
export const useWatched = () =>
  useSyncExternalStore<{ target?: Target } | null>(subscribe, () => history.state)?.target;

/** All views share one step. */
export function watch(target: Target | undefined): void {
  if (history.state) history.replaceState({ target }, '');
  else if (target) history.pushState({ target }, '');
  announce();
}
