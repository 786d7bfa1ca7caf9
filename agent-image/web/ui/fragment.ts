import { useSyncExternalStore } from 'react';

/** A token may hold a plus sign, which is no space here. */
export const fieldsOf = (link: string) => new URLSearchParams(link.replace(/^.*#/, '').replaceAll('+', '%2B'));

function subscribe(changed: () => void) {
  addEventListener('hashchange', changed);
  return () => removeEventListener('hashchange', changed);
}

/** The fragment is all that these pages remember: sessions share an origin, and so would share its storage. */
export const useFragment = () => fieldsOf(useSyncExternalStore(subscribe, () => location.hash));

export function setFragment(changes: Record<string, string | undefined>): void {
  const fields = Object.entries({ ...Object.fromEntries(fieldsOf(location.hash)), ...changes });
  const kept = fields.flatMap(([name, value]) => (value ? `${name}=${encodeURIComponent(value)}` : []));
  // Unlike a navigation, this keeps the history's state.
  history.replaceState(history.state, '', `#${kept.join('&')}`);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export const isToken = (text: string | null): text is string => /^[!-~]+$/.test(text ?? '');
