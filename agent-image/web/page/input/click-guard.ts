// Makes sure that real input reaches the element it was aimed at, and stops it where it would reach another.

import type { Aiming, Press } from '../../bridge';
import { scrollsAlong } from '../dom/affordances';
import type { Point } from '../dom/geometry';
import { Identities, type Identity } from '../dom/identity';
import { isControl } from '../dom/roles';
import { closest, elementAt, focused, holds, queryAll } from '../dom/tree';
import { describe, imageOf } from '../dom/visibility';
import { type Aim, aim, cannot, ignoresPointerInView, requireAttached } from './aim';
import { noteTarget } from './effects';
import { isAtRest } from './rest';

const PRESS_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];

/** How long a list may ignore the pointer after a scroll of ours, before the attempt is given up. */
const REST_MILLIS = 2000;

let watched: { element: Element; crowded: boolean; was?: Identity; place: string; until: number } | undefined;
let scrolledAt = Number.NEGATIVE_INFINITY;
let guard: { stop: AbortController; missed?: string } | undefined;

const placeOf = (element: Element) => JSON.stringify(element.getBoundingClientRect());

/** On a busy machine an animation can keep its place for a frame or two before it gets going. */
const isSliding = (element: Element) =>
  element
    .getAnimations()
    .some(
      ({ playState, effect }) =>
        playState === 'running' &&
        effect instanceof KeyframeEffect &&
        effect.getKeyframes().some((frame) => 'translate' in frame || 'transform' in frame),
    );

const isListOfControls = (box: Element) =>
  (box instanceof HTMLSelectElement || scrollsAlong(box, getComputedStyle(box), 'y')) &&
  queryAll('*', box).filter(isControl).length > 1;

/** Aims, and notes where the element is, so that `isUnderMouse` can tell whether it has moved since. */
export function aimAndWatch(element: Element, how: Aiming): Aim {
  const before = placeOf(element);
  const was = how.scroll ? new Identities().of(element) : undefined;
  const aimed = aim(element, how);
  const crowded = !!aimed.onInnerControl && isListOfControls(element);
  // A frame that may run no script calls no callback, so the wait has an end.
  const now = { element, crowded, was, place: placeOf(aimed.surface), until: performance.now() + 100 };
  watched = now;
  const scrolled = placeOf(element) !== before;
  if (scrolled) scrolledAt = performance.now();
  requestAnimationFrame(() => {
    now.until = scrolled ? performance.now() + 1000 : 0;
    // A list hears of a scroll in this frame, and may stop taking the pointer in a task after it.
    if (scrolled) void awaitFrames(1).then(() => (now.until = 0));
  });
  return aimed;
}

/**
 * Call with the mouse over the point. False when it is too early to tell whether the element stands still.
 *
 * @param still whether the element must have kept its place
 */
export function isUnderMouse(surface: Element, point: Point, still: boolean): boolean {
  requireAttached(surface);
  if (watched && performance.now() < watched.until) return false;
  // To fail now could lead to another scroll just as the list has rested, and so on without end.
  if (performance.now() < scrolledAt + REST_MILLIS && ignoresPointerInView(surface)) return false;
  if (still && (watched?.place !== placeOf(surface) || isSliding(surface))) throw cannot(surface, 'is moving');
  // A list that draws only the rows in view may have given the element another row, on our own scroll.
  if (watched?.was && !new Identities().fits(watched.element, watched.was)) throw cannot(surface, 'is changing');
  const hit = elementAt(point.x, point.y);
  if (!holds(surface, hit)) throw cannot(surface, hit ? `is covered by ${describe(hit)}` : 'has moved out of view');
  // The browser routes input by what it last drew, which lags behind a scroll. Hover shows where input really went.
  const drawn = closest(
    hit instanceof HTMLAreaElement ? (imageOf(hit) ?? hit) : hit,
    (next) => next.getClientRects().length > 0,
  );
  // On a page in quirks mode, :hover with no tag before it matches only links.
  if (
    !hit?.matches('area:hover') &&
    !drawn?.matches(`${CSS.escape(drawn.localName)}:hover, iframe, frame, embed, object`)
  )
    throw cannot(surface, 'does not receive the mouse');
  return true;
}

/** Once the element is under the mouse, a press that begins anywhere else is swallowed. */
export function armUnderMouse(surface: Element, point: Point, still: boolean): boolean {
  if (watched?.crowded) throw cannot(surface, 'is filled by its options or controls. Name one of them');
  if (!isUnderMouse(surface, point, still)) return false;
  arm(surface);
  return true;
}

/** Arms the guard before the mouse has come, where the page stands still. It then checks the press as it does any other. */
export function armAtRest(surface: Element, how: Aiming): boolean {
  if (!isAtRest(surface) || how.framed || how.scroll || watched?.crowded) return false;
  arm(surface);
  return true;
}

function arm(surface: Element): void {
  noteTarget(watched?.element ?? surface);
  guard?.stop.abort();
  const armed: NonNullable<typeof guard> = { stop: new AbortController() };
  guard = armed;
  const check = (event: Event) => {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    if (!armed.missed) {
      const hit = elementAt(event.clientX, event.clientY);
      if (event.composedPath().includes(surface) || holds(surface, hit)) return armed.stop.abort();
      armed.missed = hit ? describe(hit) : 'nothing';
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS_EVENTS) addEventListener(type, check, { capture: true, signal: armed.stop.signal });
  // Should the agent be cut off, the page must not stay deaf.
  setTimeout(() => armed.stop.abort(), 5000);
}

/** Call while the button is down. A press in another frame is out of the guard's reach, and shows only by its absence. */
export function whereIsPress(surface: Element, point: Point): Press {
  if (guard?.missed) return 'held';
  const unseen = !guard?.stop.signal.aborted && surface.isConnected && !surface.querySelector('iframe, embed, object');
  if (guard && unseen && !surface.matches(`${CSS.escape(surface.localName)}:active, iframe, frame, embed, object`)) {
    guard.missed = 'another frame';
    return 'elsewhere';
  }
  if (watched?.place !== placeOf(surface) && !holds(surface, elementAt(point.x, point.y))) return 'slipped';
  return guard?.stop.signal.aborted ? 'landed' : 'held';
}

/** What was under the mouse instead, if the press missed. */
export function disarm(): string | null {
  guard?.stop.abort();
  const missed = guard?.missed ?? null;
  guard = undefined;
  return missed;
}

let probed = false;

function takeProbe(event: KeyboardEvent): void {
  if (event.key !== 'Unidentified') return;
  probed = true;
  event.stopImmediatePropagation();
}

/** Awaits the release of a key that means nothing. False where the focus is in a plug-in, which would take it unseen. */
export function expectProbe(): boolean {
  probed = false;
  addEventListener('keyup', takeProbe, true);
  // A document that may run no script calls no listener.
  return matchMedia('(scripting: enabled)').matches && !focused()?.matches('iframe, frame, embed, object');
}

export function wasProbed(): boolean {
  removeEventListener('keyup', takeProbe, true);
  return probed;
}

/** Resolves after the tasks that are queued now, and first after that many frames. */
export async function awaitFrames(frames: number): Promise<void> {
  for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
}
