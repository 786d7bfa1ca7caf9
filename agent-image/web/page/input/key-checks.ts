// Whether each key of a text has reached its field.

import type { KeyPlan } from '../../bridge';
import { roleOf } from '../dom/roles';
import { focused, holds } from '../dom/tree';
import { isShown } from '../dom/visibility';
import { cannot } from './aim';
import { isPicture } from './drags';
import { echoed, isCodeEditor, isTerminal, watchEcho } from './editors';
import { drawnText, heldText, hostOf, isNative, kindOf } from './fields';

const MAX_RETURNS = 3;

/** What the field held before the latest key, whether that key was its first, and how often it got the focus back. */
let typing = { held: '', first: true, returns: 0 };
let drawnBefore = '';

const nativeValue = (field: Element) => (isNative(field) ? field.value : '');

/** Whether it may take text and show nothing that can be read here, as a terminal does at a password's prompt. */
const takesUnseen = (field: Element): boolean => (kindOf(field) ? isTerminal(field) : isPicture(field));

/** Whether the text could be taken and change nothing, as it goes over the same text or over a mask's own marks. */
function mayOvertype(field: Element, text: string, cleared: boolean): boolean {
  if (!kindOf(field)) return false;
  const held = heldText(field);
  if (kindOf(field) !== 'line' && cleared) return held.trim() === text.trim() && kindOf(field) !== 'drawn';
  const atEnd = isNative(field) && field.selectionStart === held.length;
  return held.includes(text) && (cleared || !atEnd);
}

/** Call before the keys. It gives what is needed to tell afterwards whether they were taken. */
export function beforeKeys(field: Element, text: string, cleared: boolean): KeyPlan {
  watchEcho();
  drawnBefore = drawnText(field);
  typing = { held: nativeValue(field), first: true, returns: 0 };
  return {
    empty: !drawnBefore,
    undetectable: takesUnseen(field) || mayOvertype(field, text, cleared),
    code: /^(rich|drawn)$/.test(kindOf(field) ?? '') && isCodeEditor(hostOf(field)),
  };
}

/** Whether what a person sees has changed since then. With `echo`, that text in another place counts too. */
export const tookText = (field: Element, echo: string | null): boolean =>
  drawnText(field) !== drawnBefore || (echo !== null && echoed(field, echo));

/** Whether the page has only let a key add its character at the end, as it did with the last, and has room for more. */
export function tookPlainly(field: Element, character: string): boolean {
  if (!isNative(field) || typing.first || field !== focused()) return false;
  const { value, selectionStart, maxLength } = field;
  const plain =
    value === typing.held + character &&
    (selectionStart ?? value.length) === value.length &&
    value.length !== maxLength;
  if (plain) typing.held = value;
  return plain;
}

/** The focus may go on from a field that is full or has been replaced, as from box to box of a code. */
function mayPassOn(field: Element, key: string): boolean {
  if (!isNative(field) || key === '\n' || !field.isConnected || !isShown(field)) return true;
  return field.maxLength < 0
    ? field.value.length <= 4 && field.offsetWidth < 100
    : field.value.length >= field.maxLength;
}

/**
 * Call after any other key, since the next ones must not reach a button or another field.
 *
 * @param typed how many keys have been sent
 * @returns whether this key was lost, and must be sent again
 */
export function keepCaret(field: Element, key: string, typed: number, last: boolean): boolean {
  const active = focused();
  const lost = /^(line|area)$/.test(kindOf(field) ?? '') && key !== '\n' && nativeValue(field) === typing.held;
  [typing.held, typing.first] = [nativeValue(field), false];
  if (active === field || (last && !lost)) return false;
  if (active?.matches(':not(body), :read-write')) {
    if (kindOf(active) || roleOf(active) === 'spinbutton') {
      if (mayPassOn(field, key)) return false;
    } else if (holds(active, field)) {
      if (!kindOf(field)) return false;
      // A dialog takes the focus once it has faded in, which may be after the typing has begun.
      if (isNative(field) && key !== '\n' && typing.returns++ < MAX_RETURNS) field.focus({ preventScroll: true });
      if (field === focused()) return lost;
    }
  }
  throw cannot(field, `lost the focus after ${lost ? typed - 1 : typed} of the characters`);
}
