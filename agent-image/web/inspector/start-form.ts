import { completeAddress } from '@porthole/react';
import type { BrowserStatusResponse } from '@porthole/sdk';
import { useEffect, useRef, useState } from 'react';
import { setFragment, useFragment } from '../ui/fragment.js';

const chooseContext = (id: string) => setFragment({ context: id === 'default' ? undefined : id });

/** How the browser is started next, by Runtime's Start or by a context's Use. It begins as the browser last ran. */
export function useStartForm({ resolution, contextId }: BrowserStatusResponse) {
  const ref = useRef<HTMLFormElement>(null);
  const [typed, setTyped] = useState({ width: '', height: '', url: '' });
  const { width, height } = resolution ?? {};

  useEffect(() => {
    if (width && height) setTyped((now) => ({ ...now, width: String(width), height: String(height) }));
  }, [width, height]);

  // Stop and then Start comes back to the same logins, even after a reload.
  useEffect(() => {
    if (contextId) chooseContext(contextId);
  }, [contextId]);

  return {
    ref,
    contextId: useFragment().get('context'),
    chooseContext,
    field: (name: keyof typeof typed) => ({
      value: typed[name],
      onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [name]: target.value }),
    }),
    request: () => ({
      width: Number(typed.width) || undefined,
      height: Number(typed.height) || undefined,
      url: typed.url.trim() ? completeAddress(typed.url) : undefined,
    }),
  };
}

export type StartForm = ReturnType<typeof useStartForm>;
