// Finds a sign-in form, and fills it. A secret goes straight into its field, so no change of focus can send it astray.
import { focused, queryAll } from '../page/dom/tree';

export { look } from '../sign-in/look';

const covered = new Map<HTMLElement, string>();
const COVER = '-webkit-text-security';

/** False when the field does not take the focus. The page hears of it as of text from an input method. */
export function fill(element: Element, text: string, secret: boolean): boolean {
  const field = element as HTMLInputElement;
  if (secret && !covered.has(field)) {
    covered.set(field, field.style.getPropertyValue(COVER));
    field.style.setProperty(COVER, 'disc', 'important');
  }
  field.focus();
  field.select();
  if (focused() !== field) return false;
  return Document.prototype.execCommand.call(document, 'insertText', false, text);
}

/** Empties each field that was given a secret, and each to which the page or the server has copied one. */
export function wipe(secrets: string[]): void {
  const copies = queryAll('input, textarea').filter((each) => secrets.includes((each as HTMLInputElement).value));
  for (const field of new Set([...covered.keys(), ...copies]) as Set<HTMLInputElement>) {
    const held = field.value;
    field.value = '';
    if (held && field.getAttribute('value')) field.setAttribute('value', '');
    // A framework would otherwise put back what it remembers.
    if (held) field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
  }
  for (const [field, before] of covered) field.style.setProperty(COVER, before);
  covered.clear();
}

export const originHere = (): string => origin;
