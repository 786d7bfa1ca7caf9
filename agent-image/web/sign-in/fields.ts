// What each field of a page is for. Structure and `autocomplete` decide, and names only where those say nothing.
import { closest, queryAll } from '../page/dom/tree';
import { attribute, isShown } from '../page/dom/visibility';
import { boxesWith } from '../secrets/fields';
import { words } from './wording';

export type Input = HTMLInputElement;

export const declares = (field: Element, token: string): boolean =>
  attribute(field, 'autocomplete').toLowerCase().split(/\s+/).includes(token);

export const namesOf = (element: Element): string =>
  words(['name', 'id', 'aria-label', 'placeholder'].map((name) => attribute(element, name)).join(' '));

/** A field that people cannot see is a trap for programs. */
export function isSeen(element: Element): boolean {
  if (!isShown(element) || closest(element, (next) => next.matches('[aria-hidden=true], [inert]'))) return false;
  const box = element.getBoundingClientRect();
  const clipped = closest(element, (next) => {
    const { overflow, clip, clipPath } = getComputedStyle(next);
    const { width, height } = next.getBoundingClientRect();
    const tiny = overflow !== 'visible' && (width < 3 || height < 3) && !next.matches('html, body');
    return tiny || /^rect\((0|1)px, (0|1)px/.test(clip) || clipPath === 'inset(50%)';
  });
  // Some rows of boxes are a picture under one clear field.
  const clear = !element.checkVisibility({ opacityProperty: true }) && !declares(element, 'one-time-code');
  return !clipped && !clear && box.width > 2 && box.height > 2 && box.right + scrollX > 0 && box.bottom + scrollY > 0;
}

const isSearch = (field: Input): boolean =>
  /^(q|s|query|search)$/i.test(field.name) ||
  !!closest(field, (next) => next.matches('search, [role=search], [role=searchbox]'));

/** The fields that a person could type a line into. */
export const textFields = (): Input[] =>
  (queryAll('input') as Input[]).filter(
    (field) =>
      /^(text|email|tel|number|password)$/.test(field.type) &&
      !field.disabled &&
      !field.readOnly &&
      !isSearch(field) &&
      isSeen(field),
  );

export const isCaptchaAnswer = (field: Input): boolean => /captcha/.test(namesOf(field));

export const isCode = (field: Input): boolean =>
  declares(field, 'one-time-code') ||
  /\b(t?otp|mfa|2fa|one time|two factor)\b/.test(namesOf(field)) ||
  (field.maxLength === 1 && boxesWith(field).length > 0);

/** For the only field of the page that follows a password. */
export const mayBeCode = (field: Input): boolean =>
  field.type !== 'email' &&
  (/numeric|decimal/.test(field.inputMode) ||
    (field.maxLength >= 6 && field.maxLength <= 10) ||
    /(code|\btoken)\b/.test(namesOf(field)));

export const isPassword = (field: Input): boolean =>
  !isCode(field) && (field.type === 'password' || declares(field, 'current-password'));

export const mayBeName = (field: Input): boolean =>
  field.type === 'email' || declares(field, 'email') || /user|login|mail|identifier|account/.test(namesOf(field));
