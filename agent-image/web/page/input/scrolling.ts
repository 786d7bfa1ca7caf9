// Which box scrolls, and how far it has.
import type { Axis, ScrollPosition } from '../../bridge';
import { scrollsAlong } from '../dom/affordances';
import { closest, queryAll } from '../dom/tree';
import { isShown } from '../dom/visibility';
import { requireAttached } from './aim';

const page = () => document.scrollingElement ?? document.documentElement;

function pageScrolls(axis: Axis): boolean {
  const locked = [document.documentElement, document.body].some(
    (root) => root && /^(hidden|clip)$/.test(getComputedStyle(root)[axis === 'x' ? 'overflowX' : 'overflowY']),
  );
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = page();
  return !locked && (axis === 'x' ? scrollWidth > clientWidth : scrollHeight > clientHeight);
}

export const isFrame = (element: Element): boolean => element.matches('iframe, frame');

const size = (box: Element) => box.clientWidth * box.clientHeight;

const scrolls = (box: Element, axis: Axis) =>
  box !== page() && box !== document.documentElement && scrollsAlong(box, getComputedStyle(box), axis);

const largestFirst = (scope: Element | Document, fits: (each: Element) => boolean) =>
  queryAll('*', scope)
    .filter((each) => fits(each) && isShown(each))
    .sort((a, b) => size(b) - size(a));

/** The element's nearest scrollable box, or else the page if that scrolls. */
export function scrollerOf(element: Element | null, axis: Axis): Element | null {
  if (element) requireAttached(element);
  const along = (each: Element) => scrolls(each, axis);
  // A component's own scrolling box is in its shadow root.
  const inner = () => (element?.localName.includes('-') ? largestFirst(element, along)[0] : undefined);
  return closest(element, along) ?? inner() ?? (pageScrolls(axis) ? page() : null);
}

/** What may stand in for a page that does not scroll: its boxes that do and its frames, the largest first. */
export const innerScrollers = (axis: Axis): Element[] =>
  largestFirst(document, (each) => isFrame(each) || scrolls(each, axis)).slice(0, 10);

const clips = (each: Element) => each.clientHeight > 30 && getComputedStyle(each).overflow !== 'visible';

/** Whether nothing around the element could scroll by itself. */
export const isPlainPage = (element: Element): boolean => !closest(element, clips);

/** A page of the box around the element, less a little overlap. */
export function pageOf(element: Element, axis: Axis): number {
  const box = closest(element, (next) => next === page() || clips(next) || scrolls(next, axis)) ?? page();
  return (axis === 'x' ? box.clientWidth : box.clientHeight) * 0.9;
}

/** @param pages whether the deltas count pages of the box, less a little overlap, and not pixels */
export function scrollBy(box: Element, x: number, y: number, pages: boolean): void {
  const [unitX, unitY] = pages ? [pageOf(box, 'x'), pageOf(box, 'y')] : [1, 1];
  box.scrollBy({ left: x * unitX, top: y * unitY, behavior: 'instant' });
}

/** Changes when the content of a widget that scrolls by itself moves. */
export function layoutAround(element: Element): string {
  return queryAll('*', closest(element, clips) ?? element)
    .filter((each) => !each.firstElementChild && each.textContent)
    .slice(0, 200)
    .map(
      (each) => `${each.getBoundingClientRect().x},${each.getBoundingClientRect().y},${each.textContent?.slice(0, 40)}`,
    )
    .join();
}

export function scrollPosition(scroller: Element | null, x: number, y: number): ScrollPosition {
  const box = scroller ?? page();
  // A reversed or right-to-left box counts from zero down.
  const [left, top] = [box.scrollLeft, box.scrollTop];
  const style = getComputedStyle(box);
  const ended = (delta: number, at: number, room: number, reversed: boolean) =>
    delta === 0 || (delta > 0 ? at >= (reversed ? 0 : room) - 1 : at <= (reversed ? -room : 0) + 1);
  const atEnd =
    ended(x, left, box.scrollWidth - box.clientWidth, style.direction === 'rtl' || left < 0) &&
    ended(y, top, box.scrollHeight - box.clientHeight, style.flexDirection === 'column-reverse' || top < 0);
  return { x: Math.round(left), y: Math.round(top), atEnd: atEnd || !scroller };
}
