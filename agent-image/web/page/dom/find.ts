// Finding elements by selector, name and text.
import type { InvalidSelector, Matches, Measure } from '../../bridge';
import { placeholderOf } from './accessibility';
import { Identities, type Identity } from './identity';
import { flatten, type Item, outline } from './outline';
import { Refusal } from './refusal';
import { CONTROLS, isControl, labelsOf } from './roles';
import { prepare } from './snapshot';
import { holds, queryAll, requireValidSelector } from './tree';
import { isInline, isShown, squeeze, textOf } from './visibility';

/** How well a name fits, best first. The agent reads these numbers. */
const EXACT = 0;
const LOOSE = 1;
const TEXT = 2;
const NEAR = 3;

/** The first match that can be seen, or else the first. */
export function bySelector(css: string): Matches {
  const all = queryAll(css);
  const shown = all.find((element) => isShown(element) || labelsOf(element).some(isShown));
  const best = shown ?? all[0];
  return { rank: shown ? EXACT : LOOSE, elements: best ? [best] : [] };
}

export function shownBySelector(css: string): Element {
  const { rank, elements } = bySelector(css);
  if (rank !== EXACT || !elements[0]) throw new Refusal('not-found', 'No match of the selector can be seen here.');
  return elements[0];
}

export function firstInvalidSelector(all: string[]): InvalidSelector | null {
  for (const [index, css] of all.entries()) {
    try {
      requireValidSelector(css);
    } catch (refusal) {
      return { index, why: (refusal as Refusal).detail };
    }
  }
  return null;
}

export const itself = (element: Element): Element => element;

/** Case, and marks such as a colon, an asterisk or an arrow at either end, do not count. */
const loosen = (text: string) => {
  const lower = squeeze(text).normalize().toLowerCase();
  return lower.replace(/^[\s*\p{So}←-⇿«‹]+|[\s*:.…\p{So}←-⇿»›\p{Variation_Selector}]+$/gu, '') || lower;
};

const innermost = (elements: Element[]) =>
  elements.filter((outer) => !elements.some((inner) => inner !== outer && holds(outer, inner)));

const isNamedBy = (element: Element, controls: Item[]) =>
  !isControl(element) && controls.some((control) => element.ariaLabelledByElements?.includes(control.element));

let candidates: Item[] = [];

/** A part of a name is only ever a suggestion: "Delete" must not find "Delete all". */
export function byName(name: string, role: string | null): Matches {
  const wanted = loosen(name);
  const items = flatten(document.documentElement ? outline(document.documentElement) : []);
  // Behind a modal dialog, nothing can be meant.
  const modal = items.findLast(({ element }) => element.matches(':modal, [aria-modal=true]'))?.element;
  const usable = items.filter((each) => each.usable && (!role || each.role === role));
  const fits = (each: Item) =>
    [each.name, placeholderOf(each.element), each.element.matches('input, textarea, select') ? '' : each.value].some(
      (text) => loosen(text) === wanted,
    );
  const ranks: [number, () => Item[]][] = [
    [EXACT, () => usable.filter((each) => each.name === squeeze(name))],
    [LOOSE, () => usable.filter(fits)],
    [TEXT, () => (role ? [] : withText(wanted, items))],
    [NEAR, () => usable.filter((each) => loosen(each.name).includes(wanted))],
  ];
  for (const [rank, search] of ranks) {
    const found = search().slice(0, 200);
    const inModal = modal ? found.filter(({ element }) => holds(modal, element)) : [];
    const meant = inModal.length ? inModal : found;
    // A panel takes its name from its tab.
    const controls = meant.filter((each) => CONTROLS.has(each.role));
    const rivals = controls.length ? meant.filter((each) => !isNamedBy(each.element, controls)) : meant;
    const elements = innermost(rivals.map(({ element }) => element));
    candidates = found.filter(({ element }) => elements.includes(element));
    if (elements.length) return { rank, elements: [...new Set(elements)] };
  }
  return { rank: NEAR, elements: [] };
}

/** Whether the text is the element's own line, beside blocks such as a submenu. */
const saysItself = (element: Element, wanted: string) =>
  loosen(textOf(element, (inner) => (isInline(getComputedStyle(inner).display) ? undefined : ''))) === wanted;

function withText(wanted: string, items: Item[]): Item[] {
  const named = items.filter((each) => loosen(each.name) === wanted);
  const [word = ''] = wanted.split(' ');
  const written = queryAll('*')
    .filter((element) => {
      const text = element.textContent ?? '';
      return text.length < wanted.length * 3 + 2000 && text.normalize().toLowerCase().includes(word);
    })
    .filter((element) => isShown(element) && (loosen(textOf(element)) === wanted || saysItself(element, wanted)))
    .map((element) => ({ role: 'text', element, name: wanted, states: [], value: '', usable: true, children: [] }));
  // A caption and the box that it names are one candidate, the caption.
  return [...written, ...named.filter((each) => !written.some(({ element }) => element === each.element))];
}

/** Readies the matches of the last `byName` for `render`. */
export const prepareCandidates = (): number =>
  prepare(candidates.slice(0, 10).map((each) => ({ ...each, usable: true, children: [] })));

const asFound = new WeakMap<Element, Identity>();

export const noteAsFound = (element: Element): void => void asFound.set(element, new Identities().of(element));

export function isStillAsFound(element: Element): boolean {
  const found = asFound.get(element);
  return !!found && element.isConnected && new Identities().fits(element, found);
}

/** The frames that a person can see, in document order. */
export const frames = (): Element[] => queryAll('iframe, frame').filter(isShown);

const written = (element: Element) => {
  const copy = document.implementation.createHTMLDocument().importNode(element, true);
  for (const code of copy.querySelectorAll('script, style')) code.remove();
  return copy.textContent ?? '';
};

/** The texts in which `isPresent` would look, for the agent to mask before it looks. */
export const texts = (css: string | null, measure: Measure): string[] =>
  queryAll(css ?? ':root').flatMap((element) => [
    ...(!css || isShown(element) ? [textOf(element)] : []),
    ...(measure === 'attached' ? [written(element)] : []),
  ]);

export function isPresent(css: string | null, text: string | null, measure: Measure): boolean {
  const has = (content: string) =>
    text === null || squeeze(content).toLowerCase().includes(squeeze(text).toLowerCase());
  const elements = queryAll(css ?? ':root');
  const visible = elements.some((element) => (!css || isShown(element)) && (text === null || has(textOf(element))));
  const attached = (element: Element) => text === null || (has(element.textContent ?? '') && has(written(element)));
  return visible || (measure === 'attached' && elements.some(attached));
}
