import type { BrowserFinishHandoffRequest, Porthole, StreamEnding, StreamHandoff } from '@porthole/sdk';
import { useState } from 'react';
import type { Live } from './use-stream.js';

/** A link's token dies with its hand-off, and only the refusal can say how that ended. */
const ENDED_AS = /hand-off has ended as (done|declined|cancelled|expired)/;

/** The last hand-off that the viewer has shown, and how it ended. */
export function useHandoff(client: Porthole, { state, error, stream, exchanges }: Live) {
  const [seen, setSeen] = useState<StreamHandoff>();
  const [answered, setAnswered] = useState<{ id: string; state: StreamEnding }>();
  if (state?.handoff && state.handoff !== seen) setSeen(state.handoff);

  const ending =
    (ENDED_AS.exec(error?.message ?? '')?.[1] as StreamEnding | undefined) ??
    [state?.lastHandoff, answered].find((it) => it && it.id === seen?.id)?.state;

  async function finish(id: string, request: BrowserFinishHandoffRequest) {
    // The request takes another way than the keys, and could overtake them.
    if (exchanges && !request.declined) await stream?.request({ type: 'sync' });
    const { state } = await client.finishBrowserHandoff(id, request);
    if (state !== 'pending') setAnswered({ id, state });
  }

  return { seen, ending, finish };
}
