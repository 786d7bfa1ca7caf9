import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeInEachSetting, usePages } from './support/pages.js';

/** Controls that tell the top page what has reached them, from any frame. */
const CONTROLS = `<script>tell = (what) => top.postMessage(what, '*')</script>
  <div style="margin:200px 0 0 200px;width:260px">
    <button onclick="tell('click')">Go</button> <input aria-label=Word size=4 onchange="tell('type ' + value)">
    <select aria-label=Size onchange="tell('select ' + value)"><option>S<option>M</select>
    <label><input type=checkbox onchange="tell('check')">Agree</label>
    <span onmouseenter="tell('hover')">Help</span>
    <svg width=200 height=20><line aria-label=Wire x2=200 y1=10 y2=10 stroke=red stroke-width=12 onclick="tell('line')"/></svg>
    <p draggable=true>Card</p><p ondragover="return false" ondrop="tell('drop')">Bin</p>
    <div aria-label=Log style="height:40px;overflow:auto" onscroll="tell('scroll')"><p style="height:400px">Long</p></div>
  </div>`;

describeInEachSetting('where elements are', (setting) => {
  const t = usePages({ '/controls': CONTROLS }, setting);
  const post = (path, body) => t.agent.post(path, body);
  const js = (expression) => t.agent.evaluate(expression);
  const frame = (origin, style) => `<iframe src="${origin}/controls" width=600 height=500 style="${style}"></iframe>`;

  const placings = {
    'on a plain page': () => CONTROLS,
    'under zoom': () => `<div style="zoom:1.75">${CONTROLS}</div>`,
    'scaled and turned': () => `<div style="width:600px;transform:scale(.7) rotate(20deg)">${CONTROLS}</div>`,
    'in a frame at half size': () => frame(t.site.url, 'transform:scale(.5)'),
    'in a zoomed frame': () => frame(t.site.url, 'zoom:1.3;border:9px solid;padding:15px'),
    "in another site's turned frame, below the fold": () =>
      frame(t.site.crossSite, 'margin-top:1500px;rotate:-15deg;scale:.8'),
  };
  for (const [placing, html] of Object.entries(placings)) {
    test(`every action reaches its element ${placing}`, async () => {
      await t.open(`<script>told = new Set(); onmessage = ({ data }) => told.add(data)</script>${html()}`);
      const act = async (path, line, more, wanted) => {
        await js('told.clear()');
        await post(path, { ref: await t.ref(line), ...more });
        await js(`new Promise(function look(done) { told.has('${wanted}') ? done() : setTimeout(look, 5, done) })`);
      };
      await act('/click', '"Go"', {}, 'click');
      await act('/type', '"Word"', { text: 'né', submit: true }, 'type né');
      await act('/select', '"Size"', { value: 'M' }, 'select M');
      await act('/click', '"Agree"', {}, 'check');
      await act('/hover', '"Help"', {}, 'hover');
      await act('/click', '"Wire"', {}, 'line');
      await act('/scroll', '"Log"', { y: 100 }, 'scroll');
      await act('/drag', '"Card"', { ref: undefined, from: { name: 'Card' }, to: { name: 'Bin' } }, 'drop');
    });
  }

  test("a page with HTML 4's transitional doctype takes a click and a hover", async () => {
    const html = `<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"><button onclick="document.title = 'hit'">Go</button>`;
    await t.open((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(html));
    await post('/hover', { name: 'Go' });
    await post('/click', { name: 'Go' });
    assert.deepEqual(await js('[document.compatMode, document.title]'), ['BackCompat', 'hit']);
  });

  test('a click whose frame gives way to another under the mouse reaches its element, and no other', async () => {
    const button = (name, more = '') =>
      `<body style='margin:0'><button style='width:200px;height:99px' onclick='top.clicks.push(innerText)' ${more}>${name}</button>`;
    await t.open(`<script>clicks = []</script><style>iframe{display:block;height:100px}</style>
      <iframe id=ad style="display:none" srcdoc="${button('Ad')}"></iframe>
      <iframe srcdoc="${button('Buy', "onmousemove='top.ad.style.display = `block`'")}"></iframe>`);
    await post('/click', { name: 'Buy' });
    assert.deepEqual(await js('clicks'), ['Buy']);
  });

  test('a click on a box full of controls never lands on its scroll bar', async () => {
    await t.open(`<script>clicks = 0</script><select size=3>${'<option>Choice'.repeat(9)}</select>
      <div id=box style="width:99px;height:60px;overflow:auto" onclick="clicks++">${'<button style="display:block;width:100%">B</button>'.repeat(9)}</div>`);
    const refusal = await t.agent.refuses('not-actionable', 'POST /click', { selector: 'select', timeout: 1500 });
    assert.match(refusal, /Name one of them/);
    const { status } = await t.agent.request('POST', '/click', { selector: '#box', timeout: 1500 });
    assert.deepEqual(await js('[clicks, box.scrollTop]'), [status === 200 ? 1 : 0, 0]);
  });

  test('a frameset scrolls its largest frame that can', async () => {
    const [menu, text] = [t.site.add('Menu'), t.site.add('<p style="height:5000px">Text')];
    await t.open(`<frameset cols="20%,80%"><frame src="${menu}"><frame src="${text}"></frameset>`);
    const { y, atEnd } = await post('/scroll', { direction: 'down' });
    assert.ok(y > 300 && !atEnd);
    assert.equal(await js('Math.round(frames[1].scrollY)'), y);
  });

  test('a scroll along both axes moves a box that scrolls along one', async () => {
    await t.open('<div id=box style="height:300px;overflow-y:auto"><p style="height:5000px">Text</div>');
    assert.deepEqual(await post('/scroll', { x: 800, y: 400 }), { ok: true, x: 0, y: 400, atEnd: false });
    assert.equal(await js('box.scrollTop'), 400);
  });

  test('a hover and a scroll take a point', async () => {
    const box = (id) => `<div id=${id} style="height:200px;overflow:auto"><p style="height:900px">Text</div>`;
    await t.open(box('one') + box('two'));
    await post('/hover', { at: { x: 50, y: 300 } });
    assert.equal(await js(`document.querySelector('div:hover').id`), 'two');
    await post('/scroll', { at: { x: 50, y: 300 }, y: 120 });
    assert.deepEqual(await js('[one.scrollTop, two.scrollTop]'), [0, 120]);
  });

  test('a modal dialog in a closed shadow root on an empty div is seen and usable', async () => {
    await t.open(`<button>Behind</button><div id=host></div><p>Text</p><script>
      const root = host.attachShadow({ mode: 'closed' });
      root.innerHTML = '<dialog><form method=dialog>Cookies? <button>Accept</button></form></dialog>';
      root.firstChild.showModal()</script>`);
    await post('/click', { ref: await t.ref('button "Accept"') });
    assert.deepEqual(await post('/click', { name: 'Behind' }), { ok: true });
  });

  test('a button after 100,000 rows is clicked by its name', async () => {
    await t.open(`${'<div>Row</div>'.repeat(100_000)}<button onclick="document.title = 'hit'">Last</button>`);
    await post('/click', { name: 'Last' });
    assert.equal(await js('document.title'), 'hit');
  });

  test('a drag is refused when a list puts the item elsewhere, or when only its box has scrolled', async () => {
    const items = Array.from({ length: 40 }, (_, n) => `<p id=i${n}>Item ${n}</p>`).join('');
    await t.open(`<div id=list style="height:300px;overflow:auto">${items}</div>`);
    const drag = { from: { selector: '#i1' }, to: { selector: '#i25' }, timeout: 20_000 };
    assert.match(await t.agent.refuses('not-actionable', 'POST /drag', drag), /nothing moved/);
    await t.agent.evaluate('list.onmouseup = () => i28.after(i1); list.style.userSelect = "none"');
    assert.match(await t.agent.refuses('not-actionable', 'POST /drag', drag), /elsewhere/);
  });

  test('a list is judged by what it shows, when it draws its items anew, orders them by style or moves several', async () => {
    const drawn = {
      anew: `list.innerHTML = [...order].map((id) => '<p id=' + id + '>Item ' + id).join('')`,
      byStyle: `[...order].forEach((id, place) => (window[id].style.order = place))`,
    };
    const outcomes = {
      ACDEBFGH: /^ok$/,
      ACDBEFGH: /^ok$/,
      AECDBFGH: /^ok$/,
      CDEABFGH: /^ok$/,
      ACDEFBGH: /elsewhere/,
      ACBDEFGH: /elsewhere/,
    };
    const items = [...'ABCDEFGH'].map((id) => `<p id=${id}>Item ${id}`).join('');
    const answer = async (draw, order) => {
      await t.open(
        `<div id=list style="display:grid;user-select:none" onmouseup="const order = '${order}'; ${draw}">${items}</div>`,
      );
      const { body } = await t.agent.request('POST', '/drag', { from: { selector: '#B' }, to: { selector: '#E' } });
      return body.detail ?? (body.ok && 'ok');
    };
    for (const [order, outcome] of Object.entries(outcomes))
      for (const draw of Object.values(drawn)) assert.match(await answer(draw, order), outcome, `${order} by ${draw}`);
    assert.match(await answer(drawn.anew, 'ABCDEFGH'), /nothing moved/);
  });

  test('an HTML drag reaches a target out of sight past what covers the middle of its box', async () => {
    const docks = Array.from({ length: 60 }, (_, n) => `<div id=d${n} style="height:80px">Dock ${n}</div>`).join('');
    await t.open(`<div style="height:400px;overflow:auto" ondragover="return false" ondrop="got = event.target.id">
      <div style="position:sticky;top:0;height:260px;background:red"></div><p draggable=true>Cargo</p>${docks}</div>`);
    await post('/drag', { from: { name: 'Cargo' }, to: { selector: '#d40' }, timeout: 20_000 });
    assert.equal(await t.agent.evaluate('got'), 'd40');
  });

  test('an HTML drag reorders a list each time, and one that moves nothing says so', async () => {
    await t.open(`<ul id=list>${[...'ABCD'].map((item) => `<li draggable=true style="padding:12px">${item}</li>`).join('')}</ul>
      <p>Fixed</p><p>Place</p><p id=clock></p><script>
      setInterval(() => (clock.textContent = Date.now()), 20);
      list.ondragstart = ({ target }) => (held = target);
      list.ondragover = (event) => {
        event.preventDefault();
        const { y, height } = event.target.getBoundingClientRect();
        if (event.target.draggable && event.target !== held) event.target[event.clientY > y + height / 2 ? 'after' : 'before'](held);
      };</script>`);
    const order = [...'ABCD'];
    for (const [from, to] of ['02', '30', '12', '21', '03', '31']) {
      await post('/drag', { from: { name: order[from] }, to: { name: order[to] } });
      order.splice(to, 0, ...order.splice(from, 1));
      assert.equal(await js('list.textContent'), order.join(''));
    }
    const still = { from: { name: 'Fixed' }, to: { name: 'Place' } };
    assert.match(await t.agent.refuses('not-actionable', 'POST /drag', still), /nothing moved/);
  });
});
