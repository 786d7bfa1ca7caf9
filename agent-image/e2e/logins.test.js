import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { eventually, startAgent, tempDir } from './support/agent.js';
import {
  contextOf,
  everywhere,
  inPage,
  loginFile,
  readSaved,
  startLoginSite,
  untilSaved,
  usersIn,
} from './support/logins.js';
import { unlessInstalled } from './support/tools.js';

const BASELINE = fileURLToPath(new URL('../src/test/resources/formats/v1', import.meta.url));

describe('saved logins', () => {
  let site;
  let agent;
  let oldProfile;
  const profile = () => join(contextOf(agent.stateDir), 'profile');
  const found = () => eventually(() => inPage(agent, 'found'));
  const restart = async (meanwhile = () => {}, start = { url: site.url }) => {
    await agent.post('/stop');
    meanwhile();
    await agent.post('/start', start);
  };
  const killChromium = async () => {
    const pid = await agent.pid('Chromium');
    process.kill(pid, 'SIGKILL');
    await eventually(async () => ((await agent.pid('Chromium')) ?? pid) !== pid);
  };
  before(async () => {
    site = await startLoginSite({
      '/worker.js': (_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/javascript' })
          .end("onfetch = (event) => event.waitUntil(fetch('/?worker'))"),
    });
    agent = await startAgent({ args: ['--headless'] });
    await agent.post('/navigate', { url: site.url });
  });
  after(async () => {
    site.close();
    await agent.stop();
  });

  test('a login just before a stop is back without the profile, from a file that only its owner reads', async () => {
    await inPage(agent, "signIn('ada')");
    await restart(() => {
      oldProfile = tempDir();
      cpSync(profile(), oldProfile, { recursive: true, verbatimSymlinks: true });
      rmSync(profile(), { recursive: true });
    });
    assert.deepEqual(await found(), everywhere('ada'));
    assert.equal(statSync(loginFile(agent.stateDir)).mode & 0o077, 0);
  });

  test('a killed Chromium comes back signed in, on its page', async () => {
    await inPage(agent, "signIn('bob')");
    await untilSaved(agent, 'bob');
    await killChromium();
    assert.deepEqual(await found(), everywhere('bob'));
  });

  test('a login just before SIGTERM survives, also under other desktop variables', async () => {
    await inPage(agent, "signIn('cy')");
    await agent.stop();
    const env = { XDG_CURRENT_DESKTOP: 'KDE', KDE_SESSION_VERSION: '6', DESKTOP_SESSION: 'plasma' };
    agent = await startAgent({ stateDir: agent.stateDir, env });
    await agent.post('/navigate', { url: site.url });
    assert.deepEqual(await found(), everywhere('cy'));
  });

  test('after a kill the display shows only the page, and no offer to restore', {
    skip: unlessInstalled('ffmpeg'),
  }, async () => {
    await killChromium();
    await agent.evaluate("document.documentElement.style.background = '#00f'");
    const { display } = await agent.get('/status');
    const grab = `-v error -f x11grab -draw_mouse 0 -i ${display} -frames:v 1 -vf crop=iw-40:ih-40 -f rawvideo -pix_fmt rgb24 -`;
    await eventually(() => {
      const pixels = execFileSync('ffmpeg', grab.split(' '), { maxBuffer: 1 << 24 });
      return pixels.length > 0 && pixels.every((byte, i) => byte === (i % 3 === 2 ? 255 : 0));
    });
  });

  test('a logout stays one, though the profile still has the login', async () => {
    await inPage(agent, 'signOut()');
    await restart(() => {
      rmSync(profile(), { recursive: true });
      cpSync(oldProfile, profile(), { recursive: true, verbatimSymlinks: true });
    });
    assert.deepEqual(await found(), everywhere(null));
  });

  test('a page that signs in and leaves at once is saved', async () => {
    const leaving = site.add(
      `<iframe src="/" onload="contentWindow.signIn('di').then(() => location = '${site.crossSite}/')"></iframe>`,
    );
    await agent.post('/navigate', { url: site.url + leaving });
    await untilSaved(agent, 'di');
    await agent.post('/navigate', { url: site.url });
  });

  /** Signs in, and ends with that saved and with no tab that has shown the site. */
  const signedInElsewhere = async () => {
    await agent.post('/navigate', { url: site.url });
    await inPage(agent, "signIn('di')");
    await restart(undefined, {});
  };
  const savedUsers = (expected) =>
    eventually(() => assert.deepEqual(usersIn(readSaved(agent.stateDir).state), expected) ?? true);

  test('a logout is saved that a page makes as it leaves, or while it holds up the deletion of a database', async () => {
    await agent.evaluate('void (onpagehide = () => localStorage.clear())');
    await agent.post('/navigate', { url: site.crossSite });
    await savedUsers(['di', null, 'di']);

    await agent.post('/navigate', { url: site.url });
    await inPage(
      agent,
      `answer(indexedDB.open('auth')).then((db) => {
        window.held = db;
        indexedDB.deleteDatabase('auth');
        localStorage.user = 'nobody';
      })`,
    );
    await savedUsers(['di', 'nobody', 'di']);
    await agent.evaluate('held.close()');
    await savedUsers(['di', 'nobody', null]);
  });

  test('clearing an origin that no tab shows is saved, by a redirect or by a CDP client', async () => {
    const logout = site.add((_, response) =>
      response.writeHead(302, { 'clear-site-data': '"storage"', location: site.crossSite }).end(),
    );
    await signedInElsewhere();
    await agent.post('/navigate', { url: site.url + logout });
    await savedUsers(['di', null, null]);

    await signedInElsewhere();
    const browser = await chromium.connectOverCDP(agent.cdpUrl);
    const [context] = browser.contexts();
    const cdp = await context.newCDPSession(await context.newPage());
    await cdp.send('Storage.clearDataForOrigin', { origin: site.url, storageTypes: 'all' });
    await browser.close();
    await savedUsers(everywhere(null));

    await agent.post('/navigate', { url: site.url });
    await inPage(agent, "signIn('di')");
  });

  test('a record that JSON cannot hold is reported and stays in the profile, and no code of the site runs', async () => {
    await inPage(
      agent,
      `crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, false, ['encrypt'])
      .then((key) => inStore((store) => store.put(key, 'key')))
      .then(() => navigator.serviceWorker.register('/worker.js')).then(() => navigator.serviceWorker.ready).then(() => 1)`,
    );
    await eventually(async () =>
      /IndexedDB 'auth' that hold a CryptoKey/.test((await agent.get('/status')).loginError),
    );
    await restart(() => {
      const saved = readSaved(agent.stateDir);
      saved.state.origins[0].indexedDB[0].stores[0].records[0].value = 'edited';
      writeFileSync(loginFile(agent.stateDir), JSON.stringify(saved));
      site.requests.length = 0;
    }, {});
    await agent.get('/storage-state');
    assert.deepEqual(site.requests, []);
    await agent.post('/navigate', { url: site.url });
    assert.deepEqual(await found(), ['di', 'di', 'edited']);
    assert.equal(await inPage(agent, "inStore((store) => store.get('key')).then(String)"), '[object CryptoKey]');
  });

  test('a damaged file is reported and kept aside, and saving goes on', async () => {
    await restart(() => writeFileSync(loginFile(agent.stateDir), '{"version":1,"sta'));
    assert.match((await agent.get('/status')).loginError, /logins\.json is damaged.*kept as logins\.damaged-/);
    const aside = readdirSync(contextOf(agent.stateDir)).find((name) => name.includes('damaged'));
    assert.equal(readFileSync(join(contextOf(agent.stateDir), aside), 'utf8'), '{"version":1,"sta');
    await inPage(agent, "signIn('ed')");
    await untilSaved(agent, 'ed');
  });

  test('the contexts and logins of the first stored format open', async () => {
    await restart(
      () => cpSync(join(BASELINE, 'browser-contexts'), join(agent.stateDir, 'browser-contexts'), { recursive: true }),
      { contextId: 'work' },
    );
    const [, { id, name, createdAt }] = (await agent.get('/contexts')).contexts;
    assert.deepEqual([id, name, createdAt], ['work', 'Work', '2026-12-25T12:00:00Z']);
    assert.equal((await agent.get('/status')).loginError, null);
    const { state } = JSON.parse(readFileSync(join(BASELINE, 'browser-contexts/work/logins.json')));
    await agent.post('/navigate', { url: site.url });
    assert.deepEqual(await found(), everywhere(null));
    assert.deepEqual(await agent.get('/storage-state'), state);
  });
});

test('a state folder that the user cannot write is an error with the path and the UID', async (t) => {
  const stateDir = tempDir();
  chmodSync(stateDir, 0o555);
  // Root writes anywhere, until it gives that right up.
  const wrapper = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  const agent = await startAgent({ stateDir, wrapper, args: ['--no-start'], state: 'inactive' });
  t.after(() => agent.stop());
  const detail = await agent.refuses('start-failed', 'POST /start');
  assert.ok(detail.includes(`UID ${process.getuid()} cannot write`) && detail.includes(stateDir), detail);
});
