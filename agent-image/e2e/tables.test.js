import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { usePages } from './support/pages.js';

describe('tables as data', () => {
  const t = usePages();
  const tables = async (html, query) => {
    await t.open(html);
    return (await t.agent.get('/tables', query)).tables;
  };

  test('spans are filled in, and an image is its alt text', async () => {
    const html = `<table><caption>Stock</caption><tr><th rowspan=2>Item<th colspan=2>Count<tr><th>In<th>Out
      <tr><td rowspan=2><img alt=Nut src=data:,><td colspan=2>1<tr><td>2<td><span hidden>secret</span>3</table>`;
    const rows = [
      ['Nut', '1', '1'],
      ['Nut', '2', '3'],
    ];
    assert.deepEqual(await tables(html), [{ caption: 'Stock', headers: ['Item', 'Count / In', 'Count / Out'], rows }]);
  });

  test('an ARIA grid has its rows in their stated order, and a frame has its tables', async () => {
    const row = (index, role, text) => `<div role=row aria-rowindex=${index}><span role=${role}>${text}</span></div>`;
    const html = `<div role=grid>${row(1, 'columnheader', 'Name')}${row(3, 'gridcell', 'Bo')}${row(2, 'gridcell', 'Ada')}</div>
      <iframe src="${t.site.crossSite}${t.site.add('<table><tr><td>Framed</table>')}"></iframe>`;
    assert.deepEqual(await tables(html), [
      { headers: ['Name'], rows: [['Ada'], ['Bo']] },
      { headers: [], rows: [['Framed']] },
    ]);
  });

  test('a key with no value stays a row, a cell may be a tick, and only drawn rows and columns count', async () => {
    const html = `<table><tr><th>Name<td><tr><th>Paid<td aria-checked=true><tr style="visibility:collapse"><td>Gone</table>
      <div role=grid><div role=row><span role=gridcell aria-colindex=30>Far</span></div></div>`;
    assert.deepEqual(await tables(html), [
      {
        headers: [],
        rows: [
          ['Name', ''],
          ['Paid', '[x]'],
        ],
      },
      { headers: [], rows: [['Far']] },
    ]);
  });

  test('an element gives only its own, and a hidden table or one for layout gives none', async () => {
    const html = `<table><tr><td><table id=one><tr><td>1</table><table><tr><td>2</table></table><table hidden><tr><td>3</table>`;
    assert.deepEqual(
      (await tables(html)).map(({ rows }) => rows),
      [[['1']], [['2']]],
    );
    assert.deepEqual(await tables(html, { selector: '#one' }), [{ headers: [], rows: [['1']] }]);
  });

  test("a page of Python's manual gives what the browser's own table model holds", async () => {
    const page = readFileSync('/usr/share/doc/python3-doc/html/library/struct.html', 'utf8');
    const ours = await tables(page.replace(/<(script|link)[^>]*>/g, ''));
    const theirs = await t.agent.evaluate(`[...document.querySelectorAll('table')].map((table) =>
      [...table.rows].map((row) => [...row.cells].map((cell) => cell.innerText.replace(/\\s+/g, ' ').trim())))`);
    assert.ok(theirs.length > 1);
    assert.deepEqual(
      ours.map(({ headers, rows }) => [headers, ...rows]),
      theirs,
    );
  });
});
