import assert from 'node:assert/strict';
import { join } from 'node:path';
import { afterEach, describe, test } from 'node:test';
import { eventually } from './support/agent.js';
import { startDjango } from './support/apps.js';
import { connectCdp } from './support/cdp.js';
import { openViewer, PHONE, viewerIn } from './support/person.js';
import { mint } from './support/tokens.js';
import { GREEN, painted, RED, useViewers } from './support/viewing.js';

const FIVE_LINES =
  'Sign in to the shop.\nUse the account of the team.\nThe code comes by text.\nTick the box.\nThen press Done.';
const SIZE = '[innerWidth, innerHeight]';

describe('a hand-off in the live view', () => {
  const shared = useViewers();
  const { open, view, middleOf, becomes } = shared;
  const ask = (request) => shared.agent.post('/handoffs', { instruction: 'Sign in', ...request });
  const ending = async (id) => (await shared.agent.get(`/handoffs/${id}`, { wait: 20_000 })).state;
  const keep = (page, name) =>
    process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, name) });

  afterEach(async () => {
    for (const { id } of (await shared.agent.get('/handoffs')).handoffs) await shared.agent.delete(`/handoffs/${id}`);
  });

  /** Waits until the page is shown pixel for pixel, in all the room that there is. */
  const fits = (frame) =>
    eventually(() =>
      frame.locator('.ph-stage').evaluate((stage) => {
        const { width, height } = stage.querySelector('canvas');
        return width === stage.offsetWidth && height === stage.offsetHeight;
      }),
    );

  test("Django's sign-in is filled in at its real size on a phone and in a card, and the agent gets its size back", async (t) => {
    const django = await startDjango('correct-horse');
    t.after(() => django.stop());
    const screens = {
      async phone(url) {
        const viewer = await openViewer(shared.browser, url, PHONE);
        return { viewer, frame: viewer.page, press: viewer.tap };
      },
      async card(url) {
        const page = await shared.browser.newPage({ viewport: { width: 460, height: 560 } });
        await page.goto(shared.site.crossSite + shared.site.add(`<iframe src="${url}" width=420 height=520></iframe>`));
        const frame = page.frameLocator('iframe');
        const viewer = viewerIn(page, frame);
        return { viewer, frame, press: viewer.click };
      },
    };
    for (const [name, show] of Object.entries(screens)) {
      await shared.agent.post('/navigate', { url: `${django.url}/admin/` });
      const { id, viewUrl } = await ask({ instruction: "Sign in to the shop's admin as ada." });
      const { viewer, frame, press } = await show(viewUrl);
      await fits(frame);
      await press(await middleOf('#id_username'));
      if (name === 'phone') await viewer.button('Keyboard').tap();
      await viewer.page.keyboard.type('ada');
      if (name === 'card') {
        // This frame was not allowed the clipboard's API.
        for (const key of 'ac') await viewer.page.keyboard.press(`Control+${key}`);
        await viewer.sees('Copied to your clipboard.');
      }
      await viewer.button('Tab').click();
      await viewer.page.keyboard.type('correct-horse');
      await becomes('id_password.value', 'correct-horse');
      assert.ok(await shared.agent.evaluate('id_password.getBoundingClientRect().right < innerWidth'));
      await keep(viewer.page, `${name}.png`);
      await viewer.page.keyboard.press('Enter');
      await viewer.button('Done').click();
      assert.equal(await ending(id), 'done');
      assert.deepEqual(await shared.agent.evaluate(`[location.pathname, ...${SIZE}]`), ['/admin/', 1440, 900]);
      await shared.agent.delete('/cookies');
    }
  });

  test('a popup is fitted too, and so is its opener when it returns or comes to the front', async () => {
    const popup = shared.site.add(painted(GREEN, '<script>onpointerup = () => close()</script>'));
    await open(painted(RED, `<script>onpointerup = () => open('${popup}', '', 'width=600,height=400')</script>`));
    const [opener] = (await shared.agent.get('/tabs')).tabs;
    const { id, viewUrl } = await ask();
    const viewer = await openViewer(shared.browser, viewUrl, PHONE);
    for (const next of [GREEN, RED]) {
      await fits(viewer.page);
      await viewer.tap({ x: 50, y: 50 });
      await viewer.shows(next);
    }
    await shared.agent.lane('front').post('/tabs', {});
    const front = (await shared.agent.lane('front').get('/tabs')).tabs.at(-1);
    for (const tab of [front, opener]) await shared.agent.post(`/tabs/${tab.id}/activate`);
    await shared.agent.evaluate(`document.body.style.background = 'lime'`);
    await viewer.shows(GREEN);
    await fits(viewer.page);
    await shared.agent.delete(`/handoffs/${id}`);
    assert.deepEqual(await shared.agent.evaluate(SIZE), [1440, 900]);
    const picture = await shared.agent.get('/screenshot');
    assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [1440, 900]);
    await shared.agent.delete('/lanes/front');
  });

  test("outside a hand-off the page is fitted only on request, and a CDP client's size comes back when the person leaves", async (t) => {
    await open('<h1>At work</h1>');
    const cdp = await connectCdp(shared.agent.cdpUrl);
    t.after(() => cdp.socket.close());
    const [{ id: targetId }] = (await shared.agent.get('/tabs')).tabs;
    const { sessionId } = await cdp.send('Target.attachToTarget', { targetId, flatten: true });
    const size = { width: 1000, height: 700, deviceScaleFactor: 1, mobile: false };
    await cdp.send('Emulation.setDeviceMetricsOverride', size, sessionId);
    const viewer = await view(undefined, PHONE);
    await viewer.ready();
    assert.deepEqual(await shared.agent.evaluate(SIZE), [1000, 700]);
    await viewer.button('Fit the page to this screen').tap();
    await becomes('innerWidth', 390);
    await viewer.page.close();
    await becomes(SIZE, [1000, 700]);
    await shared.agent.post('/tabs', {});
    await shared.agent.delete(`/tabs/${targetId}`);
  });

  test('the link of a hand-off that the person began themselves names no agent', async () => {
    const { id, viewUrl } = await ask();
    const viewer = await openViewer(shared.browser, `${viewUrl}&own=1`);
    await viewer.sees('Your turn');
    assert.equal(await viewer.page.getByLabel('Note for the agent').count(), 0);
    await keep(viewer.page, 'own-handoff.png');
    await viewer.button('Done').click();
    assert.equal(await ending(id), 'done');
    await viewer.sees('You can close this');
    await keep(viewer.page, 'own-handoff-done.png');
    assert.doesNotMatch(await viewer.page.locator('.ph-viewer').innerText(), /agent/i);
  });

  test('the whole instruction and the time left show, more time keeps the link alive, and an end keeps the note', async () => {
    const short = await shared.agent.lane('short').post('/handoffs', { instruction: 'Hurry', ttlSeconds: 3 });
    await shared.agent.post(`/handoffs/${short.id}/extend`);

    await open(painted(RED));
    const { id } = await ask({ instruction: FIVE_LINES, ttlSeconds: 59 });
    const viewer = await view({ scope: 'control', lane: 'default' }, { viewport: { width: 420, height: 520 } });
    await viewer.sees(/^0:\d\d left$/);
    await viewer.button('Extend').click();
    await viewer.sees(/^10:\d\d left$/);
    const instruction = viewer.page.getByText('Then press Done.');
    assert.ok(await instruction.evaluate((it) => it.scrollHeight === it.clientHeight));
    await viewer.page.getByLabel('Note for the agent').fill('Half a thou');
    await keep(viewer.page, 'five-lines.png');
    for (let more = 0; more < 5; more++) await shared.agent.post(`/handoffs/${id}/extend`);
    assert.match(await shared.agent.refuses('too-large', `POST /handoffs/${id}/extend`), /at most 60 minutes/);
    await viewer.button('Extend').waitFor({ state: 'detached' });

    await shared.agent.delete(`/handoffs/${id}`);
    await viewer.sees('The hand-off was cancelled');
    await viewer.sees('Your note was not sent: Half a thou');
    const brief = await ask({ ttlSeconds: 2 });
    await viewer.sees('The hand-off ran out of time');
    await viewer.page.goto(brief.viewUrl);
    await viewer.sees('and can ask again');

    const link = shared.agent.as(/token=([^&]+)/.exec(short.viewUrl)[1]);
    const wait = Math.max(0, Date.parse(short.expiresAt) - Date.now()) + 100;
    assert.equal((await link.get(`/handoffs/${short.id}`, { wait })).state, 'pending');
  });

  test('an agent of the previous release, which sends no events, gets only the messages that it knows', async () => {
    await open('<input id=code style="width: 900px; height: 400px">');
    const { id, viewUrl } = await ask();
    const page = await shared.browser.newPage({ ...PHONE, permissions: ['clipboard-read', 'clipboard-write'] });
    const types = new Set();
    await page.routeWebSocket(/stream/, (socket) => {
      const agent = socket.connectToServer();
      agent.onMessage((message) => (typeof message === 'string' && JSON.parse(message).event) || socket.send(message));
      socket.onMessage((message) => {
        types.add(JSON.parse(message).type);
        agent.send(message);
      });
    });
    await page.goto(viewUrl);
    const viewer = viewerIn(page);
    await viewer.tap({ x: 400, y: 200 });
    await page.evaluate(() => navigator.clipboard.writeText('some words'));
    await viewer.button('Paste').tap();
    await becomes('code.value', 'some words');
    await viewer.button('Done').tap();
    assert.equal(await ending(id), 'done');
    assert.deepEqual(
      [...types].filter((type) => !['ack', 'ping', 'frames', 'touch', 'text'].includes(type)),
      [],
    );
  });

  test("an agent's token is told that it cannot watch, in the form and in a link", async () => {
    const token = mint({ scope: 'agent' });
    const viewer = await openViewer(shared.browser, `${shared.agent.base}/view`);
    await viewer.page.getByLabel('View link or token').fill(token);
    await viewer.button('Open').click();
    await viewer.sees("That is an agent's token");
    await viewer.page.goto(`${shared.agent.base}/view#token=${token}`);
    await viewer.sees('This link cannot show the page');
  });

  test('a link that dies in a second hand-off does not thank, and a lost reply to Done does', async () => {
    const made = await shared.agent.post('/tokens', { scope: 'control', ttlSeconds: 600 });
    await ask();
    const viewer = await openViewer(shared.browser, `${shared.agent.base}/view#token=${made.token}`);
    await viewer.button('Done').click();
    await viewer.button('Done').waitFor({ state: 'detached' });
    const { id, viewUrl } = await ask({ instruction: 'Once more' });
    await viewer.sees('Once more');
    await shared.agent.delete(`/tokens/${made.id}`);
    await viewer.sees('This link no longer works');

    await viewer.page.route('**/finish*', async (route) => {
      await route.fetch();
      await route.abort();
    });
    await viewer.page.goto(viewUrl);
    await viewer.button('Done').click();
    assert.equal(await ending(id), 'done');
    await viewer.sees('Thank you');
  });

  test('Done comes after keys that are still on their way, and after the form that they send', async () => {
    const slow = shared.site.add((request, response) =>
      setTimeout(
        () => response.writeHead(200, { 'content-type': 'text/html' }).end(`<title>${request.url}</title>`),
        300,
      ),
    );
    await open(`<form action=${slow}><input name=word style="width: 400px; height: 200px"
      onkeydown="for (const end = Date.now() + 50; Date.now() < end; );"></form>`);
    const { id, viewUrl } = await ask();
    const page = await shared.browser.newPage({ viewport: { width: 800, height: 560 } });
    // The socket is slower than the request that Done sends.
    await page.routeWebSocket(/stream/, (socket) => {
      const agent = socket.connectToServer();
      socket.onMessage((message) => setTimeout(() => agent.send(message), 400));
    });
    await page.goto(viewUrl);
    const viewer = viewerIn(page);
    await viewer.click({ x: 100, y: 100 });
    await page.keyboard.type('patience\n');
    await viewer.button('Done').click();
    assert.equal(await ending(id), 'done');
    assert.equal((await shared.agent.get('/status')).url, `${shared.site.url}${slow}?word=patience`);
  });

  test('after a stop and a start, a hand-off and a second lane say what happened, and open their page again', async () => {
    await open(painted(RED));
    await shared.agent.lane('second').post('/navigate', { url: shared.site.url + shared.site.add(painted(GREEN)) });
    const { viewUrl } = await ask();
    const second = await view({ scope: 'control', lane: 'second' });
    await shared.agent.post('/stop');
    await shared.agent.post('/start');
    const watcher = await view({ scope: 'view', lane: 'second' });
    await watcher.button('Dismiss').click();
    await watcher.sees('No page is open');
    for (const [viewer, colour] of [
      [await openViewer(shared.browser, viewUrl), RED],
      [second, GREEN],
    ]) {
      await viewer.sees('The browser was restarted');
      await viewer.button('Open it again').click();
      await viewer.shows(colour);
      await viewer.ready();
    }
  });
});
