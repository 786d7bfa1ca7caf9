import { type Ref, useEffect, useImperativeHandle, useRef, useState } from 'react';
import type { Point } from './pointer.js';
import { Toast } from './Toast.js';
import { stage } from './transfers.js';
import { type Live, useStreamEvent } from './use-stream.js';

export type Attach = (files: File[], at?: Point) => void;

interface Props {
  live: Live;
  /** Changes when another page is shown. */
  page: string;
  complain: (message: string | undefined) => void;
  /** Gets the way to drop files on the page. */
  dropRef: Ref<Attach>;
}

/** Answers a page's request for files with the person's own chooser. */
export function Uploads({ live: { stream, exchanges, justPressed }, page, complain, dropRef }: Props) {
  const chooser = useRef<HTMLInputElement>(null);
  const shown = useRef(page);
  const [askedBy, setAskedBy] = useState<string>();
  const [progress, setProgress] = useState<number>();

  async function attach(files: File[], at?: Point) {
    if (!stream || !files.length) return;
    if (!exchanges) return complain("This session's browser is too old to take files.");
    if (progress !== undefined) return complain('Wait until the last file has been sent.');
    complain(undefined);
    setAskedBy(undefined);
    setProgress(0);
    try {
      await stage(stream, files, setProgress);
      // The person meant the file for the page that they saw.
      if (at && shown.current !== page) throw new Error('The page has changed. Drop the file again.');
      await stream.request(at ? { type: 'drop', ...at } : { type: 'choose' });
    } catch (error) {
      complain(`The file was not attached. ${(error as Error).message}`);
    }
    setProgress(undefined);
  }

  useImperativeHandle(dropRef, () => attach);
  useEffect(() => {
    shown.current = page;
  }, [page]);
  useEffect(() => {
    const input = chooser.current;
    const cancelled = () => setAskedBy(undefined);
    input?.addEventListener('cancel', cancelled);
    return () => input?.removeEventListener('cancel', cancelled);
  }, []);
  useStreamEvent(stream, 'chooser', ({ multiple, accept }) => {
    if (!chooser.current) return;
    Object.assign(chooser.current, { multiple, accept, value: '' });
    // Some browsers open a chooser only within the press itself, so there is a button too.
    setAskedBy(page);
    if (justPressed()) chooser.current.click();
  });

  return (
    <>
      <input ref={chooser} type="file" hidden onChange={({ target }) => attach([...(target.files ?? [])])} />
      {askedBy === page && (
        <Toast action={['Choose', () => chooser.current?.click()]} onDismiss={() => setAskedBy(undefined)}>
          The page asks for a file.
        </Toast>
      )}
      {progress !== undefined && <Toast>Sending… {Math.floor(progress * 100)}%</Toast>}
    </>
  );
}
