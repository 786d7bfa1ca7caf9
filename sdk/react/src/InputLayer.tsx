import type { StreamInput } from '@porthole/sdk';
import { useEffect, useRef } from 'react';
import { Keyboard, type Paste } from './keyboard.js';
import { followPointer, pointIn } from './pointer.js';
import type { Attach } from './Uploads.js';
import type { Size } from './use-canvas.js';

interface Props {
  size: Size;
  send: (input: StreamInput) => void;
  paste: Paste | undefined;
  onDrop: Attach;
  /** Gets the keyboard, for the buttons that press keys. */
  onKeyboard: (keyboard: Keyboard | undefined) => void;
}

/** Lies over the picture, whatever draws that, and takes the person's input. */
export function InputLayer({ size, send, paste, onDrop, onKeyboard }: Props) {
  const surface = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  // An on-screen keyboard changes a fitted page's size, and a word that is being composed must outlast that.
  const pageSize = useRef(size);
  useEffect(() => {
    pageSize.current = size;
  }, [size]);

  useEffect(() => {
    if (!surface.current || !field.current) return;
    const mounted = new AbortController();
    const keyboard = new Keyboard(field.current, send, paste, mounted.signal);
    followPointer(surface.current, pageSize, keyboard, send, mounted.signal);
    // An input method shows its candidates at the field, and a phone scrolls the field into view.
    surface.current.addEventListener(
      'pointerdown',
      function ({ offsetX, offsetY }) {
        const [left, top] = [(100 * offsetX) / this.clientWidth, (100 * offsetY) / this.clientHeight];
        field.current?.style.setProperty('inset', `${top}% auto auto ${left}%`);
      },
      { signal: mounted.signal },
    );
    onKeyboard(keyboard);
    return () => {
      mounted.abort();
      onKeyboard(undefined);
    };
  }, [send, paste, onKeyboard]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a keyboard reaches the page's own button for files.
    <div
      ref={surface}
      className="ph-input"
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        onDrop([...event.dataTransfer.files], pointIn(event.currentTarget, size, event));
      }}
    >
      <textarea
        ref={field}
        aria-label="Type in the remote page. Shift+Escape leaves it."
        autoCapitalize="off"
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
      />
    </div>
  );
}
