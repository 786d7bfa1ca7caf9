import type { StreamInput } from '@porthole/sdk';

type Send = (input: StreamInput) => void;
export type Paste = (text: string) => void;
type KeyInput = Extract<StreamInput, { type: 'key' }>;

const ALT = 1;
const CONTROL = 2;
const META = 4;
const SHIFT = 8;
/** What a key reports while an input method or an on-screen keyboard handles it. */
const COMPOSING = 229;
const KEY_CODES = { Backspace: 8, Tab: 9, Enter: 13, Delete: 46 };
/** An on-screen keyboard reports no Backspace in an empty field. */
const FILLER = '\u200b';
/** An on-screen keyboard puts in a code from a message or the clipboard all at once, and as typing. */
const CODE = /^(?=.*\d)[a-z\d\s-]{4,20}$/i;
const EDITS: Record<string, keyof typeof KEY_CODES> = {
  deleteContentBackward: 'Backspace',
  deleteWordBackward: 'Backspace',
  deleteContentForward: 'Delete',
  insertLineBreak: 'Enter',
  insertParagraph: 'Enter',
};

const onApple = () => /Mac|iPhone|iPad/.test(navigator.platform);

/** The remote browser runs on Linux, where Control does what Command does on a Mac. */
export function modifiersOf(event: MouseEvent | KeyboardEvent): number {
  const command = onApple() ? CONTROL : META;
  return (
    (event.altKey ? ALT : 0) |
    (event.ctrlKey ? CONTROL : 0) |
    (event.metaKey ? command : 0) |
    (event.shiftKey ? SHIFT : 0)
  );
}

function keyOf(event: KeyboardEvent): KeyInput {
  const { key, code, keyCode } = event;
  let modifiers = modifiersOf(event);
  const character = [...key].length === 1;
  // AltGr and a Mac's Option key choose a character, and make no shortcut.
  if (character && (event.getModifierState('AltGraph') || (onApple() && (modifiers & ~SHIFT) === ALT)))
    modifiers &= SHIFT;
  const types = (modifiers & ~SHIFT) === 0;
  const text = !types ? '' : key === 'Enter' ? '\r' : character ? key : '';
  return { type: 'key', action: 'down', key, code, keyCode, text, modifiers };
}

function isPaste({ key, keyCode, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  // On a layout without Latin letters, only the key code says V.
  return ((ctrlKey || metaKey) && !altKey && keyCode === 86) || (shiftKey && key === 'Insert');
}

/** Turns what is typed, composed and pasted in an unseen field into input for the remote page. */
export class Keyboard {
  readonly #field: HTMLTextAreaElement;
  readonly #send: Send;
  readonly #paste: Paste | undefined;
  readonly #held = new Map<string, KeyInput>();
  #composing = false;

  /** @param paste none for an agent that takes a paste only as typing */
  constructor(field: HTMLTextAreaElement, send: Send, paste: Paste | undefined, signal: AbortSignal) {
    this.#field = field;
    this.#send = send;
    this.#paste = paste;
    const on = <K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) =>
      field.addEventListener(type, listener, { signal });
    on('keydown', (event) => this.#down(event));
    on('keyup', (event) => this.#up(event));
    on('beforeinput', (event) => this.#edit(event));
    on('input', () => this.#composing || this.#reset());
    on('focus', () => this.#reset());
    on('blur', () => this.#releaseAll());
    on('paste', (event) => {
      event.preventDefault();
      this.paste(event.clipboardData?.getData('text/plain') ?? '');
    });
    on('compositionstart', () => {
      this.#composing = true;
    });
    on('compositionupdate', ({ data }) => send({ type: 'compose', text: data }));
    on('compositionend', ({ data }) => {
      this.#composing = false;
      send(data ? { type: 'text', text: data } : { type: 'compose', text: '' });
      this.#reset();
    });
  }

  /** On a phone, this opens the on-screen keyboard. */
  focus(): void {
    this.#field.focus({ preventScroll: true });
  }

  /** Ends a word that is being composed, which would otherwise land wherever the remote focus goes next. */
  settle(): void {
    if (!this.#composing) return;
    this.#field.blur();
    this.focus();
  }

  press(key: keyof typeof KEY_CODES): void {
    this.settle();
    this.#stroke({ key, code: key, keyCode: KEY_CODES[key], text: key === 'Enter' ? '\r' : '' });
  }

  paste(text: string): void {
    this.settle();
    if (this.#paste) this.#paste(text);
    else this.#insert(text);
  }

  #stroke(key: Omit<KeyInput, 'type' | 'action'>): void {
    this.#send({ ...key, type: 'key', action: 'down' });
    this.#send({ ...key, type: 'key', action: 'up', text: '' });
  }

  /** Digits go in as keys, because many sites have a box for each. */
  #insert(text: string): void {
    if (!/^\d{1,10}$/.test(text)) this.#send({ type: 'text', text });
    else for (const key of text) this.#stroke({ key, code: `Digit${key}`, keyCode: key.charCodeAt(0), text: key });
  }

  #down(event: KeyboardEvent): void {
    if (event.isComposing || event.keyCode === COMPOSING || ['Dead', 'Unidentified'].includes(event.key)) return;
    if (isPaste(event)) return;
    event.preventDefault();
    event.stopPropagation();
    // Tab belongs to the remote page, so a keyboard needs another way out.
    if (event.key === 'Escape' && event.shiftKey) {
      this.#field.blur();
      return;
    }
    const key = keyOf(event);
    this.#held.set(event.code || event.key, key);
    this.#send(key);
  }

  #up(event: KeyboardEvent): void {
    if (this.#held.delete(event.code || event.key)) this.#send({ ...keyOf(event), action: 'up', text: '' });
    // A Mac reports no release of a key that was pressed with Command.
    if (event.key === 'Meta') this.#releaseAll();
  }

  #edit(event: InputEvent): void {
    if (this.#composing || event.inputType.includes('Composition')) return;
    event.preventDefault();
    const key = EDITS[event.inputType];
    if (key) this.press(key);
    else if (CODE.test(event.data ?? '')) this.paste(event.data ?? '');
    else if (event.inputType.startsWith('insert')) this.#insert(event.data ?? '');
  }

  #releaseAll(): void {
    for (const key of this.#held.values()) this.#send({ ...key, action: 'up', text: '', modifiers: 0 });
    this.#held.clear();
  }

  #reset(): void {
    this.#field.value = FILLER;
  }
}
