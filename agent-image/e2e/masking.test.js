import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { eventually } from './support/agent.js';
import { connectCdp } from './support/cdp.js';
import { connectMcp } from './support/mcp.js';
import { usePages } from './support/pages.js';

const MASK = '••••••••';
/** Each spelling keeps its letters, so one search finds them all. */
const PASSWORD = 'Zebra"<qu&art>z *é\\ 7/Walrus';
const TRACES = /zebra|walrus/i;

const LOGIN = `<title>Login</title><form action=/welcome><label>User <input id=user name=user></label>
  <label>Key <input id=key name=key type=password></label></form>
  <button id=show>Show</button><p id=echo></p><a id=link>Help</a>
  <button id=tell onclick="alert(key.value)">Tell</button><button id=save>Save</button>
  <script>
    key.oninput = () => { key.setAttribute('value', key.value); console.log('typed', key.value) };
    show.onclick = () => {
      key.type = 'text';
      document.title = echo.textContent = 'It is ' + key.value;
      link.href = '/help?next=' + encodeURIComponent('/a?key=' + encodeURIComponent(key.value));
      history.replaceState(null, '', '?' + new URLSearchParams({ key: key.value }));
      console.log(JSON.stringify({ key: key.value }), { key: key.value });
      fetch('/check?key=' + key.value);
    };
    save.onclick = () => Object.assign(document.createElement('a'), {
      href: URL.createObjectURL(new Blob(['ü key=' + key.value + '\\n'])), download: 'saved.txt' }).click();
  </script>`;

const BOXES = `<div>${'<span><input maxlength=1 size=1></span>'.repeat(6)}</div><p id=echo></p><script>
  const boxes = [...document.querySelectorAll('input')];
  const put = (box, digit) => { box.value = digit; box.setAttribute('value', digit) };
  const say = () => { echo.textContent = 'Got ' + boxes.map((box) => box.value).join('') };
  boxes.forEach((box, i) => {
    box.oninput = () => { put(box, box.value); boxes[i + 1]?.focus(); say() };
    box.onpaste = (event) => {
      event.preventDefault();
      [...event.clipboardData.getData('text')].forEach((digit, n) => put(boxes[n], digit));
      say();
    };
  });
</script>`;

describe('what a person types during a hand-off', () => {
  const it = usePages({ '/login': LOGIN, '/boxes': BOXES, '/welcome': '<title>Welcome</title>' });
  let bot;
  before(async () => {
    bot = it.agent.as((await it.agent.post('/tokens', { scope: 'agent', ttlSeconds: 600 })).token);
  });

  /** The person's input is the browser's own, as from any viewer. The agent is not told what it is. */
  async function handOver(lane, path, act) {
    await bot.lane(lane).post('/navigate', { url: it.site.url + path });
    const { id } = await bot.lane(lane).post('/handoffs', { instruction: 'Sign in' });
    await act(it.agent.lane(lane));
    await it.agent.post(`/handoffs/${id}/finish`);
    return bot.lane(lane);
  }
  const keys = async (person, text) => {
    for (const key of text) await person.post('/press', { key });
  };
  /** What an agent token reads of a new page, in another lane, that shows the text. */
  async function echoed(text) {
    await bot.lane('echo').post('/navigate', { url: it.site.url + it.site.add(`<p>${text}`) });
    return (await bot.lane('echo').get('/markdown')).markdown;
  }

  describe('a password that the page then shows', () => {
    let own;
    before(async () => {
      own = await handOver('login', '/login', async (person) => {
        await person.post('/type', { selector: '#user', text: 'ada.lovelace' });
        await person.post('/type', { selector: '#key', text: PASSWORD, delay: 1 });
      });
      await own.post('/click', { name: 'Show' });
    });

    test('is in no text that an agent token can fetch, and a full token still reads it', async () => {
      const mirror = it.site.add(`<title>${PASSWORD.replace('<', '&lt;')}</title><p>${encodeURIComponent(PASSWORD)}`);
      for (const [method, path, input] of [
        ...['snapshot', 'content', 'markdown', 'links', 'tabs', 'lanes', 'status', 'console', 'network'].map((name) => [
          'GET',
          `/${name}`,
        ]),
        ['POST', '/scrape', { selectors: { id: '#echo' } }],
        ['POST', '/crawl', { url: it.site.url + mirror, maxDepth: 0 }],
        ['POST', '//command', { action: 'snapshot', session: 'login' }],
      ]) {
        const read = async (client) => JSON.stringify(await client.ok(method, path, input));
        const masked = await read(own);
        assert.doesNotMatch(masked, TRACES, path);
        assert.ok(masked.includes(MASK), path);
        assert.match(await read(it.agent.lane('login')), TRACES, path);
      }
      assert.match((await own.get('/snapshot')).snapshot, /ada\.lovelace/);
      assert.match(await own.refuses('forbidden', 'GET /pdf'), /person typed/);
    });

    test("is in no table, batch, changed line or file's text", async () => {
      const [other, full] = [bot.lane('new'), it.agent.lane('new')];
      const url =
        it.site.url +
        it.site.add(`<table><tr><td><button onclick="this.remove()">${PASSWORD.replace('<', '&lt;')}</table>`);
      await full.post('/navigate', { url });
      await full.put('/files/page.pdf', await full.get('/pdf'));
      await full.put('/files/wide.txt', Buffer.from(`\ufeff${PASSWORD}`, 'utf16le'));
      for (const [method, path, input] of [
        ['GET', '/tables'],
        ['GET', '/files/page.pdf/text'],
        ['GET', '/files/wide.txt/text', { maxChars: 9 }],
        ['POST', '/batch', { steps: [{ action: 'markdown', maxChars: 9 }, { action: 'tables' }] }],
        ['POST', '/reload', { observe: 'changes' }],
        ['POST', '/click', { selector: 'button', observe: 'changes' }],
      ]) {
        const masked = JSON.stringify(await other.ok(method, path, input));
        assert.doesNotMatch(masked, TRACES, path);
        assert.ok(masked.includes(MASK), path);
      }
      await other.refuses('forbidden', 'POST /batch', { steps: [{ action: 'click', selector: '[value^=Z]' }] });
    });

    test('is masked for MCP in another lane', async () => {
      const mcp = await connectMcp(it.agent.base, bot.token);
      const url = it.site.url + it.site.add(`<p>Key: ${PASSWORD.replace('<', '&lt;')}`);
      await mcp.text('browser_navigate', { url });
      assert.match(await mcp.text('browser_markdown'), new RegExp(`Key: ${MASK}$`));
      await mcp.end();
    });

    test('is masked before text is cut', async () => {
      const whole = (await own.get('/markdown')).markdown;
      const offset = whole.indexOf(MASK) + 1;
      assert.equal((await own.get('/markdown', { offset, maxChars: 4 })).markdown, '••••');
      const { snapshot } = await own.get('/snapshot');
      assert.equal((await own.get('/snapshot', { offset: snapshot.indexOf(MASK), maxChars: 4 })).snapshot, '••••');
    });

    test('is not given away in parts by a search', async () => {
      assert.equal((await own.get('/snapshot', { query: 'Zeb' })).snapshot, '');
      assert.deepEqual((await own.get('/tabs', { urlPattern: 'key=Zeb' })).tabs, []);
      assert.deepEqual((await own.get('/network', { urlPattern: 'key=Zeb' })).requests, []);
      assert.equal((await own.post('/wait', { text: 'it is' })).found, true);
      assert.equal((await own.post('/wait', { text: 'It is Zeb', state: 'hidden' })).found, true);
      assert.equal((await own.post('/wait', { text: 'It is Zeb', state: 'detached' })).found, true);
      assert.equal((await own.post('/wait', { url: 'key=Zeb', state: 'hidden' })).found, true);
      await echoed(`<button>It is ${PASSWORD.replace('<', '&lt;')}</button>`);
      const near = (client) =>
        client.lane('echo').refuses('not-found', 'POST /hover', { name: 'is Zeb', timeout: 1500 });
      assert.match(await near(it.agent), /come close/);
      assert.doesNotMatch(await near(bot), /come close/);
      await own.refuses('forbidden', 'POST /wait', { selector: 'input[value^="Z"]' });
      await own.refuses('forbidden', 'POST /scrape', { selectors: { a: 'a[href*=Z]' } });
      await own.post('/hover', { selector: 'button[id^="sh"]' });
    });

    test('is in no dialog, error, file, edited value or log of the agent', async () => {
      assert.equal((await own.post('/click', { name: 'Tell' })).dialog.message, MASK);
      assert.ok((await own.refuses('dialog-open', 'GET /snapshot')).includes(`"${MASK}"`));
      await own.post('/dialog', { accept: true });
      await own.post('/click', { name: 'Save' });
      assert.equal(String(await eventually(() => own.get('/files/saved.txt'))), `ü key=${MASK}\n`);
      await own.post('/press', { selector: '#key', key: 'End' });
      await own.post('/press', { key: 'ArrowLeft' });
      assert.equal((await own.post('/type', { selector: '#key', text: '#' })).value, MASK);
      assert.doesNotMatch(JSON.stringify(await own.get('/snapshot')), /zebra|walru/i);
      assert.doesNotMatch(it.agent.child.output, TRACES);
    });
  });

  test('is learnt after "show", and when Enter leaves the page at once', async () => {
    const page = it.site.add(`<form action=/welcome><input id=k name=k type=password></form>
      <button onclick="k.replaceWith(Object.assign(document.createElement('input'), { id: 'k', name: 'k' }))">Show</button>`);
    const own = await handOver('early', page, async (person) => {
      await person.post('/click', { name: 'Show' });
      await person.post('/type', { selector: '#k', text: 'shown-first', submit: true });
    });
    assert.equal((await own.get('/status')).url, `${it.site.url}/welcome?k=${MASK}`);
  });

  test('is learnt in cross-site frames, shadow roots, later pages, earlier pages and popups', async () => {
    const field = '<input type=password>';
    const shadow = (mode) => `<div id=${mode}><template shadowrootmode=${mode}>${field}</template></div>`;
    const frame = (id) =>
      `<iframe src="${it.site.crossSite}${it.site.add(`<input id=${id} type=password>`)}"></iframe>`;
    const earlier = it.site.url + it.site.add('<input id=earlier type=password>');
    const popup = it.site.crossSite + it.site.add('<input id=popup type=password>');
    const later = it.site.url + it.site.add(`${frame('later')}<a href="${popup}" target=_blank>Pop</a>`);
    await bot.lane('deep').post('/navigate', { url: earlier });
    await handOver('deep', it.site.add(frame('framed') + shadow('open') + shadow('closed')), async (person) => {
      const type = (place) => person.post('/type', { selector: `#${place}`, text: `in-the-${place}` });
      await type('framed');
      const refs = [...(await person.get('/snapshot')).snapshot.matchAll(/textbox.*ref=(e\d+)/g)];
      await person.post('/type', { ref: refs[1][1], text: 'in-the-open' });
      await person.post('/type', { ref: refs[2][1], text: 'in-the-closed' });
      await person.post('/back');
      await type('earlier');
      await person.post('/navigate', { url: later });
      await type('later');
      await person.post('/click', { name: 'Pop' });
      await eventually(async () => (await person.get('/status')).url === popup);
      await type('popup');
    });
    const places = ['framed', 'open', 'closed', 'earlier', 'later', 'popup'];
    assert.equal(await echoed(places.map((it) => `in-the-${it}`).join(' ')), places.map(() => MASK).join(' '));
  });

  test('is learnt in a frame, a popup and a page that a script writes', async () => {
    const page = it.site.add(`<script>
      function fill({ document }, id) {
        document.open().write('<input type=password id=' + id + '>');
        document.close();
      }</script><iframe></iframe><button onclick="fill(frames[0], 'frame')">frame</button>
      <button onclick="fill(window, 'page'); fill(window.open(), 'popup')">popup</button>`);
    await handOver('written', page, async (person) => {
      const [{ id: tabId }] = (await person.get('/tabs')).tabs;
      const type = (place, where) =>
        person.post('/type', { selector: `#${place}`, text: `written-${place}`, ...where });
      await person.post('/click', { name: 'frame' });
      await type('frame');
      await person.post('/click', { name: 'popup' });
      const popup = await eventually(async () => (await person.get('/tabs')).tabs.find(({ id }) => id !== tabId));
      await type('popup', { tabId: popup.id });
      await type('page', { tabId });
    });
    assert.equal(await echoed('written-frame written-popup written-page'), `${MASK} ${MASK} ${MASK}`);
  });

  test('a code is known by any label, and hidden where the page draws each digit in a slot', async () => {
    const slot = `<div style=cursor:pointer class='${'utility '.repeat(100)}'>$&</div>`;
    const page = it.site.add(`<p id=label>Verification code</p><div id=slots></div>
      <input aria-labelledby=label><input id=titled title="Your PIN">
      <script>document.querySelector('input').oninput = ({ target }) =>
        slots.innerHTML = target.value.replace(/./g, "${slot}")</script>`);
    const own = await handOver('slots', page, async (person) => {
      await person.post('/type', { selector: 'input', text: '650382' });
      await person.post('/type', { selector: '#titled', text: '7146' });
    });
    assert.doesNotMatch((await own.get('/snapshot')).snapshot, /"\d"|650382|7146/);
    assert.doesNotMatch((await own.get('/content')).html, />\d</);
  });

  test('a code that is typed or pasted into six boxes is hidden in each box, and as a whole', async () => {
    const typed = await handOver('typed', '/boxes', async (person) => {
      await person.post('/click', { selector: 'input' });
      await keys(person, '804617');
    });
    const pasted = await handOver(
      'pasted',
      it.site.add(`<input id=from value=395218>${BOXES.replace("'input'", "'span input'")}`),
      async (person) => {
        await person.post('/press', { selector: '#from', key: 'Control+a' });
        await person.post('/press', { key: 'Control+x' });
        await person.post('/press', { selector: 'span input', key: 'Control+v' });
      },
    );
    for (const own of [typed, pasted]) {
      const { snapshot } = await own.get('/snapshot');
      assert.equal(snapshot.split(MASK).length - 1, 7, snapshot);
      assert.doesNotMatch((await own.get('/content', { selector: 'div' })).html, /value="\d/);
      await own.refuses('forbidden', 'POST /wait', { selector: '[value="8"]' });
    }
    assert.equal(await echoed('804 617, 395-218, 804'), `${MASK}, ${MASK}, 804`);
  });

  test("a card's data is masked however it is grouped, and a postal code is not", async () => {
    const page = it.site.add(
      `<input id=a autocomplete=cc-number><input id=b name=cardCvc><input id=c name=postalCode>
      <p>${'<input maxlength=4 style="width: 50px">'.repeat(4)}`,
    );
    await handOver('card', page, async (person) => {
      await person.post('/type', { selector: '#a', text: '4000 0566 5566 5556' });
      await person.post('/type', { selector: '#b', text: '739' });
      await person.post('/type', { selector: '#c', text: '90210' });
      for (const [i, text] of ['5105', '1051', '7310', '6100'].entries()) {
        await person.post('/type', { selector: `p :nth-child(${i + 1})`, text });
      }
    });
    assert.equal(await echoed('5105105173106100, 6100'), `${MASK}, ${MASK}`);
    assert.equal(await echoed('4000056655665556, 739, 17390, 90210'), `${MASK}, ${MASK}, 17390, 90210`);
  });

  test("an input method's text is learnt, even when it arrives just after the end", async () => {
    const own = await handOver('late', it.site.add('<input type=password>'), (person) =>
      person.post('/click', { selector: 'input' }),
    );
    const cdp = await connectCdp(it.agent.cdpUrl);
    const [{ id: targetId }] = (await own.get('/tabs')).tabs;
    const { sessionId } = await cdp.send('Target.attachToTarget', { targetId, flatten: true });
    await cdp.send('Input.insertText', { text: '合言葉は🦉です' }, sessionId);
    cdp.socket.close();
    assert.equal(await echoed('合言葉は🦉です'), MASK);
  });
});
