import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { usePages } from './support/pages.js';

const lines = (...all) => all.join('\n');
const shadow = (html) => `<template shadowrootmode=open>${html}</template>`;
const serve = (headers, body) => (_, response) => response.writeHead(200, headers).end(body);

describe('reading a page', () => {
  let agent;
  let site;
  const open = (page) => agent.post('/navigate', { url: site.url + site.add(page) });
  const markdownOf = async (page, query) => {
    await open(page);
    return (await agent.get('/markdown', query)).markdown;
  };
  const shared = usePages();
  before(() => {
    ({ agent, site } = shared);
  });

  test('Markdown has headings, emphasis and absolute links, and no navigation, footer or aside', async () => {
    const markdown = await markdownOf(`<base href="/docs/"><nav>Menu</nav><div role=navigation>Crumbs</div>
      <h1>A <span style="display:block">title</span></h1>
      <p>Some <b>bold</b>, <i>slanted</i> and <s>old</s> text with snake_case, 2<sup>8</sup>, * and &lt;b&gt;.</p>
      <a href="a (1).html"><h2>Card</h2><p>text</p></a>
      <p><a href="javascript:void 0">Script</a> <a href="/x"></a><img src="cat.png" alt="Cat"></p>
      <div style="display:flex"><span>Left</span><span>Right</span></div><aside>Ad</aside><footer>End</footer>`);
    assert.deepEqual(markdown.split('\n\n'), [
      '# A title',
      'Some **bold**, *slanted* and ~~old~~ text with snake_case, 2<sup>8</sup>, \\* and \\<b>.',
      `[Card text](${site.url}/docs/a%20\\(1\\).html)`,
      `Script ![Cat](${site.url}/docs/cat.png)`,
      'Left',
      'Right',
    ]);
    assert.equal((await agent.get('/markdown', { selector: 'nav' })).markdown, 'Menu');
  });

  test('Markdown leaves out text that a person cannot see, and typed values', async () => {
    const hidden = [
      'display:none',
      'visibility:hidden',
      'opacity:0',
      'font-size:0',
      'height:0;overflow:hidden',
      'position:absolute;left:-9999px',
      'position:absolute;width:1px;height:1px;overflow:hidden',
    ];
    const markdown = await markdownOf(`${hidden.map((style) => `<p style="${style}">${style}</p>`).join('')}
      <div style="visibility:hidden">no <p style="visibility:visible">one</p></div>
      <div style="height:0;overflow:hidden">no<p style="position:fixed">two</p></div>
      <details><summary>three</summary>no<p>no</p></details><input type=password value=no><script>'no'</script>`);
    assert.equal(markdown, 'one\n\ntwo\n\nthree');
  });

  test('Markdown follows shadow roots, slots and frames, whatever the page has done to its own globals', async () => {
    const deepest = site.add('<p>deepest</p>');
    const inner = site.add(`<h2>Framed</h2><a href="/there">link</a><iframe src="${site.url}${deepest}"></iframe>`);
    const markdown = await markdownOf(
      serve(
        { 'content-type': 'text/html', 'content-security-policy': "require-trusted-types-for 'script'" },
        `<div>${shadow('<p>before</p><slot name=a></slot><slot name=b>fallback</slot>')}<p slot=a>slotted</p>no</div>
         <blockquote><iframe src="${site.crossSite}${inner}"></iframe></blockquote>
         <iframe hidden srcdoc="no"></iframe><iframe sandbox srcdoc="last"></iframe>
         <script>Array.from = getComputedStyle = Node.prototype.appendChild = null</script>`,
      ),
    );
    const quoted = `> ## Framed\n> \n> [link](${site.crossSite}/there)\n> \n> deepest`;
    assert.equal(markdown, `before\n\nslotted\n\nfallback\n\n${quoted}\n\nlast`);
    assert.equal((await agent.get('/markdown', { selector: 'h2' })).markdown, '## Framed');
  });

  test('values stay in their columns under row and column spans, and beside a pipe', async () => {
    const markdown = await markdownOf(`<table><caption>Sales</caption>
      <thead><tr><th rowspan=3>Area<th colspan=2>Year</thead>
      <tr><td rowspan=2>North<td>a|b<td><code>x || y</code>
      <tr><td><td><p>one</p><p>two</p>
      <tr><td colspan=99>All</table>
      <table><tr><td>k<td>v</table><table><tr><td><h2>Layout</h2><td>beside</table>`);
    assert.deepEqual(markdown.split('\n\n'), [
      'Sales',
      lines(
        '| Area | Year | Year |',
        '| --- | --- | --- |',
        '| North | a\\|b | `x \\|\\| y` |',
        '| North |  | one<br>two |',
        '| All | All | All |',
      ),
      lines('|  |  |', '| --- | --- |', '| k | v |'),
      '## Layout',
      'beside',
    ]);
  });

  test('highlighted code keeps its exact text, in a fence longer than any inside it', async () => {
    const code = 'if a_b:\n    print("*x*  <y>")\n\n\n  ```\n\tend';
    const spans = [...code].map((character) => `<span>${character.replace('<', '&lt;')}</span>`).join('');
    assert.equal(
      await markdownOf(`<pre><button>Copy</button><code class="language-py">${spans}\n</code></pre>
        <pre><div>one</div><div><br></div><div>  two</div></pre><p><code>a\`b</code></p>`),
      lines('````py', code, '````', '', '```', 'one', '', '  two', '```', '', '``a`b``'),
    );
  });

  test('lists keep their numbers, nesting, boxes and code', async () => {
    assert.equal(
      await markdownOf(`<ol start=9><li>nine <ul><li><input type=checkbox checked>done<li>next</ul>
        <li hidden>no<li><p>ten</p><pre>a\n b</pre><li value=20>twenty</ol>`),
      lines(
        '9. nine',
        '   - [x] done',
        '   - next',
        '10. ten',
        '',
        '    ```',
        '    a',
        '     b',
        '    ```',
        '20. twenty',
      ),
    );
  });

  test('a tick that the page draws itself reads as a box', async () => {
    const html =
      '<table><tr><th>Name<th>Paid<tr><td>Ada<td aria-checked=true><tr><td>Bo<td aria-checked=false></table>';
    assert.match(await markdownOf(html), /Ada \| \[x\] +\|\n\| Bo \| \[ \] +\|/);
  });

  test('long Markdown comes in parts that end at a line and join up', async () => {
    const whole = await markdownOf(`<title>Long</title>${'<p>A line of some length.</p>'.repeat(3000)}`, {
      maxChars: 0,
    });
    const first = await agent.get('/markdown');
    const rest = await agent.get('/markdown', { offset: first.nextOffset });
    assert.deepEqual([first.title, first.truncated, rest.truncated], ['Long', true, false]);
    assert.ok(first.markdown.length <= 50_000 && first.markdown.endsWith('\n'));
    assert.equal(first.markdown + rest.markdown, whole);
  });

  test('Shift_JIS named only in a meta tag, and GBK only in the header, read right', async () => {
    for (const [type, head, hex, text] of [
      ['text/html', '<meta charset=Shift_JIS>', '93fa967b8cea', '日本語'],
      ['text/html; charset=GBK', '', 'd6d0cec4', '中文'],
    ]) {
      const body = Buffer.concat([Buffer.from(`${head}<p>`), Buffer.from(hex, 'hex')]);
      assert.equal(await markdownOf(serve({ 'content-type': type }, body)), text);
      assert.equal((await agent.get('/content', { selector: 'p' })).html, `<p>${text}</p>`);
    }
  });

  test('content is the HTML as scripts have left it', async () => {
    const { url } = await open('<title>T</title><p id=a></p><script>a.append("made")</script>');
    const content = await agent.get('/content');
    assert.match(content.html, /^<!DOCTYPE html><html><head><title>T.*<p id="a">made<\/p>/);
    assert.deepEqual([content.url, content.title], [url, 'T']);
    await agent.refuses('not-found', 'GET /content', { selector: '#none', timeout: 1500 });
    await agent.refuses('invalid-selector', 'GET /content', { selector: 'p[' });
  });

  test('links are absolute and labelled, from menus, shadow roots and frames too', async () => {
    const inner = site.add('<a href="/framed">Framed</a>');
    const { url } =
      await open(`<nav hidden><a href="/menu"> In a\n menu </a></nav><a href="javascript:1">no</a><a>no</a>
      <a href="/icon"><img src="/i.png" alt="Icon"></a><div>${shadow('<a href="/deep"><slot></slot></a>')}Deep</div>
      <iframe src="${site.crossSite}${inner}"></iframe>`);
    assert.deepEqual(await agent.get('/links'), {
      url,
      links: [
        { href: `${site.url}/menu`, text: 'In a menu' },
        { href: `${site.url}/icon`, text: 'Icon' },
        { href: `${site.url}/deep`, text: 'Deep' },
        { href: `${site.crossSite}/framed`, text: 'Framed' },
      ],
    });
  });

  test('a scrape opens its page, and gives the text of every match', async () => {
    const inner = site.add('<p class=price>3</p>');
    const path = site.add(`<title>Shop</title><p class=price> 1 <s hidden>9</s></p><table><tr><td>a<td>b</table>
      <div>${shadow('<p class=price>2</p>')}</div><iframe src="${site.crossSite}${inner}"></iframe>`);
    const selectors = { prices: '.price', rows: 'tr', title: 'title', none: 'video' };
    assert.deepEqual(await agent.post('/scrape', { url: site.url + path, selectors }), {
      data: { prices: ['1', '2', '3'], rows: ['a\tb'], title: ['Shop'], none: [] },
      url: site.url + path,
      title: 'Shop',
    });
    assert.match(await agent.refuses('invalid-selector', 'POST /scrape', { selectors: { a: 'p', b: 'p[' } }), /p\[/);
    const empty = site.url + site.add((_, response) => response.writeHead(204).end());
    await agent.refuses('navigation-failed', 'POST /scrape', { url: empty, selectors });
    await agent.refuses('invalid-request', 'POST /scrape', { selectors: {} });
  });
});
