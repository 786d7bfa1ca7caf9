import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { eventually } from './support/agent.js';
import { connectCdp } from './support/cdp.js';
import { describeInEachSetting, OWN_CHROME, usePages } from './support/pages.js';
import { startSite } from './support/site.js';

const COUNT = '<script>clicks = 0</script>';
const SOON = { timeout: 1500 };

describeInEachSetting(
  'actions',
  (setting) => {
    const t = usePages(
      {
        '/next': '<title>Next</title><img src="/slow"><script>onload = () => (window.loaded = true)</script>',
        '/slow': (_, response) => setTimeout(() => response.end(), 200),
        '/report': (_, response) =>
          response.writeHead(200, { 'content-disposition': 'attachment; filename=r.txt' }).end('r'),
      },
      setting,
    );
    const post = (path, body) => t.agent.post(path, body);
    const js = (expression, where) => t.agent.evaluate(expression, where);
    const refused = (path, body) => t.agent.refuses('not-actionable', `POST ${path}`, { ...SOON, ...body });

    test('a button far down a smoothly scrolling page is clicked once', async () => {
      await t.open(`${COUNT}<style>html{scroll-behavior:smooth}</style><div style="height:3000px"></div>
      <button onclick="clicks += event.isTrusted">Far</button>`);
      assert.deepEqual(await post('/click', { name: 'Far' }), { ok: true });
      assert.equal(await js('clicks'), 1);
    });

    test('a covered, disabled or hidden button is refused with the obstacle, and gets nothing', async () => {
      await t.open(`${COUNT}<body onclick="clicks++"><button id=under>Under</button>
      <div id=banner style="position:fixed;inset:0 0 auto;height:80px;background:red"><p>We use cookies</p></div>
      <p style="margin-top:200px"><button id=off disabled>Off</button><button id=gone hidden>Gone</button>
      <button aria-disabled=true>Soft</button>`);
      assert.match(await refused('/click', { selector: '#under' }), /covered by <div#banner> "We use cookies"/);
      assert.match(await refused('/click', { selector: '#off' }), /is disabled/);
      assert.match(await refused('/click', { name: 'Soft' }), /is disabled/);
      assert.match(await refused('/click', { selector: '#gone' }), /is hidden/);
      assert.equal(await js('clicks'), 0);
    });

    test('on a page that stands still, a click follows the hover, and is refused when the hover raises a cover', async () => {
      await t.open(`<script>seen = []</script><button id=first>First</button>
      <button id=calm onmouseenter="seen.push('hover')" onclick="seen.push('click')">Calm</button>
      <button id=loud onmouseenter="alert('Hello')" onclick="seen.push('loud')">Loud</button>
      <p><button id=trap onmouseenter="cover.hidden = false" onclick="seen.push('trap')">Trap</button>
      <div id=cover hidden onclick="seen.push('cover')" style="position: fixed; inset: 0">Offer</div>`);
      const standStill = () =>
        js('(async () => { for (let i = 0; i < 8; i++) await new Promise(requestAnimationFrame) })()');
      await post('/click', { selector: '#first' });
      await standStill();
      await post('/click', { selector: '#calm' });
      await t.agent.refuses('dialog-open', 'POST /click', { selector: '#loud' });
      await post('/dialog', { accept: true });
      await standStill();
      assert.match(await refused('/click', { selector: '#trap' }), /covered by <div#cover>/);
      assert.deepEqual(await js('seen'), ['hover', 'click']);
    });

    const restingList = (onclick, millis) => `
    <div id=list style="height: 300px; overflow: auto"><div id=rows style="padding: 900px 0">
    <button onclick="${onclick}">Row</button></div></div>
    <script>let rest; list.onscroll = () => {
      rows.style.pointerEvents = 'none'; clearTimeout(rest); rest = setTimeout(() => rows.style.pointerEvents = '', ${millis});
    }</script>`;

    test('a row that ignores the pointer until scrolling has rested is clicked', async () => {
      const scrolling = '<script>list.scrollTop = 800; list.onscroll()</script>';
      await t.open(restingList("document.title = 'clicked'", 700) + scrolling);
      await post('/click', { name: 'Row' });
      assert.equal((await post('/execute', { expression: 'document.title' })).result, 'clicked');
    });

    test('a click that must scroll such a list gets through, however long the list takes to rest', async () => {
      for (const millis of [100, 150, 225, 300, 450]) {
        await t.open(COUNT + restingList('clicks++', millis));
        await post('/click', { name: 'Row' });
        assert.equal(await js('clicks'), 1, `${millis} ms`);
      }
    });

    test('a click waits for its element to appear, stop and be uncovered', async () => {
      await t.open(`${COUNT}<div id=veil style="position:fixed;inset:0;z-index:1"></div><script>
      setTimeout(() => {
        document.body.insertAdjacentHTML('beforeend', '<button onclick="clicks++; at = this.getBoundingClientRect().x">Go</button>');
        document.querySelector('button').animate({ translate: ['0', '300px'] }, { duration: 300, fill: 'forwards' });
        setTimeout(() => veil.remove(), 100);
      }, 200)</script>`);
      await post('/click', { selector: 'button' });
      assert.deepEqual(await js('[clicks, at]'), [1, 308]);
    });

    test('a press that something slides under is swallowed, never passed to the wrong element', async () => {
      await t.open(`${COUNT}<button onmouseenter="trap.hidden = false">Real</button>
      <div id=trap hidden onmousedown="clicks++" style="position:fixed;inset:0">Ad</div>`);
      assert.match(await refused('/click', { name: 'Real' }), /covered by <div#trap>/);
      assert.equal(await js('clicks'), 0);
    });

    test('it clicks the visible part of a tall element, around a sticky bar and an inner control', async () => {
      await t.open(`<header style="position:fixed;inset:40% 0;background:red"></header><script>got = []</script>
      <div id=tall style="height:5000px" onclick="got.push('tall')"></div>
      <div id=card style="display:grid;place-items:center;height:60px" onclick="got.push(event.target.id)"><button id=x>Delete</button></div>
      <div style="height:2000px"></div>`);
      await post('/click', { selector: '#tall' });
      await post('/click', { selector: '#card' });
      assert.deepEqual(await js('got'), ['tall', 'card']);
    });

    test('a hidden checkbox is clicked through its label, and not through a link in it', async () => {
      await t.open(`<input id=a type=checkbox hidden><label for=a>I accept <a href="/next">the long terms of use</a> now</label>
      <div style="width:20px;height:20px;background:red"><input id=b type=checkbox style="position:absolute;clip:rect(0 0 0 0)"></div>`);
      assert.deepEqual(await post('/click', { ref: await t.ref('checkbox "I accept') }), { ok: true, checked: true });
      assert.match(await refused('/click', { selector: '#b', timeout: 20_000 }), /did not change it/);
    });

    test('buttons, counts, modifiers and points reach the page', async () => {
      await t.open(`<div style="height:100px" id=d></div><script>got = [];
      for (const type of ['click', 'dblclick', 'contextmenu']) d.addEventListener(type, (e) => {
        e.preventDefault(); got.push([type, e.shiftKey].join()); at = [e.clientX, e.clientY] })</script>`);
      await post('/click', { selector: '#d', clickCount: 2 });
      await post('/click', { selector: '#d', button: 'right' });
      await post('/click', { x: 30, y: 40, modifiers: ['Shift'] });
      assert.deepEqual(await js('got'), [
        'click,false',
        'click,false',
        'dblclick,false',
        'contextmenu,false',
        'click,true',
      ]);
      assert.deepEqual(await js('at'), [30, 40]);
      assert.match(await refused('/click', { x: 30, y: 4000 }), /outside the viewport/);
    });

    test('the answer says what followed: a navigation, a dialog, a tab, a download', async () => {
      await t.open(`<button onclick="answer = confirm('Sure?')">Ask</button><a href="/next" target=_blank>Popup</a>
      <a href="/report">Attachment</a><a href="/slow" download="own.txt">Own</a><input type=file>
      <form action="/next"><button>Send</button></form>`);
      assert.deepEqual((await post('/click', { name: 'Ask' })).dialog, { type: 'confirm', message: 'Sure?' });
      await t.agent.refuses('dialog-open', 'POST /click', { name: 'Send' });
      await post('/dialog', { accept: true });
      assert.equal(await js('answer'), true);
      assert.equal((await post('/click', { name: 'Attachment' })).download.name, 'r.txt');
      assert.equal((await post('/click', { name: 'Own' })).download.name, 'own.txt');
      assert.equal((await post('/click', { selector: 'input' })).fileChooser, true);
      const { openedTab } = await post('/click', { name: 'Popup' });
      assert.equal(openedTab.title, 'Next');
      await js(`document.body.innerHTML = '<button onclick="window.close()">Close</button>'`);
      await post('/click', { name: 'Close' });
      await eventually(async () => (await t.agent.get('/tabs')).tabs.length === 1);
      assert.deepEqual((await post('/click', { name: 'Send' })).navigated, {
        url: `${t.site.url}/next?`,
        title: 'Next',
      });
      assert.equal(await js('window.loaded'), true);
    });

    test('forms in a cross-site frame and in one on another port work by ref, far down and scaled', async (context) => {
      const form = `<div style="height:400px"></div><form action="/next"><input aria-label="Word" name=w><button>Send</button></form>`;
      const other = await startSite({ '/': form.replace('Word', 'Port').replace('Send', 'Go') });
      context.after(() => other.close());
      await t.open(`<style>iframe{display:block;margin:300px;border:9px solid;padding:7px}</style><div style="height:1500px"></div>
      <iframe style="scale:.8" src="${t.site.crossSite}${t.site.add(form)}"></iframe><iframe src="${other.url}"></iframe>`);
      const [word, port] = [await t.ref('textbox "Word"'), await t.ref('textbox "Port"')];
      assert.equal((await post('/type', { ref: word, text: 'one' })).value, 'one');
      assert.equal((await post('/type', { ref: port, text: 'two' })).value, 'two');
      assert.equal((await post('/type', { ref: word, text: '!' })).value, 'one!');
      assert.deepEqual(await js('[element.value, location.hostname]', { ref: word }), ['one!', 'localhost']);
      await post('/click', { ref: await t.ref('button "Send"') });
      assert.equal(
        await js('const { search } = location; [search, loaded].join()', { selector: 'img' }),
        '?w=one%21,true',
      );
      await t.agent.refuses('stale-ref', 'POST /click', { ref: word });
      await js(`document.body.insertAdjacentHTML('beforeend', '<div id=top style="position:fixed;inset:0"></div>')`);
      assert.match(await refused('/click', { name: 'Go' }), /frame .* covered by <div#top>/);
    });

    test('a tab that a CDP client opened in the background takes input', {
      skip: setting.ownChrome && 'it has no CDP socket',
    }, async (context) => {
      const cdp = await connectCdp(t.agent.cdpUrl);
      context.after(() => cdp.socket.close());
      const url =
        t.site.url +
        t.site.add('<input><button onclick="document.title = document.querySelector(`input`).value">Go</button>');
      const { targetId: tabId } = await cdp.send('Target.createTarget', { url, background: true });
      await eventually(() => t.root.post('/wait', { tabId, selector: 'button' }));
      await t.root.post('/type', { tabId, selector: 'input', text: 'behind' });
      await t.root.post('/click', { tabId, name: 'Go' });
      assert.equal(await t.root.evaluate('document.title', { tabId }), 'behind');
      await t.root.delete(`/tabs/${tabId}`);
    });

    test('a page that replaces the built-ins neither breaks an action nor sees it', async () => {
      await t.open(`<form><input name=children><input name=id><input name=labels id=porthole><button type=button onclick="clicks++">Go</button></form>
      <script>clicks = 0; const fail = () => { throw new Error('seen') };
      Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = window.getComputedStyle = fail;
      Array.prototype.map = JSON.stringify = window.requestAnimationFrame = fail; let before = Reflect.ownKeys(window).length + 1; changes = 0;
      new MutationObserver(() => changes++).observe(document.querySelector('form'), { subtree: true, attributes: true, childList: true })</script>`);
      await post('/click', { ref: await t.ref('button "Go"') });
      assert.equal(await js(`'' + [clicks, changes, Reflect.ownKeys(window).length - before]`), '1,0,0');
    });

    test('a button that its own press moves away is still clicked', async () => {
      await t.open(`${COUNT}<input onblur="error.hidden = false"><p id=error hidden style="height:80px">Too short</p>
      <div><button onclick="clicks++">Save</button></div>`);
      await post('/type', { selector: 'input', text: 'a' });
      await post('/click', { name: 'Save' });
      assert.equal(await js('clicks'), 1);
    });

    test('the areas of an image map, and what CSS opens on hover, have refs', async () => {
      await t.open(`<style>.menu ul{display:none} .menu:hover > ul{display:block}</style>
      <div class=menu>Products<ul><li><a href="#sub">Sub</a></ul></div><div style="height:2000px"></div>
      <img usemap=#m width=200 height=90 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
      <map name=m><area shape=circle coords="150,40,20" href="#east" alt=East></map>`);
      await post('/hover', { ref: await t.ref('"Products" [hoverable]') });
      assert.match(await t.snapshot(), /link "Sub"/);
      assert.match((await post('/click', { ref: await t.ref('link "East"') })).navigated.url, /#east$/);
    });

    test('a box that scrolls by the wheel alone is at its end only when it stops', async () => {
      await t.open(`<div id=box style="height:90px;overflow:hidden" onwheel="at = Math.min(at + 50, 200); inner.style.marginTop = -at + 'px'">
      <div id=inner style="height:290px">Text</div></div><script>at = 0</script>`);
      assert.equal((await post('/scroll', { selector: '#box', direction: 'down' })).atEnd, false);
      assert.equal((await post('/scroll', { selector: '#box', direction: 'bottom', timeout: 20_000 })).atEnd, true);
      assert.equal(await js('at'), 200);
    });

    test('hover opens what CSS and scripts open', async () => {
      await t.open(
        '<style>ul{display:none} div:hover ul{display:block}</style><div>Menu<ul><li><a href="#x">Item</a></ul></div>',
      );
      await post('/hover', { name: 'Menu' });
      assert.match((await post('/click', { name: 'Item' })).navigated.url, /#x$/);
    });

    test('select takes values and labels, and refuses what a person could not choose', async () => {
      await t.open(`<select id=one onchange="last = value"><option value=a>Apple<option value=b>Pear<option disabled>Fig</select>
      <select id=many multiple><option>x<option>y<option>z</select><select id=stuck onchange="value = 'p'"><option>p<option>q</select>`);
      assert.deepEqual((await post('/select', { selector: '#one', value: 'Pear' })).values, ['b']);
      assert.equal(await js('last'), 'b');
      await post('/click', { ref: await t.ref('option "Apple"') });
      assert.equal(await js('last'), 'a');
      assert.deepEqual((await post('/select', { selector: '#many', value: ['x', 'z'] })).values, ['x', 'z']);
      assert.match(await refused('/select', { selector: '#one', value: 'Fig' }), /is disabled/);
      assert.match(await refused('/select', { selector: '#stuck', value: 'q', timeout: 20_000 }), /changed it back/);
      assert.match(
        await t.agent.refuses('not-found', 'POST /select', { selector: '#one', value: 'Plum', ...SOON }),
        /"Apple", "Pear"/,
      );
      await t.agent.refuses('invalid-request', 'POST /select', { selector: '#one', value: ['a', 'b'] });
    });

    describe('lists that a page draws', () => {
      const option = (label) => `<div role=option aria-selected=false>${label}</div>`;

      test('a hidden select is set through the list that stands in for it', async () => {
        await t.open(`<select id=s hidden><option value=a>Ant<option value=b>Bee</select>
        <div><div role=combobox id=shown onclick="list.hidden = false">Ant</div><div role=listbox id=list hidden
        onclick="shown.textContent = event.target.textContent; s.value = 'b'; hidden = true">${option('Bee')}</div></div>`);
        assert.deepEqual((await post('/select', { selector: '#s', value: 'b' })).values, ['b']);
        assert.equal(await js('shown.textContent'), 'Bee');
      });

      test('an option is searched for, under a drawn choice, and not taken from another list', async () => {
        await t.open(`<div role=listbox id=other onclick="got = 'other'">${option('Bee')}</div>
        <div style="position:relative;width:200px" onclick="field.focus()"><div><input id=field role=combobox style="width:190px"
        oninput="found.innerHTML = value === 'Bee' ? '${option('Bee')}' : ''"></div><b style="position:absolute;inset:0">Ant</b></div>
        <div id=found onclick="got = 'own'; innerHTML = ''"></div>`);
        await post('/select', { selector: '#field', value: 'Bee', timeout: 20_000 });
        assert.equal(await js('got'), 'own');
        assert.match(await refused('/select', { selector: '#other', value: 'Bee', timeout: 20_000 }), /did not select/);
        await t.agent.refuses('invalid-request', 'POST /select', { selector: '#other', value: [] });
      });

      test('a long list is paged through, and a highlight is not taken for a choice', async () => {
        await t.open(`<div role=listbox id=long style="height:60px;overflow:auto" onscroll="row.textContent = 'Row ' + Math.round(scrollTop / 60)">
        <div style="height:300px"><div role=option id=row style="position:sticky;top:0" onclick="got = [textContent]">Row 0</div></div></div>
        <div role=listbox id=many aria-multiselectable=true onclick="got.push(event.target.textContent)"
        onmouseover="for (const each of children) each.ariaSelected = each === event.target">
        <div role=option aria-selected=true>Ant</div>${option('Bee')}</div>`);
        await post('/select', { selector: '#long', value: 'Row 3' });
        await post('/select', { selector: '#many', value: 'Ant' });
        assert.deepEqual(await js('got'), ['Row 3', 'Ant']);
      });
    });

    test('scroll moves the nearest box or the page, and says where it is', async () => {
      await t.open(
        `<div style="height:100px;overflow:auto;scroll-behavior:smooth"><p id=in style="margin:0;height:500px">In</div><div style="height:3000px"></div>`,
      );
      assert.deepEqual(await post('/scroll', { selector: '#in', y: 150 }), { ok: true, x: 0, y: 150, atEnd: false });
      assert.deepEqual(await post('/scroll', { selector: '#in', direction: 'bottom' }), {
        ok: true,
        x: 0,
        y: 400,
        atEnd: true,
      });
      assert.equal((await post('/scroll', { direction: 'down' })).y, await js('scrollY || "unmoved"'));
      assert.deepEqual(await post('/scroll', { direction: 'top' }), { ok: true, x: 0, y: 0, atEnd: true });
      await t.agent.refuses('invalid-request', 'POST /scroll', {});
    });

    test('an HTML drag carries its data to a target out of sight, and a drop that is not taken is refused', async () => {
      await t.open(`<p draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'load')">Cargo</p><p id=wall>Wall</p>
      <div style="height:2500px"></div><p ondragover="return false" ondrop="got = event.dataTransfer.getData('text/plain')">Dock</p>`);
      await post('/drag', { from: { ref: await t.ref('Cargo') }, to: { ref: await t.ref('Dock') } });
      assert.equal(await js('got'), 'load');
      assert.match(
        await refused('/drag', { from: { name: 'Cargo' }, to: { selector: '#wall' }, timeout: 20_000 }),
        /did not accept/,
      );
    });

    test('a slow HTML drag drops on its target at the edge of a page or a box, and on no neighbour', async () => {
      const docks = Array.from({ length: 150 }, (_, n) => `<div id=d${n} style="height:20px">Dock ${n}</div>`).join('');
      for (const style of ['', 'height:300px;overflow:auto']) {
        await t.open(`<p draggable=true>Cargo</p><div style="${style}" ondrop="got = event.target.id"
          ondragover="for (const end = Date.now() + 60; Date.now() < end; ); return false">${docks}</div>`);
        await post('/drag', { from: { name: 'Cargo' }, to: { selector: '#d70' }, timeout: 20_000 });
        assert.equal(await js('got'), 'd70');
      }
    });

    test('a drag is refused when its target keeps scrolling away, but not for scrolling behind a fixed one', async () => {
      await t.open(`<body style="height:90000px" ondragover="window.scrollBy(0, 30); return false" ondrop="got = event.target.id">
      <p draggable=true ondragend="window.ended = true">Cargo</p><p id=loose style="margin-top:200px">Loose</p><p id=bin style="position:fixed;bottom:0">Bin</p>`);
      const drag = { from: { name: 'Cargo' }, timeout: 20_000 };
      assert.match(await refused('/drag', { ...drag, to: { name: 'Loose' } }), /keeps scrolling away/);
      await eventually(() => js('window.ended'));
      assert.equal(await js('typeof got'), 'undefined');
      await post('/drag', { ...drag, to: { name: 'Bin' } });
      assert.equal(await js('got'), 'bin');
    });

    test('an upload goes to a hidden input or through the button that asks for it, and only from the files folder', async () => {
      await t.open(`<input type=file hidden onchange="files[0].text().then((text) => document.title = text)">
      <button onclick="i = document.createElement('input'); i.type = 'file'; i.onchange = () => got = i.files[0].name; i.click()">Pick</button>`);
      const { path } = await t.agent.put('/files/cv é.txt', 'my life');
      await post('/upload', { ref: await t.ref('type=file'), path });
      await eventually(async () => (await js('document.title')) === 'my life');
      await post('/upload', { name: 'Pick', path: 'cv é.txt' });
      assert.equal(await js('got'), 'cv é.txt');
      await t.agent.refuses('not-found', 'POST /upload', { selector: 'input', path: 'missing.txt' });
      const outside = await t.agent.request('POST', '/upload', { selector: 'input', path: import.meta.filename });
      assert.ok([400, 403, 404].includes(outside.status));
    });

    test('wait sees text, elements and URLs come and go, in frames too', async () => {
      await t.open(`<p id=a>Loading</p><p id=b hidden>Secret</p><iframe srcdoc="<b>Inner</b>"></iframe>
      <script>setTimeout(() => { a.remove(); location.hash = 'done' }, 200)</script>`);
      const found = async (body) => (await post('/wait', body)).found;
      assert.equal(await found({ text: 'loading', state: 'detached' }), true);
      assert.equal(await found({ url: '#done', text: 'Inner' }), true);
      assert.equal(await found({ selector: '#b', state: 'attached' }), true);
      assert.equal(await found({ text: 'Secret', timeout: 200 }), false);
      await t.agent.refuses('invalid-selector', 'POST /wait', { selector: 'p[' });
      await t.agent.refuses('invalid-request', 'POST /wait', {});
    });
  },
  OWN_CHROME,
);
