import { useEffect, useState } from 'react';
import { Failure } from '../ui/states.js';
import { useSession, useShownTab } from './session.js';

interface Props {
  of: { error: Error | null; act?: string; reset: () => void };
  /** Names what the failure is about. By default that is this run of the browser. */
  about?: string;
}

function UntilChanged({ of: { error, act, reset }, about }: Props) {
  const [atFirst] = useState(about);
  useEffect(() => {
    if (about !== atFirst) reset();
  }, [about, atFirst, reset]);
  return <Failure error={error} act={act} onDismiss={reset} />;
}

/** Why an act failed, until that is dismissed or what it was about has changed. */
export function ActFailure({ of, about }: Props) {
  const { startedAt } = useSession().status;
  return of.error && <UntilChanged of={of} about={`${startedAt} ${about}`} />;
}

/** As `ActFailure`, for an act on the page that is shown. */
export function PageFailure({ of }: Pick<Props, 'of'>) {
  const tab = useShownTab();
  return <ActFailure of={of} about={`${tab?.id} ${tab?.url} ${tab?.dialog?.type}`} />;
}
