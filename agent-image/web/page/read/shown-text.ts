/** What an element passes on to its content about being seen. */
export interface Sight {
  /** Whether its own text shows. A child can show although its parent's text does not. */
  readonly shown: boolean;
  /** Set inside a box with no room. Only a positioned descendant can get out of one. */
  readonly clippedBy?: 'static' | 'positioned';
}

const NEVER_TEXT = new Set(
  'script style noscript template head canvas video audio datalist defs symbol desc title metadata rp'.split(' '),
);

/** How the element's content is seen, or undefined when nothing in it can be. */
export function sightOf(element: Element, style: CSSStyleDeclaration, outer: Sight): Sight | undefined {
  const { display, position } = style;
  if (display === 'none' || NEVER_TEXT.has(element.localName) || isTransparent(style)) return undefined;
  let { clippedBy } = outer;
  if (display !== 'inline' && display !== 'contents' && element !== document.body) {
    if (style.contentVisibility === 'hidden') return undefined;
    if (position === 'fixed' || (position === 'absolute' && clippedBy === 'static')) clippedBy = undefined;
    if (position === 'absolute' && isOffThePage(element, style)) return undefined;
    if (hasNoRoom(element, style)) clippedBy = position === 'static' ? (clippedBy ?? 'static') : 'positioned';
  }
  return { shown: !clippedBy && style.visibility === 'visible' && style.fontSize !== '0px', clippedBy };
}

/** Whether the element has a box, or would pass its content to one. */
export function isRendered(element: Element): boolean {
  return element.checkVisibility() || getComputedStyle(element).display === 'contents';
}

/** Text that waits to fade in as the reader scrolls is part of the page. */
function isTransparent(style: CSSStyleDeclaration): boolean {
  return style.opacity === '0' && style.animationName === 'none' && style.transitionDuration === '0s';
}

function isOffThePage(element: Element, style: CSSStyleDeclaration): boolean {
  const outside = Number.parseFloat(style.left) < -500 || Number.parseFloat(style.top) < -500;
  if (!outside) return false;
  const box = element.getBoundingClientRect();
  return box.right + scrollX < 0 || box.bottom + scrollY < 0;
}

function hasNoRoom(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.overflow === 'visible' || element === document.documentElement) return false;
  const box = element.getBoundingClientRect();
  return (box.width <= 1 && style.overflowX !== 'visible') || (box.height <= 1 && style.overflowY !== 'visible');
}
