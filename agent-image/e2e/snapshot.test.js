import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { describe, test } from 'node:test';
import { usePages } from './support/pages.js';
import { outsideCi } from './support/tools.js';

const STDTYPES = '/usr/share/doc/python3-doc/html/library/stdtypes.html';

const withoutRefs = (snapshot) => snapshot.replace(/ref=e\d+/g, 'ref');

describe('the snapshot', () => {
  const t = usePages();
  const outline = async (query) => withoutRefs(await t.snapshot(query));

  test('finds the listeners of a frame that it first saw blank', async () => {
    let resolve;
    const seenBlank = new Promise((done) => (resolve = done));
    const card = t.site.add(async (_, response) => {
      await seenBlank;
      response
        .setHeader('content-type', 'text/html')
        .end('<div id=d>Card</div><script>d.addEventListener("click", () => {})</script>');
    });
    await t.open('<h1>Cards</h1>');
    await t.agent.evaluate(
      `window.loaded = new Promise((onload) => document.body.append(Object.assign(document.createElement('iframe'), { src: '${card}', onload }))), 0`,
    );
    await outline();
    resolve();
    await t.agent.post('/execute', { expression: 'loaded.then(() => 0)', awaitPromise: true });
    assert.match(await outline(), /"Card" \[clickable\]/);
  });

  test('has what a person reads and uses, once, and no layout', async () => {
    await t.open(`<main><div><h2>Say "hi" <a href="#">¶</a></h2><p>Some <b>bold</b>ly <a href="#">link</a> text</p></div>
      <label>Name <input value="Ada"></label><label><input type=checkbox checked> Save</label>
      <input type=password aria-label="Key" value="hunter2"><button disabled><img alt="Bin"></button>
      <select aria-label=Size><option>S<option selected>M</select><pre>a\n  b</pre>
      <table><tr><th>A<th>B<tr><td><td>2</table><ul><li><a href="#">Only</a><li>Plain</ul>
      <details><summary>More</summary>Closed</details><p hidden>Hidden</p><p style="visibility:hidden">Unseen</p>
      <div style="height:0;overflow:hidden"><a href="#">Folded</a></div></main>`);
    assert.equal(
      await outline(),
      `- main
  - heading "Say \\"hi\\" ¶" [level=2]
    - link "¶" [ref]
  - text: Some boldly
  - link "link" [ref]
  - text: text
  - textbox "Name" [ref]: Ada
  - checkbox "Save" [checked] [ref]
  - textbox "Key" [type=password] [ref]: ••••••••
  - button "Bin" [disabled] [ref]
  - combobox "Size" [ref]: M
    - option "S" [ref]
    - option "M" [selected] [ref]
  - code: "a\\n  b"
  - table
    - row
      - columnheader: A
      - columnheader: B
    - row
      - cell
      - cell: 2
  - list
    - link "Only" [ref]
    - listitem: Plain
  - button "More" [ref]`,
    );
  });

  test('gives a ref to whatever can be clicked, dragged or scrolled without a role', async () => {
    await t.open(`<div id=heard>Listener</div><div style="cursor:pointer"><span>Pointer</span></div><div draggable=true>Cargo</div>
      <div style="height:20px;overflow:auto"><p>Long</p><p>list</p></div><i class=icon-close onclick="0" style="padding:9px"></i>
      <ul id=rows><li>One<li>Two</ul><div contenteditable>Note</div><div>Plain</div>
      <script>heard.addEventListener('click', () => {}); rows.addEventListener('click', () => {})</script>`);
    assert.equal(
      await outline({ interactive: true }),
      `- generic "Listener" [clickable] [ref]
- generic "Pointer" [clickable] [ref]
- generic "Cargo" [draggable] [ref]
- generic [scrollable] [ref]
- generic [clickable] [hint=icon-close] [ref]
- listitem [clickable] [ref]: One
- listitem [clickable] [ref]: Two
- textbox [ref]: Note`,
    );
  });

  for (const mode of ['open', 'closed']) {
    test(`finds an input two ${mode} shadow roots deep, with its slotted label once`, async () => {
      await t.open(`<x-outer>Email</x-outer><script>
        const define = (name, html) => customElements.define(name, class extends HTMLElement {
          constructor() { super(); this.attachShadow({ mode: '${mode}' }).innerHTML = html } });
        define('x-inner', '<label for=i><slot></slot></label><input id=i oninput="typed = value"><button onclick="sent = 1">Send</button>');
        define('x-outer', '<x-inner><slot></slot></x-inner>')</script>`);
      await t.agent.post('/type', { selector: 'x-outer input', text: 'a' });
      await t.agent.post('/click', { name: 'Send' });
      assert.equal(await outline(), '- textbox "Email" [ref]: a\n- button "Send" [ref]');
      assert.deepEqual(await t.agent.evaluate('[typed, sent]'), ['a', 1]);
    });
  }

  test('a ref lasts as long as its element, and means nothing on another page or tab', async () => {
    const page = '<button id=a>A</button><button id=b>B</button>';
    await t.open(page);
    const [a, b] = [await t.ref('"A"'), await t.ref('"B"')];
    await t.agent.evaluate(`a.outerHTML = '<button>A</button>'`);
    assert.equal(await t.ref('"B"'), b);
    assert.notEqual(await t.ref('"A"'), a);
    await t.agent.refuses('stale-ref', 'POST /click', { ref: a });
    await t.agent.post('/click', { ref: `@${b}` });
    await t.agent.lane('other').refuses('stale-ref', 'POST /click', { ref: b });
    await t.open(page);
    assert.ok(![a, b].includes(await t.ref('"A"')));
    await t.agent.refuses('stale-ref', 'POST /click', { ref: b });
  });

  test('an ambiguous name lists its candidates, and a part of a name is only suggested', async () => {
    await t.open('<button>Edit</button><a href="#2">Edit</a><button>Delete all</button><label>Mail: * <input></label>');
    const detail = await t.agent.refuses('invalid-request', 'POST /click', { name: 'Edit' });
    const [, ref] = /link "Edit" \[ref=(e\d+)\]/.exec(detail);
    assert.match((await t.agent.post('/click', { ref })).navigated.url, /#2$/);
    assert.match(
      await t.agent.refuses('not-found', 'POST /click', { name: 'Delete', timeout: 1500 }),
      /"Delete all" \[ref=/,
    );
    assert.equal((await t.agent.post('/type', { name: 'mail', text: 'x' })).value, 'x');
    await t.agent.refuses('invalid-request', 'POST /click', { name: 'Edit', selector: 'a' });
    await t.agent.refuses('invalid-selector', 'POST /click', { selector: 'a[' });
  });

  test('can be narrowed by element and query, and read in parts, across frames', async () => {
    await t.open(
      `<nav><a href="#">Home</a></nav><main><p>Intro</p><iframe title=Pay srcdoc="<p>Card</p><button>Pay now</button>"></iframe></main>`,
    );
    assert.equal(await outline({ query: 'NOW' }), '- main\n  - iframe "Pay"\n    - button "Pay now" [ref]');
    assert.equal(await outline({ selector: 'nav' }), '- navigation\n  - link "Home" [ref]');
    const first = await t.agent.get('/snapshot', { maxChars: 45 });
    const rest = await t.agent.get('/snapshot', { offset: first.nextOffset });
    assert.deepEqual([first.truncated, first.snapshot.endsWith('\n'), rest.truncated], [true, true, false]);
    assert.equal(first.snapshot + rest.snapshot, await t.snapshot());
  });

  test('of a large page has every word and link, in under 60% of the 589,000 characters of its smallest rival', {
    skip: outsideCi(!existsSync(STDTYPES) && 'python3-doc is not installed'),
  }, async (context) => {
    await t.agent.post('/navigate', { url: `file://${STDTYPES}` });
    const snapshot = await t.snapshot();
    context.diagnostic(
      `${snapshot.length} characters; interactive: ${(await t.snapshot({ interactive: true })).length}`,
    );
    assert.ok(snapshot.length < 0.6 * 589_000, `${snapshot.length} characters`);
    const [text, links] = await t.agent.evaluate(`[document.body.innerText,
      [...document.links].filter((link) => link.checkVisibility({ visibilityProperty: true })).length]`);
    assert.deepEqual(
      [...new Set(text.match(/\w+/g))].filter((word) => !snapshot.includes(word)),
      [],
    );
    assert.equal(snapshot.match(/^ *- link .*\[ref=/gm).length, links);
  });

  test('a frame that may run no script is read and used, and a stuck one holds up nothing else', async () => {
    const stuck = t.site.crossSite + t.site.add('<script>onmessage = () => { for (;;); }</script>');
    await t.open(
      `<iframe sandbox=allow-same-origin srcdoc="<input type=checkbox aria-label=Box>"></iframe><iframe src="${stuck}"></iframe>`,
    );
    assert.equal((await t.agent.post('/click', { name: 'Box' })).checked, true);
    await t.agent.evaluate(`frames[1].postMessage(0, '*')`);
    assert.equal(await outline(), '- iframe\n  - checkbox "Box" [checked] [ref]\n- iframe [not answering]');
  });

  test('a page with a click handler outlives many snapshots', async () => {
    await t.open('<div id=a>Go</div><script>a.addEventListener("click", () => {})</script>');
    for (let i = 0; i < 120; i++) assert.match(await t.snapshot(), /Go.*\[ref=|\[ref=.*Go/);
  });
});
