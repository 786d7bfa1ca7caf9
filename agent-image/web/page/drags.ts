// What a drag has done to the page.
import { listening } from './hidden-structure';
import { closest, queryAll } from './tree';

/** On a larger page, only the part around the drag's ends is compared. */
const MAX_COMPARED = 5000;

let started = false;
let dropped = false;
let compared: Element = document.documentElement;
let before = '';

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

export function watchDrag(end: Element | null): void {
  [started, dropped] = [false, false];
  const size = (each: Element) => each.getElementsByTagName('*').length;
  compared = closest(end, (next) => !next.parentElement || size(next.parentElement) > MAX_COMPARED) ?? document.body;
  if (size(document.documentElement) <= MAX_COMPARED) compared = document.documentElement;
  before = layout();
  addEventListener('dragstart', noteStart, true);
  addEventListener('drop', noteDrop, true);
}

const noteStart = (event: Event) => setTimeout(() => (started = !event.defaultPrevented));
const noteDrop = () => (dropped = true);

/** Whether the page has begun an HTML drag, of which the browser tells a moment later. */
export const dragStarted = (): boolean => started;

export const wasDropped = (): boolean => dropped;

export const dragChanged = (): boolean => layout() !== before;

/** Whether the two are items of one list, or parts of such items. */
export function inOneList(one: Element, other: Element): boolean {
  const item = closest(one, (next) => !!next.parentElement?.contains(other));
  const twin = closest(other, (next) => next.parentElement === item?.parentElement);
  return (
    !!item &&
    !!twin &&
    item !== twin &&
    item.localName === twin.localName &&
    item.classList[0] === twin.classList[0] &&
    item.getAttribute('draggable') === twin.getAttribute('draggable') &&
    listening.get(item) === listening.get(twin)
  );
}

export const isHeard = (element: Element): boolean => listening.has(element);

/** Whether it shows a picture that it draws itself, in which no change can be seen from here. */
export const isPicture = (element: Element): boolean =>
  [element, ...queryAll('*', element)].some((each) => each.matches('canvas, video, iframe, embed, object'));
