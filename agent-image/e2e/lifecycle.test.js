import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { chromium } from 'playwright-core';
import { eventually, startAgent, tempDir } from './support/agent.js';
import { connectCdp } from './support/cdp.js';
import { usePages } from './support/pages.js';
import { startSite } from './support/site.js';

const processes = () =>
  execFileSync('ps', ['-eo', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, state, ...args]) => ({
      pid: Number(pid),
      parent: Number(parent),
      state,
      args: args.join(' '),
    }));
const alive = (pid) => processes().some((it) => it.pid === pid && !it.state.startsWith('Z'));

describe('the supervisor', () => {
  let agent;
  let site;
  let profile;
  before(async () => {
    agent = await startAgent({ args: ['--no-start'], state: 'inactive' });
    site = await startSite({ '/': '<title>Home</title>' });
    profile = join(agent.stateDir, 'browser-contexts/default/profile');
  });
  after(async () => {
    site.close();
    await agent.stop();
  });

  test('page operations say that the browser is not running', async () => {
    assert.match(await agent.refuses('not-active', 'POST /navigate', { url: site.url }), /POST \/v1\/browser\/start/);
    await agent.refuses('not-found', 'POST /start', { contextId: '../elsewhere' });
  });

  test('start gives a headed browser whose page fills the display', async () => {
    const status = await agent.post('/start', { width: 1000, height: 700, dpi: 192, url: site.url });
    assert.equal(status.state, 'active');
    assert.match(status.display, /^:\d+$/);
    assert.deepEqual(status.resolution, { width: 1000, height: 700, dpi: 192 });
    assert.equal(status.url, `${site.url}/`);
    assert.equal(status.cdpUrl, agent.cdpUrl);
    assert.deepEqual(
      status.processes.map(({ name, running }) => [name, running]),
      [
        ['Xvfb', true],
        ['Chromium', true],
      ],
    );
    assert.deepEqual(await agent.evaluate('[innerWidth, innerHeight, devicePixelRatio]'), [1000, 700, 2]);
    await agent.refuses('already-active', 'POST /start');
  });

  test('closing the last tab leaves the browser up, with its session cookies', async () => {
    const pid = await agent.pid('Chromium');
    await agent.evaluate("document.cookie = 'login=yes'");
    const client = await connectCdp(agent.cdpUrl);
    for (const { targetId } of (await client.send('Target.getTargets')).targetInfos) {
      await client.send('Target.closeTarget', { targetId });
    }
    await eventually(async () => (await agent.get('/status')).url === null);
    await agent.post('/navigate', { url: site.url });
    assert.deepEqual(await agent.evaluate('[document.cookie, innerHeight]'), ['login=yes', 700]);
    assert.equal(await agent.pid('Chromium'), pid);
    client.socket.close();
  });

  for (const victim of ['Chromium', 'Xvfb']) {
    test(`a killed ${victim} is started again, with its tab, and the status says why`, async () => {
      const pid = await agent.pid(victim);
      process.kill(pid, 'SIGKILL');
      await eventually(async () => ![pid, undefined].includes(await agent.pid(victim)));
      assert.match((await agent.until('active')).lastError, new RegExp(`${victim} was killed by signal 9`));
      await eventually(async () => (await agent.evaluate('document.title')) === 'Home');
    });
  }

  test('a stop writes the profile out, and stale X and profile locks are no obstacle', async () => {
    await agent.evaluate("localStorage.kept = 'yes'");
    const lock = `/tmp/.X${(await agent.get('/status')).display.slice(1)}-lock`;
    assert.deepEqual(await agent.post('/stop'), { state: 'inactive' });
    symlinkSync('another-host-1', join(profile, 'SingletonLock'));
    const planted = !existsSync(lock);
    if (planted) writeFileSync(lock, '   4194303\n');
    try {
      await agent.post('/start', { url: site.url });
    } finally {
      if (planted) rmSync(lock, { force: true });
    }
    assert.equal(await agent.evaluate('localStorage.kept'), 'yes');
  });

  test('a second agent is refused the profile, and takes it once the first has let go', async () => {
    const second = await startAgent({ stateDir: agent.stateDir, args: ['--headless'], state: 'failed' });
    assert.match((await second.until('failed')).lastError, /in use by another agent/);
    await agent.post('/stop');
    assert.equal((await second.until('active')).display, null);
    assert.deepEqual(await second.evaluate('[innerWidth, innerHeight]'), [1440, 900]);
    const pid = await second.pid('Chromium');
    await second.stop('SIGKILL');
    await eventually(() => !alive(pid));
  });

  test('30 starts and stops leave no process behind', async () => {
    for (let round = 0; round < 30; round++) {
      await agent.post('/start', { width: 320, height: 240 });
      await agent.post('/stop');
    }
    assert.deepEqual(
      processes().filter(({ parent }) => parent === agent.child.pid),
      [],
    );
    await eventually(() => !processes().some(({ args }) => args.includes(agent.stateDir) && args.includes('chromium')));
  });
});

describe("a viewport that is narrower than Chromium's windows", () => {
  const it = usePages({}, { args: ['--no-start'], state: 'inactive' });
  const size = (client) => client.evaluate('[innerWidth, innerHeight]');
  const pictured = () =>
    eventually(async () => {
      const png = await it.agent.get('/screenshot');
      assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [375, 667]);
      return true;
    }, 10_000);

  test('holds in each lane, across sites, in pictures, for clicks, and after a client that emulated another', async () => {
    const { agent, site } = it;
    const path = site.add(
      '<button style="float: right" onclick="document.title = 1">Edge</button><p style="height: 2000px">',
    );
    await agent.post('/start', { width: 375, height: 667, url: site.url + path });
    await agent.post('/navigate', { url: site.crossSite + path });
    await agent.get('/screenshot', { fullPage: true });
    assert.deepEqual(
      [await size(agent), await size(agent.lane('other'))],
      [
        [375, 667],
        [375, 667],
      ],
    );
    await pictured();
    const { id } = await agent.post('/tabs', { url: site.url + path });
    await pictured();
    await agent.delete(`/tabs/${id}`);
    await pictured();
    await agent.evaluate(`open('${path}'); 0`);
    const popup = await eventually(async () => (await agent.get('/tabs', { urlPattern: path })).tabs[1]);
    await pictured();
    await agent.delete(`/tabs/${popup.id}`);
    await agent.post('/click', { name: 'Edge' });
    assert.equal(await agent.evaluate('document.title'), '1');

    const browser = await chromium.connectOverCDP(agent.cdpUrl);
    const page = browser
      .contexts()[0]
      .pages()
      .find((each) => each.url().endsWith(path));
    await page.setViewportSize({ width: 400, height: 667 });
    await browser.close();
    await eventually(async () => (await size(agent)).join() === '375,667', 10_000);
  });
});

describe('a browser that cannot start', () => {
  test('a missing one is install-required, and a failing one gives its last lines', async () => {
    const path = join(tempDir(), 'chromium');
    const agent = await startAgent({ args: [`--browser-path=${path}`], state: 'install_required' });
    const status = await agent.get('/status');
    assert.deepEqual(status.missingDependencies, [path]);
    assert.match(status.installCommand, /install browser/);
    await agent.refuses('install-required', 'POST /start');

    writeFileSync(path, '#!/bin/sh\necho "libnss3.so: cannot open shared object file" >&2\nexit 127\n', {
      mode: 0o755,
    });
    assert.match(await agent.refuses('start-failed', 'POST /start'), /exited with code 127.*libnss3\.so/s);
    assert.match((await agent.until('failed')).lastError, /libnss3/);
    assert.deepEqual(
      processes().filter(({ parent }) => parent === agent.child.pid),
      [],
    );
    await agent.stop();
  });

  test('a profile of a newer Chromium is refused, naming both versions, and left untouched', async () => {
    const stateDir = tempDir();
    const profile = join(stateDir, 'browser-contexts/default/profile');
    mkdirSync(profile, { recursive: true });
    writeFileSync(join(profile, 'Last Version'), '999.0.1.2');
    const agent = await startAgent({ stateDir, args: ['--no-start'], state: 'inactive' });
    assert.match(await agent.refuses('start-failed', 'POST /start'), /999\.0\.1\.2.*older \d+\.\d+\.\d+\.\d+/);
    assert.deepEqual(readdirSync(profile), ['Last Version']);
    await agent.stop();
  });
});
