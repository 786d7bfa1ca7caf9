import type { BrowserFinishHandoffRequest, StreamEnding, StreamHandoff } from '@porthole/sdk';
import { useState } from 'react';
import { explain } from './explain.js';
import { IconButton } from './IconButton.js';
import { ENDINGS } from './notices.js';
import { TimeLeft } from './TimeLeft.js';
import type { Live } from './use-stream.js';

interface Props {
  handoff: StreamHandoff;
  own: boolean;
  ending: StreamEnding | undefined;
  live: Live;
  onFinish: (request: BrowserFinishHandoffRequest) => Promise<unknown>;
  onExtend: () => Promise<unknown>;
  onError?: (error: Error) => void;
}

/** It outlasts its hand-off, so that an end which the person did not choose takes no note away unseen. */
export function HandoffBanner({ handoff, own, ending, live, onFinish, onExtend, onError }: Props) {
  const [note, setNote] = useState('');
  const [busy, setBusy] = useState(false);
  const [folded, setFolded] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [sent, setSent] = useState(false);
  const [dismissed, setDismissed] = useState(false);
  const { state, connection, clockAhead } = live;

  const attempt = async (request: Promise<unknown>) => {
    setBusy(true);
    setFailure(undefined);
    await request.catch((error: Error) => {
      setFailure(explain(error));
      onError?.(error);
    });
    setBusy(false);
  };
  const finish = (declined: boolean) => {
    setSent(true);
    return attempt(onFinish({ declined, note: note.trim() || undefined }));
  };

  if (state?.handoff?.id !== handoff.id) {
    const cutShort = ending === 'expired' || ending === 'cancelled' ? ENDINGS[ending] : undefined;
    // Once the view has ended, its notice says why.
    const title = connection === 'ended' ? undefined : cutShort?.title;
    const unsent = note.trim() && (cutShort || (!sent && (ending || connection === 'ended')));
    if (dismissed || !(title || unsent)) return null;
    return (
      <section className="ph-handoff ph-row" aria-label="Hand-off">
        <div role="alert">
          <strong>{title}</strong>
          {unsent && <p>Your note was not sent: {note}</p>}
        </div>
        <IconButton icon="close" label="Dismiss" onClick={() => setDismissed(true)} />
      </section>
    );
  }

  const forAgent = state.canControl ? 'The agent needs you' : 'The agent is waiting for a person';
  return (
    <section className="ph-handoff" aria-label="Hand-off">
      <div className="ph-row">
        <strong role="alert">{own ? 'Your turn' : forAgent}</strong>
        {handoff.expiresAt && <TimeLeft end={Date.parse(handoff.expiresAt) + clockAhead} />}
        {state.canControl && handoff.extendable && (
          <button type="button" title="Add 10 minutes" disabled={busy} onClick={() => attempt(onExtend())}>
            Extend
          </button>
        )}
        <IconButton
          icon={folded ? 'unfold' : 'fold'}
          label={folded ? 'Show the instruction' : 'Hide the instruction'}
          onClick={() => setFolded(!folded)}
        />
      </div>
      <p className="ph-instruction" role="alert" hidden={folded}>
        {handoff.instruction}
      </p>
      {state.canControl && (
        <div className="ph-answer">
          {!own && (
            <input
              aria-label="Note for the agent"
              placeholder="Note for the agent"
              maxLength={2000}
              value={note}
              onChange={(event) => setNote(event.target.value)}
            />
          )}
          <button type="button" disabled={busy} onClick={() => finish(true)}>
            Decline
          </button>
          <button type="button" className="ph-primary" disabled={busy} onClick={() => finish(false)}>
            Done
          </button>
        </div>
      )}
      {failure && (
        <p className="ph-failure" role="alert">
          {failure}
        </p>
      )}
    </section>
  );
}
