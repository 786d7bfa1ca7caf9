import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { describe, test } from 'node:test';
import Ajv from 'ajv';
import { chromium } from 'playwright-core';
import { eventually } from './support/agent.js';
import { audit } from './support/audit.js';
import { connectCdp } from './support/cdp.js';
import { usePages } from './support/pages.js';
import { launchPerson } from './support/person.js';

const require = createRequire(import.meta.url);
const PASSWORD = 'tr0ub4dor&3';
const MARKUP = '<img src=x onerror=alert(1)>';

describe('the timeline', () => {
  const it = usePages(
    {
      '/form':
        '<title>Form</title><form><input id=user name=user><input id=pass name=pass type=password><button>Go</button></form>',
      '/start': (_, response) =>
        response
          .writeHead(302, { location: '/form;jsessionid=of-java?code=of-oauth&state=s#access_token=of-oidc' })
          .end(),
      '/file': (_, response) =>
        response.writeHead(200, { 'content-disposition': 'attachment; filename=a.csv' }).end('a,b'),
      '/private': (_, response) =>
        response
          .writeHead(200, { 'set-cookie': 'id=cookie-value', 'x-api-key': 'key-value', 'content-type': 'text/plain' })
          .end(),
    },
    { args: ['--timeline-screenshots', '--log-format=json', '--deny-domains=denied.test'] },
  );
  const all = async (after) => (await it.root.get('/timeline', { after, limit: 1000 })).entries;
  const named = async (name, scope = 'agent') =>
    it.root.as((await it.root.post('/tokens', { scope, name, ttlSeconds: 600 })).token);
  /** The entries that the work has made. */
  async function during(work) {
    const after = (await all(0)).at(-1)?.seq ?? 0;
    await work();
    return all(after);
  }
  const brief = ({ by, kind, operation, outcome }) => [by, operation ?? kind, outcome].join(' ');

  test('it says who did what and how it went, with a picture of each action', async () => {
    const robot = (await named('robot')).lane('work');
    const entries = await during(async () => {
      await robot.post('/navigate', { url: `${it.site.url}/form` });
      await robot.post('/type', { selector: '#user', text: 'ada' });
      await robot.refuses('not-found', 'POST /click', { selector: '#absent', timeout: 1500 });
      await robot.refuses('forbidden', 'POST /execute', { expression: '1' });
      await it.root.get('/status');
    });
    assert.deepEqual(entries.map(brief), [
      'robot navigation ok',
      'robot POST /navigate ok',
      'robot POST /type ok',
      'robot POST /click not-found',
      'robot POST /execute forbidden',
    ]);
    const [, , typed, missed] = entries;
    assert.deepEqual(
      [typed.args, typed.lane, typed.url],
      [{ selector: '#user', text: 'ada' }, 'work', `${it.site.url}/form`],
    );
    assert.match(missed.detail, /#absent/);
    assert.equal((await it.root.get(`/timeline/${typed.seq}/screenshot`)).readUInt16BE(0), 0xffd8);
    assert.deepEqual((await it.root.get('/timeline', { after: typed.seq, limit: 1 })).entries, [missed]);

    const line = await eventually(() =>
      it.root.child.output.split('\n').find((each) => each.includes(`"seq":"${missed.seq}"`)),
    );
    const { logger, message, by, operation, outcome } = JSON.parse(line);
    assert.deepEqual(
      [logger, message, by, operation, outcome],
      ['audit', 'timeline', 'robot', 'POST /click', 'not-found'],
    );
  });

  test("a CDP client's navigations, a download and a denied request are in it", async () => {
    const client = await named('playwright', 'full');
    const entries = await during(async () => {
      const browser = await chromium.connectOverCDP(client.cdpUrl);
      const page = await browser.contexts()[0].newPage();
      await page.goto(`${it.site.url}/form`);
      await page.evaluate(() => fetch('http://denied.test/a').catch(() => {}));
      await eventually(async () => (await all(0)).some(({ kind }) => kind === 'egress-denied'));
      await page.close();
      await browser.close();
      await it.open('<a href=/file>Get</a>');
      await it.root.post('/click', { name: 'Get' });
      await it.root.get('/files/a.csv');
    });
    const of = (wanted) => entries.find(({ kind }) => kind === wanted);
    assert.deepEqual(
      ['connect', 'navigation', 'egress-denied'].map((kind) => brief(of(kind))),
      ['playwright connect ok', 'playwright navigation ok', 'playwright egress-denied egress-denied'],
    );
    assert.deepEqual(
      [of('egress-denied').url, of('download').args],
      ['http://denied.test/a', { name: 'a.csv', sizeBytes: 3 }],
    );
  });

  test('an idle CDP client is not named, a wait that found nothing is a timeout, and an error page says so', async (t) => {
    const { socket } = await connectCdp((await named('idle', 'full')).cdpUrl);
    t.after(() => socket.close());
    let go;
    const gone = new Promise((resolve) => {
      go = resolve;
    });
    const gate = it.site.add((_, response) => gone.then(() => response.end()));
    await it.open(`<script>fetch('${gate}').then(() => (location = '/form?later'))</script>`);
    go();
    const later = await eventually(async () => (await all(0)).find(({ url }) => url.endsWith('?later')));
    assert.equal(later.by, 'page');

    const entries = await during(async () => {
      await it.root.post('/wait', { text: 'never there', timeout: 100 });
      await it.root.post('/navigate', {
        url: it.site.url + it.site.add((_, response) => response.writeHead(500).end('No')),
      });
    });
    const [waited, went] = entries.filter(({ kind }) => kind === 'operation');
    assert.deepEqual([waited.outcome, waited.args.text], ['timeout', 'never there']);
    assert.equal(went.detail, 'The site answered with HTTP 500.');
  });

  test('no password is in the timeline, the HAR or the log, however it was sent', async () => {
    await it.root.post('/navigate', { url: `${it.site.url.replace('//', '//ada:in-the-url@')}/form` });
    await it.root.post('/navigate', { url: `${it.site.url}/start` });
    await assert.rejects(it.root.post('/navigate', { url: 'http://ada:not/parsed@127.0.0.1/' }));
    await it.root.post('/navigate', { url: `${it.site.url}/form` });
    await it.root.refuses('not-found', 'POST /type', { selector: '#absent', text: 'never-arrived', timeout: 1500 });
    await it.root.post('/batch', {
      steps: [
        { action: 'type', selector: '#user', text: 'seen' },
        { action: 'type', selector: '#pass', text: PASSWORD },
        { action: 'press', key: 'Z' },
        { action: 'press', key: 'Backspace' },
      ],
    });
    await it.root.post('/click', { name: 'Go' });
    await it.root.post('/cookies', { cookies: [{ name: 'id', value: 'cookie-value', url: it.site.url }] });
    await it.root.evaluate(
      "fetch(origin + '/private', { headers: { authorization: 'Bearer in-a-script' } }).then(() => 1)",
    );
    const entries = await all(0);
    await eventually(() => it.root.child.output.includes(`"seq":"${entries.at(-1).seq}"`));

    const { steps } = entries.findLast(({ operation }) => operation === 'POST /batch').args;
    assert.deepEqual(
      steps.map(({ text, key }) => text ?? key),
      ['seen', '••••••••', '••••••••', 'Backspace'],
    );
    assert.match(entries.findLast(({ kind }) => kind === 'navigation').url, /user=seen&pass=••••••••$/);
    const written = JSON.stringify([entries, await it.root.get('/har')]) + it.root.child.output;
    for (const secret of ['tr0ub4dor', 'in-the-url', 'never-arrived', 'cookie-value', 'key-value', 'in-a-script'])
      assert.ok(!written.includes(secret), secret);
    assert.doesNotMatch(written, /of-java|of-oauth|of-oidc|not\/parsed/);
    assert.ok(written.includes('/form;jsessionid=••••••••?code=••••••••&state=s'));
  });

  test('a hand-off names the person who finished it, and has no pictures', async () => {
    const [robot, person] = [await named('robot'), await named('hal@example.com', 'control')];
    const entries = await during(async () => {
      const { id } = await robot.post('/handoffs', { instruction: MARKUP });
      await person.post('/navigate', { url: `${it.site.url}/form` });
      await person.post(`/handoffs/${id}/finish`, {});
    });
    assert.deepEqual(entries.filter(({ kind }) => kind === 'handoff').map(brief), [
      'robot handoff pending',
      'hal@example.com handoff done',
    ]);
    assert.deepEqual(
      entries.filter(({ screenshot }) => screenshot),
      [],
    );
  });

  test("the HAR is valid by the format's own schema", async () => {
    const ajv = new Ajv({ strict: false, validateFormats: false });
    ajv
      .addMetaSchema(require('ajv/dist/refs/json-schema-draft-06.json'))
      .addSchema(Object.values(require('har-schema')));
    const har = await it.root.get('/har');
    assert.ok(ajv.validate('har.json', har), ajv.errorsText());
    const { request, response } = har.log.entries.findLast((entry) => entry.request.url.includes('?user'));
    assert.deepEqual(
      [request.queryString[0], response.status, response.content.mimeType],
      [{ name: 'user', value: 'seen' }, 200, 'text/html'],
    );
  });

  test('the inspector filters the steps, jumps to the first failure and shows its picture', async (t) => {
    const browser = await launchPerson();
    t.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    await page.goto(`${it.root.base}/ui/#token=${it.root.token}&tool=timeline`);
    const steps = page.getByRole('region', { name: 'Steps' });
    await steps.getByText(MARKUP).first().waitFor();
    await page.getByRole('button', { name: 'First failure' }).click();
    await steps.getByRole('img', { name: 'The page after this step' }).waitFor();
    assert.match(await page.locator(':focus').innerText(), /robot.*click.*#absent.*not-found/s);
    await audit(page);
    await page.screenshot({ path: 'target/pictures/timeline.png' });
    await page.getByLabel('Filter the steps').fill('hal@ handoff done');
    await eventually(async () => (await steps.getByRole('listitem').count()) === 1);
  });

  test('a page that navigates without end pushes out none of what callers did', async () => {
    const [first] = (await all(0)).filter(({ kind }) => kind === 'operation');
    const entries = await during(async () => {
      await it.root.evaluate(
        "for (let i = 0; i < 150; i++) history.replaceState(0, '', '?' + i); location = '/form?last'",
      );
      await eventually(async () =>
        (await all(first.seq)).some(({ kind, url }) => kind === 'navigation' && url.endsWith('?last')),
      );
    });
    assert.ok(entries.length < 100, `${entries.length} entries`);
    assert.equal((await all(first.seq - 1))[0].seq, first.seq);
  });
});
