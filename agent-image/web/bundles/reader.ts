import type { BrowserLink, BrowserTable, Match, Reading } from '../bridge';
import { idOf, queryAll } from '../page/dom/tree';
import { dataTables } from '../page/read/data-tables';
import { addressOf } from '../page/read/links';
import { toMarkdown } from '../page/read/markdown';
import { copyRendered } from '../page/read/rendered-copy';
import { toText } from '../page/read/text';
import { concealedHtml } from '../secrets/conceal';

/**
 * A script cannot see into a frame of another site. So a reading that meets frames first answers with them, and
 * the agent calls it again with what the same reading gave in each of them.
 */

type Framed<T> = Record<string, T> | null;

const LINKS = 'a[href], area[href]';
const done = <T>(value: T): Reading<T> => ({ value, frames: [] });

export function markdown(framed: Framed<string>, root?: Element | null): Reading<string> {
  return rendered(framed, root, false, toMarkdown);
}

export function text(framed: Framed<string>, root?: Element | null): Reading<string> {
  return rendered(framed, root, true, toText);
}

export function links(framed: Framed<BrowserLink[]>): Reading<BrowserLink[]> {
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
export function matches(framed: Framed<Match[]>, selectors: string[]): Reading<Match[]> {
  return gathered(framed, () =>
    selectors.flatMap((css, selector) => queryAll(css).map((match) => ({ selector, text: textOf(match) }))),
  );
}

export function tables(framed: Framed<BrowserTable[]>, root?: Element | null): Reading<BrowserTable[]> {
  return gathered(framed, () => dataTables(root), root);
}

export function html(_: Framed<string>, root?: Element | null): Reading<string> {
  if (root) return done(concealedHtml(root));
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : '';
  return done(doctype + (document.documentElement ? concealedHtml(document.documentElement) : ''));
}

function rendered(
  framed: Framed<string>,
  given: Element | null | undefined,
  furniture: boolean,
  write: (copy: HTMLElement) => string,
): Reading<string> {
  const root = given ?? document.body ?? document.documentElement;
  if (!root) return done('');
  const frames: Element[] = [];
  const frame = (element: Element) => {
    frames.push(element);
    return framed?.[idOf(element)] ?? '';
  };
  const copy = copyRendered(root, { furniture, frame });
  return frames.length && !framed ? { value: null, frames } : done(write(copy));
}

/** A document's own items, and then those of its frames. */
function gathered<T>(framed: Framed<T[]>, own: () => T[], root?: Element | null): Reading<T[]> {
  const frames = (root?.matches('iframe, frame') ? [root] : queryAll('iframe, frame', root ?? document)).filter(
    (frame) => frame.checkVisibility(),
  );
  if (frames.length && !framed) return { value: null, frames };
  return done([own(), ...frames.map((frame) => framed?.[idOf(frame)] ?? [])].flat());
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
