// ARIA roles, as HTML's elements imply them.
import { attribute } from './visibility';

const set = (words: string) => new Set(words.split(' '));

const BY_TAG = new Map(
  Object.entries({
    article: 'article',
    aside: 'complementary',
    blockquote: 'blockquote',
    button: 'button',
    canvas: 'canvas',
    dialog: 'dialog',
    fieldset: 'group',
    figure: 'figure',
    footer: 'contentinfo',
    form: 'form',
    frame: 'iframe',
    header: 'banner',
    iframe: 'iframe',
    img: 'img',
    li: 'listitem',
    main: 'main',
    menu: 'list',
    meter: 'meter',
    nav: 'navigation',
    ol: 'list',
    optgroup: 'group',
    option: 'option',
    output: 'status',
    pre: 'code',
    progress: 'progressbar',
    summary: 'button',
    table: 'table',
    td: 'cell',
    textarea: 'textbox',
    tr: 'row',
    ul: 'list',
    video: 'video',
    audio: 'audio',
    del: 'deletion',
    s: 'deletion',
  }),
);

const BY_INPUT_TYPE = new Map(
  Object.entries({
    button: 'button',
    checkbox: 'checkbox',
    file: 'button',
    image: 'button',
    number: 'spinbutton',
    radio: 'radio',
    range: 'slider',
    reset: 'button',
    search: 'searchbox',
    submit: 'button',
  }),
);

const SAY_NOTHING = set('none presentation generic paragraph rowgroup text');

/** Roles that a person can operate. */
export const CONTROLS = set(
  'button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio scrollbar searchbox ' +
    'slider spinbutton switch tab textbox treeitem canvas video audio',
);

/** Roles of the large parts of a page. */
export const AREAS = set('banner complementary contentinfo main menubar navigation region tablist tabpanel toolbar');

export const NAMED_BY_CONTENT = set(
  'button checkbox heading link menuitem menuitemcheckbox menuitemradio option radio switch tab tooltip treeitem',
);

export const isEditingHost = (element: Element): boolean =>
  element instanceof HTMLElement &&
  (element.hasAttribute('contenteditable') || element === document.body) &&
  element.isContentEditable &&
  (element === document.body || !element.parentElement?.isContentEditable);

/** Empty for an element that is only layout. */
export function roleOf(element: Element): string {
  // The publishing roles only refine what the element is anyway, such as a link.
  const [given] = attribute(element, 'role')
    .toLowerCase()
    .split(' ')
    .filter((role) => !role.startsWith('doc-'));
  if (given && /^[a-z-]+$/.test(given) && !SAY_NOTHING.has(given) && !/^i?frame$/.test(element.localName)) return given;
  const implied = impliedRole(element);
  return given && !CONTROLS.has(implied) && implied !== 'iframe' ? '' : implied;
}

function impliedRole(element: Element): string {
  const tag = element.localName;
  if (isEditingHost(element)) return 'textbox';
  if (tag === 'a' || tag === 'area') return element.hasAttribute('href') ? 'link' : '';
  if (tag === 'th') return attribute(element, 'scope') === 'row' ? 'rowheader' : 'columnheader';
  if (tag.length === 2 && /^h[1-6]$/.test(tag)) return 'heading';
  if (element instanceof HTMLInputElement) return BY_INPUT_TYPE.get(element.type) ?? 'textbox';
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  return BY_TAG.get(tag) ?? '';
}

export const isControl = (element: Element): boolean => CONTROLS.has(roleOf(element));

export const labelsOf = (element: Element): HTMLLabelElement[] =>
  element instanceof HTMLFormElement ? [] : [...((element as HTMLInputElement).labels ?? [])];

/** The control of a label, and any other element itself. */
export const controlOf = (element: Element): Element =>
  (element instanceof HTMLLabelElement && element.control) || element;
