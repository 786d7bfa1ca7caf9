import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, afterEach, before, describe, test } from 'node:test';
import WebSocket from 'ws';
import { eventually, startAgent, tempDir } from './support/agent.js';
import { upgradeStatus } from './support/cdp.js';
import { usePages } from './support/pages.js';
import { launchPerson, viewerIn } from './support/person.js';
import { sealNetwork } from './support/sealed.js';
import { mint } from './support/tokens.js';
import { BLUE, GREEN, painted, RED } from './support/viewing.js';

const hasNeko = spawnSync('sh', ['-c', 'command -v neko']).status === 0;
// Neko does not send media over loopback, and no test may use the machine's own network.
const skip = hasNeko ? sealNetwork() : 'neko is not on the PATH: see docs/platform/neko.md';
const START = { width: 640, height: 400, streaming: true };
const BUTTON = `<button style="position: fixed; left: 400px; top: 250px; width: 40px; height: 40px"
  onclick="document.body.style.background = 'lime'; window.clicks = (window.clicks ?? 0) + 1"></button>`;
const ON_BUTTON = { x: 420, y: 270 };

const socketUrl = (agent, grant) => `${agent.base.replace('http', 'ws')}/v1/browser/stream/neko?token=${mint(grant)}`;

/** The signalling socket with no browser behind it, once Neko has made its offer. */
async function signalling(agent, grant) {
  const socket = new WebSocket(socketUrl(agent, grant));
  const heard = [];
  socket.on('message', (data) => heard.push(JSON.parse(data)));
  const closed = once(socket, 'close').then(([code, reason]) => `${code} ${reason}`);
  const { payload: offer } = await eventually(() => heard.find(({ event }) => event === 'signal/provide'));
  return { socket, heard, offer, closed, send: (event, payload) => socket.send(JSON.stringify({ event, payload })) };
}

/** Waits until the viewer shows video that has the colour. */
const plays = ({ page }, colour) =>
  eventually(async () => {
    const seen = await page.locator('video[data-shown=true]').evaluate((video) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(video, -20, -20);
      return [...pen.getImageData(0, 0, 1, 1).data];
    });
    assert.ok(
      colour.every((value, i) => Math.abs(value - seen[i]) < 48),
      `the video shows ${seen}, not ${colour}`,
    );
    return true;
  });

describe('Neko', { skip }, () => {
  /** Neko sends its HTTP requests through this proxy, which answers none. */
  const askedByNeko = [];
  const proxy = createServer().on('connect', (request, socket) => {
    if (/^Go-/.test(request.headers['user-agent'])) askedByNeko.push(request.url);
    socket.destroy();
  });
  const env = {};
  let person;
  before(async () => {
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    env.HTTPS_PROXY = `http://127.0.0.1:${proxy.address().port}`;
    person = await launchPerson();
  });
  const shared = usePages({}, { args: ['--no-start'], state: 'inactive', env });
  before(() => shared.agent.post('/start', START));
  afterEach(() => Promise.all(person.contexts().map((context) => context.close())));
  after(async () => {
    proxy.close();
    await person.close();
  });

  async function view(grant = { scope: 'control' }, prepare = () => {}) {
    // With this permission, WebRTC announces no name for the browser to the local network.
    const page = await person.newPage({ viewport: { width: 700, height: 560 }, permissions: ['camera'] });
    await prepare(page);
    await page.goto(`${shared.agent.base}/view#token=${mint(grant)}`);
    return viewerIn(page);
  }

  test('asks no outside service, and tells a viewer nothing but how to connect', async () => {
    const { offer, heard, socket } = await signalling(shared.agent, { scope: 'view' });
    socket.close();
    assert.deepEqual(offer.iceservers ?? [], []);
    assert.match(offer.sdp, /a=ice-lite/);
    assert.deepEqual(askedByNeko, []);
    assert.ok(heard.every(({ event }) => event.startsWith('signal/')));
  });

  test('a browser decodes frames that show the page, and its click changes the page', async () => {
    await shared.open(painted(BLUE, BUTTON));
    const viewer = await view();
    await plays(viewer, BLUE);
    await viewer.click(ON_BUTTON);
    await plays(viewer, GREEN);
  });

  test("the video stays on the default lane when another lane's tab or popup comes forward", async () => {
    await shared.open(painted(BLUE));
    const viewer = await view({ scope: 'view' });
    await plays(viewer, BLUE);
    const other = shared.agent.lane('other');
    const red = shared.site.url + shared.site.add(painted(RED));
    const opener = `<button onclick="open('${red}', '', 'left=0,top=0,width=500,height=350')">Open</button>`;
    const { id } = await other.post('/tabs', { url: shared.site.url + shared.site.add(painted(RED, opener)) });
    await other.post(`/tabs/${id}/activate`);
    await other.post('/click', { selector: 'button' });
    await shared.agent.evaluate(`document.body.style.background = 'lime'`);
    await plays(viewer, GREEN);
    const low = await viewer.page.locator('video').evaluate((video) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(video, -250, -250);
      return pen.getImageData(0, 0, 1, 1).data[0];
    });
    assert.ok(low < 48, 'no popup lies over the page');
    await shared.agent.delete('/lanes/other');
  });

  test('its socket takes the pointer only from a scope with input, and keys from none', async () => {
    await shared.open(painted(BLUE, BUTTON));
    const watcher = await signalling(shared.agent, { scope: 'view' });
    watcher.send('control/buttonpress', ON_BUTTON);
    assert.match(await watcher.closed, /^1008 .*only watch/);

    const controller = await signalling(shared.agent, { scope: 'control' });
    controller.send('control/buttonpress', ON_BUTTON);
    assert.equal(await eventually(() => shared.agent.evaluate('window.clicks')), 1);
    controller.send('control/keypress', { keysym: 0x61 });
    assert.match(await controller.closed, /^1008 /);
    assert.equal(await upgradeStatus(socketUrl(shared.agent, { scope: 'agent' })), 403);
  });

  test('a token that names a lane gets the screencast and no video', async () => {
    await shared.open(painted(RED));
    const grant = { scope: 'control', lane: 'default' };
    assert.equal(await upgradeStatus(socketUrl(shared.agent, grant)), 403);
    const viewer = await view(grant);
    await viewer.shows(RED);
    assert.equal(await viewer.page.locator('video').count(), 0);
  });

  test('the video stops with its socket, even for a viewer that keeps its WebRTC connection', async () => {
    const viewer = await view({ scope: 'view' }, (page) =>
      page.addInitScript(() => {
        RTCPeerConnection.prototype.close = function () {
          window.kept = this;
        };
      }),
    );
    await plays(viewer, RED);
    await viewer.page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true });
      document.dispatchEvent(new Event('visibilitychange'));
    });
    await eventually(() => viewer.page.evaluate(() => window.kept.getReceivers()[0].transport.state !== 'connected'));
  });

  test('with the media port closed, the screencast shows the page and takes input', async () => {
    await shared.open(painted(BLUE, BUTTON));
    const unused = createSocket('udp4');
    await once(unused.bind(0, '127.0.0.1'), 'listening');
    const closedPort = `127.0.0.1 ${unused.address().port} typ`;
    unused.close();
    const viewer = await view(undefined, (page) =>
      page.addInitScript((closedPort) => {
        const { parse } = JSON;
        JSON.parse = (text) => {
          window.redirected ||= / typ /.test(text);
          return parse(text.replaceAll(/[\da-f.:]+ \d+ typ/g, closedPort));
        };
      }, closedPort),
    );
    await viewer.shows(BLUE);
    await viewer.page.waitForFunction(() => window.redirected);
    await viewer.click(ON_BUTTON);
    await viewer.shows(GREEN);
    assert.equal(await viewer.page.locator('video').count(), 0);
  });

  test('when the media stops, the screencast takes over within 5 s', async (t) => {
    await shared.open(painted(BLUE));
    const viewer = await view();
    await plays(viewer, BLUE);
    const neko = await shared.agent.pid('Neko');
    // A stopped process closes no socket, so only the missing frames tell.
    process.kill(neko, 'SIGSTOP');
    t.after(() => process.kill(neko, 'SIGCONT'));
    await shared.agent.evaluate(`document.body.style.background = 'red'`);
    await viewer.page.locator('video').waitFor({ state: 'detached', timeout: 5000 });
    await viewer.shows(RED);
  });

  test('is started again after a kill, under the same browser, and follows a restart of the browser', async () => {
    const { agent } = shared;
    await shared.open(painted(BLUE));
    const viewer = await view();
    await plays(viewer, BLUE);
    const [neko, chromium] = [await agent.pid('Neko'), await agent.pid('Chromium')];
    process.kill(neko, 'SIGKILL');
    await viewer.page.locator('video').waitFor({ state: 'detached' });
    await plays(viewer, BLUE);
    assert.equal(await agent.pid('Chromium'), chromium);

    const second = await agent.pid('Neko');
    assert.notEqual(second, neko);
    process.kill(chromium, 'SIGKILL');
    await eventually(async () => ![undefined, chromium].includes(await agent.pid('Chromium')));
    await shared.open(painted(GREEN));
    await plays(viewer, GREEN);
    assert.throws(() => process.kill(second, 0));
  });

  test('ends with the browser, and is not there unless it is asked for', async () => {
    const { agent } = shared;
    const neko = await agent.pid('Neko');
    await agent.post('/stop');
    assert.throws(() => process.kill(neko, 0));
    await agent.post('/start');
    assert.equal(await agent.pid('Neko'), undefined);
    assert.equal(await upgradeStatus(socketUrl(agent, { scope: 'view' })), 409);
  });
});

describe('Neko with ICE servers', { skip }, () => {
  test('asks them, and hands them to the viewer', async (t) => {
    const turn = createSocket('udp4');
    await once(turn.bind(0, '127.0.0.1'), 'listening');
    t.after(() => turn.close());
    const asked = once(turn, 'message');
    const servers = [{ urls: [`turn:127.0.0.1:${turn.address().port}`], username: 'ada', credential: 'p4ss-word' }];
    const env = { PORTHOLE_ICE_SERVERS: JSON.stringify(servers), PORTHOLE_MEDIA_PORT: '0' };
    const agent = await startAgent({ args: ['--no-start'], state: 'inactive', env });
    t.after(() => agent.stop());
    await agent.post('/start', START);
    const { offer } = await signalling(agent, { scope: 'view' });
    assert.deepEqual(offer.iceservers, servers);
    await asked;
    assert.doesNotMatch(agent.child.output, /p4ss-word/);
  });
});

describe('streaming', () => {
  test('is refused when headless or without Neko, and the browser stays stopped', async (t) => {
    const env = process.env.JAVA_HOME ? { PATH: tempDir() } : undefined;
    if (!env) return t.skip('JAVA_HOME is not set, so the agent needs its PATH');
    const agent = await startAgent({ args: ['--no-start'], state: null, env });
    t.after(() => agent.stop());
    assert.match(await agent.refuses('invalid-request', 'POST /start', { ...START, headless: true }), /display/);
    assert.match(await agent.refuses('install-required', 'POST /start', { ...START, headless: false }), /neko/);
    assert.deepEqual((await agent.get('/status')).processes, []);
  });
});
