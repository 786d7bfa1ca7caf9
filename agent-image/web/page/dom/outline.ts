// The page as a tree of what a person can read and use. Layout leaves no trace in it, and no text stands twice.

import { isVisuallyHidden } from '../input/aim';
import { contentOf, kindOf } from '../input/fields';
import { standInOf } from '../input/lists';
import { columnOf, givenName, hintOf, lastResortName, placeholderOf, shownValue, statesOf } from './accessibility';
import { type Affordance, affordanceOf, findHoverRules, isRepeatedItem } from './affordances';
import { AREAS, CONTROLS, isEditingHost, labelsOf, NAMED_BY_CONTENT, roleOf } from './roles';
import { mayHaveGeneratedText, styleRules } from './style-rules';
import { closest } from './tree';
import { attribute, generatedText, isInline, isShown, shownChildren, squeeze, WITHOUT_TEXT } from './visibility';

export interface Item {
  role: string;
  element: Element;
  name: string;
  states: string[];
  value: string;
  /** Whether it gets a ref. */
  usable: boolean;
  children: Entry[];
}

/** A string is a run of text. */
export type Entry = Item | string;

/** What an element takes over from those around it. */
interface Setting {
  cursor: string;
  /** Inside a control, whose parts are no targets of their own. */
  inControl: boolean;
  /** Inside something clickable or draggable that may hold a row of separate targets. */
  delegate?: Affordance;
  /** Inside a box of no size that hides its overflow. */
  folded: boolean;
  /** Inside what a page keeps from screen readers, such as an editor's line numbers. */
  decoration: boolean;
}

/** Gathers the entries of one item, and joins inline text. */
class Entries {
  readonly list: Entry[] = [];
  private run = '';
  private verbatim = false;

  text(text: string, verbatim = false): void {
    this.run += verbatim ? text : text.replace(/\s+/g, ' ');
    this.verbatim ||= verbatim;
  }

  endRun(): Entry[] {
    if (this.run) {
      const text = this.verbatim ? this.run.replace(/^\s*\n|\s+$/g, '') : squeeze(this.run);
      if (text) this.list.push(text);
    }
    this.run = '';
    this.verbatim = false;
    return this.list;
  }

  add(entries: Entry[]): void {
    this.endRun();
    for (const entry of entries) this.list.push(entry);
  }
}

let mayGenerate: (element: Element) => boolean;

export function outline(root: Element): Entry[] {
  const styles = styleRules();
  findHoverRules(styles.rules);
  mayGenerate = mayHaveGeneratedText(styles);
  const entries = new Entries();
  visit(root, entries, { cursor: 'auto', inControl: false, folded: false, decoration: false });
  return withoutEchoes(entries.endRun(), '');
}

function visit(element: Element, out: Entries, outer: Setting): void {
  const tag = element.localName;
  if (tag === 'br') return void out.endRun();
  if (tag === 'area') return void (isShown(element) && out.add(item(element, roleOf(element) || 'generic', true, [])));
  const style = getComputedStyle(element);
  const { display, cursor } = style;
  if (display !== 'contents' && tag !== 'map' && !element.checkVisibility()) {
    // A page's own button stands in for a hidden file input, which still takes the upload.
    if (element.matches('input[type=file]') && !hasShownLabel(element)) out.add(item(element, 'button', true, []));
    return;
  }
  if ((tag === 'input' || tag === 'select') && isTwin(element)) return;
  const inline = isInline(display);
  const folded = (outer.folded && !/^(fixed|absolute)$/.test(style.position)) || (!inline && isFolded(element, style));
  // An editor that draws its own text takes input through a textarea that it tucks away.
  const seen = style.visibility === 'visible' && (!folded || tag === 'textarea');
  let role = seen ? roleOf(element) : '';
  const control = CONTROLS.has(role);
  const labelled = element instanceof HTMLLabelElement ? element.control : null;

  let affordance = seen && !control && !labelled ? affordanceOf(element, style, cursor, outer.cursor) : undefined;
  const decoration = outer.decoration || element.ariaHidden === 'true';
  if (decoration && isGutter(element)) return;
  const delegated =
    seen && !affordance && !control && !inline && !decoration && outer.delegate && isRepeatedItem(element);
  if (delegated) affordance = outer.delegate;
  if (outer.inControl && affordance !== 'scrollable' && !element.hasAttribute('tabindex')) {
    if (!attribute(element, 'aria-label') && !attribute(element, 'title')) affordance = undefined;
  }
  if (affordance && !isShown(element)) affordance = undefined;
  if (!role && seen && (affordance || element.hasAttribute('aria-label') || tag === 'svg')) {
    role = tag === 'svg' ? 'img' : 'generic';
  }

  const setting: Setting = {
    cursor,
    folded,
    decoration,
    inControl: outer.inControl || !!labelled || (control && NAMED_BY_CONTENT.has(role) && role !== 'treeitem'),
    delegate:
      control || delegated
        ? undefined
        : affordance === 'clickable' || affordance === 'draggable'
          ? affordance
          : outer.delegate,
  };
  const inner = role ? new Entries() : out;
  const spaced = !inline && display.startsWith('inline');
  if (spaced) out.text(' ');
  else if (!inline) out.endRun();

  if (labelled && seen && !labelled.checkVisibility({ visibilityProperty: true }) && !isTwin(labelled)) {
    out.add(item(labelled, roleOf(labelled) || 'generic', true, []));
  }
  if (element instanceof HTMLSelectElement) {
    inner.add([...element.options].flatMap((option) => (option.hidden ? [] : item(option, 'option', true, []))));
  } else if (!WITHOUT_TEXT.has(tag)) {
    let verbatim: boolean | undefined;
    const naming =
      seen &&
      !decoration &&
      (setting.inControl || NAMED_BY_CONTENT.has(role) || affordance === 'clickable') &&
      mayGenerate(element);
    if (naming) inner.text(generatedText(element, '::before'));
    for (const child of shownChildren(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) {
        visit(child as Element, inner, setting);
      } else if (child.nodeType === Node.TEXT_NODE && seen) {
        verbatim ??= /^(pre|break)/.test(style.whiteSpace);
        inner.text((child as Text).data, verbatim);
      }
    }
    if (naming) inner.text(generatedText(element, '::after'));
  }

  if (role) {
    const children = inner.endRun();
    // A listener or a tab stop around controls, or on a whole area of the page, serves what is inside.
    const serves = (AREAS.has(role) && cursor !== 'pointer') || (children.length > 0 && children.every(isUsable));
    const wrapper = (affordance === 'clickable' || affordance === 'hoverable') && serves;
    out.add(item(element, role, control || (!!affordance && !wrapper), children, wrapper ? undefined : affordance));
  } else if (spaced) out.text(' ');
  else if (!inline) out.endRun();
}

const isUsable = (entry: Entry): boolean =>
  typeof entry !== 'string' && (entry.usable || (entry.children.length > 0 && entry.children.every(isUsable)));

/** An editor's line numbers and folding marks. */
const isGutter = (element: Element) =>
  /gutter|line-?number/i.test(attribute(element, 'class')) && !/\p{L}/u.test(element.textContent ?? '');

/** A field that only carries a widget's value to its form. */
const isTwin = (field: Element) =>
  (field instanceof HTMLSelectElement && !!standInOf(field)) ||
  (field.matches('[tabindex="-1"]:is([aria-hidden=true], [aria-hidden=true] *):not([type=file])') &&
    !labelsOf(field).some((label) => !label.closest('[aria-hidden=true]')) &&
    !!closest(field, (next) => next.matches('[aria-hidden=true]') && isVisuallyHidden(next)));

const hasShownLabel = (input: Element) => [...((input as HTMLInputElement).labels ?? [])].some(isShown);

function isFolded(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.overflow === 'visible' || element === document.body || element === document.documentElement) return false;
  return element instanceof HTMLElement && (element.offsetHeight === 0 || element.offsetWidth === 0);
}

function item(element: Element, role: string, usable: boolean, content: Entry[], affordance?: Affordance): Entry[] {
  let name = givenName(element);
  // The field of an editor that draws its own text holds only scraps for an input method.
  const drawn = usable && kindOf(element) === 'drawn' ? contentOf(element) : undefined;
  let value = drawn && !drawn.concealed ? drawn.held : shownValue(element);
  let children = content;
  if (isEditingHost(element)) {
    children = usableIn(content);
  } else if (NAMED_BY_CONTENT.has(role) || (role === 'generic' && usable && affordance !== 'scrollable')) {
    const own = content.filter((entry) => typeof entry === 'string' || !/^(group|menu|list|iframe)$/.test(entry.role));
    const text = squeeze(spoken(own, role === 'heading' || !content.some((entry) => typeof entry === 'string')));
    if (role !== 'generic' || content.every(isPlain)) {
      children = content.flatMap((entry) => (own.includes(entry) ? usableIn([entry]) : [entry]));
      if (!name) name = text;
      else if (!name.includes(text)) value ||= text;
    }
  }
  if (!name && (usable || role === 'iframe') && (!children.length || role !== 'generic'))
    name = lastResortName(element);
  children = withoutEchoes(children, name);
  if (!value && children.length === 1 && typeof children[0] === 'string') [value, children] = [children[0], []];

  const states = statesOf(element, role, usable);
  if (affordance) states.push(affordance);
  if (usable && !name && !value && !children.length && hintOf(element)) states.push(`hint=${hintOf(element)}`);
  const column = usable && !name && columnOf(element);
  if (column) states.push(`column=${JSON.stringify(column)}`);
  const placeholder = usable && !value && placeholderOf(element);
  if (placeholder && placeholder !== name) states.push(`placeholder=${JSON.stringify(placeholder)}`);

  const [only] = children;
  const echoes = role === 'generic' && children.length === 1 && typeof only === 'object' && only.name === name;
  if (!usable && ((echoes && !states.length) || (role === 'heading' && !name && !children.length))) return children;
  if (!usable && !name && !states.length && role !== 'iframe') {
    const holdsOne = role === 'listitem' && children.length === 1;
    if (role === 'generic' || role === 'img' || holdsOne) return value ? [value] : children;
    // An empty cell keeps its neighbours in their columns.
    if (!value && !children.length && !/cell|header/.test(role)) return [];
  }
  const cell = role === 'gridcell' && !children.length && !!closest(element, (next) => next.matches('[role=grid]'));
  return [{ role, element, name, states, value, usable: usable || cell, children }];
}

const isPlain = (entry: Entry) => typeof entry === 'string' || (!entry.usable && entry.role === 'img');

function spoken(entries: Entry[], controlsToo: boolean): string {
  const parts = entries.map((entry) => {
    if (typeof entry === 'string') return entry;
    if (entry.usable && !controlsToo) return '';
    return `${entry.name} ${entry.value} ${entry.name && entry.usable ? '' : spoken(entry.children, controlsToo)}`;
  });
  return parts.join(' ');
}

export const flatten = (entries: Entry[]): Item[] =>
  entries.flatMap((entry) => (typeof entry === 'string' ? [] : [entry, ...flatten(entry.children)]));

function usableIn(entries: Entry[]): Item[] {
  return entries.flatMap((entry) => {
    if (typeof entry === 'string') return [];
    return entry.usable || entry.role === 'iframe' ? [entry] : usableIn(entry.children);
  });
}

/** Drops a label's text where the control beside it, or the item around it, already has it as its name. */
function withoutEchoes(entries: Entry[], outerName: string): Entry[] {
  const names = (entry: Entry | undefined, text: string) =>
    typeof entry === 'object' &&
    [text, text.replace(/\s*\*$/, '')].includes(entry.name) &&
    !/^(link|heading|button)$/.test(entry.role);
  return entries.filter(
    (entry, index) =>
      typeof entry !== 'string' ||
      !(entry === outerName || names(entries[index + 1], entry) || names(entries[index - 1], entry)),
  );
}
