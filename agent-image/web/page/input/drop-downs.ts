// A select's list where a screenshot shows it and the mouse reaches it. Only the select that opens is restyled, and
// only while it is open, since the style would change the size of every other.

import { closest, queryAll } from '../dom/tree';
import { DROP_DOWN, drawnInPage } from './drawn-selects';

const drawnByPage = (select: Element) => getComputedStyle(select, '::picker(select)').appearance === 'base-select';

export const isDropDown = (element: Element): boolean => element.matches(DROP_DOWN);

/** A selector for the element alone, which needs no mark that the page could see. */
function pathTo(element: Element): string {
  const parent = element.parentElement;
  if (!parent && element.parentNode === document) return ':root';
  const place = [...(element.parentNode as ParentNode).children].indexOf(element) + 1;
  return `${parent ? pathTo(parent) : ':host'} > :nth-child(${place})`;
}

/** Call before a press or a key that may open the select which the element is, or is in. */
export function drawListInPage(element: Element): void {
  const select = closest(element, isDropDown) as HTMLSelectElement | undefined;
  if (!select || select.matches(':open, :disabled') || drawnByPage(select)) return;
  const root = select.getRootNode() as Document | ShadowRoot;
  // The page may add elements before it while it is open.
  const it = `${pathTo(select)}:is(select), select:open`;
  const { width, height, boxSizing } = getComputedStyle(select);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${drawnInPage(it)}
    ${it} {
      box-sizing: ${boxSizing} !important; width: ${width} !important; height: ${height} !important;
      min-width: 0 !important; min-height: 0 !important; padding-block: 0 !important;
      align-items: center; white-space: nowrap; overflow: clip; vertical-align: ${getComputedStyle(select).verticalAlign};
    }`);
  root.adoptedStyleSheets.push(sheet);

  const released = new AbortController();
  const restoreOnceClosed = () => {
    released.abort();
    requestAnimationFrame(() => {
      if (select.matches(':open')) restoreOnceClosed();
      else root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    });
  };
  for (const type of ['pointerup', 'keyup'])
    addEventListener(type, restoreOnceClosed, { capture: true, signal: released.signal });
}

/** The select or input whose list or picker is open in a window of the browser's own. */
export const nativePicker = (): Element | null =>
  queryAll('select:open, input:open').find((each) => !(isDropDown(each) && drawnByPage(each))) ?? null;
