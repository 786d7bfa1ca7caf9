import { useState } from 'react';
import { Toast } from './Toast.js';
import { type Download, save } from './transfers.js';
import { type Live, useStreamEvent } from './use-stream.js';

/** The agent keeps no more offers than this. */
const MAX_OFFERS = 20;

interface Props {
  live: Live;
  complain: (message: string) => void;
}

const sizeOf = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** Offers what the page has downloaded, one file at a time. Nothing is saved until the person says so. */
export function Downloads({ live: { stream }, complain }: Props) {
  const [offers, setOffers] = useState<Download[]>([]);
  const [progress, setProgress] = useState<number>();
  useStreamEvent(stream, 'hello', () => setOffers([]));
  useStreamEvent(stream, 'download', (offer) => setOffers((before) => [...before, offer].slice(-MAX_OFFERS)));

  const [offer] = offers;
  if (!offer || !stream) return null;
  if (progress !== undefined) return <Toast>Saving… {Math.floor(progress * 100)}%</Toast>;

  const dismiss = () => setOffers((before) => before.filter((other) => other !== offer));
  const accept = async () => {
    setProgress(0);
    await save(stream, offer, setProgress).catch((error: Error) =>
      complain(`The file was not saved. ${error.message}`),
    );
    setProgress(undefined);
    dismiss();
  };
  return (
    <Toast action={['Save', accept]} onDismiss={dismiss}>
      The page sent <bdi>{offer.name}</bdi> ({sizeOf(offer.size)})
      {offers.length > 1 && `, and ${offers.length - 1} more`}.
    </Toast>
  );
}
