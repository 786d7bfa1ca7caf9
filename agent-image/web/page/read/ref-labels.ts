// Where each ref lies, for a picture that shows them.

import type { Box } from '../dom/geometry';
import { flatten, outline } from '../dom/outline';
import { countNewRefs, giveRefs } from '../dom/refs';
import { aim, reveal } from '../input/aim';

let marked: { element: Element; box: Box }[] = [];

/** What is in the viewport must be within the mouse's reach, so that nothing behind a dialog is marked. */
function boxOf(element: Element, beyondViewport: boolean): Box | undefined {
  try {
    const box = reveal(element, false);
    const inView = box.y < innerHeight && box.y + box.height > 0 && box.x < innerWidth && box.x + box.width > 0;
    if (inView) aim(element, { scroll: null, mustBeEnabled: false, framed: false });
    return inView || beyondViewport ? box : undefined;
  } catch (error) {
    if ((error as Error).name === 'Refusal') return undefined;
    throw error;
  }
}

export function prepareLabels(beyondViewport: boolean): number {
  marked = flatten(document.documentElement ? outline(document.documentElement) : []).flatMap(({ element, usable }) => {
    const box = usable && boxOf(element, beyondViewport);
    return box ? [{ element, box }] : [];
  });
  return countNewRefs(marked.map(({ element }) => element));
}

export function renderLabels(firstRef: number): { refs: string[]; boxes: Box[] } {
  const [refOf, all] = [giveRefs(firstRef), marked];
  marked = [];
  return { refs: all.map(({ element }) => refOf(element)), boxes: all.map(({ box }) => box) };
}
