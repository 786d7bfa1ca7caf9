import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { startAgent } from './support/agent.js';
import { everywhere, inPage, startLoginSite, usersIn } from './support/logins.js';

/** Fills a database with what plain JSON cannot say. */
const FILL = `(async () => {
  const request = indexedDB.open('rich', 3);
  request.onupgradeneeded = () => {
    const people = request.result.createObjectStore('people', { keyPath: ['org', 'id'] });
    people.createIndex('byTag', 'tags', { multiEntry: true });
    const shared = { n: -0 };
    people.put({ org: 'a', id: 1, tags: ['x', 'y'], since: new Date(86400000), bytes: new Uint16Array([1, 515]), big: 2n ** 70n,
      map: new Map([['k', new Set([null])]]), gone: undefined, twice: [shared, shared], pattern: /a/gi });
    request.result.createObjectStore('dated', { autoIncrement: true }).put(null, new Date(5));
  };
  (await answer(request)).close();
  localStorage.odd = '日本語 😀 \\u0000';
})()`;
const DESCRIBE = `(async () => {
  const db = await answer(indexedDB.open('rich'));
  const p = await answer(db.transaction('people').objectStore('people').index('byTag').get('y'));
  const dated = await answer(db.transaction('dated').objectStore('dated').get(new Date(5)));
  db.close();
  return [db.version, p.since.getTime(), [...p.bytes], String(p.big), [...p.map.get('k')], 'gone' in p,
    p.twice[0] === p.twice[1], Object.is(p.twice[0].n, -0), String(p.pattern), dated, localStorage.odd];
})()`;
const DESCRIBED = [3, 86400000, [1, 515], String(2n ** 70n), [null], true, true, true, '/a/gi', null, '日本語 😀 \0'];

describe('/storage-state', () => {
  let site;
  let server;
  let agent;
  let playwright;
  const cookies = async () => (await agent.get('/storage-state')).cookies;
  const names = async () => (await cookies()).map(({ name }) => name).sort();
  /** A page in a context of Playwright's own, which shares nothing with the agent's. */
  const playwrightPage = async (t, storageState) => {
    const context = await playwright.newContext({ storageState });
    t.after(() => context.close());
    const page = await context.newPage();
    await page.goto(site.url);
    return page;
  };
  before(async () => {
    site = await startLoginSite();
    server = await startAgent({ args: ['--headless'] });
    // Playwright's tabs become current in the default lane.
    agent = server.lane('own');
    playwright = await chromium.connectOverCDP(agent.cdpUrl);
  });
  after(async () => {
    await playwright.close();
    site.close();
    await server.stop();
  });

  test('Playwright starts signed in from what it gives, and never sees the pages that read it', async (t) => {
    await agent.post('/navigate', { url: site.url });
    await inPage(agent, `signIn('ada').then(() => ${FILL})`);
    const state = await agent.get('/storage-state');
    assert.equal(playwright.contexts()[0].pages().length, 2);
    assert.equal((await server.get('//json/list')).length, 2);
    const page = await playwrightPage(t, state);
    assert.deepEqual(await page.evaluate('found'), everywhere('ada'));
    assert.deepEqual(await page.evaluate(DESCRIBE), DESCRIBED);
  });

  test("Playwright's file takes the place of the logins, while a page has a database open", async (t) => {
    const page = await playwrightPage(t);
    await page.evaluate(`signIn('bob').then(() => ${FILL})`);
    const state = await page.context().storageState({ indexedDB: true });
    await agent.post('/navigate', { url: site.crossSite });
    await inPage(agent, "signIn('other')");
    await agent.post('/navigate', { url: site.url });
    await inPage(agent, "answer(indexedDB.open('rich')).then((db) => void (window.held = db))");
    site.requests.length = 0;
    await agent.put('/storage-state', `\ufeff${JSON.stringify(state, null, 2).replaceAll('\n', '\r\n')}`);
    assert.deepEqual(site.requests, []);
    await agent.post('/navigate', { url: site.crossSite });
    assert.deepEqual(await inPage(agent, 'found'), everywhere(null));
    await agent.post('/navigate', { url: site.url });
    assert.deepEqual(await inPage(agent, 'found'), everywhere('bob'));
    assert.deepEqual(await inPage(agent, DESCRIBE), DESCRIBED);
  });

  test('a page that a dialog holds up does not hold the export up', async () => {
    playwright.contexts()[0].on('dialog', () => {});
    await inPage(agent, "signIn('cy')");
    await agent.refuses('dialog-open', 'POST /execute', { expression: 'alert()' });
    assert.deepEqual(usersIn(await agent.get('/storage-state')), everywhere('cy'));
    await agent.post('/dialog', { accept: true });
  });

  test("an extension's list is added to the cookies that are there", async () => {
    const expirationDate = Math.floor(Date.now() / 1000) + 3600;
    const common = { value: 'v', domain: 'shop.test', path: '/', storeId: '0', secure: true };
    const partitionKey = { topLevelSite: 'https://shop.test', hasCrossSiteAncestor: false };
    await agent.put('/storage-state', [
      { ...common, name: '__Host-id', hostOnly: true, session: true, sameSite: 'unspecified', partitionKey },
      { ...common, name: 'wide', hostOnly: false, expirationDate, sameSite: 'no_restriction' },
    ]);
    assert.deepEqual(
      (await cookies()).map((it) => [it.name, it.domain, it.expires, it.sameSite, it._crHasCrossSiteAncestor]),
      [
        ['wide', '.shop.test', expirationDate, 'None', undefined],
        ['user', '127.0.0.1', -1, 'Lax', undefined],
        ['__Host-id', 'shop.test', -1, 'Lax', false],
      ],
    );
  });

  test('a file with nothing usable changes nothing', async () => {
    const before = await agent.get('/storage-state');
    for (const body of ['', '{}', '{"cookies":{}}', '# Netscape HTTP Cookie File', '{"cookies":[7],"origins":[]}']) {
      await agent.refuses('invalid-request', 'PUT /storage-state', body);
    }
    assert.deepEqual(await agent.get('/storage-state'), before);
  });

  test('each entry that cannot be used is named, and the others are set', async () => {
    const cookie = (name, more) => ({ name, value: 'secret', domain: 'shop.test', ...more });
    const broken = { name: 'db', version: 1, stores: [{ name: 's', records: [{ value: 'no key' }] }] };
    const detail = await agent.refuses('invalid-request', 'PUT /storage-state', {
      cookies: [cookie('a'), cookie('b', { sameSite: 'often' }), cookie('__Secure-c'), cookie('d')],
      origins: [
        { origin: 'shop' },
        { origin: site.url, localStorage: [{ name: 'k', value: 'v' }], indexedDB: [broken] },
      ],
    });
    for (const named of ["cookies[1] 'b'", "cookies[2] '__Secure-c'", "origins[0] 'shop'", "IndexedDB 'db'"]) {
      assert.ok(detail.includes(named), detail);
    }
    assert.doesNotMatch(detail, /secret/);
    assert.deepEqual(await names(), ['a', 'd']);
    assert.deepEqual((await agent.get('/storage-state')).origins[0].localStorage, [{ name: 'k', value: 'v' }]);
  });

  test('it works with no tab open, and leaves none', async () => {
    for (const lane of ['default', 'own']) await server.delete(`/lanes/${lane}`);
    const origins = [{ origin: 'https://shop.test', localStorage: [{ name: 'half', value: '\ud83d' }] }];
    await agent.put('/storage-state', { cookies: [], origins });
    assert.deepEqual(await agent.get('/storage-state'), { cookies: [], origins });
    assert.deepEqual((await server.get('/tabs')).tabs, []);
  });

  test("curl's cookies.txt signs the browser in, however it was saved", async () => {
    const { stdout } = await promisify(execFile)('curl', [
      '-s',
      '--noproxy',
      '*',
      '-c',
      '-',
      `${site.url}/login?user=cy`,
    ]);
    const windows = `\ufeff${stdout.replaceAll('\n', '\r\n')}`;
    for (const file of [Buffer.from(stdout), Buffer.from(windows), Buffer.from(windows, 'utf16le')]) {
      await agent.delete('/cookies');
      await agent.put('/storage-state', file);
      const [{ name, value, domain, httpOnly, expires }, ...more] = await cookies();
      assert.deepEqual([name, value, domain, httpOnly, expires, more], ['user', 'cy', '127.0.0.1', true, -1, []]);
    }
    assert.match(
      await agent.refuses('invalid-request', 'PUT /storage-state', stdout.replaceAll('\t', '  ')),
      /Line 5 .* tabs/,
    );
  });

  test('a passkey that lacks its key is named as left out', async () => {
    const state = { cookies: [{ name: 'kept', value: '1', url: site.url }], credentials: [{ rpId: 'example.com' }] };
    assert.match(await agent.refuses('invalid-request', 'PUT /storage-state', state), /All was set but: credentials/);
    assert.deepEqual(await names(), ['kept']);
  });
});
