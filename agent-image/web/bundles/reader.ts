import { idOf, queryAll } from '../page/dom/tree';
import { type DataTable, dataTables } from '../page/read/data-tables';
import { addressOf } from '../page/read/links';
import { toMarkdown } from '../page/read/markdown';
import { copyRendered } from '../page/read/rendered-copy';
import { toText } from '../page/read/text';
import { concealedHtml } from '../secrets/conceal';

/**
 * A script cannot see into a frame of another site. So a reading that meets frames first answers with their ids, and
 * the agent calls it again with what the same reading gave in each of them.
 */
type Reading<T> = { value: T } | { frames: number[] };
type Framed<T> = Record<string, T> | null;

interface Link {
  href: string;
  text: string;
}

const LINKS = 'a[href], area[href]';

export function markdown(framed: Framed<string>, root?: Element | null): Reading<string> {
  return rendered(framed, root, false, toMarkdown);
}

export function text(framed: Framed<string>, root?: Element | null): Reading<string> {
  return rendered(framed, root, true, toText);
}

export function links(framed: Framed<Link[]>): Reading<Link[]> {
  return gathered(framed, () =>
    queryAll(LINKS).flatMap((link) => {
      const href = addressOf(link);
      return href ? [{ href, text: labelOf(link) }] : [];
    }),
  );
}

/** The addresses alone, which need no layout. */
export function addresses(framed: Framed<string[]>): Reading<string[]> {
  return gathered(framed, () => [...new Set(queryAll(LINKS).flatMap((link) => addressOf(link) ?? []))]);
}

/** The text of each match, with the place of its selector in the list. */
export function matches(framed: Framed<[number, string][]>, selectors: string[]): Reading<[number, string][]> {
  return gathered(framed, () =>
    selectors.flatMap((css, index) => queryAll(css).map((match): [number, string] => [index, textOf(match)])),
  );
}

export function tables(framed: Framed<DataTable[]>, root?: Element | null): Reading<DataTable[]> {
  return gathered(framed, () => dataTables(root), root);
}

export function html(_: Framed<string>, root?: Element | null): Reading<string> {
  if (root) return { value: concealedHtml(root) };
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : '';
  return { value: doctype + (document.documentElement ? concealedHtml(document.documentElement) : '') };
}

function rendered(
  framed: Framed<string>,
  given: Element | null | undefined,
  furniture: boolean,
  write: (copy: HTMLElement) => string,
): Reading<string> {
  const root = given ?? document.body ?? document.documentElement;
  if (!root) return { value: '' };
  const frames: number[] = [];
  const frame = (element: Element) => {
    const id = idOf(element);
    frames.push(id);
    return framed?.[id] ?? '';
  };
  const copy = copyRendered(root, { furniture, frame });
  return frames.length && !framed ? { frames } : { value: write(copy) };
}

/** A document's own items, and then those of its frames. */
function gathered<T>(framed: Framed<T[]>, own: () => T[], root?: Element | null): Reading<T[]> {
  const frames = (root?.matches('iframe, frame') ? [root] : queryAll('iframe, frame', root ?? document))
    .filter((frame) => frame.checkVisibility())
    .map((frame) => idOf(frame));
  if (frames.length && !framed) return { frames };
  return { value: [own(), ...frames.map((id) => framed?.[id] ?? [])].flat() };
}

/** An element that shows nothing, such as a title or an item of a closed menu, gives the text that it holds. */
function textOf(element: Element): string {
  return toText(copyRendered(element, { furniture: true })) || (element.textContent ?? '').trim();
}

function labelOf(link: Element): string {
  const label =
    textOf(link) ||
    link.getAttribute('aria-label') ||
    link.getAttribute('alt') ||
    link.querySelector('img[alt]')?.getAttribute('alt') ||
    link.getAttribute('title');
  return (label ?? '').replace(/\s+/g, ' ').trim();
}
