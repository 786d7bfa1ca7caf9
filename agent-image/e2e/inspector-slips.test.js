import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { eventually, TOKEN } from './support/agent.js';
import { useViewers } from './support/viewing.js';

describe('the inspector, in hasty hands and when things fail', () => {
  const shared = useViewers();
  let page;
  const section = (name) => page.getByRole('region', { name, exact: true });
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const sees = (within, text) => within.getByText(text).first().waitFor();
  async function open(fields) {
    page = await shared.browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(60_000);
    await page.clock.install();
    await page.goto(`${shared.agent.base}/ui/#token=${TOKEN}&${fields}`);
    await sees(section('Tabs'), 'Lane default');
  }
  async function inView(line) {
    await line.waitFor();
    const [{ y }, box] = await Promise.all([line.boundingBox(), section('Messages').boundingBox()]);
    assert.ok(y > box.y && y < box.y + box.height);
  }
  /** The paths of the changes that the page asks for from now on. */
  function posts() {
    const paths = [];
    page.on('request', (it) => it.method() === 'POST' && paths.push(new URL(it.url()).pathname.split('/').pop()));
    return paths;
  }
  before(() => shared.agent.lane('side').evaluate('document.title = "Aside"'));

  test('a double click acts once, and the watched lane is recorded, stopped with no frame rate, and remembered', async () => {
    await open('tool=recording');
    await section('Tabs').getByText('Aside').click();
    await page.waitForURL(/lane=side/);
    await page.reload();
    await section('Tabs').locator('[data-current="true"]').getByText('Aside').waitFor();

    const asked = posts();
    await page.getByLabel('Name of the new context').fill('Shop');
    await button('Create').dblclick();
    await button('Use Shop').waitFor();
    await button('New tab').dblclick();
    await section('Tabs').getByRole('list', { name: 'Lane side' }).getByRole('listitem').nth(1).waitFor();
    const stop = page.getByRole('button', { name: 'Stop recording', disabled: false });
    await button('Start recording').click();
    // This second click comes when the first has been answered, which is too late for a busy flag.
    await stop.waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.getByLabel('Frames a second').clear();
    await stop.click();
    for (const text of ['Finished', 'lane side']) await sees(section('Recordings'), text);
    assert.deepEqual(asked, ['contexts', 'tabs', 'recordings', 'stop']);
  });

  test('a full console holds still while it is scrolled up', async () => {
    const log = (from, to) => shared.agent.evaluate(`for (let i = ${from}; i < ${to}; i++) console.log('line ' + i)`);
    await log(0, 1000);
    await open('tool=console');
    const line = section('Messages').getByText('line 500', { exact: true });
    await line.scrollIntoViewIfNeeded();
    await button('Paused: show the newest').waitFor();
    const place = await line.boundingBox();
    await log(1000, 1100);
    await page.waitForResponse(async (it) => it.url().includes('/console') && (await it.text()).includes('line 1099'));
    await page.waitForRequest(/\/console/);
    assert.deepEqual(await line.boundingBox(), place);
    await inView(line);
    await button('Paused: show the newest').click();
    await inView(section('Messages').getByText('line 1099'));
    await shared.agent.delete('/console');
  });

  test('a failure says what a person can do, and goes with its cause or when it is dismissed', async () => {
    await open('tool=content');
    await shared.agent.evaluate('setTimeout(alert, 0, "Sure?"); 0');
    await sees(section('Tabs'), 'Dialog');
    await button('Markdown').click();
    const failure = page.getByRole('tabpanel').getByRole('alert');
    assert.equal(
      await failure.innerText(),
      'Could not read the page. The page is showing a dialog. Answer it in the live view.',
    );
    await page.getByLabel('Address of the new tab').fill('javascript:void(0)');
    await button('New tab').click();
    const refusal = section('Tabs').getByRole('alert');
    assert.equal(await refusal.innerText(), 'Could not load a new tab. The address cannot be a javascript: URL.');
    await button('Dismiss', refusal).click();
    await refusal.waitFor({ state: 'detached' });
    await shared.agent.post('/dialog', { accept: true });
    await failure.waitFor({ state: 'detached' });

    await new Promise((hung) => page.route('**/status', () => hung()));
    await page.clock.fastForward(10_000);
    await sees(page, 'did not answer within 10 s');
    await page.unroute('**/status');
    await page.clock.fastForward(10_000);
    await page.getByText('did not answer').waitFor({ state: 'detached' });
  });

  test('the timeline gives up a poll that hangs, and reads on', async () => {
    await open('tool=timeline');
    await new Promise((hung) => page.route('**/timeline?*', () => hung()));
    await page.clock.fastForward(30_000);
    await section('Steps').getByText('did not answer within 30 s').waitFor({ timeout: 10_000 });
    await page.unroute('**/timeline?*');
    await page.clock.fastForward(30_000);
    await section('Steps').getByRole('alert').waitFor({ state: 'detached' });
  });

  test('Use takes the typed size, even one narrower than a window, and a reload keeps the context', async () => {
    const { agent } = shared;
    const { id } = await agent.post('/contexts', { name: 'Phone' });
    await open('tool=network');
    const runtime = section('Runtime');
    await runtime.getByLabel('Width').fill('375');
    await runtime.getByLabel('Height').fill('667');
    await button('Use Phone').click();
    await button('Restart').click();
    await sees(runtime, '375 × 667');
    assert.deepEqual(await agent.evaluate('[innerWidth, innerHeight]'), [375, 667]);
    await agent.post('/tabs', { url: shared.site.url });
    await sees(section('Live view'), 'Not found');
    await eventually(async () => (await page.locator('canvas').evaluate(({ width }) => width)) === 375);
    await button('Stop', runtime).click();
    await sees(runtime, 'Stopped');
    await page.reload();
    await eventually(async () => (await runtime.getByLabel('Context').inputValue()) === id);
  });
});
