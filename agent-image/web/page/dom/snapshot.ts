// The outline as text.
import { type Entry, type Item, outline } from './outline';
import { countNewRefs, giveRefs } from './refs';
import { idOf } from './tree';

/** Ends the line of a frame, whose content the agent puts below it. No text can hold this character. */
const FRAME_MARK = '\u0001';
const KEPT_AROUND_CONTROLS = /^(dialog|alertdialog|iframe|form|menu|tablist|radiogroup|navigation)$/;

const PDF_IN_FRAME = 'A PDF, which is among the files.';

let prepared: Entry[] = [];

/** Holds the entries for `render`, and gives the number of new refs that they need. */
export function prepare(entries: Entry[]): number {
  prepared = entries;
  const usable: Element[] = [];
  const gather = (entry: Entry) => {
    if (typeof entry === 'string') return;
    if (entry.usable) usable.push(entry.element);
    entry.children.forEach(gather);
  };
  entries.forEach(gather);
  return countNewRefs(usable);
}

export function prepareSnapshot(root: Element | null, interactive: boolean): number {
  // The controls of the browser's viewer are no part of the document, and some lead to windows of its own.
  if (document.contentType === 'application/pdf') return prepare(window === parent ? [] : [PDF_IN_FRAME]);
  const top = root ?? document.documentElement;
  const entries = top ? outline(top) : [];
  return prepare(interactive ? controlsIn(entries) : entries);
}

/** An alert stays too: it says why the controls are as they are, as that a password was wrong. */
function controlsIn(entries: Entry[]): Item[] {
  return entries.flatMap((entry) => {
    if (typeof entry === 'string') return [];
    if (entry.role === 'alert' && (entry.value || entry.name || entry.children.length)) return [entry];
    const children = controlsIn(entry.children);
    if (entry.usable || entry.role === 'iframe') return [{ ...entry, children }];
    return children.length && KEPT_AROUND_CONTROLS.test(entry.role) ? [{ ...entry, value: '', children }] : children;
  });
}

const quote = (text: string) => JSON.stringify(text).replace(/[\u0085\u2028\u2029]/g, '\\n');

/** Text is quoted only where it would otherwise break its line or pass for quoted. */
const plain = (text: string) => (/^["\s]|[\p{Cc}\u2028\u2029]/u.test(text) ? quote(text) : text);

export function render(firstRef: number): string {
  const refOf = giveRefs(firstRef);
  const lines: string[] = [];
  const write = (entry: Entry, indent: string) => {
    if (typeof entry === 'string') return void lines.push(`${indent}- text: ${plain(entry)}`);
    let line = `${indent}- ${entry.role}`;
    if (entry.name) line += ` ${quote(entry.name)}`;
    for (const state of entry.states) line += ` [${state}]`;
    if (entry.usable) line += ` [ref=${refOf(entry.element)}]`;
    if (entry.value) line += `: ${plain(entry.value)}`;
    if (entry.role === 'iframe') line += FRAME_MARK + idOf(entry.element);
    lines.push(line);
    for (const child of entry.children) write(child, `${indent}  `);
  };
  for (const entry of prepared) write(entry, '');
  prepared = [];
  return lines.join('\n').toWellFormed();
}

/** Why a snapshot may have no line. */
export const loadState = () => ({
  loading: document.readyState !== 'complete',
  scripted: document.scripts.length > 0,
  type: document.contentType,
});
