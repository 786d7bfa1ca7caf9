import { childrenOf } from '../dom/tree';
import { addressOf } from './links';
import { isRendered, type Sight, sightOf } from './shown-text';

export interface CopyOptions {
  /** Whether to keep navigation, footers and asides. */
  readonly furniture: boolean;
  /** What stands in a frame's place. */
  readonly frame?: (frame: Element) => string;
}

/** What the copy's enclosing elements allow in them. */
interface Place {
  /** In a heading, a link or emphasis, Markdown has no blocks; in code it has no markup at all. */
  readonly holds: 'blocks' | 'inline' | 'text';
  readonly table?: 'grid' | 'cell';
  readonly list?: { next: number; step: number } | 'bullets';
}

const FURNITURE = new Set(['nav', 'footer', 'aside', 'navigation', 'contentinfo', 'complementary']);
const ALIASES = new Map(
  Object.entries({ b: 'strong', i: 'em', s: 'del', strike: 'del', kbd: 'code', samp: 'code', tt: 'code', menu: 'ul' }),
);
const TAG_OF_ROLE = new Map(
  Object.entries({
    table: 'table',
    grid: 'table',
    treegrid: 'table',
    row: 'tr',
    cell: 'td',
    gridcell: 'td',
    rowheader: 'td',
    columnheader: 'th',
    list: 'ul',
    listitem: 'li',
  }),
);

/** Nothing made in this document loads or runs, and the page's scripts cannot see it. */
const inert = document.implementation.createHTMLDocument('');

/** What a person sees of an element, as a small tree of plain HTML: shadow roots are flattened, and styles are tags. */
export function copyRendered(root: Element, options: CopyOptions): HTMLElement {
  const copy = inert.createElement('div');
  if (!isRendered(root)) return copy;
  const copier = new Copier(root, options);
  if (root instanceof HTMLTableRowElement || root instanceof HTMLTableSectionElement) {
    copier.element(root, add(copy, 'table'), { shown: true }, { holds: 'blocks', table: 'grid' });
  } else {
    copier.element(root, copy, { shown: true }, { holds: 'blocks' });
  }
  copy.normalize();
  return copy;
}

class Copier {
  constructor(
    private readonly root: Element,
    private readonly options: CopyOptions,
  ) {}

  element(source: Element, into: HTMLElement, outer: Sight, place: Place): void {
    const name = source.localName;
    const role = source.getAttribute('role') ?? '';
    if (!this.options.furniture && source !== this.root && (FURNITURE.has(name) || FURNITURE.has(role))) return;
    const style = getComputedStyle(source);
    const sight = sightOf(source, style, outer);
    if (!sight) return;
    if (this.leaf(source, into, sight, style, place)) return;

    const block = !/^(inline|contents|ruby|math)/.test(style.display);
    const tag = tagOf(source, role);
    if (tag === 'pre' || (tag === 'code' && block && style.whiteSpaceCollapse === 'preserve')) {
      addCode(into, codeOf(source, sight), languageOf(source), place);
      return;
    }
    const apart = block && (place.holds !== 'blocks' || tag === 'a' || INLINE.has(tag));
    const outside = apart && place.holds === 'blocks' ? add(into, 'div') : into;
    if (apart) outside.append(' ');
    const [copy, inside] = open(source, tag, block, outside, place);
    if (sight.shown && /^(true|false)$/.test(source.ariaChecked ?? '') && !source.querySelector('input')) {
      add(copy, 'input', source.ariaChecked === 'true' ? { checked: '' } : {});
    }
    const folded = source instanceof HTMLDetailsElement && !source.open;
    for (const child of childrenOf(source)) {
      if (child instanceof Element) {
        if (!folded || child.localName === 'summary') this.element(child, copy, sight, inside);
      } else if (child instanceof Text && sight.shown && !folded) {
        addText(copy, child.data, style, inside);
      }
    }
    if (copy.localName === 'a' && copy !== outside && sight.shown && !copy.firstElementChild) {
      if (!copy.textContent?.trim()) copy.append(source.getAttribute('aria-label') ?? '');
    }
    if (apart) outside.append(' ');
  }

  /** Copies an element whose children are not what it shows, and says whether it was one. */
  private leaf(source: Element, into: HTMLElement, sight: Sight, style: CSSStyleDeclaration, place: Place): boolean {
    const visible = () => !sight.clippedBy && style.visibility === 'visible';
    switch (source.localName) {
      case 'br':
        if (place.holds === 'blocks') add(into, 'br');
        else into.append(' ');
        return true;
      case 'img':
        if (visible() && place.holds !== 'text') addImage(into, source as HTMLImageElement);
        return true;
      case 'iframe':
      case 'frame':
        if (visible() && source.clientWidth > 1 && source.clientHeight > 1) {
          const frame = add(into, 'pre');
          frame.setAttribute('data-frame', '');
          frame.append(this.options.frame?.(source) ?? '');
        }
        return true;
      case 'input':
      case 'select':
      case 'textarea':
        if (visible()) addControl(into, source);
        return true;
      default:
        return false;
    }
  }
}

const INLINE = new Set(['strong', 'em', 'del', 'code', 'sup', 'sub']);

function tagOf(source: Element, role: string): string {
  if (role === 'heading') return `h${/^[1-6]$/.exec(source.getAttribute('aria-level') ?? '')?.[0] ?? 2}`;
  if (source instanceof HTMLOListElement) return 'ol';
  return TAG_OF_ROLE.get(role) ?? ALIASES.get(source.localName) ?? source.localName;
}

/** Makes the element that takes the source's content, and says what may go in it. */
function open(source: Element, tag: string, block: boolean, into: HTMLElement, place: Place): [HTMLElement, Place] {
  if (place.holds === 'text') return [into, place];
  if (INLINE.has(tag)) {
    return [into.closest(tag) ? into : add(into, tag), { holds: tag === 'code' ? 'text' : 'inline' }];
  }
  const address = tag === 'a' && !into.closest('a') ? addressOf(source) : undefined;
  if (address) return [add(into, 'a', { href: address }), { holds: 'inline' }];
  if (place.holds === 'inline') return [into, place];
  if (/^h[1-6]$/.test(tag)) return [add(into, tag), { holds: 'inline' }];
  switch (tag) {
    case 'p':
    case 'hr':
    case 'blockquote':
      return [add(into, tag), place];
    case 'ul':
    case 'ol': {
      // A list straight inside a list is drawn as part of the item before it.
      const item = into.localName === 'ul' ? (into.lastElementChild as HTMLElement | null) : null;
      return [add(item ?? into, 'ul'), { ...place, list: numberingOf(source) }];
    }
    case 'li':
      return [add(into, 'li', { 'data-marker': markerOf(source, place) }), { ...place, list: undefined }];
    case 'table':
      if (place.table === 'cell') break;
      return isForLayout(source)
        ? [add(into, 'div'), { holds: 'blocks' }]
        : [add(into, 'table'), { holds: 'blocks', table: 'grid' }];
    case 'tr':
    case 'thead':
    case 'caption':
      if (place.table === 'grid') return [add(into, tag), place];
      break;
    case 'td':
    case 'th':
      if (place.table === 'grid') return [add(into, tag, spansOf(source)), { holds: 'blocks', table: 'cell' }];
      if (place.table === 'cell') {
        into.append(' ');
        return [into, place];
      }
  }
  return [block ? add(into, 'div') : into, place];
}

function add(into: HTMLElement, tag: string, attributes?: Record<string, string>): HTMLElement {
  const made = into.appendChild(inert.createElement(tag));
  for (const name in attributes) made.setAttribute(name, attributes[name] ?? '');
  return made;
}

function addText(into: HTMLElement, text: string, style: CSSStyleDeclaration, place: Place): void {
  if (place.holds !== 'blocks' || !text.includes('\n') || style.whiteSpaceCollapse === 'collapse') {
    into.append(text);
    return;
  }
  text.split('\n').forEach((line, index) => {
    if (index) add(into, 'br');
    into.append(line);
  });
}

function addImage(into: HTMLElement, image: HTMLImageElement): void {
  const src = image.currentSrc || image.src;
  // Inlined bytes are long, and tell a reader nothing.
  if (/^(https?|file):/.test(src)) add(into, 'img', { src, alt: image.alt });
  else into.append(image.alt);
}

/** What was typed into an input is left out, since it may be a secret. */
function addControl(into: HTMLElement, control: Element): void {
  if (control instanceof HTMLSelectElement) {
    into.append(` ${Array.from(control.selectedOptions, (option) => option.label).join(', ')} `);
  } else if (control instanceof HTMLTextAreaElement) {
    into.append(` ${control.value} `);
  } else if (control instanceof HTMLInputElement && control.type === 'checkbox') {
    add(into, 'input', control.checked ? { checked: '' } : {});
  } else if (control instanceof HTMLInputElement && ['button', 'submit', 'reset'].includes(control.type)) {
    into.append(` ${control.value} `);
  }
}

function addCode(into: HTMLElement, code: string, language: string, place: Place): void {
  if (place.holds === 'blocks' && !place.table) {
    add(into, 'pre', { 'data-language': language }).append(code);
    return;
  }
  for (const line of code.split('\n')) {
    if (place.holds === 'blocks') add(add(into, 'div'), 'code').append(line);
    else into.append(`${line} `);
  }
}

/** A highlighter may end a line with a newline, a break or a block. */
function codeOf(pre: Element, sight: Sight): string {
  let code = '';
  let atLineStart = true;
  const write = (text: string) => {
    code += text;
    if (text) atLineStart = text.endsWith('\n');
  };
  const visit = (parent: Element, seen: Sight, inRow: boolean) => {
    for (const child of childrenOf(parent)) {
      if (child instanceof Text && seen.shown) write(child.data);
      if (!(child instanceof Element) || child.localName === 'button') continue;
      const style = getComputedStyle(child);
      const inner = sightOf(child, style, seen);
      if (!inner) continue;
      const { display } = style;
      const line = !inRow && /^(block|flex|grid|list-item|table-row)$/.test(display);
      if (child.localName === 'br' || (line && !atLineStart)) write('\n');
      visit(child, inner, display === 'flex' && style.flexDirection === 'row');
      if (line && !atLineStart) write('\n');
    }
  };
  visit(pre, sight, false);
  return code.replace(/\n$/, '');
}

function languageOf(pre: Element): string {
  const holders = [pre.querySelector('code'), pre, pre.parentElement, pre.parentElement?.parentElement];
  const classes = holders.map((holder) => holder?.getAttribute('class') ?? '').join(' ');
  return /(?:^|\s)(?:language|lang|highlight(?:-source)?)-(?!default|none)([\w+#-]+)/.exec(classes)?.[1] ?? '';
}

function numberingOf(list: Element): Place['list'] {
  if (!(list instanceof HTMLOListElement)) return 'bullets';
  const next = list.reversed && !list.hasAttribute('start') ? list.querySelectorAll(':scope > li').length : list.start;
  return { next, step: list.reversed ? -1 : 1 };
}

function markerOf(item: Element, { list }: Place): string {
  if (typeof list !== 'object') return '-';
  const number = item instanceof HTMLLIElement && item.hasAttribute('value') ? item.value : list.next;
  list.next = number + list.step;
  return `${number}.`;
}

/** A table that only arranges a page would crush that page into one row. */
function isForLayout(table: Element): boolean {
  if (!(table instanceof HTMLTableElement)) return false;
  if (/^(presentation|none)$/.test(table.getAttribute('role') ?? '')) return true;
  if (table.querySelector(':scope > thead, :scope > caption, :scope > * > tr > th')) return false;
  const single = table.rows.length === 1 && table.rows[0]?.cells.length === 1;
  return single || table.querySelector('table, pre, h1, h2, h3') !== null;
}

function spansOf(cell: Element): Record<string, string> {
  if (!(cell instanceof HTMLTableCellElement)) {
    return { colspan: cell.getAttribute('aria-colspan') ?? '1', rowspan: cell.getAttribute('aria-rowspan') ?? '1' };
  }
  // A span ends with its row group, and passes over hidden rows.
  let rows = 1;
  let row = cell.parentElement?.nextElementSibling;
  for (let left = (cell.rowSpan || Number.POSITIVE_INFINITY) - 1; row && left > 0; left--) {
    if (isRendered(row)) rows++;
    row = row.nextElementSibling;
  }
  return { colspan: String(cell.colSpan), rowspan: String(rows) };
}
