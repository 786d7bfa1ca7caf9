// What an element stands for to a reader: its name, and the row that it is in. A page may reuse it for something else.

import { givenName } from './accessibility';
import { scrollsAlong } from './affordances';
import { CONTROLS, isEditingHost, NAMED_BY_CONTENT, roleOf } from './roles';
import { childrenOf, holds, lineage } from './tree';
import { squeeze } from './visibility';

export interface Identity {
  name: string;
  row?: Element;
  /** The row's texts, in order. */
  texts: string[];
  /** Those that its neighbours lack. Ages and the like count only where nothing else tells the rows apart. */
  keys: string[];
  /** Where the row is in its list, and what tells each neighbour from it. Empty for a row that has none. */
  place: string;
}

const ROWS = 'tr, li, [role=row], [role=listitem]';
const MAX_TEXTS = 30;
const MAX_NODES = 400;
const MAX_LEVELS = 10;
const MAX_ROW_PIXELS = 1000;
/** An age or a progress moves on while the row stays the same. */
const TICKING = /\bago$|^just now$|^[\d.,]+ ?%$|^(\d+[smhd] ?)+$|^\d+(:\d\d)+$/i;

/** Its text is not that of the row around it. */
const isApart = (element: Element, tag: string) =>
  /^(script|style|textarea|select|ul|ol|table)$/.test(tag) ||
  (element.hasAttribute('role') && element.matches('[role=menu], [role=treeitem] > [role=group]'));

const isUndrawn = (element: Element) => getComputedStyle(element).display === 'none';

function textsIn(root: Element): string[] {
  const texts: string[] = [];
  let nodes = 0;
  const add = (written: string) => {
    const text = written && squeeze(written.slice(0, 500));
    if (text) texts.push(text);
  };
  const read = (parent: Element) => {
    // A framework may write one line as several nodes.
    let run = '';
    for (const node of childrenOf(parent)) {
      if (texts.length >= MAX_TEXTS || nodes++ > MAX_NODES) break;
      if (node.nodeType === Node.TEXT_NODE) run += (node as Text).data;
      if (node.nodeType !== Node.ELEMENT_NODE) continue;
      add(run);
      run = '';
      const element = node as HTMLInputElement;
      const tag = element.localName;
      if (tag === 'img') add(element.alt);
      else if (tag === 'input') add(element.type === 'text' ? element.value : '');
      else if (!isApart(element, tag) && (element.checkVisibility() || !isUndrawn(element))) read(element);
    }
    add(run);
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
  private readonly places = new Map<Element, string>();
  private readonly namesIn = new Map<Element, Map<string, Set<string>>>();

  of(element: Element): Identity {
    const row = this.rowOf(element);
    const name = this.nameOf(element);
    if (!row) return { name, texts: [], keys: [], place: '' };
    const others = neighboursOf(row).flatMap((other) => this.textsOf(other));
    const own = this.textsOf(row).filter((text) => text !== name && !others.includes(text));
    const lasting = own.filter((text) => !TICKING.test(text));
    return { name, row, texts: this.textsOf(row), keys: lasting.length ? lasting : own, place: this.placeOf(row) };
  }

  /** A row may gain a message, lose a tool or have a cell brought up to date. Any other change makes it another row. */
  fits(element: Element, seen: Identity): boolean {
    if (this.nameOf(element) !== seen.name) return false;
    if (!seen.row) return true;
    const row = holds(seen.row, element) ? seen.row : this.rowOf(element);
    if (!row) return false;
    const lasts = (text: string) => !TICKING.test(text) || seen.keys.includes(text) || !seen.keys.length;
    const [then, now] = [seen.texts.filter(lasts), this.textsOf(row).filter(lasts)];
    if (isWithin(then, now)) return true;
    if (!now.includes(seen.keys[0] ?? then[0] ?? '')) return false;
    // A list that reuses its rows moves one, or changes its neighbours with it.
    return (
      (now[0] === then[0] && isWithin(now, then)) ||
      (!!seen.keys.length && !!seen.place && seen.place === this.placeOf(row))
    );
  }

  textsOf(row: Element): string[] {
    return remembered(this.rows, row, () => textsIn(row));
  }

  private placeOf(row: Element): string {
    return remembered(this.places, row, () => {
      const keys = neighboursOf(row).map((other) =>
        this.textsOf(other).find((text) => !this.textsOf(row).includes(text)),
      );
      const list = row.parentElement;
      if (!list || !keys.some(Boolean)) return '';
      const top = row.getBoundingClientRect().top - list.getBoundingClientRect().top + list.scrollTop;
      return JSON.stringify([Math.round(top / 8), ...keys]);
    });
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
    if (isList(element)) return undefined;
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
    if ((box as HTMLElement).offsetHeight > MAX_ROW_PIXELS) return false;
    const tag = element.localName;
    return [box.previousElementSibling, box.nextElementSibling].some((other) => {
      if (other?.localName !== box.localName) return false;
      if (box === element) return other.classList[0] === box.classList[0] && isItem(box);
      const byTag = remembered(this.namesIn, other, () => new Map<string, Set<string>>());
      const names = remembered(byTag, tag, () => {
        const alike = other.getElementsByTagName(tag);
        return new Set(
          Array.from({ length: Math.min(alike.length, 20) }, (_, at) => this.nameOf(alike[at] as Element)),
        );
      });
      return names.has(this.nameOf(element));
    });
  }
}

const neighboursOf = (row: Element) =>
  [row.previousElementSibling, row.nextElementSibling].filter(
    (other): other is Element => other?.localName === row.localName,
  );

/** It stays the same list whichever rows it shows. */
const isList = (box: Element) =>
  !CONTROLS.has(roleOf(box)) &&
  !box.matches(ROWS) &&
  (/^(table|grid|treegrid|tree|list)$/.test(roleOf(box)) || scrollsAlong(box, getComputedStyle(box), 'y'));

const isItem = (box: Element) => !CONTROLS.has(roleOf(box)) && box.scrollHeight <= Math.min(box.clientHeight + 2, 400);

const laysOut = (row: Element) => row.localName === 'tr' && !!row.querySelector('table, h1');

function isWithin(fewer: string[], more: string[]): boolean {
  let found = 0;
  for (const text of more) if (text === fewer[found]) found++;
  return found === fewer.length;
}
