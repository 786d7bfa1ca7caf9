// Tells a sign-in form from the forms that look like one.
import type { SignInForm, SignInSoFar } from '../bridge';
import { closest, holds, lineage, queryAll } from '../page/dom/tree';
import { attribute, isShown } from '../page/dom/visibility';
import { boxesWith } from '../secrets/fields';
import {
  declares,
  type Input,
  isCaptchaAnswer,
  isCode,
  isPassword,
  isSeen,
  mayBeCode,
  mayBeName,
  textFields,
} from './fields';
import { labelOf, OTHER_PURPOSE, pathOf, SIGN_IN_LABEL, SIGN_IN_PATH } from './wording';

/** A form, or why the fields that were found are not one. */
export type Finding = SignInForm | string | null;

/** What the rest of the page says of the sign-in. */
export interface Setting {
  offersSignOut: boolean;
  /** Whether it looks signed in, and like no further step. */
  looksDone: boolean;
}

export const BUTTONS = 'button, input[type=submit], input[type=image], input[type=button], [role=button]';

const formOf = (field: Element) =>
  (field as Input).form ?? (closest(field, (next) => next.localName === 'form') as HTMLFormElement | undefined);

/** A field named "action" would stand in for the form's own. */
const actionOf = (form: HTMLFormElement): string => Reflect.get(HTMLFormElement.prototype, 'action', form);

const buttonsIn = (scope: Element) => queryAll(BUTTONS, scope).filter(isSeen);

/** A button inside a field's own box shows the password, or clears the field. */
const isBeside = (button: Element, field: Element): boolean => {
  const [own, other] = [button.getBoundingClientRect(), field.getBoundingClientRect()];
  return own.top < other.bottom && own.bottom > other.top;
};

/** The field's form, or else the smallest part of the page that has it and a button of its own. */
function scopeOf(field: Element): Element {
  const hasButton = (part: Element) => buttonsIn(part).some((button) => !isBeside(button, field));
  return formOf(field) ?? [...lineage(field)].find(hasButton) ?? document.documentElement;
}

const fieldsBeside = (field: Input, all: Input[]): Input[] => {
  const scope = scopeOf(field);
  return all.filter((each) => each !== field && (formOf(each) ? formOf(each) === scope : holds(scope, each)));
};

function submitOf(last: Element): Element | null {
  const form = formOf(last);
  const buttons = buttonsIn(scopeOf(last));
  const sending = buttons.filter(
    (button) => form && /submit|image/.test((button as Input).type) && formOf(button) === form,
  );
  const below = (button: Element) => button.getBoundingClientRect().top >= last.getBoundingClientRect().bottom;
  const marked = sending.find((button) => attribute(button, 'type') === 'submit');
  return marked ?? sending.find(below) ?? sending[0] ?? buttons.find(below) ?? null;
}

/** The origins to which the browser could send the fields. */
function targetsOf(fields: Element[], submit: Element | null): string[] {
  const forms = fields.flatMap((field) => formOf(field) ?? []);
  const buttons = [submit, ...queryAll('[formaction]').filter((it) => forms.includes(formOf(it) as HTMLFormElement))];
  const others = buttons.flatMap((button) => (button?.hasAttribute('formaction') ? (button as Input).formAction : []));
  return [...forms.map(actionOf), ...others]
    .filter((url) => !/^(javascript|about):/.test(url))
    .map((url) => URL.parse(url)?.origin ?? 'null');
}

function formWith(username: Element | null, password: Element | null, code: Element[], given?: Element): SignInForm {
  const fields = [username, password, ...code].filter((field) => field !== null);
  const submit = given ?? submitOf(fields.at(-1) as Element);
  return { username, password, code, submit, targets: targetsOf(fields, submit) };
}

const purposeOf = (field: Element) =>
  pathOf(formOf(field) ? actionOf(formOf(field) as HTMLFormElement) : location.href);

function buttonText(field: Element): string {
  const button = submitOf(field);
  return button ? labelOf(button) : '';
}

const isAtSignIn = (field: Element) =>
  SIGN_IN_LABEL.test(buttonText(field)) || SIGN_IN_PATH.test(`${pathOf(location.href)} ${purposeOf(field)}`);

/** Why the form that ends with this field does something else than sign in. */
function otherUseOf(field: Element, { offersSignOut }: Setting): string | null {
  if (SIGN_IN_LABEL.test(buttonText(field))) return null;
  if (OTHER_PURPOSE.test(buttonText(field))) return 'its button is that of another kind of form';
  // Some sites keep a hidden link to sign out in every page.
  return offersSignOut && !isAtSignIn(field) ? 'it is on a page of somebody who is signed in' : null;
}

/** Password managers are told in a hidden field whose password a form asks for. */
const namesTheUser = (password: Input, username: string) =>
  (queryAll('input', scopeOf(password)) as Input[]).some(
    (field) =>
      field.value.toLowerCase() === username.toLowerCase() && (declares(field, 'username') || mayBeName(field)),
  );

function withPassword(password: Input, all: Input[], soFar: SignInSoFar, setting: Setting): Finding {
  const beside = fieldsBeside(password, all).filter((field) => !isCaptchaAnswer(field));
  const plain = beside.filter((field) => !isCode(field));
  // Some sign-in forms ask for a new password only to keep the browser from filling them.
  const saysSignIn = SIGN_IN_LABEL.test(buttonText(password));
  if ((declares(password, 'new-password') && !saysSignIn) || beside.some(isPassword)) return 'it sets a new password';
  if (plain.length > 1 || queryAll('textarea, input[type=file]', scopeOf(password)).some(isSeen)) {
    return 'it asks for more than a name and a password';
  }
  if (OTHER_PURPOSE.test(purposeOf(password)) && !saysSignIn) return 'its address is that of another kind of form';
  const [name] = plain;
  if (
    name &&
    !declares(name, 'username') &&
    name.getBoundingClientRect().top > password.getBoundingClientRect().bottom
  ) {
    return 'its other field is not for a name';
  }
  if (!name && soFar.username !== null && !soFar.nameSent && !namesTheUser(password, soFar.username)) {
    return 'it asks for a password and for nobody’s name';
  }
  return otherUseOf(password, setting) ?? formWith(name ?? null, password, beside.filter(isCode));
}

function withCode(all: Input[], soFar: SignInSoFar, { looksDone }: Setting): Finding {
  const lone = all.filter((field) => !fieldsBeside(field, all).length || boxesWith(field).length);
  const asks = (field: Input) => (mayBeCode(field) && !isPassword(field)) || boxesWith(field).length > 0;
  const first =
    all.find(isCode) ?? (soFar.passwordSent && !looksDone && all.length <= 10 ? lone.find(asks) : undefined);
  if (!first) return null;
  const boxes = boxesWith(first);
  return formWith(null, null, boxes.length ? boxes : [first]);
}

function withName(all: Input[], soFar: SignInSoFar, setting: Setting): Finding {
  const fitting = all.filter((field) => {
    if (isPassword(field) || otherUseOf(field, setting)) return false;
    const aside = closest(field, (next) => next.matches('footer, aside, [role=contentinfo]'));
    if (aside || fieldsBeside(field, all).some((it) => !isCaptchaAnswer(it)) || OTHER_PURPOSE.test(purposeOf(field)))
      return false;
    const beforePassword = !!formOf(field) && queryAll('input[type=password]', scopeOf(field)).length > 0;
    const atSignIn = soFar.ledHere || isAtSignIn(field);
    return declares(field, 'username') || beforePassword || (atSignIn && mayBeName(field));
  });
  return fitting.length === 1 ? formWith(fitting[0] as Input, null, []) : null;
}

export const chosen = (selector: string | undefined): Element | undefined =>
  selector ? queryAll(selector).find(isShown) : undefined;

/** The Secret's owner knows the form. But the caller chooses the page, and other forms may have the same fields. */
function asOwnerSays({ selectors, nameSent, passwordSent }: SignInSoFar, found: Finding, setting: Setting): Finding {
  const guess = typeof found === 'object' ? found : null;
  const [username, password] = [chosen(selectors.username), chosen(selectors.password)];
  if (password) {
    if (selectors.username && !username && !nameSent) return 'it lacks the field for a name';
    if (fieldsBeside(password as Input, textFields()).some(isPassword)) return 'it sets a new password';
    const otherUse = otherUseOf(password, setting);
    if (otherUse && (setting.offersSignOut || !chosen(selectors.submit))) return otherUse;
  }
  const code = selectors.code && (password || passwordSent) ? queryAll(selectors.code).filter(isShown) : [];
  const fields = [
    username ?? (selectors.username ? null : guess?.username) ?? null,
    password ?? (selectors.password ? null : guess?.password) ?? null,
    selectors.code ? code : (guess?.code ?? []),
  ] as const;
  const any = fields[0] || fields[1] || fields[2].length;
  return any ? formWith(...fields, chosen(selectors.submit)) : guess ? null : found;
}

export function findForm(soFar: SignInSoFar, setting: Setting): Finding {
  const all = textFields();
  const findings = all.filter(isPassword).map((password) => withPassword(password, all, soFar, setting));
  const forms = findings.filter((it): it is SignInForm => typeof it === 'object' && it !== null);
  const declared = forms.filter(({ password }) => password && declares(password, 'current-password'));
  const best = declared.length ? declared : forms;
  const found =
    best.length > 1
      ? 'the page has several that could be the one'
      : (best[0] ?? withCode(all, soFar, setting) ?? withName(all, soFar, setting) ?? findings[0] ?? null);
  return Object.keys(soFar.selectors).length ? asOwnerSays(soFar, found, setting) : found;
}
