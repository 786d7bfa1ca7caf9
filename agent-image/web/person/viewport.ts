import type { Viewport } from '../bridge';
import { focused, queryAll } from '../page/dom/tree';
import { isField } from '../secrets/fields';

export const measure = (): Viewport => ({ width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio });

/** A page that has shrunk, as it does for an on-screen keyboard, may have left its form out of sight. */
export function revealField(): void {
  const active = document.hasFocus() ? focused() : null;
  const field = isField(active) ? active : queryAll('input[type=password]').find((each) => each.checkVisibility());
  field?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
}
