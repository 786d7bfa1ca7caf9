// What goes from one pod to the next besides cookies: sessionStorage, frames' storage, and storage of any size.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { chromium } from 'playwright-core';
import { eventually } from './support/agent.js';
import { everywhere, inPage, startLoginSite } from './support/logins.js';
import { startPod, unzip } from './support/operator.js';

/** `count` random characters, which do not compress. */
const noise = (count) => `Array.from({ length: ${count / 40_000} }, () =>
  btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(30_000))))).join('')`;

describe('a whole login state', () => {
  let site;
  let pod;
  let pods = 0;
  const replacePod = async (copy = {}, session = 'session-1', url = undefined) => {
    await pod?.stop('SIGKILL');
    pod = await startPod({ podUid: `pod-${++pods}`, launch: { headless: true } });
    await pod.assignWith(copy, { url, session: { namespace: 'default', name: 'demo', uid: session } });
    await pod.reports(({ assignmentId }) => assignmentId);
  };
  const fork = ({ logins, bulk }, url) => replacePod({ logins, bulk }, `fork-${pods}`, url);
  const open = (url, lane = 'default') => pod.post('/navigate', { url, lane });
  /** What sessionStorage held when the page's first script ran. */
  const atLoad = (lane = 'default') => eventually(() => pod.evaluate('atLoad', { lane }));
  const loginError = async () => (await pod.get('/status')).loginError;

  before(async () => {
    site = await startLoginSite({
      '/tab': '<script>const atLoad = { ...sessionStorage }</script>',
      '/leave': `<script>sessionStorage.clear(); location.replace('/tab')</script>`,
      '/host': (_, response) =>
        response.setHeader('content-type', 'text/html').end(`<script>
          const ask = (code) => new Promise((resolve) => {
            onmessage = ({ data }) => resolve(data);
            frames[0].postMessage(code, '*');
          })</script><iframe src="${site.crossSite}/widget"></iframe>`),
      '/widget': (_, response) =>
        response.setHeader('content-type', 'text/html').end(`<script>
          const atLoad = sessionStorage.user ?? null;
          const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
          onmessage = async ({ data }) => parent.postMessage(await eval(data), '*')</script>`),
    });
  });
  after(async () => {
    site.close();
    await pod.stop();
  });

  test("each tab's sessionStorage is back before its page runs, after a crash and in the next pod", async () => {
    await replacePod();
    for (const lane of ['default', 'other', 'guest']) await open(`${site.url}/tab`, lane);
    await pod.evaluate(
      `Object.assign(sessionStorage, { user: 'ada', gone: 'x', odd: '"</script>\\ud800' }); delete sessionStorage.gone`,
    );
    await pod.evaluate(`sessionStorage.user = localStorage.last = 'bob'`, { lane: 'other' });
    const check = async () => {
      assert.deepEqual(Object.keys(await atLoad()).sort(), ['odd', 'user']);
      assert.equal(await pod.evaluate(`atLoad.user === 'ada' && atLoad.odd === '"</script>\\ud800'`), true);
      assert.deepEqual([await atLoad('other'), await atLoad('guest')], [{ user: 'bob' }, {}]);
    };
    await replacePod(await pod.copy());
    await check();
    await pod.copy();
    const pid = await pod.pid('Chromium');
    process.kill(pid, 'SIGKILL');
    await eventually(async () => ((await pod.pid('Chromium')) ?? pid) !== pid);
    await check();
  });

  test('a logout from sessionStorage stays, on a reload and in the next pod', async () => {
    await pod.evaluate('sessionStorage.clear()');
    await pod.post('/reload');
    assert.deepEqual(await atLoad(), {});
    await replacePod(await pod.copy());
    assert.deepEqual([await atLoad(), await atLoad('other')], [{}, { user: 'bob' }]);
  });

  test("a fork's first tab on the origin gets the last sessionStorage, even of a closed tab, and its own session does not", async () => {
    await pod.evaluate(`sessionStorage.user = 'cyd'`, { lane: 'other' });
    await pod.delete('/lanes/other');
    const copy = await pod.copy();
    await replacePod(copy);
    await open(`${site.url}/tab`, 'new');
    assert.deepEqual(await atLoad('new'), {});

    await fork(copy);
    await open(`${site.crossSite}/tab`);
    assert.deepEqual(await atLoad(), {});
    const browser = await chromium.connectOverCDP(pod.cdpUrl);
    const found = async (context) => {
      const page = await context.newPage();
      await page.goto(`${site.url}/tab`);
      return page.evaluate('atLoad');
    };
    assert.deepEqual(await found(await browser.newContext()), {});
    assert.deepEqual(await found(browser.contexts()[0]), { user: 'cyd' });
    assert.deepEqual(await found(browser.contexts()[0]), {});
    await browser.close();

    await fork(copy, `${site.url}/tab`);
    assert.deepEqual(await atLoad(), { user: 'cyd' });
  });

  test('a first page that signs out and goes on at once stays signed out', async () => {
    const origins = Array.from({ length: 12 }, (_, n) => `http://site${n}.localhost:${site.port}`);
    await replacePod();
    for (const origin of origins) {
      await open(`${origin}/tab`);
      await pod.evaluate(`sessionStorage.user = 'ada'`);
    }
    await fork(await pod.copy());
    await open(`${origins.pop()}/tab`);
    assert.deepEqual(await atLoad(), { user: 'ada' });
    for (const origin of origins) {
      await open(`${origin}/leave`);
      assert.deepEqual(await atLoad(), {}, origin);
    }
  });

  test("a third party's frame has its storage back under the same site, and nowhere else", async () => {
    const inFrame = (code) => inPage(pod, `ask(${JSON.stringify(code)})`);
    const read = `(async () => [localStorage.user ?? null, atLoad, (await indexedDB.databases()).map(({ name }) => name)])()`;
    await replacePod();
    await open(`${site.url}/host`);
    await inFrame(
      `localStorage.user = sessionStorage.user = 'ada'; answer(indexedDB.open('widget')).then((db) => db.close())`,
    );
    const copy = await eventually(async () => {
      const taken = await pod.copy();
      return unzip(taken.logins).frames[0]?.indexedDB && taken;
    });
    assert.deepEqual((await pod.get('/storage-state')).origins, []);
    await fork(copy);
    await open(`${site.crossSite}/widget`);
    assert.deepEqual(await inPage(pod, read), [null, null, []]);
    await open(`${site.url}/host`);
    assert.deepEqual(await inFrame(read), ['ada', 'ada', ['widget']]);
    assert.equal(await loginError(), null);

    await pod.put('/storage-state', { cookies: [], origins: [] });
    await open(`${site.url}/host`, 'default');
    assert.deepEqual((await inFrame(read)).toSpliced(1, 1), [null, []]);
  });

  test('megabytes of storage travel apart, and only when they change', async () => {
    await replacePod();
    await open(site.url);
    await inPage(
      pod,
      `signIn('ada').then(() => {
      localStorage.big = ${noise(1_600_000)};
      document.cookie = 'doomed=1';
      return inStore((store) => store.put(${noise(3_400_000)}, 'big'));
    })`,
    );
    const digest = `inStore((store) => store.get('big')).then((big) => [localStorage.big, big].map((it) => it && it.length + it.slice(-20)))`;
    const big = await inPage(pod, digest);
    const first = await pod.copy();
    await inPage(
      pod,
      `document.cookie = 'doomed=; max-age=0'; localStorage.user = 'bob'; fetch('/login?user=bob').then(() => 1)`,
    );
    const second = await pod.copy();
    assert.deepEqual([second.logins.length, second.bulk.length], [1, 4]);
    assert.ok(Buffer.concat(first.bulk).equals(Buffer.concat(second.bulk)));

    await replacePod(second);
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), ['bob', 'bob', 'ada']);
    assert.deepEqual(
      [await inPage(pod, digest), await pod.evaluate('document.cookie'), await loginError()],
      [big, '', null],
    );

    await fork({ logins: second.logins }, site.url);
    assert.deepEqual((await eventually(() => inPage(pod, 'found'))).slice(0, 2), ['bob', 'bob']);
    assert.match(await loginError(), /lacks some of the sites' largest items/);
  });

  test('at the limit the least recently used origin is left out, and is reported until there is room again', async () => {
    const at = (name) => `http://${name}.localhost:${site.port}`;
    const saved = async () => unzip((await pod.copy()).logins).state.origins.map(({ origin }) => origin);
    await replacePod();
    for (const name of ['a', 'b', 'c']) {
      if (name === 'c') await open(at('a'));
      await open(at(name));
      await inPage(pod, `signIn('${name}').then(() => void (localStorage.big = 'x'.repeat(4_500_000)))`);
      // A change counts as a use when it is read, which on a busy machine can be after the next page has loaded.
      await eventually(async () => {
        const { bulk } = await pod.copy();
        return bulk && unzip(bulk).state.origins.some(({ origin }) => origin === at(name));
      });
    }
    assert.deepEqual(await saved(), [at('c'), at('a')]);
    assert.equal(await loginError(), `All origins together may store 12 MiB. Left out: ${at('b')}.`);
    assert.equal((await pod.get('/storage-state')).origins.length, 3);
    const full = await pod.copy();
    await pod.evaluate('delete localStorage.big');
    await eventually(async () => (await saved()).includes(at('b')));
    assert.equal(await loginError(), null);

    await fork(full, at('a'));
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), everywhere('a'));
    assert.match(await loginError(), /Left out: http:..b.localhost/);
  });
});
