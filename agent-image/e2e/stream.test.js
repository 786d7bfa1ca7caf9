import assert from 'node:assert/strict';
import { once } from 'node:events';
import { afterEach, describe, test } from 'node:test';
import WebSocket from 'ws';
import { eventually } from './support/agent.js';
import { upgradeStatus } from './support/cdp.js';
import { usePages } from './support/pages.js';
import { mint } from './support/tokens.js';

const ANIMATED = `<script>
  hue = 0;
  timer = setInterval(() => document.documentElement.style.background = 'hsl(' + (hue += 7) + ' 80% 50%)', 10);
</script>`;

describe("the live view's socket", () => {
  const shared = usePages();
  const sockets = [];
  const urlFor = (grant, query = '') =>
    `${shared.agent.base.replace('http', 'ws')}/v1/browser/stream?token=${mint(grant)}${query}`;
  const metric = async (name) =>
    Number(new RegExp(`^porthole_agent_${name} (.*)`, 'm').exec(await shared.agent.get('//metrics'))[1]);
  const inPage = (expression) => eventually(() => shared.agent.evaluate(expression));

  async function join(grant = { scope: 'control' }, { acks = true, query } = {}) {
    const socket = new WebSocket(urlFor(grant, query));
    const viewer = {
      socket,
      frames: [],
      states: [],
      events: [],
      send: (message) => socket.send(JSON.stringify(message)),
    };
    sockets.push(socket);
    socket.on('message', (data, binary) => {
      if (!binary) return (JSON.parse(data).event ? viewer.events : viewer.states).push(JSON.parse(data));
      viewer.frames.push(data);
      if (acks) viewer.send({ type: 'ack' });
    });
    viewer.closed = once(socket, 'close').then(([code, reason]) => `${code} ${reason}`);
    await Promise.race([once(socket, 'message'), viewer.closed]);
    return viewer;
  }

  afterEach(async () => {
    for (const socket of sockets.splice(0)) socket.terminate();
    await eventually(async () => (await metric('screencasts')) === 0);
  });

  test('each viewer who joins a still page gets a frame of its size, and they share one screencast', async () => {
    await shared.open('<h1>Still</h1>');
    for (let i = 0; i < 3; i++) {
      const { frames } = await join();
      const frame = await eventually(() => frames[0]);
      assert.deepEqual([frame.readUInt16BE(0), frame.readUInt16BE(2), frame.readUInt16BE(4)], [1440, 900, 0xffd8]);
    }
    assert.equal(await metric('screencasts'), 1);
  });

  test('a viewer that does not read holds nobody up, and then gets the newest frame alone', async () => {
    await shared.open(ANIMATED);
    const [stalled, lively] = [await join(undefined, { acks: false }), await join()];
    stalled.socket.pause();
    await eventually(() => lively.frames.length > 20);
    await shared.agent.evaluate('clearInterval(timer)');
    const seen = lively.frames.length;
    stalled.socket.resume();
    await eventually(() => stalled.frames.length === 2);
    stalled.send({ type: 'ack' });
    const next = await eventually(() => stalled.frames[2]);
    assert.ok(await eventually(() => lively.frames.slice(seen - 1).some((frame) => frame.equals(next))));
    assert.equal(stalled.frames.length, 3);
  });

  test('nothing is captured while nobody wants frames', async () => {
    await shared.open(ANIMATED);
    const viewer = await join();
    await eventually(() => viewer.frames.length > 3);
    viewer.send({ type: 'frames', wanted: false });
    await eventually(async () => (await metric('screencasts')) === 0);
    const before = await metric('screencast_frames_total');
    const expression = 'for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame)';
    await shared.agent.evaluate(`(async () => { ${expression} })()`, { awaitPromise: true });
    assert.equal(await metric('screencast_frames_total'), before);
    const seen = viewer.frames.length;
    viewer.send({ type: 'frames', wanted: true });
    await eventually(() => viewer.frames.length > seen + 3);
  });

  test('a flood of moves becomes a few, and the last one and the click after it arrive', async () => {
    await shared.open(
      '<script>moves = []; onmousemove = (e) => moves.push(e.x); onmousedown = () => window.last = moves.at(-1)</script>',
    );
    const viewer = await join();
    for (let i = 1; i <= 6000; i++) viewer.send({ type: 'mouse', action: 'move', x: i / 6, y: 9 });
    viewer.send({ type: 'mouse', action: 'down', x: 1000, y: 9, buttons: 1, clickCount: 1 });
    assert.equal(await inPage('window.last'), 1000);
    assert.ok((await shared.agent.evaluate('moves.length')) < 1000);
  });

  test("a first click, sent at once, opens a select's list inside the page", async () => {
    await shared.open(`<select style="position: fixed; inset: 0; width: 200px; height: 50px"><option>a</select>
      <script>onmousedown = ({ target }) => window.look = getComputedStyle(target).appearance</script>`);
    const viewer = await join();
    // A page that is busy for a moment takes waiting input before anything else.
    await shared.agent.evaluate('setTimeout(() => { for (const end = Date.now() + 400; Date.now() < end; ); })');
    viewer.send({ type: 'mouse', action: 'down', x: 20, y: 20, buttons: 1, clickCount: 1 });
    assert.equal(await inPage('window.look'), 'base-select');
  });

  test('a viewer who leaves in the middle of a drag lets the button go', async () => {
    await shared.open('<script>onmousedown = onmouseup = (e) => window.last = e.type</script>');
    const viewer = await join();
    viewer.send({ type: 'mouse', action: 'down', x: 9, y: 9, buttons: 1, clickCount: 1 });
    assert.equal(await inPage('window.last'), 'mousedown');
    viewer.socket.terminate();
    assert.ok(await inPage(`last === 'mouseup'`));
  });

  test("scope view may send no input, and no key opens the browser's own windows", async () => {
    await shared.open('<script>keys = []; onkeydown = (e) => keys.push(e.key)</script>');
    const watcher = await join({ scope: 'view' });
    watcher.send({ type: 'key', action: 'down', key: 'x', text: 'x' });
    assert.equal(await watcher.closed, "1008 A token of scope 'view' may only watch.");
    const person = await join();
    for (const key of 'tuw') {
      person.send({
        type: 'key',
        action: 'down',
        key,
        code: `Key${key.toUpperCase()}`,
        keyCode: key.charCodeAt(0) - 32,
        modifiers: 2,
      });
    }
    assert.equal(await inPage('keys.length >= 3 && keys.join()'), 't,u,w');
    assert.equal((await shared.agent.get('/tabs')).tabs.length, 1);
    assert.equal(await upgradeStatus(urlFor({ scope: 'agent' })), 403);
  });

  test('a lane token sees only its lane, and makes none by watching', async () => {
    const [other] = (await shared.agent.get('/tabs')).tabs;
    const viewer = await join({ scope: 'control', lane: 'mine' });
    assert.deepEqual(viewer.states[0], {
      browser: 'active',
      lane: 'mine',
      canControl: true,
      lanes: [{ name: 'mine', humanNeeded: false }],
      tabs: [],
    });
    await shared.agent.evaluate('void open()');
    const { id } = await eventually(async () => (await shared.agent.get('/tabs')).tabs[1]);
    viewer.send({ type: 'tab', action: 'close', id });
    viewer.send({ type: 'tab', action: 'activate', id: other.id });
    viewer.send({ type: 'ping' });
    await eventually(() => viewer.states.length === 2);
    assert.deepEqual(
      (await shared.agent.get('/tabs')).tabs.map((tab) => tab.active),
      [false, true],
    );
    assert.deepEqual(viewer.frames, []);
    await shared.agent.delete(`/tabs/${id}`);
    assert.equal(await upgradeStatus(urlFor({ scope: 'control', lane: 'mine' }, '&lane=default')), 403);
    assert.equal(await upgradeStatus(urlFor({ scope: 'control' }, '&lane=a/b')), 400);
  });

  test('bad input closes the socket with the name of its field', async () => {
    for (const [message, expected] of [
      [{ type: 'Runtime.evaluate' }, /^1008 Field 'type' must be one of/],
      [{ type: 'mouse', action: 'down', x: '1', y: 1 }, /^1008 Field 'x' must be a number/],
      [{ type: 'mouse', action: 'down', x: 1, y: 1, button: 5 }, /^1008 Field 'button'/],
      [{ type: 'wheel', x: 1, y: 1, deltaX: 0, deltaY: 1e30 }, /^1008 Field 'deltaY'/],
      [
        { type: 'key', action: 'down', key: 'a', text: 'hunter2' },
        /^1008 Field 'text' must be text of at most 3 characters\.$/,
      ],
      [{ type: 'bytes', data: '*' }, /^1008 Field 'data' must be base64/],
      [{ type: 'file', name: 'a', size: -1, first: true }, /^1008 Field 'size'/],
      [{ type: 'fit', width: 5000, height: 500 }, /^1008 Field 'width' must be a number from 100 to 4096/],
      [[], /^1008 .*JSON object/],
      [{ type: 'text', text: 'x'.repeat(600_000) }, /^1009 /],
    ]) {
      const viewer = await join();
      viewer.send(message);
      assert.match(await viewer.closed, expected);
    }
    assert.match(await (await join(undefined, { query: '&protocol=2' })).closed, /^1008 .*version 1/);
  });

  const withEvents = async (grant) => {
    const viewer = await join(grant, { query: '&events=1' });
    await eventually(() => viewer.states[0]);
    let requests = 0;
    viewer.ask = (request) => {
      const id = ++requests;
      viewer.send({ ...request, id });
      return eventually(() => viewer.events.find((event) => event.id === id));
    };
    viewer.told = () => viewer.events.map(({ event }) => event).filter((name) => name !== 'reply');
    viewer.click = () => {
      for (const action of ['down', 'up']) viewer.send({ type: 'mouse', action, x: 20, y: 20, clickCount: 1 });
    };
    return viewer;
  };

  test("a page's copy, chooser and download reach only the person whose own press led to them", async () => {
    await shared.open(`<button style="width: 99px; height: 99px" onclick="asks()">Go</button>
      <input id=text value=words><input id=file type=file><a id=link download=a.txt href="data:,one"></a>
      <script>asks = () => { text.select(); document.execCommand('copy'); link.click(); file.click() }</script>`);
    const [person, idle, watcher] = [await withEvents(), await withEvents(), await withEvents({ scope: 'view' })];
    const earlier = await join();
    for (const viewer of [person, idle]) viewer.send({ type: 'mouse', action: 'move', x: 300, y: 300 });
    await Promise.all([person.ask({ type: 'sync' }), idle.ask({ type: 'sync' })]);
    await shared.agent.post('/click', { name: 'Go' });
    await shared.agent.get('/files/a.txt');
    assert.match((await person.ask({ type: 'download', number: 1 })).error, /no longer there/);
    assert.deepEqual(person.told(), ['hello']);

    await shared.agent.post('/reload');
    person.click();
    await eventually(() => person.told().length === 4);
    assert.deepEqual(person.told().sort(), ['chooser', 'copied', 'download', 'hello']);
    assert.equal(atob((await person.ask({ type: 'download', number: 1 })).data), 'one');
    assert.match((await idle.ask({ type: 'download', number: 1 })).error, /no longer there/);
    assert.deepEqual([idle.told(), watcher.told(), earlier.events], [['hello'], ['hello'], []]);
  });

  test('files past their limits are refused, and scope view may ask for nothing', async () => {
    await shared.open('<input type=file style="width: 99px; height: 99px">');
    const person = await withEvents();
    const refusal = async (request) => (await person.ask(request)).error;
    const file = (size, first = true) => ({ type: 'file', name: '../a.txt', size, first });
    assert.match(await refusal(file(2 ** 27 + 1)), /at most 128 MiB/);
    for (let n = 0; n < 4; n++) assert.equal(await refusal(file(2 ** 27, n === 0)), undefined);
    assert.match(await refusal(file(1, false)), /512 MiB/);
    await person.ask(file(1));
    assert.match(await refusal({ type: 'bytes', data: btoa('ab') }), /larger than was announced/);
    assert.match(await refusal({ type: 'choose' }), /no longer asks for a file/);

    person.click();
    await eventually(() => person.told().includes('chooser'));
    await person.ask(file(1));
    assert.match(await refusal({ type: 'choose' }), /did not arrive whole/);
    for (const first of [true, false]) await person.ask(file(0, first));
    assert.match(await refusal({ type: 'choose' }), /takes one file, not 2/);
    await person.ask(file(0));
    assert.equal(await refusal({ type: 'choose' }), undefined);
    assert.equal(await inPage(`document.querySelector('input').files[0]?.name`), '.._a.txt');

    for (const type of ['paste', 'pick', 'fit', 'sync', 'file', 'bytes', 'choose', 'drop', 'download']) {
      const watcher = await join({ scope: 'view' });
      watcher.send({ type });
      assert.equal(await watcher.closed, "1008 A token of scope 'view' may only watch.");
    }
  });

  test('input for a stuck page is bounded', async () => {
    const stuck = shared.agent.lane('stuck');
    await stuck.post('/navigate', {
      url: shared.site.crossSite + shared.site.add('<script>onkeydown = () => { for (;;); }</script>'),
    });
    const viewer = await join({ scope: 'control', lane: 'stuck' });
    for (let i = 0; i < 5000 && viewer.socket.readyState === WebSocket.OPEN; i++) {
      viewer.send({ type: 'key', action: 'down', key: 'a' });
      if (i < 4000) continue;
      // A client that is still writing when the socket closes can lose the reason, so the last keys go one by one.
      viewer.socket.ping();
      await Promise.race([once(viewer.socket, 'pong'), viewer.closed]);
    }
    assert.match(await viewer.closed, /^1013 Input is arriving faster/);
    await shared.agent.delete('/lanes/stuck');
  });
});
