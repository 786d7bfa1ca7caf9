// The first bundle in each isolated world. It runs the agent's calls, and has what finding and acting need.
import type { Refusal } from '../page/dom/refusal';
import { byId } from '../page/dom/tree';

export * from '../page/dom/find';
export { boxesOutside, hitAt, viewport } from '../page/dom/geometry';
export * from '../page/dom/hidden-structure';
export { byRef } from '../page/dom/refs';
export * from '../page/dom/snapshot';
export { byId, idOf, requireValidSelector } from '../page/dom/tree';
export { describe } from '../page/dom/visibility';
export * from '../page/input/aim';
export * from '../page/input/click-guard';
export * from '../page/input/code-boxes';
export * from '../page/input/drags';
export * from '../page/input/editors';
export * from '../page/input/effects';
export * from '../page/input/fields';
export * from '../page/input/key-checks';
export * from '../page/input/lists';
export * from '../page/input/scrolling';
export * from '../page/input/selects';
export * from '../page/input/sliders-and-dates';
export * from '../page/read/ref-labels';

type Answer = { value: unknown } | { kind: string; detail: string };

const revive = (argument: unknown) =>
  argument && typeof argument === 'object' && '$element' in argument ? byId(argument.$element as number) : argument;

/** Runs a bundle's function. It gives no promise unless that does, since a frame without scripts settles none. */
export function dispatch(run: (...parameters: unknown[]) => unknown, parameters: unknown[]): Answer | Promise<Answer> {
  const refused = (error: unknown): Answer => {
    if ((error as Error).name !== 'Refusal') throw error;
    return { kind: (error as Refusal).kind, detail: (error as Refusal).detail };
  };
  try {
    const value = run(...parameters.map(revive));
    return value instanceof Promise ? value.then((result) => ({ value: result }), refused) : { value };
  } catch (error) {
    return refused(error);
  }
}
