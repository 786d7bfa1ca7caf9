// What the snapshot says of one element: its name, states and value.

import { isConcealed, MASK } from '../../secrets/conceal';
import { isEditingHost, labelsOf } from './roles';
import { attribute, generatedText, isDisabled, squeeze, textOf } from './visibility';

const BUTTON_DEFAULTS: Record<string, string> = { submit: 'Submit', reset: 'Reset', button: '', image: '' };
const PLAIN_INPUTS = /^(text|search|checkbox|radio|range|number|submit|reset|button|image)$/;
const CAPTIONS = new Map([
  ['fieldset', 'legend'],
  ['table', 'caption'],
  ['figure', 'figcaption'],
  ['svg', 'title'],
]);

const isDecoration = (element: Element) => attribute(element, 'aria-hidden') === 'true';

function labelText(label: Element): string {
  const text =
    attribute(label, 'aria-label') || squeeze(textOf(label, (inner) => (isDecoration(inner) ? '' : undefined), true));
  return text || attribute(label.querySelector('img') ?? label, 'alt');
}

/** The name that the author gave, apart from the element's content. */
export function givenName(element: Element): string {
  if (element.hasAttribute('aria-labelledby')) {
    const name = squeeze((element.ariaLabelledByElements ?? []).map(labelText).join(' '));
    if (name) return name;
  }
  const caption = CAPTIONS.get(element.localName);
  return squeeze(
    attribute(element, 'aria-label') ||
      labelsOf(element).map(labelText).join(' ') ||
      attribute(element, 'alt') ||
      (/^opt/.test(element.localName) && (element as HTMLOptionElement).label) ||
      (element instanceof HTMLInputElement && element.type in BUTTON_DEFAULTS
        ? element.value || BUTTON_DEFAULTS[element.type]
        : caption && element.querySelector(`:scope > ${caption}`)?.textContent) ||
      '',
  );
}

export const placeholderOf = (element: Element): string =>
  squeeze(
    attribute(element, 'placeholder') ||
      attribute(element, 'aria-placeholder') ||
      attribute(element, 'data-placeholder'),
  );

/** For a control with no name and no content. */
export function lastResortName(element: Element): string {
  // A label names a custom element, and so the control in its shadow root.
  const root = element.getRootNode();
  const label = root instanceof ShadowRoot && element.matches('input') && root.host.closest('label');
  return squeeze(
    attribute(element, 'title') ||
      placeholderOf(element) ||
      (label && labelText(label)) ||
      generatedText(element, '::before') + generatedText(element, '::after') ||
      (element.matches('a, button') ? attribute(element.querySelector('[title]') ?? element, 'title') : ''),
  );
}

/** What a message calls a field. */
export const nameIn = (field: Element): string =>
  givenName(field) || lastResortName(field) || attribute(field, 'name') || attribute(field, 'id');

/** Fields of which the browser has said that they stop their form. */
export const refusedFields = new WeakSet<Element>();

/** What the markup calls a control that has no name, such as an icon. */
export function hintOf(element: Element): string {
  const icon = element.querySelector('svg, i, img');
  const words = [element, ...(icon ? [icon] : [])].flatMap((each) => [
    ...['data-testid', 'name', 'id'].map((name) => attribute(each, name)),
    ...[...each.classList].reverse(),
  ]);
  return words.find((word) => /^[a-z][\w-]{2,39}$/i.test(word) && !/\d.*[a-z]|^css-/i.test(word)) ?? '';
}

/** The heading above a field in a table, which is all that names it to a person. */
export function columnOf(field: Element): string {
  const headings = field.matches('td :is(input, select, textarea)') && field.closest('table')?.rows[0]?.cells;
  if (!headings) return '';
  const { x, width } = field.getBoundingClientRect();
  const above = [...headings].find((cell) => {
    const { left, right } = cell.getBoundingClientRect();
    return cell.localName === 'th' && left <= x + width / 2 && x + width / 2 < right;
  });
  return above ? squeeze(textOf(above)) : '';
}

export function checkedState(element: Element): boolean | 'mixed' | undefined {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) {
    return element.indeterminate ? 'mixed' : element.checked;
  }
  const given = attribute(element, 'aria-checked');
  return given === 'mixed' ? given : given ? given === 'true' : undefined;
}

export function statesOf(element: Element, role: string, control: boolean): string[] {
  const states: string[] = [];
  const checked = checkedState(element);
  if (checked) states.push(checked === 'mixed' ? 'checked=mixed' : 'checked');
  if (control && isDisabled(element)) states.push('disabled');
  if (element.localName === 'summary' && element.parentElement?.hasAttribute('open')) states.push('expanded');
  if (element instanceof HTMLOptionElement && element.selected) states.push('selected');
  for (const state of ['expanded', 'pressed', 'selected', 'invalid', 'readonly', 'required', 'busy']) {
    const native =
      state === 'invalid'
        ? control && element.matches(refusedFields.has(element) ? ':invalid' : ':user-invalid')
        : /^re/.test(state) && element.hasAttribute(state);
    if (native || element.getAttribute(`aria-${state}`) === 'true') states.push(state);
  }
  if (!/^(false)?$/.test(attribute(element, 'aria-current'))) states.push('current');
  if (role === 'heading') {
    states.push(`level=${Number(attribute(element, 'aria-level')) || Number(element.localName[1]) || 2}`);
  }
  if (element instanceof HTMLInputElement && !PLAIN_INPUTS.test(element.type)) states.push(`type=${element.type}`);
  if (element instanceof HTMLTableCellElement) {
    if (element.colSpan > 1) states.push(`colspan=${element.colSpan}`);
    if (element.rowSpan > 1) states.push(`rowspan=${element.rowSpan}`);
  }
  if (role === 'slider') {
    for (const bound of ['min', 'max']) {
      const value = Number.parseFloat(attribute(element, `aria-value${bound}`) || attribute(element, bound));
      if (!Number.isNaN(value)) states.push(`${bound}=${value}`);
    }
  }
  return states;
}

/** Stands where an editor has text that it has not drawn. */
export const GAP = '[… text out of view …]';

/** An editor keeps the room of such text with an empty box. */
const isGap = (element: Element) =>
  element.matches(':read-write > :is(div, span):is([contenteditable=false], [style*=height]):empty') &&
  ((element as HTMLElement).offsetHeight > 12 || (element as HTMLElement).offsetWidth > 1000) &&
  (element as HTMLElement).offsetWidth > 100;

/** An editor's text, with a line for each paragraph or line break. */
export function editorText(root: Element): string {
  const lines = [''];
  let ended = false;
  const read = (node: Node) => {
    if (node instanceof Text) {
      const collapses = !node.parentElement || getComputedStyle(node.parentElement).whiteSpace === 'normal';
      if (collapses && !node.data.trim() && (ended || !lines.at(-1))) return;
      if (ended) lines.push('');
      ended = false;
      lines[lines.length - 1] += collapses ? node.data.replace(/[\t\n ]+/g, ' ') : node.data;
    } else if (node instanceof HTMLBRElement) {
      if (ended) lines.push('');
      ended = true;
    } else if (node instanceof Element && !node.matches('style, script, textarea, [data-slate-placeholder]')) {
      const { display, visibility } = getComputedStyle(node);
      if (display === 'none' || visibility === 'hidden' || (node !== root && isDecoration(node))) return;
      const block = !display.startsWith('inline') && display !== 'contents';
      ended ||= block && !!lines.at(-1);
      if (isGap(node)) read(new Text(GAP));
      node.childNodes.forEach(read);
      ended ||= block && !!lines.at(-1);
    }
  };
  read(root);
  return lines
    .join('\n')
    .replace(/\u00a0/g, ' ')
    .replace(/[\u200b\ufeff]/g, '');
}

export function shownValue(element: Element): string {
  if (isConcealed(element)) return MASK;
  if (element instanceof HTMLInputElement) {
    if (element.type === 'password') return element.value ? MASK : '';
    if (element.type === 'file') return [...(element.files ?? [])].map((file) => file.name).join(', ');
    return /^(checkbox|radio)$/.test(element.type) || element.type in BUTTON_DEFAULTS ? '' : element.value;
  }
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
    return `${element.value} of ${element.max}`;
  }
  if (isEditingHost(element)) return editorText(element);
  return attribute(element, 'aria-valuetext') || attribute(element, 'aria-valuenow');
}
