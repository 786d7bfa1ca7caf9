import { PortholeError } from '@porthole/sdk';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useEffect, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { ignoreSecondClicks } from './double-click.js';
import { setFragment, useFragment } from './fragment.js';
import { Icon, IconButton } from './Icon.js';

const SYSTEM_DARK = matchMedia('(prefers-color-scheme: dark)');

function onSystemTheme(changed: () => void) {
  SYSTEM_DARK.addEventListener('change', changed);
  return () => SYSTEM_DARK.removeEventListener('change', changed);
}

export function useTheme(): 'light' | 'dark' {
  const chosen = useFragment().get('theme');
  const system = useSyncExternalStore(onSystemTheme, () => (SYSTEM_DARK.matches ? 'dark' : 'light'));
  return chosen === 'light' || chosen === 'dark' ? chosen : system;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    if (title) document.title = title;
  }, [title]);
}

export function Header({ title, children }: { title: string; children?: ReactNode }) {
  const theme = useTheme();
  const other = theme === 'dark' ? 'light' : 'dark';
  useLayoutEffect(() => document.documentElement.style.setProperty('color-scheme', theme), [theme]);
  return (
    <header className="top">
      <Icon name="porthole" />
      <h1>
        Porthole <span>{title}</span>
      </h1>
      <div>{children}</div>
      <IconButton icon={other} label={`Use the ${other} theme`} onClick={() => setFragment({ theme: other })} />
    </header>
  );
}

/** Asking again would not change the answer. */
export const isRefusal = (error: unknown): error is PortholeError =>
  error instanceof PortholeError && ['unauthorized', 'forbidden', 'expired'].includes(error.kind);

/** Polls at that interval, until the token is refused. */
export const every = (millis: number) => (query: { state: { error: Error | null } }) =>
  isRefusal(query.state.error) ? false : millis;

/** Holds what was fetched under one token. Give it the token as its key. */
export function Cache({ children }: { children: ReactNode }) {
  // Loopback answers even when the browser believes that it is offline.
  const [client] = useState(
    () =>
      new QueryClient({
        defaultOptions: {
          queries: { retry: false, networkMode: 'always', gcTime: 0 },
          mutations: { networkMode: 'always' },
        },
      }),
  );
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}

export function mount(page: ReactNode): void {
  ignoreSecondClicks();
  createRoot(document.body.appendChild(document.createElement('div'))).render(page);
}
