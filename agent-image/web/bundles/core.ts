// The first bundle in each isolated world. It runs the agent's calls, and has what finding and acting need.
import type { Refusal } from '../page/refusal';
import { byId } from '../page/tree';

export * from '../page/aftermath';
export * from '../page/aim';
export * from '../page/boxes';
export * from '../page/choices';
export * from '../page/drags';
export * from '../page/editors';
export * from '../page/fields';
export * from '../page/find';
export { boxesOutside, hitAt, viewport } from '../page/geometry';
export * from '../page/guard';
export * from '../page/hidden-structure';
export * from '../page/keys';
export * from '../page/lists';
export { describe } from '../page/looks';
export * from '../page/marks';
export * from '../page/parts';
export { byRef } from '../page/refs';
export * from '../page/scrolling';
export * from '../page/snapshot';
export { byId, idOf, requireValidSelector } from '../page/tree';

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
