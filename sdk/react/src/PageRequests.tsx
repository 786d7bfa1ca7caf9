import type { StreamField } from '@porthole/sdk';
import { type Ref, useState } from 'react';
import { Downloads } from './Downloads.js';
import { Picker, Suggestions } from './Picker.js';
import { Toast } from './Toast.js';
import { type Attach, Uploads } from './Uploads.js';
import type { useClipboard } from './use-clipboard.js';
import { type Live, useStreamEvent } from './use-stream.js';

interface Props {
  live: Live;
  clipboard: ReturnType<typeof useClipboard>;
  complain: (message: string | undefined) => void;
  dropRef: Ref<Attach>;
}

/** What a page wants of the person's own browser: its pickers, its files and its clipboard. */
export function PageRequests({ live, clipboard: { copy, accept, dismiss }, complain, dropRef }: Props) {
  const { stream, state, send } = live;
  const tab = state?.tabs.find(({ active }) => active);
  const page = `${tab?.id} ${tab?.url}`;
  const [asked, setAsked] = useState<{ tabId?: string; field?: StreamField }>();
  useStreamEvent(stream, 'hello', () => setAsked(undefined));
  useStreamEvent(stream, 'picker', ({ field }) => setAsked({ tabId: tab?.id, field }));
  useStreamEvent(stream, 'trouble', ({ message }) => complain(message));

  const field = asked?.tabId === tab?.id ? asked?.field : undefined;
  const pick = (value?: string) => {
    if (value !== undefined) send({ type: 'pick', value });
    setAsked(undefined);
  };

  return (
    <>
      <div className="ph-tray">
        {copy?.written && <Toast>Copied to your clipboard.</Toast>}
        {copy && !copy.written && (
          <Toast action={['Copy', accept]} onDismiss={dismiss}>
            The page has text for your clipboard.
          </Toast>
        )}
        <Uploads live={live} page={page} complain={complain} dropRef={dropRef} />
        <Downloads live={live} complain={complain} />
        {field?.type === 'list' && <Suggestions field={field} onPick={pick} />}
      </div>
      {field && field.type !== 'list' && <Picker field={field} onPick={pick} />}
    </>
  );
}
