// Runs in every frame of a tab while a person controls it. A select's list and the context menu are windows of their
// own, which a screencast does not show and its mouse does not reach.

import { DROP_DOWN, drawnInPage } from '../page/input/drawn-selects';
import { reportCopies } from '../person/copying';
import { guardDrops } from '../person/drops';
import { reportPickers } from '../person/pickers';

export { codeIn, focusCodeAt, lacksCode } from '../person/codes';
export { takesDrop } from '../person/drops';
export { pick } from '../person/pickers';
export { measure, revealField } from '../person/viewport';

const ACTIVE = Symbol.for('porthole.person.active');
const world = globalThis as { [ACTIVE]?: AbortController };

export function enter(): void {
  leave();
  world[ACTIVE] = new AbortController();
  const { signal } = world[ACTIVE];
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(drawnInPage(DROP_DOWN));

  const adopt = (root: Document | ShadowRoot) => {
    if (root.adoptedStyleSheets.includes(sheet)) return;
    root.adoptedStyleSheets.push(sheet);
    signal.addEventListener('abort', () => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    });
  };
  // A document's sheets do not reach into shadow roots, and a page may replace them.
  const adoptAround = (event: Event) => {
    const select = event.composedPath().find((node) => node instanceof HTMLSelectElement);
    const root = select?.getRootNode();
    if (root instanceof Document || root instanceof ShadowRoot) adopt(root);
  };

  adopt(document);
  for (const type of ['pointermove', 'pointerdown', 'keydown'])
    addEventListener(type, adoptAround, { capture: true, signal });
  addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  reportCopies(signal);
  reportPickers(signal);
  guardDrops(signal);
}

export function leave(): void {
  world[ACTIVE]?.abort();
}
