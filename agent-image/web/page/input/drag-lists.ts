// A drag from one item of a list to another. Items are known by their text and their place on the screen, since a list
// may draw them anew, or keep its own order in the DOM.
import type { Point } from '../dom/geometry';
import { listening } from '../dom/hidden-structure';
import { closest } from '../dom/tree';

let sorting: { list: Element; item: Element; step: Point; before: string[]; from: number; to: number } | undefined;

const isLike = (one: Element, other: Element) =>
  one.localName === other.localName &&
  one.role === other.role &&
  one.classList[0] === other.classList[0] &&
  one.matches('[draggable=true]') === other.matches('[draggable=true]') &&
  listening.get(one) === listening.get(other);

const middleOf = ({ x, y, width, height }: DOMRect): Point => ({ x: x + width / 2, y: y + height / 2 });

/** The items in the direction of the step. A grid has no such order, and gives none. */
function inLine(list: Element, step: Point): Element[] {
  const items = [...list.children]
    .map((item) => ({ item, box: item.getBoundingClientRect() }))
    .filter(({ box }) => box.width && box.height);
  const first = items[0]?.box ?? new DOMRect();
  const isInLine = ({ left, right, top, bottom }: DOMRect) =>
    step.x ? top < first.bottom - 1 && bottom > first.top + 1 : left < first.right - 1 && right > first.left + 1;
  const along = (box: DOMRect) => middleOf(box).x * step.x + middleOf(box).y * step.y;
  if (!items.every(({ box }) => isInLine(box))) return [];
  return items.sort((one, other) => along(one.box) - along(other.box)).map(({ item }) => item);
}

const textsOf = (items: Element[]) => items.map((item) => item.textContent ?? '');

/** The browser would scroll as the items change places, which lists do not expect. An animation leaves the DOM as it is. */
function stopAnchoring(list: Element): void {
  const held = list.animate({ overflowAnchor: 'none' }, { fill: 'forwards' });
  for (const end of ['pointerup', 'dragend']) addEventListener(end, () => held.cancel(), { capture: true, once: true });
}

/** Null unless the two are items of one list, or parts of such items. Else a step of one item, from one towards the other. */
export function beginSorting(one: Element, other: Element): Point | null {
  const item = closest(one, (next) => !!next.parentElement?.contains(other));
  const list = item?.parentElement;
  const twin = closest(other, (next) => next.parentElement === list);
  if (!item || !list || !twin || item === twin || !isLike(item, twin)) return null;
  const box = twin.getBoundingClientRect();
  const [start, end] = [middleOf(item.getBoundingClientRect()), middleOf(box)];
  const [across, down] = [end.x - start.x, end.y - start.y];
  const step =
    Math.abs(across) > Math.abs(down)
      ? { x: Math.sign(across) * box.width, y: 0 }
      : { x: 0, y: Math.sign(down) * box.height };
  const items = inLine(list, step);
  sorting = { list, item, step, before: textsOf(items), from: items.indexOf(item), to: items.indexOf(twin) };
  stopAnchoring(list);
  return step;
}

export function forgetSorting(): void {
  sorting = undefined;
}

/** Gives where the item that had an index is now; NaN when its text does not tell. */
function placesIn(now: string[], before: string[]): (index: number) => number {
  const onlyIn = (texts: string[], text: string) =>
    texts.includes(text) && texts.indexOf(text) === texts.lastIndexOf(text);
  return (index) => {
    const text = before[index];
    return text && onlyIn(before, text) && onlyIn(now, text) ? now.indexOf(text) : Number.NaN;
  };
}

/** Whether the list has new elements that show the old order. */
export function isRedrawnAsBefore(): boolean {
  if (!sorting || sorting.item.isConnected) return false;
  const { list, step, before, from } = sorting;
  const now = textsOf(inLine(list, step));
  return placesIn(now, before)(from) === from && now.join('\n') === before.join('\n');
}

/** Whether the item has moved, and is not between its target's old neighbours. */
export function missedInList(): boolean {
  if (!sorting) return false;
  const { list, step, before, from, to } = sorting;
  const placeOf = placesIn(textsOf(inLine(list, step)), before);
  const item = placeOf(from);
  return item > placeOf(to + 1) || (item > placeOf(from + 1) && item < placeOf(to - 1));
}
