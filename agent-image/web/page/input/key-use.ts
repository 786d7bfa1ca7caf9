// What the element that has the focus does with typed text.

import type { KeyUse } from '../../bridge';
import { closest } from '../dom/tree';
import { kindOf } from './fields';

/** A `choice` takes keys and holds no text: a select goes to an option, and a date input fills its parts. */
export function keyUse(focused: Element): KeyUse {
  const kind = kindOf(focused);
  if (kind === 'picked' || closest(focused, (next) => next.matches('select'))) return 'choice';
  if (!kind) return 'none';
  return kind === 'line' ? 'line' : 'lines';
}

/** Whether typing the text would replace the very same text. */
export const hasSelected = (field: Element, text: string): boolean =>
  (field instanceof HTMLInputElement && field.type === 'password'
    ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0)
    : `${getSelection()}`) === text;
