// What a drag has done to the page.
import type { DragEnd } from '../../bridge';
import { DRAG_CURSORS } from '../dom/affordances';
import { listening } from '../dom/hidden-structure';
import { closest, elementAt, queryAll } from '../dom/tree';
import { forgetSorting, isRedrawnAsBefore } from './drag-lists';
import { forgetTarget, scrollAround, targetSlidFrom, wasCentred } from './drag-target';

/** On a larger page, only the part around the drag's ends is compared. */
const MAX_COMPARED = 5000;
const MAX_NEAR = 500;
/** A card may rise this much under the mouse. */
const HOVER_PIXELS = 4;

let started = false;
let dropped = false;
let offTarget = false;
let compared: Element = document.documentElement;
let before = '';
let layers: number | undefined;
let ends: (() => boolean)[] = [];

/** Places, texts and values. Classes are left out, since libraries leave some behind after a drag that did nothing. */
function layout(): string {
  const parts = [compared, ...queryAll('*', compared)].slice(0, MAX_COMPARED * 4).flatMap((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    if (!width && !height) return [];
    const text = each.firstElementChild ? '' : each.textContent;
    // The drag's own scrolling moves nothing within a page, and nothing that is fixed within the viewport.
    const fixed = getComputedStyle(each).position === 'fixed';
    const place = [fixed ? x : x + scrollX, fixed ? y : y + scrollY, width, height].map(Math.round);
    return [[place, text, (each as HTMLInputElement).value, each.ariaValueNow, each.ariaSelected].join()];
  });
  return parts.join('\n');
}

const middleOf = (element: Element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const fixed = closest(element, (next) => getComputedStyle(next).position === 'fixed');
  return width || height
    ? { x: x + width / 2 + (fixed ? 0 : scrollX), y: y + height / 2 + (fixed ? 0 : scrollY) }
    : undefined;
};

const contentOf = (each: Element) =>
  [
    each.childElementCount,
    each.firstElementChild ? '' : each.textContent,
    (each as HTMLInputElement).value,
    (each as HTMLElement).offsetWidth,
    (each as HTMLElement).offsetHeight,
    each.scrollLeft + each.scrollTop,
    each.ariaValueNow,
    each.ariaSelected,
  ].join();

/** Gives a test of whether an end of the drag has moved or changed. What comes and goes with the hover is no change. */
function watchEnd(end: Element): () => boolean {
  const parts = [end, ...queryAll('*', end)]
    .slice(0, MAX_NEAR)
    .map((part) => ({ part, middle: middleOf(part), content: contentOf(part) }));
  const scrolled = scrollAround(end, false);
  return () => {
    // Scrolling to the target is not the page's answer to the drag. Other scrolling may be, as when a map is panned.
    const since = wasCentred() ? scrollAround(end, false) : scrolled;
    return parts.some(({ part, middle, content }) => {
      const now = middleOf(part);
      if (!middle || !now) return part === end && !!middle;
      const moved = Math.hypot(now.x + since.x - scrolled.x - middle.x, now.y + since.y - scrolled.y - middle.y);
      return moved > HOVER_PIXELS || contentOf(part) !== content;
    });
  };
}

/** @param places the drag's ends that are in this document */
export function watchDrag(places: DragEnd[]): void {
  [started, dropped, offTarget] = [false, false, false];
  forgetTarget();
  forgetSorting();
  const elements = places.map(
    ({ element, point }) => element ?? elementAt(point.x, point.y) ?? document.documentElement,
  );
  ends = elements.map(watchEnd);
  layers = document.body?.childElementCount;
  const size = (each: Element) => each.getElementsByTagName('*').length;
  compared =
    closest(elements[0] ?? null, (next) => !next.parentElement || size(next.parentElement) > MAX_COMPARED) ??
    document.body;
  before = layout();
  addEventListener('dragstart', noteStart, true);
  addEventListener('drop', noteDrop, true);
}

const noteStart = (event: Event) => setTimeout(() => (started = !event.defaultPrevented));
function noteDrop({ clientX, clientY }: DragEvent): void {
  [dropped, offTarget] = [true, targetSlidFrom({ x: clientX, y: clientY })];
}

/** Whether the page has begun an HTML drag, of which the browser tells a moment later. */
export const dragStarted = (): boolean => started;

export const wasDropped = (): boolean => dropped;

/** Whether the page scrolled the target away at the last moment. */
export const droppedOffTarget = (): boolean => offTarget;

export const dragMoved = (): boolean => ends.some((hasChanged) => hasChanged()) && !isRedrawnAsBefore();

/** Call before the release. A library carries the element itself, or a copy that it adds to the page. */
export const isPickedUp = (): boolean => dragMoved() || document.body?.childElementCount !== layers;

/** This may be the drag's doing, or a clock's. */
export const pageChanged = (): boolean => layout() !== before;

/** Whether it listens for a press or a drop, or looks as if it could be dragged. */
export const takesDrags = (element: Element): boolean =>
  (listening.get(element) ?? 'hover') !== 'hover' ||
  DRAG_CURSORS.test(getComputedStyle(element).cursor) ||
  getComputedStyle(element).touchAction === 'none';

/** Whether it shows a picture that it draws itself, in which no change can be seen from here. */
export const isPicture = (element: Element): boolean =>
  [element, ...queryAll('*', element)].some((each) => each.matches('canvas, video, iframe, embed, object'));
