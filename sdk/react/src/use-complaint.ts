import { useEffect, useState } from 'react';
import { explain } from './explain.js';
import type { Live } from './use-stream.js';

/** What went wrong last. It goes when the viewer shows something else, unless that is the browser's error page. */
export function useComplaint({ connection, state }: Live, onError: ((error: Error) => void) | undefined) {
  const [complaint, complain] = useState<string>();
  const tab = state?.tabs.find(({ active }) => active);
  const scene = JSON.stringify([connection, state?.browser, tab?.id, tab?.url, tab?.crashed, state?.dialog]);
  const failed = tab?.failure !== undefined;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a complaint belongs to its scene.
  useEffect(() => {
    if (!failed) complain(undefined);
  }, [scene, failed]);

  const attempt = (request: Promise<unknown>) => {
    complain(undefined);
    return request.then(
      () => true,
      (error: Error) => {
        complain(explain(error));
        onError?.(error);
        return false;
      },
    );
  };

  return { complaint, complain, attempt };
}
