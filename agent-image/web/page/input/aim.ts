// Where on the screen an element can be reached.
import type { Aimed, Aiming } from '../../bridge';
import { type Box, boxAround, cornersOf, isOnScrollbar, outOfFrame, type Point, pointsAlong } from '../dom/geometry';
import { Refusal } from '../dom/refusal';
import { controlOf, isControl, labelsOf } from '../dom/roles';
import { closest, elementAt, holds, lineage, parentOf, queryAll } from '../dom/tree';
import { boxesOf, describe, imageOf, isDisabled, isShown } from '../dom/visibility';

/** The element that takes the pointer in place of the one that was named, and the points at which it does. */
export interface Aim extends Aimed {
  /** Set when every point is on a control inside the element. */
  onInnerControl?: true;
}

/** The middle first, and the edges last. */
const SPOTS = [0.5, 0.25, 0.75, 0.05, 0.95];

export const cannot = (element: Element, why: string) => new Refusal('not-actionable', `${describe(element)} ${why}.`);

export function requireAttached(element: Element): void {
  if (!element.isConnected) throw new Refusal('stale-ref', 'The element has left the page. Take a new snapshot.');
}

export function requireEnabled(element: Element): void {
  const control = controlOf(element);
  if (isDisabled(control)) throw cannot(control, 'is disabled');
}

export const area = (element: Element) => {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
};

/** Whether a field is there for the keyboard only, while something else is drawn in its place. */
export function isVisuallyHidden(element: Element): boolean {
  const { opacity, clip, clipPath } = getComputedStyle(element);
  const { width, height, right } = element.getBoundingClientRect();
  const parent = parentOf(element);
  const folded = !!parent && !area(parent) && getComputedStyle(parent).overflow !== 'visible';
  return (
    Math.min(width, height) <= 4 || right < -500 || opacity === '0' || clip !== 'auto' || clipPath !== 'none' || folded
  );
}

/** The box that is drawn for a field: its thumb or editor, or else the frame that fits closely around it. */
export function drawnBoxOf(field: Element): Element | undefined {
  if (!field.checkVisibility()) return undefined;
  const around = closest(parentOf(field), (next) => area(next) > 25);
  if (!around || around === document.body || around === document.documentElement) return undefined;
  return isVisuallyHidden(field) || area(around) <= area(field) * 2.5 ? around : undefined;
}

function surfacesOf(element: Element): Element[] {
  const field = element.matches(
    'input:not([type=submit], [type=button], [type=reset], [type=image]), textarea, select',
  );
  const chrome = field || ('editContext' in element && element.editContext) ? drawnBoxOf(element) : undefined;
  const labels = labelsOf(element);
  if (element.matches('input[type=range]') && chrome && isVisuallyHidden(element)) return [element, chrome];
  // A combobox draws its choice over its input, from anywhere in the frame around both.
  const frame = chrome && element.matches('[role=combobox]') ? frameOf(chrome) : undefined;
  return [element, ...labels, ...(chrome ? [chrome] : []), ...(frame ? [frame] : [])];
}

function frameOf(inner: Element): Element | undefined {
  const fits = (outer: Element) => outer !== document.body && area(outer) <= area(inner) * 2.5;
  return [...lineage(parentOf(inner))].slice(0, 2).findLast(fits);
}

function* spotsOn(element: Element): Generator<Point> {
  for (const box of boxesOf(element).slice(0, 8)) {
    // Clipped to the viewport and to each box that hides its overflow, so that the spots fall on what is visible.
    let [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    let [right, bottom] = [Math.min(box.right, innerWidth), Math.min(box.bottom, innerHeight)];
    for (let next = parentOf(element); next && next !== document.body; next = parentOf(next)) {
      if (getComputedStyle(next).overflow === 'visible') continue;
      const clip = next.getBoundingClientRect();
      // A positioned element can escape its ancestors' clip.
      if (clip.left >= right || clip.right <= left || clip.top >= bottom || clip.bottom <= top) continue;
      [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
      [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
    }
    if (right - left < 1 || bottom - top < 1) continue;
    for (const y of SPOTS) for (const x of SPOTS) yield { x: left + (right - left) * x, y: top + (bottom - top) * y };
  }
  if (!(element instanceof SVGElement)) return;
  const shapes = [element, ...element.querySelectorAll('*')].filter((each) => each instanceof SVGGeometryElement);
  for (const shape of shapes.filter(isShown).slice(0, 8)) yield* pointsAlong(shape);
}

/** Virtualised lists ignore the pointer until scrolling has rested, so to scroll again would keep them deaf. */
export function ignoresPointerInView(element: Element): boolean {
  if (getComputedStyle(element).pointerEvents !== 'none') return false;
  const { x, y, width, height } = element.getBoundingClientRect();
  const hit = elementAt(x + width / 2, y + height / 2);
  return !!hit && holds(hit, element);
}

function scrollTo(element: Element, alignment: ScrollLogicalPosition): void {
  const drawn = (element instanceof HTMLAreaElement && imageOf(element)) || element;
  const boxed = closest(drawn, (next) => next.getClientRects().length > 0) ?? element;
  boxed.scrollIntoView({
    block: alignment,
    inline: alignment === 'center' ? 'nearest' : alignment,
    behavior: 'instant',
  });
}

export function aim(element: Element, { scroll: alignment, mustBeEnabled, framed }: Aiming): Aim {
  requireAttached(element);
  if (mustBeEnabled) requireEnabled(element);
  const surfaces = surfacesOf(element).filter(isShown);
  const [first] = surfaces;
  if (!first) throw cannot(element, 'is hidden');
  if (alignment && !surfaces.every(ignoresPointerInView))
    scrollTo(surfaces.find((surface) => !isVisuallyHidden(surface)) ?? first, alignment);

  let cover: Element | undefined;
  let onInnerControl: Aim | undefined;
  for (const surface of surfaces) {
    const points: Point[] = [];
    for (const point of spotsOn(surface)) {
      const hit = elementAt(point.x, point.y);
      if (!holds(surface, hit)) {
        cover ??= hit ?? undefined;
        continue;
      }
      if (hit && isOnScrollbar(hit, point)) continue;
      // A card's own button, or a link in a label, would take the click for itself.
      const taker = closest(hit, (next) => next === surface || next === element || isControl(next));
      if (taker === surface || taker === element) points.push(point);
      else if (surface === element) onInnerControl ??= { surface, points: [point], onInnerControl: true };
      if (points.length && !framed) break;
    }
    if (points.length) return { surface, points };
  }
  if (onInnerControl) return onInnerControl;
  throw cannot(element, obstacle(element, cover));
}

function obstacle(element: Element, cover: Element | undefined): string {
  if (closest(element, (next) => next.hasAttribute('inert'))) return 'is inert';
  if (!cover) return 'is outside the viewport, and scrolling does not bring it in';
  const modal = queryAll(':modal').at(-1);
  if (modal && !holds(modal, element)) return `is behind the dialog ${describe(modal)}`;
  if (holds(cover, element)) {
    const deaf = getComputedStyle(element).pointerEvents === 'none';
    return deaf ? 'ignores the pointer (pointer-events: none)' : `is cut off or covered by ${describe(cover)}`;
  }
  const layer = closest(cover, (next) => holds(next, element) || getComputedStyle(next).position !== 'static');
  return `is covered by ${describe(layer && !holds(layer, element) ? layer : cover)}`;
}

/** Points of a frame as they lie around it; null for each at which the frame cannot be reached. */
export function pointsOutside(frame: HTMLElement, points: (Point | null)[]): (Point | null)[] {
  let cover: Element | undefined;
  const outOf = outOfFrame(frame);
  const outside = points.map((point) => {
    if (!point) return null;
    const { x, y } = outOf(point);
    const hit = elementAt(x, y);
    if (hit !== frame) cover ??= hit ?? undefined;
    return hit === frame ? { x, y } : null;
  });
  if (outside.some(Boolean)) return outside;
  throw new Refusal('not-actionable', `The element's frame ${describe(frame)} ${obstacle(frame, cover)}.`);
}

/** The element's whole box, after scrolling as much of it into view as fits. */
export function reveal(element: Element, scroll: boolean): Box {
  requireAttached(element);
  const shown = surfacesOf(element).filter(isShown);
  const surface = shown.find((each) => !isVisuallyHidden(each)) ?? shown[0];
  if (!surface) throw cannot(element, 'is hidden');
  if (scroll) scrollTo(surface, 'nearest');
  return boxAround(boxesOf(surface).slice(0, 2000).flatMap(cornersOf));
}
