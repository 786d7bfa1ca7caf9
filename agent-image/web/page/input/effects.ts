// What input has brought about in this document: a download, a form that would not be sent, or movement.

import type { Activity, Effects, InvalidField } from '../../bridge';
import { nameIn, refusedFields } from '../dom/accessibility';
import { countNewRefs, giveRefs, refsFollowing } from '../dom/refs';
import { controlOf } from '../dom/roles';
import { squeeze } from '../dom/visibility';
import { endEcho } from './editors';

/** A change of these shows nothing new. */
const PAINT = /color|shadow|background|border|outline|fill|stroke|filter/;
const LONGEST_ANIMATION_MILLIS = 1500;

let downloadAskedAt = Number.NEGATIVE_INFINITY;
let targets: { at: number; follow: () => void }[] = [];
let invalid: { at: number; field: Element }[] = [];

// A download link starts no navigation, and the browser says nothing of it until the server has answered.
globalThis.navigation?.addEventListener('navigate', (event) => {
  if (event.downloadRequest !== null) downloadAskedAt = performance.now();
});

function noteInvalid({ target }: Event): void {
  if (!(target instanceof Element)) return;
  refusedFields.add(target);
  if (invalid.length < 1000) invalid.push({ at: performance.now(), field: target });
}

/** Call before input to the element. */
export function noteTarget(element: Element): void {
  targets.push({ at: performance.now(), follow: refsFollowing(controlOf(element)) });
  invalid = [];
  // The event does not leave a shadow root, and a component's button may send a form outside its own.
  for (const root of [document, element.getRootNode()]) root.addEventListener('invalid', noteInvalid, true);
}

let action = { number: 0, began: 0 };

/** An action begins, for this document, with the first call that has its number. */
export function noteAction(number: number): void {
  if (number > action.number) action = { number, began: performance.now() };
}

export function afterInput(): Effects {
  endEcho();
  targets = targets.filter(({ at }) => at >= action.began);
  for (const { follow } of targets) follow();
  invalid = invalid.filter(({ at }) => at >= action.began);
  return { download: downloadAskedAt >= action.began, invalid: invalid.length > 0 };
}

const invalidFields = () => [...new Set(invalid.map(({ field }) => field))].slice(0, 50);

export const prepareInvalid = (): number => countNewRefs(invalidFields());

export function renderInvalid(firstRef: number): InvalidField[] {
  const refOf = giveRefs(firstRef);
  return invalidFields().map((field) => ({
    ref: refOf(field),
    name: nameIn(field),
    message: squeeze((field as HTMLInputElement).validationMessage ?? ''),
  }));
}

let changed = false;
let watchedSince = 0;
const noteChange = () => {
  changed = true;
};
const observer = new MutationObserver(noteChange);

/** @param actionMillis how long ago the action began, as of when this call was sent */
export function watchChanges(actionMillis: number): void {
  changed = false;
  watchedSince = Math.min(performance.now() - actionMillis, action.began);
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  // A smooth scroll is no animation that the document lists.
  addEventListener('scroll', noteChange, true);
}

/** Whether the document has changed since `watchChanges`, and whether a short animation of the action's still runs. */
export function pageActivity(): Activity {
  observer.disconnect();
  removeEventListener('scroll', noteChange, true);
  for (const { follow } of targets) follow();
  return { changed, animating: isAnimating(watchedSince) };
}

/** Whether a short animation runs that has begun since that time. */
export function isAnimating(since = performance.now() - LONGEST_ANIMATION_MILLIS): boolean {
  return document
    .getAnimations()
    .some(
      (each) =>
        each.playState === 'running' &&
        Number(each.startTime ?? since) >= since &&
        Number(each.effect?.getComputedTiming().endTime) <= LONGEST_ANIMATION_MILLIS &&
        !(each instanceof CSSTransition && PAINT.test(each.transitionProperty)),
    );
}

export const elementCount = (): number => document.getElementsByTagName('*').length;
