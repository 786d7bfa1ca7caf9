// All that one document shows of a sign-in.
import type { SignInSight, SignInSoFar } from '../bridge';
import { queryAll } from '../page/dom/tree';
import { attribute, squeeze, textOf } from '../page/dom/visibility';
import { isCaptchaAnswer, isSeen, namesOf, textFields } from './fields';
import { BUTTONS, chosen, findForm } from './forms';
import {
  labelOf,
  PASSKEY,
  PENDING_HEADING,
  PENDING_PATH,
  SIGN_IN_LABEL,
  SIGN_IN_PATH,
  SIGN_OUT,
  words,
} from './wording';

const CAPTCHAS = '.g-recaptcha, .h-captcha, .cf-turnstile, .frc-captcha, altcha-widget';
const CAPTCHA_FRAME = /captcha|turnstile|challenges\.cloudflare|arkoselabs/i;
const ERRORS =
  '[role=alert], [aria-live=assertive], [class*=error i], [id*=error i], [class*=danger], [class*=invalid], [class*=alert]';
const NOTICES = '[class*=info], [class*=success], [class*=primary]';
const MAX_LINES = 200;

function destinationOf(control: Element): string {
  const address = attribute(control, 'href') || attribute((control as HTMLInputElement).form ?? control, 'action');
  return words(address.replace(/[?#].*/s, ''));
}

const linesOf = (element: Element) => textOf(element).split('\n').map(squeeze).filter(Boolean);

function hasCaptcha(): boolean {
  const asks = (it: Element) =>
    isSeen(it) && !/size=invisible/.test(it.outerHTML) && !it.matches(`${BUTTONS}, [data-size=invisible]`);
  const frames = queryAll('iframe').filter((frame) => CAPTCHA_FRAME.test(attribute(frame, 'src')));
  return [...frames, ...queryAll(CAPTCHAS)].some(asks) || textFields().some(isCaptchaAnswer);
}

/** The one control that opens the sign-in, on a page that has none. */
function entryAmong(controls: Element[]): Element | null {
  const fitting = controls.filter(
    (it) =>
      (SIGN_IN_LABEL.test(labelOf(it)) || SIGN_IN_PATH.test(destinationOf(it))) &&
      !SIGN_OUT.test(destinationOf(it)) &&
      !PASSKEY.test(labelOf(it)) &&
      !(it as HTMLInputElement).form?.querySelector('input[type=password]'),
  );
  const ways = new Set(fitting.map((it) => attribute(it, 'href') || it));
  return ways.size === 1 ? (fitting[0] as Element) : null;
}

const signsOfAStep = (): string[] => [
  ...(words(location.pathname).match(PENDING_PATH) ?? []),
  ...queryAll('h1, h2')
    .filter(isSeen)
    .slice(0, 1)
    .flatMap((it) => words(textOf(it)).match(PENDING_HEADING) ?? []),
];

export function look(soFar: SignInSoFar, proven: boolean): SignInSight {
  const all = queryAll(`${BUTTONS}, a[href]`);
  // It is often in a menu that is closed.
  const offersSignOut = all.some((it) => SIGN_OUT.test(`${destinationOf(it)} ${words(it.textContent ?? '')}`));
  const pending = signsOfAStep();
  const found = findForm(soFar, { offersSignOut, looksDone: (proven || offersSignOut) && !pending.length });
  const controls = all.filter(isSeen);
  const adds = (control: Element) => /\b(add|create|register|sign up|remove|delete|manage)\b/.test(labelOf(control));
  return {
    origin,
    form: typeof found === 'object' ? found : null,
    passedOver: typeof found === 'string' ? found : null,
    captcha: hasCaptcha(),
    passkey: controls.find((it) => PASSKEY.test(`${namesOf(it)} ${labelOf(it)}`) && !adds(it)) ?? null,
    entry: chosen(soFar.selectors.submit) ?? entryAmong(controls),
    offersSignOut,
    pending,
    errors: queryAll(ERRORS)
      .filter((it) => isSeen(it) && !it.matches(NOTICES) && !queryAll('input', it).length)
      .flatMap(linesOf)
      .slice(0, MAX_LINES),
    lines: document.body ? linesOf(document.body).slice(0, MAX_LINES) : [],
  };
}
