import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { describe, test } from 'node:test';
import { eventually, TOKEN } from './support/agent.js';
import { bundle } from './support/bundle.js';
import { openViewer, viewerIn } from './support/person.js';
import { ROOT } from './support/sample-site.js';
import { mint } from './support/tokens.js';
import { BLUE, GREEN, painted, RED, useViewers } from './support/viewing.js';

const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';

/** Carries one TCP port and nothing else, as an ingress does, until it is cut. */
async function startIngress(port) {
  const open = new Set();
  const ingress = { down: false };
  const server = createServer((client) => {
    if (ingress.down) return client.destroy();
    const upstream = connect(port, '127.0.0.1');
    open.add(client);
    client.pipe(upstream).pipe(client);
    for (const end of [client, upstream])
      end.on('error', () => {}).on('close', () => [client, upstream].map((it) => it.destroy()));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  ingress.url = `http://127.0.0.1:${server.address().port}`;
  ingress.cut = () => {
    ingress.down = true;
    for (const client of open) client.destroy();
  };
  return ingress;
}

describe('the live view', () => {
  const shared = useViewers();
  const { open, view, becomes } = shared;
  const pageOf = (colour) => shared.site.url + shared.site.add(painted(colour));

  test('works under a prefix through one port, keeps no token, and attaches again after a lost connection', async () => {
    await open(painted(RED));
    const ingress = await startIngress(new URL(shared.agent.base).port);
    const page = await shared.browser.newPage();
    const [requests, complaints] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => complaints.push(message.text()));
    const response = await page.goto(`${ingress.url}/sessions/team/demo/view#token=${mint({ scope: 'control' })}`);
    const viewer = viewerIn(page);
    await viewer.shows(RED);
    assert.match(response.headers()['content-security-policy'], /^default-src 'none'; script-src 'sha256-[^ ]+';/);
    // The viewer asks for the status to learn whether there is video.
    await eventually(() => requests.length > 1);
    const base = `${ingress.url}/sessions/team/demo`;
    assert.deepEqual(requests, [`${base}/view`, `${base}/v1/browser/status`]);
    assert.deepEqual(complaints, []);
    assert.deepEqual(await page.evaluate(() => [document.cookie, localStorage.length, sessionStorage.length]), [
      '',
      0,
      0,
    ]);

    ingress.cut();
    await viewer.sees('No connection');
    await open(painted(GREEN));
    ingress.down = false;
    await viewer.shows(GREEN);
    await viewer.ready();
  });

  test('the navigation bar goes to an address, back and forward, reloads, and says what it may not open', async () => {
    await open(painted(RED));
    const viewer = await view();
    await viewer.ready();
    const address = viewer.page.getByLabel('Address');
    const next = shared.site.crossSite + shared.site.add(painted(BLUE));
    await address.fill(next.replace('http://', ''));
    await address.press('Enter');
    await viewer.shows(BLUE);
    await viewer.button('Back').click();
    await viewer.shows(RED);
    await viewer.button('Forward').click();
    await viewer.shows(BLUE);
    await eventually(async () => (await address.inputValue()) === next);
    await shared.agent.evaluate(`document.body.style.background = 'lime'`);
    await viewer.shows(GREEN);
    await viewer.button('Reload').click();
    await viewer.shows(BLUE);
    await address.fill('chrome://version');
    await address.press('Enter');
    await viewer.sees('may open only http');
  });

  test('several viewers each follow the current tab of their own lane', async () => {
    const [a, b] = [shared.agent.lane('a'), shared.agent.lane('b')];
    await a.post('/navigate', { url: pageOf(RED) });
    await b.post('/navigate', { url: pageOf(GREEN) });
    const [ofA, ofB] = [await view({ scope: 'control', lane: 'a' }), await view({ scope: 'view', lane: 'b' })];
    await ofA.shows(RED);
    await a.post('/tabs', { url: pageOf(BLUE) });
    await ofA.shows(BLUE);
    await ofB.shows(GREEN);
    await ofA.page.getByRole('navigation', { name: 'Tabs' }).getByRole('button').first().click();
    await ofA.shows(RED);
    await ofB.sees('Watching');
    assert.ok(await ofB.button('Reload').isDisabled());
    assert.equal(await ofB.page.locator('textarea').count(), 0);
    for (const name of 'ab') await shared.agent.delete(`/lanes/${name}`);
    await ofB.sees('No page is open');
  });

  test('as a card in a chat, it shows markup as text, and Done gives the note to askHuman', async () => {
    const { Porthole } = await import(
      `data:text/javascript,${encodeURIComponent(await bundle(`export * from '@porthole/sdk'`))}`
    );
    await open('<input id=code style="width: 600px; height: 300px">');
    const page = await shared.browser.newPage();
    const frame = page.frameLocator('iframe');
    const viewer = viewerIn(page, frame);
    const onPending = async ({ viewUrl }) => {
      await page.goto(
        shared.site.crossSite + shared.site.add(`<iframe src="${viewUrl}" width=420 height=480></iframe>`),
      );
      await viewer.sees(`Sign in ${MARKUP}`);
      await shared.agent.evaluate(`document.title = 'Title ${MARKUP}'`);
      await viewer.sees(`Title ${MARKUP}`);
      assert.equal(await frame.locator('img, b').count(), 0);
      await becomes('innerWidth', 420);
      await frame.locator('canvas[width="420"]').waitFor();
      await viewer.click({ x: 100, y: 100 });
      await page.keyboard.type('ok');
      await becomes('code.value', 'ok');
      await frame.getByLabel('Note for the agent').fill('All yours');
      await viewer.button('Done').click();
    };
    const porthole = new Porthole({ baseUrl: shared.agent.base, token: TOKEN });
    assert.equal((await porthole.askHuman(`Sign in ${MARKUP}`, { onPending })).note, 'All yours');
    await viewer.sees('Thank you');
    await page.reload();
    await viewer.sees('Thank you');

    const decline = ({ id }) => porthole.finishBrowserHandoff(id, { declined: true, note: 'Busy' });
    await assert.rejects(porthole.askHuman('Pay', { onPending: decline }), {
      name: 'HandoffError',
      message: /declined: Busy/,
    });
    const asking = new AbortController();
    await assert.rejects(porthole.askHuman('Pay', { signal: asking.signal, onPending: () => asking.abort() }), {
      name: 'AbortError',
    });
    assert.equal((await porthole.getBrowserHandoffs()).handoffs.at(-1).state, 'cancelled');
    await assert.rejects(porthole.browserNavigate({ url: 'nowhere' }), {
      name: 'PortholeError',
      kind: 'invalid-request',
      status: 400,
    });
  });

  test('a link with no lane leads to the lane that needs a person, but not while they are at work', async () => {
    await open(painted(RED));
    const [first, second] = [shared.agent.lane('first'), shared.agent.lane('second')];
    await first.post('/navigate', { url: pageOf(GREEN) });
    await second.post('/navigate', {
      url:
        shared.site.url +
        shared.site.add(painted(BLUE, '<script>onclick = () => document.body.style.background = "red"</script>')),
    });
    const viewer = await view();
    await viewer.shows(RED);
    const { id } = await second.post('/handoffs', { instruction: 'Scan the code' });
    await viewer.shows(BLUE);
    await viewer.button('Decline').click();
    assert.equal((await second.get(`/handoffs/${id}`, { wait: 20_000 })).state, 'declined');
    await viewer.button('Decline').waitFor({ state: 'detached' });

    await viewer.click({ x: 50, y: 50 });
    await viewer.shows(RED);
    await first.post('/handoffs', { instruction: 'Pay' });
    await viewer.button('Go there').click();
    await viewer.shows(GREEN);
    await viewer.button('Done').click();
    for (const name of ['first', 'second']) await shared.agent.delete(`/lanes/${name}`);
  });

  test('asks for a token when the link has none, and says when one has died', async () => {
    await open(painted(RED));
    const viewer = await openViewer(shared.browser, `${shared.agent.base}/view/`);
    const give = async (text) => {
      await viewer.page.getByLabel('View link or token').fill(text);
      await viewer.button('Open').click();
    };
    await give('mistyped');
    await viewer.sees('That token was refused');
    await give(`${shared.agent.base}/view#lane=other`);
    await viewer.sees('That link has no token either');
    await give(`${shared.viewUrl()}&lane=default`);
    await viewer.shows(RED);
    assert.match(viewer.page.url(), /&lane=default$/);
    await viewer.page.goto(
      `${shared.agent.base}/view/#token=${mint({ scope: 'view', expiresAt: '2020-01-01T00:00:00Z' })}`,
    );
    await viewer.sees('This link no longer works');
  });

  test("the manual's BrowserViewer works in an application on another origin", async () => {
    await open(painted(RED));
    const [, snippet] = /```tsx\n(.*?)```/s.exec(readFileSync(`${ROOT}docs/agents/sdk.md`, 'utf8'));
    const script = await bundle(`${snippet}
      import { StrictMode } from 'react';
      import { createRoot } from 'react-dom/client';
      createRoot(document.querySelector('main')).render(
        <StrictMode><Browser baseUrl="${shared.agent.base}" token="${mint({ scope: 'control' })}" /></StrictMode>);`);
    const source = shared.site.add((_, response) =>
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(script),
    );
    const viewer = await openViewer(
      shared.browser,
      shared.site.crossSite + shared.site.add(`<main></main><script type=module src=${source}></script>`),
    );
    await viewer.ready();
    const next = pageOf(BLUE);
    const logged = viewer.page.waitForEvent('console', (message) => message.text() === next);
    await viewer.page.getByLabel('Address').fill(next);
    await viewer.page.keyboard.press('Enter');
    await Promise.all([logged, viewer.shows(BLUE)]);
  });

  test('comes back after a crash of the tab or the browser, and after a stop', async () => {
    await open(painted(RED));
    const viewer = await view();
    await viewer.shows(RED);
    await shared.agent.request('POST', '/navigate', { url: 'chrome://crash' });
    await viewer.sees('The page has crashed');
    await open(painted(GREEN, '<script>onclick = () => document.body.style.background = "blue"</script>'));
    await viewer.shows(GREEN);
    await viewer.click({ x: 50, y: 50 });
    await viewer.shows(BLUE);

    process.kill(await shared.agent.pid('Chromium'), 'SIGKILL');
    await viewer.shows(GREEN);
    await shared.agent.post('/stop');
    await viewer.sees('The browser is stopped');
    const status = viewer.page.locator('.ph-connection');
    assert.equal(await status.textContent(), 'Stopped');
    await shared.agent.post('/start', { url: pageOf(RED), width: 800, height: 600 });
    await viewer.shows(RED);
    await status.getByText('Live').waitFor();
  });
});
