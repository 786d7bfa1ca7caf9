// A drag from one item of a list to another.
import type { Point } from '../dom/geometry';
import { listening } from '../dom/hidden-structure';
import { closest } from '../dom/tree';

let sorted: { item: Element; twin: Element; from: number; to: number } | undefined;

const isLike = (one: Element, other: Element) =>
  one.localName === other.localName &&
  one.role === other.role &&
  one.classList[0] === other.classList[0] &&
  one.matches('[draggable=true]') === other.matches('[draggable=true]') &&
  listening.get(one) === listening.get(other);

const itemsWith = (item: Element) =>
  [...(item.parentElement?.children ?? [])].filter((each) => isLike(each, item) && each.getClientRects().length);

/** The browser would scroll as the items change places, which lists do not expect. An animation leaves the DOM as it is. */
function stopAnchoring(list: Element): void {
  const held = list.animate({ overflowAnchor: 'none' }, { fill: 'forwards' });
  for (const end of ['pointerup', 'dragend']) addEventListener(end, () => held.cancel(), { capture: true, once: true });
}

/** Null unless the two are items of one list, or parts of such items. Else the step with which one reaches the other. */
export function watchList(one: Element, other: Element): Point | null {
  const item = closest(one, (next) => !!next.parentElement?.contains(other));
  const twin = closest(other, (next) => next.parentElement === item?.parentElement);
  if (!item || !twin || item === twin || !isLike(item, twin)) return null;
  const items = itemsWith(item);
  const [from, to] = [items.indexOf(item), items.indexOf(twin)];
  sorted = { item, twin, from, to };
  if (item.parentElement) stopAnchoring(item.parentElement);
  const [before, end] = [
    (items[to - Math.sign(to - from)] ?? item).getBoundingClientRect(),
    twin.getBoundingClientRect(),
  ];
  return {
    x: end.x + end.width / 2 - before.x - before.width / 2,
    y: end.y + end.height / 2 - before.y - before.height / 2,
  };
}

/** How many places lie between the moved item and its target. A list may put it in the target's place, or on either side. */
export function placesOff(): number {
  if (!sorted) return 0;
  const items = itemsWith(sorted.twin);
  const [item, twin] = [items.indexOf(sorted.item), items.indexOf(sorted.twin)];
  return item < 0 || twin < 0 || item === sorted.from || item === sorted.to ? 0 : Math.abs(item - twin) - 1;
}
