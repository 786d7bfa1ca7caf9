// Editors and terminals, which do more with a key than show it.

import { GAP } from '../dom/accessibility';
import { closest, focused, queryAll } from '../dom/tree';
import { attribute, isShown } from '../dom/visibility';
import { drawnBoxOf } from './aim';

export const isTerminal = (field: Element): boolean =>
  field instanceof HTMLTextAreaElement &&
  /xterm|terminal/i.test(`${field.className} ${attribute(field, 'aria-label')}`);

/** Such an editor indents lines, closes brackets and completes words as they are typed. */
export function isCodeEditor(editor: Element): boolean {
  const drawn = (!(editor as HTMLElement).isContentEditable && drawnBoxOf(editor)) || editor;
  const fixedWidth = (each: Element) => /mono|courier|consol|menlo|monaco/i.test(getComputedStyle(each).fontFamily);
  return !isTerminal(editor) && ([editor, drawn].some(fixedWidth) || getComputedStyle(editor).whiteSpace === 'pre');
}

/** Marks where an editor that draws its own text has scrolled past some, and where it has filled its box. */
export function withGaps(field: Element, text: string): string {
  const chrome = !isTerminal(field) && drawnBoxOf(field);
  if (!chrome) return text;
  const { top, bottom } = chrome.getBoundingClientRect();
  const lines = queryAll('*', chrome).filter((each) => !each.firstElementChild && each.textContent && isShown(each));
  const isScrolled = (line: Element) =>
    closest(line, (next) => next === chrome || next.getBoundingClientRect().top < top - 2) !== chrome;
  const isAtEdge = (line: Element) => line.getBoundingClientRect().bottom > bottom;
  return [lines.some(isScrolled) && GAP, text, lines.some(isAtEdge) && GAP].filter(Boolean).join('\n');
}

/** Editors take pasted text as it is. The clipboard stays untouched. False when the page leaves it to the browser. */
export function paste(field: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !(focused() ?? field).dispatchEvent(event);
}

const written = new Set<Node>();
let values = new Map<Element, string>();
const observer = new MutationObserver((changes) => {
  for (const { target } of changes) written.add(target instanceof Text ? (target.parentNode ?? target) : target);
});

const fields = () => queryAll('input, textarea') as HTMLInputElement[];

/** A page may keep keys from their field, and show them somewhere else. */
export function watchEcho(): void {
  written.clear();
  values = new Map(fields().map((field) => [field, field.value]));
  observer.observe(document, { subtree: true, childList: true, characterData: true });
}

export function endEcho(): void {
  observer.disconnect();
  written.clear();
  values.clear();
}

/** Whether something else that has changed now shows the text. A letter or two could be a part of any message. */
export function echoed(own: Element, text: string): boolean {
  const bare = (any: string | null) => (any ?? '').replace(/\s/g, '');
  const wanted = bare(text);
  const shown = [
    ...[...written].map((node) => node.textContent),
    ...fields().flatMap((field) => (field === own || values.get(field) === field.value ? [] : field.value)),
  ];
  return (
    !!wanted && shown.map(bare).some((each) => (wanted.length > 2 ? each.includes(wanted) : each.endsWith(wanted)))
  );
}
