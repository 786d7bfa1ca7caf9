import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { ROOT } from './support/sample-site.js';

const pagesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return /^(\.|node_modules|target|dist)/.test(entry.name) ? [] : pagesIn(path);
    return entry.name.endsWith('.md') ? [path] : [];
  });

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *```.*?^ *```/gms, '');

/** As GitHub names them: a heading that comes again gets a number. */
function anchorsOf(page) {
  const names = [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  const before = (name, index) => names.slice(0, index).filter((it) => it === name).length;
  return names.map((name, index) => (before(name, index) ? `${name}-${before(name, index)}` : name));
}

const links = pagesIn(ROOT).flatMap((page) =>
  [
    ...proseOf(page)
      .replace(/`[^`\n]*`/g, 'code')
      .matchAll(/\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)/g),
  ].map(([, path, anchor]) => ({
    page: relative(ROOT, page),
    target: path ? join(dirname(page), path) : page,
    anchor,
  })),
);

test('every link in the docs leads to a file, and to a heading there', () => {
  assert.ok(links.length > 100);
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  assert.deepEqual(
    broken.map(({ page, target, anchor }) => `${page}: ${relative(ROOT, target)}#${anchor}`),
    [],
  );
});

test("the manual's index has every page", () => {
  const listed = links.filter(({ page }) => page === 'docs/README.md').map(({ target }) => target);
  assert.deepEqual(
    pagesIn(join(ROOT, 'docs')).filter((page) => !listed.includes(page)),
    [join(ROOT, 'docs/README.md')],
  );
});
