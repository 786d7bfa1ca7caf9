// Which fields take a password, a one-time code or a card's data.
export type Field = HTMLInputElement | HTMLTextAreaElement;

const TYPED = /^(text|password|tel|number|email|search|textarea)$/;
const DECLARED = /password|one-time-code|\bcc-(?!type)/i;
/** What the page says a field is for outranks a word in its label, as in a postal "PIN code". */
const ORDINARY = /\b(email|username|name|tel|address|postal-code|country|organization|bday|url)\b/i;
const NAMED = new RegExp(
  [
    'pass(word|wort|wd|code|phrase)|secret|one time|card ?(n[uo]|code|verif|exp)|credit ?card|\\bcc ?(n[uo]|exp)',
    '\\b(pass|pwd?|pin|[th]?otp|mfa|2fa|cv[vc]2?|csc)\\b',
    '(verif|secur|auth|confirm|recovery|backup|access|login|sms|digit)\\w* ?code',
  ].join('|'),
  'i',
);
/** The whole name, so that a postal code or a promo code is not meant. */
const BARE = /^(code|token|card)$/i;
const BOX_WIDTH = 80;
/** The digits in each box of a card's number. */
const GROUP = 4;

/** A "show" button changes a field's type, or puts a text field of the same name in its place. */
const known = new WeakSet<Element>();
const knownNames = new Set<string>();

export const isField = (node: unknown): node is Field =>
  (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) && TYPED.test(node.type);

export function remember(field: Field): void {
  known.add(field);
  for (const name of [field.name, field.id]) if (name) knownNames.add(name);
}

const words = (text: string) => text.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[\W_]+/g, ' ');

function namesOf(field: Field): string[] {
  const names = [field.name, field.id, field.placeholder, field.title, field.ariaLabel ?? ''];
  for (const label of [...(field.labels ?? []), ...(field.ariaLabelledByElements ?? [])]) {
    names.push(label.textContent ?? '');
  }
  return names;
}

const isOrdinary = (field: Field) => field.type === 'email' || ORDINARY.test(field.getAttribute('autocomplete') ?? '');

/** It errs towards true, since a name such as "code" may mean anything. */
export const isSecret = (field: Field): boolean =>
  isPlainlySecret(field) || namesOf(field).some((name) => BARE.test(name.trim()));

export function isPlainlySecret(field: Field): boolean {
  return (
    known.has(field) ||
    field.type === 'password' ||
    knownNames.has(field.name) ||
    knownNames.has(field.id) ||
    DECLARED.test(field.getAttribute('autocomplete') ?? '') ||
    (!isOrdinary(field) && namesOf(field).some((name) => NAMED.test(words(name)))) ||
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'))
  );
}

function fieldsIn(root: ParentNode): Field[] {
  return [...root.querySelectorAll('*')].flatMap((each) =>
    isField(each) ? [each] : each.shadowRoot ? fieldsIn(each.shadowRoot) : [],
  );
}

const parentOf = (node: Node) => (node instanceof ShadowRoot ? node.host : node.parentNode);

/** The boxes over which one code is split, this one among them. Empty for a field that stands alone. */
export function boxesWith(field: Field): Field[] {
  const { top } = field.getBoundingClientRect();
  const isBox = (each: Field) => {
    const box = each.getBoundingClientRect();
    const small = box.width > 0 && box.width <= BOX_WIDTH && Math.abs(box.top - top) < box.height;
    return each.maxLength === 1 || (small && (each.value.length <= 1 || each.maxLength === GROUP || isSecret(each)));
  };
  if (!isBox(field)) return [];
  let boxes: Field[] = [];
  let around = parentOf(field);
  for (let level = 0; around && level < 5 && boxes.length < 6; level++, around = parentOf(around)) {
    boxes = fieldsIn(around as ParentNode).filter(isBox);
  }
  return boxes.length >= 4 ? boxes : [];
}
