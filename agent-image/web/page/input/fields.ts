// Text fields and editors: which element takes the keys, where its caret goes, and what it holds.
import type { Field, FileInput, Focused, Kind } from '../../bridge';
import { isConcealed } from '../../secrets/conceal';
import { isField, isPlainlySecret } from '../../secrets/fields';
import { editorText } from '../dom/accessibility';
import { Refusal } from '../dom/refusal';
import { controlOf, isEditingHost, roleOf } from '../dom/roles';
import { closest, focused, holds, queryAll } from '../dom/tree';
import { attribute, isShown, textOf } from '../dom/visibility';
import { cannot, drawnBoxOf, isVisuallyHidden, requireAttached, requireEnabled } from './aim';
import { boxesFrom } from './code-boxes';
import { withGaps } from './editors';

const FORMATS: Record<string, string> = {
  date: '2030-12-31',
  time: '23:59',
  'datetime-local': '2030-12-31T23:59',
  month: '2030-12',
  week: '2030-W52',
  color: '#ff8800',
  range: 'a number within its range and on its step',
};

type NativeField = HTMLInputElement | HTMLTextAreaElement;

export const isNative = (element: Element): element is NativeField =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

/**
 * `line` is an input; `area` a textarea; `rich` an editable element; `drawn` an editor that draws its own text;
 * `picked` an input that takes a value but no text. Anything else is `unknown`: it may take keys once it is clicked.
 */
export function kindOf(element: Element): Kind | undefined {
  if (element instanceof HTMLInputElement) {
    if (element.type in FORMATS) return 'picked';
    return /^(text|search|url|tel|email|password|number)$/.test(element.type) ? 'line' : undefined;
  }
  if (element instanceof HTMLTextAreaElement) return isVisuallyHidden(element) ? 'drawn' : 'area';
  if ('editContext' in element && element.editContext) return 'drawn';
  return element instanceof HTMLElement && element.isContentEditable ? 'rich' : undefined;
}

export const hostOf = (field: Element) => (kindOf(field) === 'rich' && closest(field, isEditingHost)) || field;

/** The element that takes the text: the one that was named, its control, or the only field inside it. */
export function fieldOf(named: Element): Field {
  requireAttached(named);
  let field = controlOf(named);
  if (!kindOf(field)) {
    const inside = queryAll('input, textarea, [contenteditable], [role=textbox]', field).filter(
      (each) => kindOf(each) && hostOf(each) === each && each.checkVisibility() && !each.matches('[aria-hidden=true]'),
    );
    const tabStops = inside.filter((each) => attribute(each, 'tabindex') !== '-1');
    // The first of several serves only where they are the parts of one value, as in a date or a one-time code.
    const parts = inside.every((each) => roleOf(each) === 'spinbutton' || attribute(each, 'maxlength') === '1');
    if (tabStops.length > 1 && !parts) throw cannot(field, `holds ${tabStops.length} fields. Name one of them`);
    field = tabStops[0] ?? inside[0] ?? field;
  }
  requireEnabled(field);
  const kind = kindOf(field);
  if (!kind && field.matches('select')) throw cannot(field, 'takes no text. Use /select');
  if (!kind && /^(button|link|checkbox|radio|switch|tab|menuitem|option)$/.test(roleOf(field))) {
    throw cannot(field, 'takes no text. Use /click');
  }
  return {
    element: field,
    kind: kind ?? 'unknown',
    whole: hostOf(field) === field,
    slider: field.matches('[role=slider]:not(input)'),
    boxes: kind === 'line' ? boxesFrom(field) : [],
  };
}

export const hasFocus = (element: Element): boolean =>
  document.hasFocus() && holds(hostOf(element), focused()) && caretIsIn(element);

const caretIsIn = (field: Element) => hostOf(field) === field || field.contains(getSelection()?.focusNode ?? null);

export function focus(element: Element): void {
  requireAttached(element);
  const control = hostOf(controlOf(element));
  requireEnabled(control);
  const inner = () => queryAll('input, textarea, select, button, [tabindex], [contenteditable]', control);
  (control as HTMLElement).focus({ preventScroll: true });
  if (!holds(control, focused())) (inner().find((each) => each.checkVisibility()) as HTMLElement | undefined)?.focus();
  if (hostOf(element) !== element) getSelection()?.collapse(element, element.childNodes.length);
}

/** What has the focus in this document. */
export function focusedTarget(): Focused | null {
  const active = focused();
  if (!active) return null;
  return { element: active, frame: active.matches('iframe, frame'), nothing: active.matches('body:read-only, html') };
}

export function requireFocus(element: Element): void {
  const control = controlOf(element);
  if (!holds(hostOf(control), focused()))
    throw cannot(element, isShown(element) ? 'does not take the focus' : 'is hidden');
}

/** The field that has the focus after a click on a widget, which may have put a new one in its place. */
export function focusedField(clicked: Element): Element {
  const active = focused();
  const takesKeys = active && (kindOf(active) || (holds(active, clicked) && active !== document.body));
  if (!takesKeys || (kindOf(clicked) && clicked.isConnected && !holds(hostOf(clicked), active))) {
    throw cannot(clicked, kindOf(clicked) ? 'does not keep the focus' : 'takes no text');
  }
  return active;
}

export const isReadOnly = (field: Element): boolean =>
  (isNative(field) && field.readOnly) || attribute(hostOf(field), 'aria-readonly') === 'true';

export function caretToEnd(field: Element): void {
  // In a mask such as (12_) ___, the text ends at the first open place.
  const open = field instanceof HTMLInputElement ? field.value.search(/_[\W_]*_[\W_]*$/) : -1;
  if (open >= 0 && (field as NativeField).selectionStart !== null) (field as NativeField).setSelectionRange(open, open);
  else if (isNative(field)) getSelection()?.modify('move', 'forward', 'documentboundary');
  else getSelection()?.collapse(field, field.childNodes.length);
}

export function selectContent(field: Element): void {
  if (isNative(field)) field.select();
  else getSelection()?.selectAllChildren(field);
}

export function heldText(field: Element): string {
  const kind = kindOf(field);
  if (kind === 'drawn')
    return editorText(drawnBoxOf(field) ?? field) || (isNative(field) && field.value.trim() ? field.value : '');
  return isNative(field) ? field.value : editorText(hostOf(field));
}

export const contentOf = (field: Element) => ({
  held: kindOf(field) === 'drawn' ? withGaps(field, heldText(field)) : heldText(field),
  concealed: isConcealed(field),
  secret: isField(field) && isPlainlySecret(field),
});

/** Its text, and for an editor that draws its own, all that it draws: screen readers are often kept from that. */
export function drawnText(field: Element): string {
  // A widget that is no field may show its keys anywhere.
  if (!kindOf(field)) return textOf(document.documentElement) + heldText(focused() ?? field);
  const drawn = kindOf(field) === 'drawn' ? textOf(drawnBoxOf(field) ?? field) : '';
  return drawn.trim() ? drawn : heldText(field);
}

/** Tells the page of a value that was picked, as the browser would. */
export function announce(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/** The keys for a date depend on the locale, so these inputs get their value whole. */
export function pick(field: HTMLInputElement, text: string): void {
  if (field.readOnly) throw cannot(field, 'is read-only');
  const trial = field.cloneNode() as HTMLInputElement;
  trial.value = text;
  const same = field.type === 'range' ? Number(trial.value) === Number(text) : trial.value === text.toLowerCase();
  if (/^(range|color)$/.test(field.type) ? !same || !text : !!text && !trial.value) {
    throw new Refusal('invalid-request', `An input of type ${field.type} takes text such as: ${FORMATS[field.type]}.`);
  }
  field.focus({ preventScroll: true });
  field.value = trial.value;
  announce(field);
}

/** The file input that the element is, labels or holds. */
export function fileInputOf(element: Element): FileInput | null {
  requireAttached(element);
  const named = controlOf(element);
  const inputs = named.matches('input[type=file]') ? [named] : queryAll('input[type=file]', named);
  if (inputs.length !== 1 || !inputs[0]) return null;
  requireEnabled(inputs[0]);
  return { element: inputs[0], multiple: (inputs[0] as HTMLInputElement).multiple };
}

/** Readies an input or textarea for text that arrives whole. Null for any other field, or else what it holds. */
export function beforeInsert(field: Element, clear: boolean): string | null {
  if (!isNative(field) || !/^(line|area)$/.test(kindOf(field) ?? '') || field.type === 'number') return null;
  if (isReadOnly(field)) return null;
  if (!hasFocus(field)) {
    focus(field);
    if (!hasFocus(field)) return null;
    caretToEnd(field);
  }
  if (clear) field.select();
  return field.value;
}
