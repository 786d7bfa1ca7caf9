// Whether a drag's target stays in its place. Pages scroll by themselves while something is held near an edge.
import type { Point } from '../dom/geometry';
import { lineage } from '../dom/tree';
import { requireAttached } from './aim';

let watched: { target: Element; place: DOMRect | undefined; scrolled: Point } | undefined;
let centred = false;

const isApart = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y) >= 1;

/** How far the boxes that carry the element have scrolled, with or without the page itself. */
export function scrollAround(element: Element, withPage: boolean): Point {
  let [x, y] = [0, 0];
  for (const box of lineage(element)) {
    if (box !== element && box !== document.scrollingElement) [x, y] = [x + box.scrollLeft, y + box.scrollTop];
    if (getComputedStyle(box).position === 'fixed') return { x, y };
  }
  return withPage ? { x: x + scrollX, y: y + scrollY } : { x, y };
}

/** Pages do not scroll by themselves for a pointer in the middle. */
export function centre(element: Element): void {
  requireAttached(element);
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  centred = true;
}

/** Whether this drag has scrolled to its target. */
export const wasCentred = (): boolean => centred;

export function forgetTarget(): void {
  [watched, centred] = [undefined, false];
}

/** @param movesAside whether it is an item of the list that is being sorted, whose own place says nothing */
export function watchTarget(target: Element, movesAside: boolean): void {
  const place = movesAside ? undefined : target.getBoundingClientRect();
  watched = { target, place, scrolled: scrollAround(target, true) };
}

/** The browser also scrolls to keep the page still when something above it changes size. That moves no target. */
export function targetSlid(): boolean {
  if (!watched?.target.isConnected) return false;
  const { target, place, scrolled } = watched;
  return isApart(scrollAround(target, true), scrolled) && (!place || isApart(target.getBoundingClientRect(), place));
}

export function targetSlidFrom({ x, y }: Point): boolean {
  const box = targetSlid() && watched?.place && watched.target.getBoundingClientRect();
  return !!box && (x < box.left || x >= box.right || y < box.top || y >= box.bottom);
}
