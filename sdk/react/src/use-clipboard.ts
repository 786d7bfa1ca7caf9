import { useCallback, useEffect, useRef, useState } from 'react';
import { type Live, useStreamEvent } from './use-stream.js';

const MAX_CHARACTERS = 1_000_000;
const CONFIRMATION_MILLIS = 2_000;

/** For a page without HTTPS, and a frame that was not allowed `clipboard-write`. */
function writeByCommand(text: string): boolean {
  let written = false;
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
    written = true;
  };
  addEventListener('copy', fill, true);
  document.execCommand('copy');
  removeEventListener('copy', fill, true);
  return written;
}

async function write(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return writeByCommand(text);
  }
}

/** Carries text between the person's clipboard and the page. */
export function useClipboard({ stream, exchanges, justPressed }: Live, complain: (message: string) => void) {
  const [copy, setCopy] = useState<{ text: string; written: boolean }>();
  /** The page's copies, and how many of them the person's clipboard has caught up with. */
  const counts = useRef({ copied: 0, seen: 0 });
  const catchUp = useCallback(() => {
    counts.current.seen = counts.current.copied;
  }, []);

  async function take(text: string, allowed: boolean) {
    const number = counts.current.copied;
    const written = allowed && (await write(text));
    if (written) counts.current.seen = Math.max(counts.current.seen, number);
    setCopy({ text, written });
  }

  useStreamEvent(stream, 'hello', () => {
    counts.current = { copied: 0, seen: 0 };
  });
  useStreamEvent(stream, 'copied', ({ number, text }) => {
    counts.current.copied = number;
    void take(text, justPressed());
  });

  // What the person copies elsewhere is newer than what the page copied.
  useEffect(() => {
    const mounted = new AbortController();
    for (const type of ['blur', 'copy', 'cut']) addEventListener(type, catchUp, { signal: mounted.signal });
    return () => mounted.abort();
  }, [catchUp]);

  useEffect(() => {
    if (!copy?.written) return;
    const timer = setTimeout(() => setCopy(undefined), CONFIRMATION_MILLIS);
    return () => clearTimeout(timer);
  }, [copy]);

  const paste = useCallback(
    (text: string) => {
      if (text.length > MAX_CHARACTERS) complain('That is too much to paste. The limit is a million characters.');
      else stream?.send({ type: 'paste', text, seen: counts.current.seen });
    },
    [stream, complain],
  );

  return {
    copy,
    paste: exchanges ? paste : undefined,
    accept: () => copy && void take(copy.text, true),
    dismiss() {
      catchUp();
      setCopy(undefined);
    },
  };
}
