import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeInEachSetting, OWN_CHROME, usePages } from './support/pages.js';

/** Five rows that show whichever orders are in view. They are drawn in an animation frame, as most such lists are. */
const virtualList = (
  row,
) => `<div id=view aria-label=Orders style="height:150px;overflow:auto"><div style="height:30000px">
  <div id=rows style="position:sticky;top:0">${`<div style="height:30px"><span></span> <button onclick="deleted.push(this.order)"></button></div>`.repeat(5)}</div></div></div>
  <script>deleted = [];
  const draw = () => [...rows.children].forEach(({ children: [text, button] }, index) => {
    const order = (button.order = Math.floor(view.scrollTop / 30) + index);
    [text.textContent, button.textContent] = ${row};
  });
  view.onscroll = () => requestAnimationFrame(draw);
  draw()</script>`;

describeInEachSetting(
  'a ref stands for what the caller saw',
  (setting) => {
    const t = usePages({}, setting);
    const post = (path, body) => t.agent.post(path, body);
    const js = (expression) => t.agent.evaluate(expression);
    const stale = (ref) => t.agent.refuses('stale-ref', 'POST /click', { ref });

    test('a snapshot after a scroll shows the rows that the scroll brought', async () => {
      await t.open(virtualList('["Order " + order, "Delete"]'));
      for (let page = 1; page <= 10; page++) {
        await post('/scroll', { name: 'Orders', y: 300 });
        assert.match(await t.snapshot(), new RegExp(`Order ${page * 10}\\b`));
      }
    });

    test('a reused button with another name is stale, also after a new snapshot', async () => {
      await t.open(virtualList('["", "Delete order " + order]'));
      const ref = await t.ref('"Delete order 2"');
      await post('/scroll', { name: 'Orders', y: 1500 });
      assert.match(await stale(ref), /It is now <button> "Delete order 52"/);
      const fresh = await t.ref('"Delete order 52"');
      await stale(ref);
      await post('/click', { ref: fresh });
      assert.deepEqual(await js('deleted'), [52]);
    });

    test('a reused button with the same name is stale in another row, and good again in its own', async () => {
      await t.open(virtualList('["Order " + order, "Delete"]'));
      const ref = await t.ref('"Delete"');
      await post('/scroll', { name: 'Orders', y: 1500 });
      assert.match(await stale(ref), /in the row "Order 50 Delete"/);
      await post('/scroll', { name: 'Orders', direction: 'top' });
      await post('/click', { ref });
      assert.deepEqual(await js('deleted'), [0]);
    });

    test('a second click on Delete does not take the row that moved up', async () => {
      await t.open(`<table>${'<tr><td></td><td><button onclick="names.splice(closest(`tr`).rowIndex, 1); draw()">Delete</button>'.repeat(3)}</table>
      <script>names = ['Ada', 'Bo', 'Cy']; (draw = () => document.querySelectorAll('tr').forEach((row, at) => (row.cells[0].textContent = names[at] ?? '')))()</script>`);
      const ref = await t.ref('"Delete"');
      await post('/click', { ref });
      await stale(ref);
      assert.deepEqual(await js('names'), ['Bo', 'Cy']);
    });

    /** Two rows that show the first of the items, and a button that moves the list on. */
    const reusing = (items) =>
      t.open(`<ul id=list>${'<li><span></span> <button>Delete</button>'.repeat(2)}</ul>
    <button onclick="items.shift(); draw()">Next</button><script>deleted = []; items = ${JSON.stringify(items)};
    (draw = () => [...list.children].forEach((row, at) => {
      row.firstChild.textContent = items[at];
      row.lastChild.onclick = () => deleted.push(...items.splice(at, 1)) && draw();
    }))()</script>`);

    test('rows that differ only by an age, a share or a time are told apart by that', async () => {
      for (const form of ['# days ago', '#0%', '#m', '1#:30']) {
        await reusing([2, 3, 4].map((n) => form.replace('#', n)));
        const ref = await t.ref('"Delete"');
        await post('/click', { name: 'Next' });
        await stale(ref);
      }
    });

    test('a second click on the last row that is drawn does not take the next record', async () => {
      await reusing(['Order 1', 'Order 2', 'Order 3']);
      const ref = (await t.snapshot({ query: 'Order 2' })).match(/e\d+/)[0];
      await post('/click', { ref });
      await stale(ref);
      assert.deepEqual(await js('deleted'), ['Order 2']);
    });

    test("a ref outlasts a new total or time in its row, and a list's ref its own scrolling", async () => {
      const row = (name) => `<tr><td>${name}<td>$3<td>00:01<td><button onclick="hit = '${name}'">Update</button>`;
      await t.open(`<table id=cart>${row('Apple')}${row('Pear')}</table><ul><li>${virtualList('[order, "Go"]')}</ul>`);
      const [update, list] = [await t.ref('"Update"'), await t.ref('"Orders"')];
      await js(`cart.rows[0].cells[1].textContent = '$12'; cart.rows[0].cells[2].textContent = '00:02'`);
      await post('/click', { ref: update });
      assert.equal(await js('hit'), 'Apple');
      await post('/scroll', { ref: list, y: 300 });
      assert.equal((await post('/scroll', { ref: list, y: 300 })).y, 600);
    });

    test("a ref outlasts the caller's own action, and an age that ticks in its row", async () => {
      await t.open(`<ul><li>Song <span id=age>1 minute ago</span>
      <button onclick="textContent = textContent === 'Play' ? 'Pause' : 'Play'">Play</button></ul>`);
      const ref = await t.ref('"Play"');
      await post('/click', { ref });
      await js(`age.textContent = '2 minutes ago'`);
      await post('/click', { ref });
      assert.equal(await t.ref('"Play"'), ref);
    });

    test('a name has the text that a style sheet adds', async () => {
      await t.open('<style>button::before{content:"Delete "}</style><button>draft</button>');
      assert.match(await t.snapshot(), /^- button "Delete draft"/);
      assert.deepEqual(await post('/click', { name: 'Delete draft' }), { ok: true });
    });

    test('so it has from an imported, a nested and a foreign sheet, and in a shadow root', async () => {
      const rule = 'button:before{content:"Delete "}';
      const sheet = t.site.add((_, response) => response.writeHead(200, { 'content-type': 'text/css' }).end(rule));
      for (const html of [
        `<style>@import "${sheet}";</style><button>draft</button>`,
        `<style>body{${rule}}</style><button>draft</button>`,
        `<link rel=stylesheet href="${t.site.crossSite}${sheet}"><button>draft</button>`,
        `<p><template shadowrootmode=open><style>${rule}</style><button>draft</button></template></p>`,
      ]) {
        await t.open(html);
        assert.match(await t.snapshot(), /^- button "Delete draft"/, html);
      }
    });

    test('a query that fits a cell brings its row', async () => {
      await t.open(
        '<table><tr><td>Ada<td>Paid<td><button>Edit</button><tr><td>Bo<td>Due<td><button>Edit</button></table>',
      );
      const found = await t.snapshot({ query: 'bo' });
      assert.match(found, /Bo\n.*Due\n[\s\S]*button "Edit" \[ref=/);
      assert.doesNotMatch(found, /Ada|Paid/);
    });

    test('an empty snapshot says why', async () => {
      const note = async (query) => (await t.agent.get('/snapshot', query)).note;
      await t.open('<div id=app></div><script>0</script>');
      assert.match(await note(), /still be loading or starting/);
      await t.open('<p>Only text');
      assert.match(await note({ query: 'absent' }), /query|holds/);
      assert.match(await note({ interactive: true }), /nothing to act on/);
      assert.equal(await note(), undefined);
    });
  },
  OWN_CHROME,
);
