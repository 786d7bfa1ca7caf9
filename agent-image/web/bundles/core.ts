// The first bundle in each isolated world. It runs the agent's calls, and has what finding and acting need.
import { shownBySelector } from '../page/dom/find';
import { byRef } from '../page/dom/refs';
import type { Refusal } from '../page/dom/refusal';
import { byId, idOf } from '../page/dom/tree';
import { noteAction } from '../page/input/effects';

export * from '../page/dom/find';
export { boxesOutside, hitAt, pixelRatio, viewport } from '../page/dom/geometry';
export * from '../page/dom/hidden-structure';
export * from '../page/dom/snapshot';
export { byId } from '../page/dom/tree';
export { describe } from '../page/dom/visibility';
export * from '../page/input/aim';
export * from '../page/input/click-guard';
export * from '../page/input/code-boxes';
export * from '../page/input/drag-lists';
export * from '../page/input/drag-target';
export * from '../page/input/drags';
export * from '../page/input/drop-downs';
export { paste } from '../page/input/editors';
export * from '../page/input/effects';
export * from '../page/input/fields';
export * from '../page/input/key-checks';
export * from '../page/input/key-guard';
export * from '../page/input/key-use';
export * from '../page/input/lists';
export * from '../page/input/scrolling';
export * from '../page/input/selects';
export * from '../page/input/sliders-and-dates';
export * from '../page/input/steps';
export * from '../page/read/ref-labels';

type Answer = { value: unknown } | { kind: string; detail: string };

/** Copies arrays and objects, with something else in place of those that `swap` knows. */
function swapped(value: unknown, swap: (each: object) => unknown): unknown {
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return value.map((each) => swapped(each, swap));
  return swap(value) ?? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, swapped(each, swap)]));
}

function toElement(each: object): Element | undefined {
  if ('$element' in each) return byId(each.$element as number);
  if ('$ref' in each) return byRef(each.$ref as number);
  return '$shown' in each ? shownBySelector(each.$shown as string) : undefined;
}

// An element that has come from another frame is no instance of this one's class.
const toId = (each: object) => ('nodeType' in each ? idOf(each as Element) : undefined);

/** Runs a bundle's function. It gives no promise unless that does, since a frame without scripts settles none. */
export function dispatch(
  run: (...all: unknown[]) => unknown,
  given: unknown[],
  nodes: Node[],
  action: number,
): Answer | Promise<Answer> {
  noteAction(action);
  const answered = (value: unknown): Answer => ({ value: swapped(value, toId) });
  const refused = (error: unknown): Answer => {
    if ((error as Error).name !== 'Refusal') throw error;
    return { kind: (error as Refusal).kind, detail: (error as Refusal).detail };
  };
  try {
    const value = run(...(swapped(given, toElement) as unknown[]), ...(nodes.length ? [nodes] : []));
    return value instanceof Promise ? value.then(answered, refused) : answered(value);
  } catch (error) {
    return refused(error);
  }
}
