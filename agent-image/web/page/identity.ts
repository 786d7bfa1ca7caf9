// What an element stands for to a reader: its name, and the row that it is in. A page may reuse it for something else.
import { givenName } from './facts';
import { squeeze } from './looks';
import { CONTROLS, isEditingHost, NAMED_BY_CONTENT, roleOf } from './roles';
import { childrenOf, holds, lineage } from './tree';

export interface Identity {
  name: string;
  row?: Element;
  /** The row's texts, in order. */
  texts: string[];
}

const ROWS = 'tr, li, [role=row], [role=listitem]';
const NOT_ITS_OWN = 'script, style, textarea, select, ul, ol, table, [role=menu], [role=treeitem] > [role=group]';
const MAX_TEXTS = 30;
const MAX_NODES = 400;
const MAX_LEVELS = 10;
/** An age or a progress moves on while the row stays the same. */
const TICKING = /\bago$|^just now$|^[\d.,]+ ?%$|^(\d+[smhd] ?)+$/i;

function textsIn(root: Element): string[] {
  const texts: string[] = [];
  let nodes = 0;
  const read = (parent: Element) => {
    for (const node of childrenOf(parent)) {
      if (texts.length >= MAX_TEXTS || nodes++ > MAX_NODES) return;
      let text = node instanceof Text ? node.data : '';
      if (node instanceof HTMLImageElement) text = node.alt;
      else if (node instanceof HTMLInputElement) text = node.type === 'text' ? node.value : '';
      else if (node instanceof Element && !node.matches(NOT_ITS_OWN) && getComputedStyle(node).display !== 'none')
        read(node);
      text = squeeze(text.slice(0, 500));
      if (text) texts.push(text);
    }
  };
  read(root);
  return texts;
}

function remembered<K, V>(known: Map<K, V>, key: K, find: () => V): V {
  if (!known.has(key)) known.set(key, find());
  return known.get(key) as V;
}

/** Reads identities at one moment, and each row only once. */
export class Identities {
  private readonly names = new Map<Element, string>();
  private readonly rows = new Map<Element, string[]>();
  private readonly namesIn = new Map<Element, Map<string, Set<string>>>();

  of(element: Element): Identity {
    const row = this.rowOf(element);
    return { name: this.nameOf(element), row, texts: row ? this.textsOf(row) : [] };
  }

  /** A row may gain a message or lose a tool, but one text in the place of another makes it another row. */
  fits(element: Element, seen: Identity): boolean {
    if (this.nameOf(element) !== seen.name) return false;
    if (!seen.row) return true;
    const now = holds(seen.row, element) ? this.textsOf(seen.row) : this.of(element).texts;
    return isWithin(seen.texts, now) || (now[0] === seen.texts[0] && isWithin(now, seen.texts));
  }

  textsOf(row: Element): string[] {
    return remembered(this.rows, row, () => textsIn(row).filter((text) => !TICKING.test(text)));
  }

  private nameOf(element: Element): string {
    return remembered(this.names, element, () => {
      const role = roleOf(element);
      const given = givenName(element);
      if (given || isEditingHost(element) || (CONTROLS.has(role) && !NAMED_BY_CONTENT.has(role))) return given;
      // A box around much else, such as a panel, is the same box whatever it shows.
      const small = NAMED_BY_CONTENT.has(role) || (!role && !element.firstElementChild);
      return small ? textsIn(element).join(' ') : '';
    });
  }

  private rowOf(element: Element): Element | undefined {
    let level = 0;
    for (const next of lineage(element)) {
      if (next === document.body || level++ > MAX_LEVELS) break;
      const isRow = next.matches(ROWS) ? !laysOut(next) : this.repeats(next, element);
      if (isRow && this.textsOf(next).join(' ') !== this.nameOf(element) && this.textsOf(next).length) return next;
    }
    return undefined;
  }

  /** Whether a neighbour has the same control, so that only the text around tells the two apart. */
  private repeats(box: Element, element: Element): boolean {
    const tag = element.localName;
    return [box.previousElementSibling, box.nextElementSibling].some((other) => {
      if (other?.localName !== box.localName) return false;
      if (box === element) return other.classList[0] === box.classList[0] && isItem(box);
      const byTag = remembered(this.namesIn, other, () => new Map<string, Set<string>>());
      const names = remembered(byTag, tag, () => {
        const alike = other.getElementsByTagName(tag);
        return new Set(Array.from({ length: 20 }, (_, at) => alike[at]).flatMap((it) => (it ? this.nameOf(it) : [])));
      });
      return names.has(this.nameOf(element));
    });
  }
}

const isItem = (box: Element) => !CONTROLS.has(roleOf(box)) && box.scrollHeight <= Math.min(box.clientHeight + 2, 400);

const laysOut = (row: Element) => row.localName === 'tr' && !!row.querySelector('table, h1');

function isWithin(fewer: string[], more: string[]): boolean {
  let found = 0;
  for (const text of more) if (text === fewer[found]) found++;
  return found === fewer.length;
}
