import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { after, before, describe, test } from 'node:test';
import { chromium } from 'playwright-core';
import { startAgent } from './support/agent.js';
import { credentialFolder } from './support/credentials.js';
import { launchPerson, openViewer } from './support/person.js';
import { startSite } from './support/site.js';
import { mint } from './support/tokens.js';

const md5 = (...parts) => createHash('md5').update(parts.join(':')).digest('hex');
const SCHEMES = {
  Basic: { challenge: 'Basic realm="Staff"', fits: (given) => given === `Basic ${btoa('ada:hunter2')}` },
  Digest: {
    challenge: 'Digest realm="Staff", nonce="n"',
    fits: (given, path) => given.includes(md5(md5('ada', 'Staff', 'hunter2'), 'n', md5('GET', path))),
  },
};

describe('HTTP authentication', () => {
  const credentials = credentialFolder();
  let root;
  let model;
  before(async () => {
    root = await startAgent({ args: credentials.args });
    model = root.as(mint({ scope: 'agent' }));
  });
  after(() => root.stop());

  /** A site of its own each time, since the browser remembers what a site has taken. */
  async function guarded(t, scheme = 'Basic') {
    const { challenge, fits } = SCHEMES[scheme];
    const site = await startSite({
      '/': ({ headers: { authorization }, url }, response) => {
        if (authorization) site.tries++;
        if (authorization && fits(authorization, url))
          return response.writeHead(200, { 'content-type': 'text/html' }).end('Staff only');
        response.writeHead(401, { 'www-authenticate': challenge }).end('Who are you?');
      },
    });
    t.after(() => site.close());
    return Object.assign(site, { tries: 0 });
  }
  async function give(site, password) {
    credentials.only({ [`robot${site.port}`]: { origins: site.url, username: 'ada', password } });
    await model.get('/credentials');
  }

  for (const scheme of Object.keys(SCHEMES)) {
    test(`a ${scheme} challenge from a listed origin is answered`, async (t) => {
      const site = await guarded(t, scheme);
      await give(site, 'hunter2');
      assert.equal((await model.post('/navigate', { url: site.url })).status, 200);
      assert.equal((await model.get('/markdown')).markdown, 'Staff only');
    });
  }

  test('/sign-in tells how it went, and a wrong password is sent twice and no more', async (t) => {
    const site = await guarded(t);
    await give(site, 'wrong-guess');
    assert.equal((await model.post('/sign-in', { url: site.url })).outcome, 'rejected');
    for (const _ of [1, 2]) assert.equal((await model.post('/navigate', { url: site.url })).dialog.type, 'auth');
    assert.equal(site.tries, 2);

    await give(site, 'hunter2');
    assert.equal((await model.post('/sign-in', { url: site.url })).outcome, 'signed-in');
  });

  /** Answers a wrong password with 403, which the browser does not take for a refusal. */
  async function forbidding(t) {
    const guard = ({ headers: { authorization }, url }, response) => {
      if (site.down) return response.writeHead(503).end('Down');
      if (!authorization) return response.writeHead(401, { 'www-authenticate': 'Basic realm="Staff"' }).end();
      const password = atob(authorization.slice('Basic '.length)).split(':')[1];
      site.got.push(password);
      const status = password === site.password && url !== '/admin' ? 200 : 403;
      response.writeHead(status, { 'content-type': 'text/html' }).end(url === '/logo' ? '' : '<img src=/logo>Staff');
    };
    const site = await startSite({ '/': guard, '/logo': guard, '/admin': guard, '/other': guard });
    t.after(() => site.close());
    return Object.assign(site, { password: 'hunter2', got: [] });
  }
  const visit = (url, lane = 'default') => model.lane(lane).post('/navigate', { url });

  test('a password that is refused with 403 is sent twice and no more, in any lane', async (t) => {
    const site = await forbidding(t);
    await give(site, 'wrong-guess');
    assert.equal((await model.post('/sign-in', { url: site.url })).outcome, 'rejected');
    assert.equal((await visit(site.url, 'second')).status, 403);
    for (const lane of ['default', 'second', 'third']) assert.equal((await visit(site.url, lane)).dialog.type, 'auth');
    assert.deepEqual(site.got, ['wrong-guess', 'wrong-guess']);

    await give(site, 'hunter2');
    assert.equal((await visit(site.url)).status, 200);
  });

  test("a refused password stops being sent from a frame in another origin's page too", async (t) => {
    const site = await forbidding(t);
    await give(site, 'wrong-guess');
    const outer = await startSite();
    t.after(() => outer.close());
    const framing = outer.url + outer.add(`<iframe src="${site.url}"></iframe>`);
    for (const _ of [1, 2, 3, 4]) await visit(framing);
    assert.deepEqual(site.got, ['wrong-guess', 'wrong-guess']);
    await give(site, 'hunter2');
    await visit(framing);
    assert.equal(site.got.at(-1), 'hunter2');
  });

  test('a password that has changed or gone is not sent again, even if the site was down just then', async (t) => {
    const site = await forbidding(t);
    await give(site, 'hunter2');
    await visit(site.url);
    Object.assign(site, { password: 'hunter3', got: [], down: true });
    await give(site, 'hunter3');
    assert.equal((await visit(site.url)).status, 503);
    site.down = false;
    assert.equal((await visit(site.url, 'second')).status, 200);
    assert.deepEqual([...new Set(site.got)], ['hunter3']);

    site.got = [];
    credentials.only({});
    await model.get('/credentials');
    assert.equal((await visit(site.url)).dialog.type, 'auth');
    assert.deepEqual(site.got, []);
  });

  test('a forbidden page costs no login, and a password that the site has dropped is given up', async (t) => {
    const site = await forbidding(t);
    await give(site, 'hunter2');
    for (const _ of [1, 2, 3]) {
      assert.equal((await visit(site.url)).status, 200);
      assert.equal((await visit(`${site.url}/admin`)).status, 403);
    }
    site.password = 'hunter3';
    for (const _ of [1, 2, 3, 4]) await visit(`${site.url}/other`);
    site.got = [];
    assert.equal((await visit(site.url, 'second')).dialog.type, 'auth');
    assert.deepEqual(site.got, []);
  });

  test('any other origin gets nothing, and a person answers its dialog in the live view', async (t) => {
    const site = await guarded(t);
    await give(site, 'hunter2');
    const { outcome, dialog } = await model.post('/navigate', { url: site.crossSite });
    assert.deepEqual([outcome, dialog.type, site.tries], ['dialog', 'auth', 0]);

    const person = await launchPerson();
    t.after(() => person.close());
    const viewer = await openViewer(person, `${root.base}/view#token=${mint({ scope: 'control' })}`);
    await viewer.sees(`${site.crossSite} asks for a user name and a password.`);
    await viewer.page.getByLabel('User name').fill('ada');
    await viewer.page.getByLabel('Password').fill('hunter2');
    if (process.env.SCREENSHOT) await viewer.page.screenshot({ path: process.env.SCREENSHOT });
    await viewer.button('OK').click();
    await model.post('/wait', { text: 'Staff only' });
  });

  test('the dialog holds nothing up, asks again after a wrong answer, and can be declined', async (t) => {
    const site = await guarded(t);
    await root.post('/navigate', { url: site.url });
    assert.equal((await root.post('/dialog', { accept: true, text: 'ada:typed-wrong' })).dialog.type, 'auth');
    assert.equal((await root.post('/dialog', { accept: false })).dialog, undefined);
    await root.post('/navigate', { url: site.url });
    assert.equal((await root.post('/navigate', { url: 'about:blank' })).outcome, 'loaded');
  });

  test("a CDP client's own credentials and passkeys still work", async (t) => {
    const site = await guarded(t);
    const browser = await chromium.connectOverCDP(root.cdpUrl);
    t.after(() => browser.close());
    const context = await browser.newContext({ httpCredentials: { username: 'ada', password: 'hunter2' } });
    assert.equal((await (await context.newPage()).goto(site.url)).status(), 200);

    const page = await browser.contexts()[0].newPage();
    await page.goto(site.crossSite + site.add('Enrol'));
    const cdp = await page.context().newCDPSession(page);
    await cdp.send('WebAuthn.enable');
    await cdp.send('WebAuthn.addVirtualAuthenticator', { options: { protocol: 'ctap2', transport: 'internal' } });
    const made = await page.evaluate(async () => {
      const [challenge, id] = [new Uint8Array(16), new Uint8Array(1)];
      const publicKey = {
        challenge,
        rp: { name: 'x' },
        user: { id, name: 'a', displayName: 'a' },
        pubKeyCredParams: [],
      };
      return (await navigator.credentials.create({ publicKey })).type;
    });
    assert.equal(made, 'public-key');
  });
});
