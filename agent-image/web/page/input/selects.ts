// Native selects. Their list is drawn by the browser, and ignores the mouse.

import { Refusal } from '../dom/refusal';
import { controlOf } from '../dom/roles';
import { queryAll } from '../dom/tree';
import { squeeze } from '../dom/visibility';
import { cannot, requireAttached, requireEnabled } from './aim';
import { noteTarget } from './effects';
import { announce } from './fields';
import { pickFrom } from './option-match';

/** The select that the element is, labels or holds. */
export function selectOf(element: Element): HTMLSelectElement | null {
  requireAttached(element);
  const named = controlOf(element);
  if (named instanceof HTMLSelectElement) return named;
  const [only, another] = queryAll('select:not([aria-hidden=true])', named).filter((each) => each.checkVisibility());
  return only && !another ? (only as HTMLSelectElement) : null;
}

export function indexesOf(select: HTMLSelectElement, wanted: string[]): number[] {
  if (!select.multiple && wanted.length !== 1) {
    throw new Refusal('invalid-request', `This select takes one value, not ${wanted.length}.`);
  }
  return wanted.map(
    (value) =>
      pickFrom(
        [...select.options],
        value,
        ({ label }) => squeeze(label),
        (each) => each.value,
      ).index,
  );
}

export function choose(select: HTMLSelectElement, indexes: number[]): void {
  requireEnabled(select);
  const options = [...select.options];
  for (const option of options) {
    if (indexes.includes(option.index) && option.matches(':disabled')) throw cannot(option, 'is disabled');
  }
  noteTarget(select);
  select.focus({ preventScroll: true });
  if (select.multiple) for (const option of options) option.selected = indexes.includes(option.index);
  else select.selectedIndex = indexes[0] ?? -1;
  announce(select);
}

export const chosen = (select: HTMLSelectElement): { index: number; value: string }[] =>
  [...select.selectedOptions].map(({ index, value }) => ({ index, value }));

/** What a person would look for in the list that is drawn for the select. */
export const labelFor = (select: HTMLSelectElement, wanted: string): string =>
  squeeze([...select.options].find(({ value }) => value === wanted)?.label ?? wanted);

export const hasChosen = (select: HTMLSelectElement, wanted: string): boolean =>
  [...select.selectedOptions].some(
    ({ value, label }) => value === wanted || squeeze(label).toLowerCase() === squeeze(wanted).toLowerCase(),
  );
