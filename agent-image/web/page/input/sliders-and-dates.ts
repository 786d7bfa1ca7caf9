// Widgets that take a value, but not as one run of text: sliders, and dates with a field for each part.

import { Refusal } from '../dom/refusal';
import { closest, queryAll } from '../dom/tree';
import { attribute, isShown, squeeze, textOf } from '../dom/visibility';
import { cannot, requireAttached, requireEnabled } from './aim';
import { focus, requireFocus } from './fields';

const number = (element: Element, name: string) => Number.parseFloat(attribute(element, `aria-value${name}`));

/** Gives the goal as a number, and the slider the focus. */
export function grabSlider(slider: Element, text: string): number {
  const [goal, min, max] = [text.trim() ? Number(text) : Number.NaN, number(slider, 'min'), number(slider, 'max')];
  if (!Number.isFinite(goal) || goal < min || goal > max) {
    const range = Number.isNaN(min + max) ? '' : ` from ${min} to ${max}`;
    throw new Refusal('invalid-request', `This slider takes a number${range}.`);
  }
  focus(slider);
  requireFocus(slider);
  return goal;
}

export function sliderValue(slider: Element): number {
  requireAttached(slider);
  const now = number(slider, 'now');
  if (Number.isNaN(now)) throw cannot(slider, 'does not say its value. Use /press or /drag');
  return now;
}

/** Year, month and day of the date that the element holds or is a part of. Their ranges tell them apart in any language. */
export function datePartsOf(element: Element): Element[] {
  const group = element.matches('[role=spinbutton]')
    ? closest(element, (next) => next.matches('[role=group]'))
    : element;
  const parts = group ? queryAll('[role=spinbutton]', group).filter(isShown) : [];
  const upTo = (least: number, most: number) =>
    parts.find((part) => number(part, 'max') >= least && number(part, 'max') <= most);
  const date = [upTo(1000, Number.POSITIVE_INFINITY), upTo(12, 12), upTo(28, 31)].filter((part) => !!part);
  // A range of dates has each part twice.
  if (date.length < 3 || parts.filter((part) => number(part, 'max') >= 1000).length > 1) return [];
  date.forEach(requireEnabled);
  return date;
}

export const partValue = (part: Element): number =>
  Number.parseInt(attribute(part, 'aria-valuenow') || squeeze(textOf(part)), 10) || 0;
