// Whether a person could click, drag or scroll an element that has no role to say so.
import { listening } from './hidden-structure';

export type Affordance = 'clickable' | 'draggable' | 'scrollable' | 'droppable' | 'hoverable';

export const DRAG_CURSORS = /^(grab|grabbing|move|all-scroll|.*-resize)$/;

export function scrollsAlong(element: Element, style: CSSStyleDeclaration, axis: 'x' | 'y'): boolean {
  if (!/^(auto|scroll)$/.test(axis === 'x' ? style.overflowX : style.overflowY)) return false;
  return axis === 'x' ? element.scrollWidth > element.clientWidth + 1 : element.scrollHeight > element.clientHeight + 1;
}

let revealing = new Set<Element>();

/** Finds what shows more under the mouse through CSS alone, as a menu does. */
export function findHoverRules(rules: CSSStyleRule[]): void {
  revealing = new Set();
  for (const rule of rules) {
    if (!rule.selectorText.includes(':hover ')) continue;
    if (!/^(?!none)./.test(rule.style.display) && rule.style.visibility !== 'visible') continue;
    for (const [, over, shown] of rule.selectorText.matchAll(/(?:^|, )([^,()]+?):hover ([^,()]+)(?=,|$)/g)) {
      // A part of a selector may not stand alone, which :is() forgives.
      for (const hidden of document.querySelectorAll(`:is(${over} ${shown})`)) {
        const owner = hidden.parentElement?.closest(`:is(${over})`);
        const permalink = hidden.matches('a[href^="#"]') && hidden.textContent?.length === 1;
        if (owner && !permalink && !hidden.checkVisibility({ visibilityProperty: true })) revealing.add(owner);
      }
    }
  }
}

/** @param parentCursor the cursor is inherited, and only the element that sets it is the target */
export function affordanceOf(
  element: Element,
  style: CSSStyleDeclaration,
  cursor: string,
  parentCursor: string,
): Affordance | undefined {
  if (element === document.body || element === document.documentElement) return undefined;
  const ownCursor = cursor === parentCursor ? '' : cursor;
  const heard = listening.get(element);
  if (element.getAttribute('draggable') === 'true' || heard === 'drag' || (ownCursor && DRAG_CURSORS.test(ownCursor))) {
    return 'draggable';
  }
  if (style.overflow !== 'visible' && (scrollsAlong(element, style, 'y') || scrollsAlong(element, style, 'x'))) {
    return 'scrollable';
  }
  const tabStop = Number.parseInt(element.getAttribute('tabindex') ?? '', 10) >= 0;
  if (heard === 'click' || ownCursor === 'pointer' || tabStop) return 'clickable';
  if (heard === 'drop') return 'droppable';
  return heard || revealing.has(element) ? 'hoverable' : undefined;
}

/** Rows, cards and days often have one listener or cursor between them, on the element that holds them. */
export function isRepeatedItem(element: Element): boolean {
  const kind = (each: Element | null) => each && `${each.localName}.${each.classList[0] ?? ''}`;
  const own = kind(element);
  return own !== 'p.' && (own === kind(element.previousElementSibling) || own === kind(element.nextElementSibling));
}
