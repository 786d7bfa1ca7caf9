// Lists that a page draws itself: where their options are, and which of them are chosen.

import { controlOf } from '../dom/roles';
import { closest, focused, holds, lineage, parentOf, queryAll } from '../dom/tree';
import { attribute, isShown, squeeze, textOf } from '../dom/visibility';
import { area, isVisuallyHidden } from './aim';
import { pickFrom } from './option-match';

const LISTS = '[role=combobox], [role=listbox], [aria-haspopup=listbox]';

/** The list that is drawn in place of a hidden select. It would not hear of a change that is made to the select. */
export function standInOf(select: HTMLSelectElement): Element | undefined {
  // A transparent select that lies over its drawing is still what a person uses.
  const overlay = area(select) > 100 && select.tabIndex >= 0;
  if (isShown(select) && (!isVisuallyHidden(select) || overlay)) return undefined;
  const around = closest(parentOf(select), (next) => next.matches('[role=combobox], [role=listbox]'));
  const beside = select.nextElementSibling;
  if (around || !beside || beside.matches('select') || beside.querySelector('select')) return around;
  const text = squeeze(textOf(beside));
  const agrees = [...select.selectedOptions].every(({ value, label }) => !value || text.includes(squeeze(label)));
  return agrees ? [beside, ...queryAll(LISTS, beside)].find((each) => each.matches(LISTS) && isShown(each)) : undefined;
}

/** The page's own list that the element is, holds, is part of or hides behind. */
export function listOf(element: Element): Element | null {
  const named = controlOf(element);
  const list =
    named instanceof HTMLSelectElement
      ? standInOf(named)
      : (closest(named, (next) => next.matches(LISTS)) ?? queryAll(LISTS, named)[0]);
  return list ?? null;
}

export const isOpenList = (list: Element): boolean =>
  list.matches('[aria-expanded=true], [role=listbox]:not([aria-expanded=false])');

/** Some lists keep options for screen readers in a box of no size, and draw others. */
const isDrawn = (element: Element) =>
  isShown(element) && !closest(element, (next) => next.matches('[role=listbox]') && !area(next) && clips(next));

const clips = (element: Element) => getComputedStyle(element).overflow !== 'visible';

const optionsIn = (scope: Element | Document) => queryAll('[role=option]', scope).filter(isDrawn);

let ofOtherLists = new WeakSet<Element>();

/** Gives whether the list is open already. If not, the options that are shown now are not its own. */
export function noteOtherOptions(list: Element): boolean {
  ofOtherLists = new WeakSet(isOpenList(list) ? [] : optionsIn(document));
  return isOpenList(list);
}

function optionsOf(list: Element): Element[] {
  const popups = list.ariaControlsElements ?? [];
  const own = [list, ...popups].map(optionsIn).find((all) => all.length);
  if (own) return own;
  const [popup] = popups;
  const twin = popup?.checkVisibility() && !area(popup) && popup.querySelector('[role=option]') && parentOf(popup);
  if (twin) {
    const says = (each: Element) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
    return queryAll('*', twin).filter((each) => says(each) && isDrawn(each));
  }
  // The options are often elsewhere in the document, and not every list says where.
  return optionsIn(document).filter((each) => !ofOtherLists.has(each));
}

const labelOf = (option: Element) => attribute(option, 'aria-label') || squeeze(textOf(option));

/** Only an open list says so. */
const takesSeveral = new WeakSet<Element>();

export function optionOf(list: Element, wanted: string): Element {
  const option = pickFrom(
    optionsOf(list),
    wanted,
    labelOf,
    (each) => attribute(each, 'data-value') || attribute(each, 'value'),
  );
  if (closest(option, (next) => next.matches('[aria-multiselectable=true]'))) takesSeveral.add(list);
  return option;
}

/** The field that narrows the list, if the focus is in one. */
export function searchOf(list: Element): Element | null {
  const field = focused();
  const own = field && (holds(list, field) || field.matches('[aria-controls], [aria-autocomplete]'));
  return own && field.matches('input:read-write') ? field : null;
}

/** Brings on the next options of a list that draws only those in view. False when there are no more. */
export function turnPage(list: Element, toStart: boolean): boolean {
  const [option = null] = optionsOf(list);
  const box = closest(option, (next) => clips(next) && next.scrollHeight > next.clientHeight * 1.2 + 20);
  if (!box || box === document.body || box === document.documentElement) return false;
  const from = box.scrollTop;
  box.scrollTo({ top: toStart ? 0 : from + box.clientHeight, behavior: 'instant' });
  return toStart || box.scrollTop > from;
}

/** A click would take such an option out of the selection. */
export const isSelected = (option: Element): boolean =>
  attribute(option, 'aria-selected') === 'true' &&
  !!closest(option, (next) => next.matches('[aria-multiselectable=true]'));

const isPassedOver = (list: Element, label: string): boolean =>
  isOpenList(list) &&
  optionsOf(list).some(
    (each) => labelOf(each) === label && each.matches('[aria-selected=false]:not([aria-checked=true])'),
  );

/** Whether a popup is as it was before its option was clicked: still open, and with no sign of the choice. */
function ignoredClick(list: Element, label: string): boolean {
  const option = optionsOf(list).find((each) => labelOf(each) === label);
  if (!option || list.matches('[role=listbox]') || option.matches('[aria-selected], [aria-checked]')) return false;
  const around = [...lineage(list)].slice(0, 3).filter((each) => !holds(each, option));
  const own = squeeze(textOf(list, (inner) => (inner.matches('[role=option]') ? '' : undefined)));
  const shown = [(list as HTMLInputElement).value ?? own, ...around.map((each) => squeeze(textOf(each)))];
  return !shown.some((text) => text.includes(label));
}

export const awaitsChoice = (list: Element, label: string): boolean =>
  (isPassedOver(list, label) || ignoredClick(list, label)) && !showsTag(list, label);

/** What is selected now that these were chosen. Null where that cannot be read, as from the tags of a closed list. */
export function selectedIn(list: Element, chosen: string[]): string[] | null {
  const options = optionsOf(list);
  if (takesSeveral.has(list)) return list.matches('[role=listbox]') ? options.filter(isSelected).map(labelOf) : null;
  const silent =
    list.matches('[role=listbox]') && !options.some((each) => each.matches('[aria-selected], [aria-checked]'));
  return silent || chosen.length > 1 ? null : chosen;
}

/** Another option of the same list, which is not selected. */
export function neighbourOf(option: Element): Element | null {
  const other = [option.nextElementSibling, option.previousElementSibling].find(
    (each) => each?.matches('[role=option]:not([aria-selected=true], [aria-disabled=true])') && isShown(each),
  );
  return other ?? null;
}

/** Whether the box around a combobox's input shows the option as a tag. */
export function showsTag(list: Element, label: string): boolean {
  const frames = [...lineage(list)].slice(1, 5).filter((each) => queryAll(LISTS, each).length === 1);
  const frame = list.matches('input') && frames.findLast((each) => each.clientHeight < 150);
  const wanted = squeeze(label).toLowerCase();
  return (
    !!frame && queryAll('*', frame).some((each) => isShown(each) && squeeze(textOf(each)).toLowerCase() === wanted)
  );
}
