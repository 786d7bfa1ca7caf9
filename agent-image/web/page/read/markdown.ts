import Turndown from 'turndown';
import { tableToMarkdown } from './table';

const block = (text: string) => `\n\n${text}\n\n`;
const cells = new WeakMap<Element, string>();
const turndown = new Turndown({ headingStyle: 'atx', hr: '---', emDelimiter: '*' });

const escapeMarkup = turndown.escape;
turndown.escape = (text) =>
  escapeMarkup(text)
    // An underscore inside a word is not markup, and names are easier to read and find without the backslash.
    .replace(/(?<=[a-z\d])\\_(?=[a-z\d])/gi, '_')
    .replace(/<(?=[a-z/!?])|&(?=#?\w+;)/gi, '\\$&');

function rule(filter: (keyof HTMLElementTagNameMap)[], replacement: (content: string, node: HTMLElement) => string) {
  turndown.addRule(filter.join(), { filter, replacement });
}

rule(['del'], (content) => `~~${content}~~`);
rule(['sup', 'sub'], (content, { localName }) => `<${localName}>${content}</${localName}>`);
rule(
  ['input'],
  (_, box) => `${box.hasAttribute('checked') ? '[x]' : '[ ]'}${startsWithSpace(box.nextSibling) ? '' : ' '}`,
);
rule(['li'], (content, item) => {
  const marker = `${item.getAttribute('data-marker')} `;
  return `\n${marker}${content.trim().replace(/\n(?=[^\n])/g, `\n${' '.repeat(marker.length)}`)}\n`;
});
rule(['ul'], (content, list) =>
  list.parentElement?.localName === 'li' && !list.nextSibling ? `\n${content.trim()}` : block(content),
);
rule(['pre'], (_, pre) => {
  const code = pre.textContent ?? '';
  if (pre.hasAttribute('data-frame')) return block(code);
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return block(`${fence}${pre.getAttribute('data-language')}\n${code}\n${fence}`);
});
rule(['th', 'td'], (content, cell) => {
  cells.set(cell, content);
  return '';
});
// What is left of a table's content once its cells are taken out is its caption.
rule(['table'], (caption, table) =>
  block(`${caption.trim()}\n\n${tableToMarkdown(table, (cell) => cells.get(cell) ?? '')}`.trim()),
);

function startsWithSpace(node: Node | null): boolean {
  return /^\s/.test(node?.textContent ?? '');
}

/** Takes a copy that `copyRendered` made. */
export function toMarkdown(copy: HTMLElement): string {
  for (const link of copy.querySelectorAll('a')) {
    if (!link.textContent?.trim() && !link.querySelector('img')) link.replaceWith(...link.childNodes);
  }
  return turndown.turndown(copy);
}
