// Tells the agent what is typed into secret fields, however it gets there. The page cannot see or call any of this.
import { boxesWith, type Field, isField, isPlainlySecret, isSecret, remember } from '../secrets/fields';

/** The agent's binding. An empty message asks it to open the closed shadow root of `host()`. */
declare const portholeTyped: (message: string) => void;

/** The agent masks no shorter value in text. */
const SHORTEST = 3;
const LONGEST = 512;
const EDITS = ['input', 'paste'];
const OTHERS = ['focusin', 'focusout', 'pointerdown', 'keydown', 'keyup', 'change', 'submit', 'pagehide'];

const keys = new WeakMap<Field, string>();
const told = new Map<string, string>();
const touched = new Set<Field>();
const opened = new WeakSet<Element>();
let suspect: Element | null = null;
/** Once a person has had the tab, a field that only may be secret counts too. */
let wary = false;

/** A code's boxes are on one line, or wrap to a second. Those down a column are grades or marks. */
function isInRow(field: Field): boolean {
  const lines = new Set(boxesWith(field).map((box) => Math.round(box.getBoundingClientRect().top)));
  return lines.size === 1 || lines.size === 2;
}

/** Small boxes may be quantities, unless each takes one character. */
const isSurelySecret = (field: Field) => isPlainlySecret(field) || (field.maxLength === 1 && isInRow(field));

const counts = (field: Field) => (wary ? isSecret(field) || boxesWith(field).length > 0 : isSurelySecret(field));

function keyOf(field: Field): string {
  if (!keys.has(field)) keys.set(field, crypto.getRandomValues(new Uint32Array(2)).join('-'));
  return keys.get(field) as string;
}

/** @param settled whether the value is one that may have been sent, and not a step on the way to it */
function tell(field: Field, part: string, value: string, settled: boolean): void {
  const key = keyOf(field) + part;
  const message = JSON.stringify({
    site: origin,
    sure: isSurelySecret(field),
    key,
    value: value.slice(0, LONGEST).toWellFormed(),
    settled,
  });
  if (told.get(key) === message || (!value && !told.has(key))) return;
  told.set(key, message);
  portholeTyped(message);
}

function sweep(settled = false): void {
  for (const field of touched) {
    const boxes = boxesWith(field);
    const [first] = boxes;
    if (first) {
      const values = boxes.map((box) => box.value);
      tell(first, '-boxes', values.join(''), !values.includes(''));
    }
    if (!first || field.value.length >= SHORTEST) tell(field, '', field.value, settled);
    if (!field.isConnected) touched.delete(field);
  }
}

function touch(field: Field): boolean {
  if (!touched.has(field) && counts(field)) touched.add(field);
  return touched.has(field);
}

const notePasswords = (root: ParentNode) =>
  root.querySelectorAll<HTMLInputElement>('input[type=password]').forEach(remember);

function heard(event: Event): void {
  if (!event.isTrusted) return;
  const path = event.composedPath();
  const [target] = path;
  if (event.type === 'pointerdown' || event.type === 'focusin') {
    for (const node of path) if (node instanceof ShadowRoot || node instanceof Document) notePasswords(node);
  }
  if (!isField(target)) {
    if (target instanceof Element && /focusin|keydown|input/.test(event.type)) suspectClosedRoot(target);
  } else if ((EDITS.includes(event.type) || event.type === 'keydown') && touch(target)) {
    // A page may take the event for itself, and fill its fields by script.
    setTimeout(sweep);
    const pasted = event instanceof ClipboardEvent ? event.clipboardData?.getData('text/plain').trim() : '';
    if (pasted) tell(target, '-pasted', pasted, true);
  }
  sweep(/change|submit|pagehide|focusout/.test(event.type) || (event as KeyboardEvent).key === 'Enter');
}

/** An event from inside a closed shadow root seems to come from its host. */
function suspectClosedRoot(element: Element): void {
  const mayHost = /-|^(article|aside|blockquote|body|div|footer|h\d|header|main|nav|p|section|span)$/;
  if (element.shadowRoot || opened.has(element) || !mayHost.test(element.localName)) return;
  suspect = element;
  portholeTyped('');
}

const typeChanges = new MutationObserver((changes) => {
  for (const { target, oldValue } of changes) if (oldValue === 'password' && isField(target)) remember(target);
});

function focusIn(root: Document | ShadowRoot): Element | null {
  const active = root.activeElement;
  return active?.shadowRoot ? focusIn(active.shadowRoot) : active;
}

/** Running it again does no harm. */
export function watch(root: Document | ShadowRoot = document): void {
  const top = root instanceof ShadowRoot ? root : window;
  for (const type of [...EDITS, ...OTHERS]) top.addEventListener(type, heard, true);
  typeChanges.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  notePasswords(root);
  const focused = focusIn(root);
  if (root instanceof ShadowRoot) {
    opened.add(root.host);
    // Some keys may have come before the root was open.
    if (isField(focused) && touch(focused)) sweep();
  }
  if (focused && !isField(focused) && focused !== document.body) suspectClosedRoot(focused);
}

export function watchWarily(): void {
  wary = true;
  watch();
}

export const rootWatcher = () => watch;

export const host = (): Element | null => suspect;

export function conceals(element: Element): boolean {
  if (!isField(element) || !element.value || element.value.length >= SHORTEST) return false;
  return touched.has(element) || (counts(element) && (wary || boxesWith(element).some((box) => touched.has(box))));
}
