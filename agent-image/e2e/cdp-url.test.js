import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { eventually, runJar, startAgent, tempDir } from './support/agent.js';
import { connectCdp } from './support/cdp.js';
import { startSite } from './support/site.js';

/** A person's browser: started by hand, with none of the agent's switches. */
async function startOwnBrowser(home, url) {
  mkdirSync(join(home, 'Default'));
  const preferences = { download: { default_directory: join(home, 'saved') } };
  writeFileSync(join(home, 'Default/Preferences'), JSON.stringify(preferences));
  const offline = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
  const switches = ['--headless', '--no-sandbox', '--remote-debugging-port=0', `--user-data-dir=${home}`, offline];
  const child = spawn('chromium', [...switches, url], { stdio: ['ignore', 'ignore', 'pipe'] });
  let output = '';
  child.stderr.on('data', (chunk) => (output += chunk));
  return { child, socketUrl: await eventually(() => /DevTools listening on (ws:\S+)\n/.exec(output)?.[1]) };
}

describe('serve --cdp-url', () => {
  const home = tempDir();
  let site;
  let own;
  let person;
  let agent;
  const pages = async () => (await person.send('Target.getTargets')).targetInfos.filter(({ type }) => type === 'page');
  const titles = async () => (await agent.get('/tabs')).tabs.map(({ title }) => title);
  const file = (name) =>
    site.url +
    site.add((_, response) =>
      response.writeHead(200, { 'content-disposition': `attachment; filename=${name}` }).end(name),
    );
  before(async () => {
    site = await startSite({
      '/own': '<title>Own</title><script>console.log("private")</script>',
      '/favicon.ico': '',
      '/': '<title>Home</title><script>console.log("hello")</script>',
      '/popup': '<title>Popup</title>',
    });
    own = await startOwnBrowser(home, `${site.url}/own`);
    person = await connectCdp(own.socketUrl);
    agent = await startAgent({ args: [`--cdp-url=http://${new URL(own.socketUrl).host}`] });
  });
  after(async () => {
    await agent?.stop();
    site.close();
    own.child.kill();
    await once(own.child, 'close');
  });

  test('works in tabs of its own, and follows their popups', async () => {
    assert.deepEqual(await titles(), []);
    assert.equal((await agent.post('/navigate', { url: site.url })).title, 'Home');
    assert.equal((await agent.lane('second').post('/navigate', { url: site.url })).title, 'Home');
    assert.equal((await agent.lane('second').get('/screenshot')).toString('latin1', 1, 4), 'PNG');
    await agent.refuses('dialog-open', 'POST /execute', { expression: 'alert(1)' });
    await agent.post('/dialog', { accept: true });
    await agent.evaluate('void open("/popup")');
    await eventually(async () => (await agent.get('/status')).url === `${site.url}/popup`);
    assert.equal((await agent.post('/reload')).title, 'Popup');
    assert.deepEqual(await titles(), ['Home', 'Home', 'Popup']);
    await agent.post('/cookies', { cookies: [{ name: 'a', value: '1', url: site.url }] });
    assert.equal(await agent.evaluate('document.cookie'), 'a=1');
  });

  test("saves nothing of the browser's logins, and a storage state only adds to them", async () => {
    await agent.put('/storage-state', { cookies: [{ name: 'b', value: '2', url: site.url }], origins: [] });
    assert.deepEqual(
      (await agent.get('/storage-state')).cookies.map(({ name }) => name),
      ['a', 'b'],
    );
    assert.equal(existsSync(join(agent.stateDir, 'browser-contexts')), false);
  });

  test("leaves the browser's own tabs alone, old and new", async () => {
    await person.send('Target.createTarget', { url: `${site.url}/own` });
    const theirs = await eventually(async () => {
      const loaded = (await pages()).filter(({ title }) => title === 'Own');
      return loaded.length === 2 && loaded;
    });
    assert.deepEqual(await titles(), ['Home', 'Home', 'Popup']);
    for (const { targetId, attached } of theirs) {
      assert.equal(attached, false);
      await agent.refuses('not-found', 'POST /reload', { tabId: targetId });
      await agent.refuses('not-found', `DELETE /tabs/${targetId}`);
    }
    assert.deepEqual(
      (await agent.get('/console')).messages.map(({ text }) => text),
      ['hello', 'hello'],
    );
    assert.deepEqual((await agent.get('/network', { urlPattern: '/own' })).requests, []);
  });

  test("keeps its own downloads, and the person's go where they always did", async () => {
    await person.send('Target.createTarget', { url: file('theirs.txt') });
    await eventually(() => existsSync(join(home, 'saved/theirs.txt')), 15_000);
    await agent.post('/navigate', { url: file('ours.txt') });
    assert.equal(String(await agent.get('/files/ours.txt')), 'ours.txt');
    assert.deepEqual(
      (await agent.get('/files')).files.map(({ name }) => name),
      ['ours.txt'],
    );
  });

  test("stop closes only the agent's tabs, and start connects again", async () => {
    await agent.post('/stop');
    await eventually(async () => (await pages()).every(({ title }) => title !== 'Home' && title !== 'Popup'));
    assert.equal((await pages()).filter(({ title }) => title === 'Own').length, 2);
    assert.match(await agent.refuses('invalid-request', 'POST /start', { width: 800 }), /--cdp-url/);
    assert.equal((await agent.post('/start', { url: site.url })).url, `${site.url}/`);
  });

  test("a session's PORTHOLE_CDP_URL in the shell does not make serve drive that browser", async (t) => {
    const other = await startAgent({ args: ['--headless'], env: { PORTHOLE_CDP_URL: own.socketUrl } });
    t.after(() => other.stop());
    assert.ok(await other.pid('Chromium'));
  });

  test("takes a ws:// URL, and the browser outlives the agent even when the agent's tab was its last", async () => {
    await agent.stop();
    agent = await startAgent({ args: [`--cdp-url=${own.socketUrl}`] });
    await eventually(() => agent.child.output.includes('Using the browser at 127.0.0.1'));
    const { id } = await agent.post('/tabs', { url: site.url });
    for (const { targetId } of await pages())
      if (targetId !== id) await person.send('Target.closeTarget', { targetId });
    await eventually(async () => (await pages()).length === 1);
    await agent.stop();
    await eventually(async () => (await pages()).map(({ url }) => url).join() === 'about:blank');
  });

  test('says what is wrong with an address that is no browser', async () => {
    const refused = runJar(['serve', '--port=0', '--cdp-url=9222']);
    assert.notEqual(await refused.exited, 0);
    assert.match(refused.output, /--cdp-url must be/);
    agent = await startAgent({ args: [`--cdp-url=${site.url}`, '--no-start'], state: 'inactive' });
    assert.match(await agent.refuses('start-failed', 'POST /start'), /No browser answers at 127.0.0.1:\d+.*404/);
  });
});
