import assert from 'node:assert/strict';

import { after, before, describe, test } from 'node:test';
import { eventually } from './support/agent.js';
import { upgradeStatus } from './support/cdp.js';
import { openChrome, signIn, startExtensionAgent } from './support/own-chrome.js';
import { startSampleSite } from './support/sample-site.js';
import { startSite } from './support/site.js';
import { mint } from './support/tokens.js';

describe("a person's own Chrome", () => {
  let agent;
  let person;
  let sample;
  let site;
  const requested = [];
  const at = (host, path = '/') => `http://${host}:${site.port}${path}`;
  const reached = (host) => requested.filter((it) => it === `${host}:${site.port}`);
  const urls = async () => (await agent.get('/tabs')).tabs.map((tab) => tab.url);

  async function allow(host, answer = 'Once') {
    await Promise.all([agent.post('/navigate', { url: at(host) }), person.press(answer, host)]);
  }

  before(async () => {
    sample = await startSampleSite();
    site = await startSite({
      '/': '<title>Home</title><h1>Home</h1>',
      '/diary': '<title>My diary</title><h1>Dear diary</h1><script>console.log("diary")</script>',
      '/away': (_, response) => response.writeHead(302, { location: at('redirect.test') }).end(),
      '/report': (_, response) =>
        response.writeHead(200, { 'content-disposition': 'attachment; filename=r.txt' }).end('report'),
    });
    site.server.on('request', (request) => requested.push(request.headers.host));
    agent = await startExtensionAgent();
    person = await openChrome(agent.folder);
    await signIn(person, sample, 'ada');
    await person.openTab(at('private.test', '/diary'));
    await person.pair(agent, 'Everyday');
    await allow('work.test', 'Always');
  });
  after(async () => {
    sample?.close();
    site?.close();
    await Promise.all([agent?.stop(), person?.quit()]);
  });

  test('a site opens with the login that the person already had, once they allow it', async () => {
    const [page] = await Promise.all([
      agent.post('/navigate', { url: `${sample.url}/account` }),
      person.press('Once', '127.0.0.1'),
    ]);
    assert.equal(page.url, `${sample.url}/account`);
    assert.match((await agent.get('/snapshot')).snapshot, /ada/);
  });

  test("the person's other tabs are in no answer, even those of an allowed site", async () => {
    const diary = await person.openTab(at('work.test', '/diary'));
    const paths = ['/tabs', '/lanes', '/status', '/console', '/network', '/har', '/timeline', '/profiles'];
    for (const path of paths) assert.doesNotMatch(JSON.stringify(await agent.get(path)), /diary|private/i, path);
    await agent.refuses('not-found', 'GET /snapshot', { tabId: diary.targetId });
    await diary.close();
  });

  test('a site that the person refuses gets no request', async () => {
    const [detail] = await Promise.all([
      agent.refuses('egress-denied', 'POST /navigate', { url: at('bank.test') }),
      person.press('No', 'bank.test'),
    ]);
    assert.match(detail, /has refused bank.test/);
    await agent.refuses('egress-denied', 'POST /tabs', { url: at('bank.test') });
    assert.deepEqual(reached('bank.test'), []);
  });

  test('a redirect, a link, a frame or a popup opens no site that is not allowed', async () => {
    assert.match(
      await agent.refuses('egress-denied', 'POST /navigate', { url: at('work.test', '/away') }),
      /has not allowed redirect.test/,
    );
    await person.press('No', 'redirect.test');
    const page = site.add(`<a href="${at('link.test')}">Link</a> <a target=_blank href="${at('popup.test')}">Popup</a>
      <iframe src="${at('sub.work.test')}"></iframe>`);
    for (const name of ['Popup', 'Link']) {
      await agent.post('/tabs', { url: at('work.test', page) });
      const { body } = await agent.request('POST', '/click', { name });
      if (name === 'Link') assert.match(JSON.stringify(body), /has not allowed link.test/);
      await person.press('No', `${name.toLowerCase()}.test`);
    }

    assert.deepEqual(['redirect.test', 'link.test', 'popup.test', 'sub.work.test'].flatMap(reached), []);
    await agent.delete('/lanes/default');
  });

  test("a site's service worker opens it neither in a frame nor by a link", async () => {
    const worker = site.add((_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end('onfetch = (it) => it.respondWith(fetch(it.request))'),
    );
    const mail = await person.openTab(at('mail.corp.localhost'));
    await mail.evaluate(
      `navigator.serviceWorker.register('${worker}').then(() => navigator.serviceWorker.ready).then(() => {})`,
    );
    await mail.close();
    await allow('wiki.corp.localhost');
    const inbox = site.add(() => assert.fail('the inbox was requested'));
    const url = at('mail.corp.localhost', inbox);
    await agent.post('/navigate', {
      url: at('wiki.corp.localhost', site.add(`<a href="${url}">Mail</a><iframe src="${url}"></iframe>`)),
    });
    await person.sees(/mail.corp.localhost blocked in a frame/);
    assert.match(await agent.refuses('egress-denied', 'POST /click', { name: 'Mail' }), /has not allowed mail.corp/);
    await person.press('No', 'mail.corp.localhost');
  });

  test("the person's own form posts into a new tab, from a site that the agent is on", async () => {
    await allow('portal.test');
    const own = await person.openTab(
      at('portal.test', site.add(`<form target=_blank method=post action="${at('idp.test')}"></form>`)),
    );
    await own.call('Runtime.evaluate', { expression: 'document.forms[0].submit()', userGesture: true });
    await eventually(() => reached('idp.test').length);
    await own.close();
  });

  test('a PDF, whose viewer makes Chrome end the debugging, keeps its tab', async () => {
    await agent.post('/navigate', { url: at('work.test') });
    const pdf = await agent.get('/pdf');
    const path = site.add((_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(pdf));
    const { id } = await agent.post('/tabs');
    for (const page of [path, site.add(`<embed src="${path}">`)]) {
      await agent.post('/navigate', { url: at('work.test', page) });
      await agent.post('/navigate', { url: at('work.test', '/?next') });
      assert.deepEqual(
        (await agent.get('/tabs')).tabs.filter((it) => it.url.endsWith('?next')).map((it) => it.id),
        [id],
      );
    }
    assert.match((await agent.get('/snapshot')).snapshot, /Home/);
  });

  test('cookies, storage state, raw CDP, files and Chrome itself are refused in words', async () => {
    for (const route of ['GET /cookies', 'DELETE /cookies', 'GET /storage-state', 'PUT /storage-state']) {
      assert.match(await agent.refuses('forbidden', route), /logins push/);
    }
    assert.match(await agent.refuses('forbidden', 'GET //json/version'), /Raw CDP/);
    assert.equal(await upgradeStatus(agent.cdpUrl), 403);
    assert.match(await agent.refuses('forbidden', 'POST /stop'), /The person starts and stops/);
    await agent.refuses('forbidden', 'POST /recordings');
    for (const url of ['file:///etc/hostname', 'chrome://settings'])
      await agent.refuses('egress-denied', 'POST /navigate', { url });
    await agent.post('/navigate', { url: `${sample.url}/account` });
    assert.doesNotMatch(JSON.stringify(await agent.get('/har')), /session=/);
  });

  test('a lane is a tab group, and its tabs do not take the front', async () => {
    const inFront = () => person.inPopup('chrome.tabs.query({ active: true }).then((tabs) => tabs.map((it) => it.id))');
    const front = await inFront();
    await agent.lane('research').post('/tabs', { url: at('work.test') });
    await agent.lane('research').post('/tabs', { url: at('work.test') });
    await eventually(() =>
      person.inPopup(`chrome.tabGroups.query({ title: 'research' })
      .then(([group]) => chrome.tabs.query({ groupId: group.id })).then((tabs) => tabs.length == 2)`),
    );
    assert.deepEqual(await inFront(), front);
    await agent.delete('/lanes/research');
  });

  test('a shared tab is worked in, and stays open when the agent closes it or the person takes it back', async () => {
    const own = await person.openTab(at('private.test', '/diary'));
    await own.call('Page.navigate', {
      url: at(
        'shared.test',
        site.add(`<title>Draft</title><input value=half><iframe src="${at('pay.test')}"></iframe>`),
      ),
    });
    await eventually(() => own.evaluate(`document.title == 'Draft' && document.readyState == 'complete'`));
    for (const end of [() => agent.delete(`/tabs/${own.targetId}`), () => person.press('Take back', 'Draft')]) {
      await person.reopenPopup();
      await person.press('Share this tab', 'frames of pay.test');
      await eventually(async () => (await urls()).some((url) => url.includes('shared.test')));
      await agent.post('/type', { selector: 'input', text: '!' });
      assert.doesNotMatch(JSON.stringify((await agent.request('POST', '/back')).body), /diary/);

      await end();
      await eventually(async () => !(await urls()).some((url) => url.includes('shared.test')));
    }
    assert.equal(await own.evaluate('document.querySelector("input").value'), 'half!!');
    await own.close();
  });

  test("a download comes into the agent's files", async () => {
    await agent.post('/navigate', { url: at('work.test', site.add('<a href=/report>Report</a>')) });
    await agent.post('/click', { name: 'Report' });
    assert.equal(String(await eventually(() => agent.get('/files/r.txt'))), 'report');
  });

  test('a password that the person types in a hand-off is hidden from the model', async () => {
    const model = agent.as(mint({ scope: 'agent' }));
    await model.post('/navigate', {
      url: at('work.test', site.add('<input type=password autofocus oninput="shown.textContent = value"><p id=shown>')),
    });
    const { id } = await model.post('/handoffs', { instruction: 'Sign in' });
    await model.refuses('human-in-control', 'GET /snapshot');
    await agent.evaluate('document.querySelector("input").focus()');
    const tab = await person.attach((await agent.get('/tabs')).tabs.find((it) => it.active).id);
    await tab.call('Input.insertText', { text: 'correct-horse-7' });
    await agent.post(`/handoffs/${id}/finish`);
    assert.equal(await agent.evaluate('shown.textContent'), 'correct-horse-7');
    assert.doesNotMatch((await model.get('/snapshot')).snapshot, /correct-horse/);
  });

  test("only the named site's logins are lent, and only after the person agrees", async () => {
    for (const host of ['lent.test', 'kept.test', 'sub.lent.test']) {
      const tab = await person.openTab(at(host));
      await tab.evaluate(`document.cookie = 'of=${host}'; localStorage.of = '${host}'`);
      await tab.close();
    }
    const request = { sites: [`Lent.test:${site.port}`], destination: 'the context <b>crm</b>' };
    await Promise.all([agent.refuses('forbidden', 'POST /profiles/logins', request), person.press('Do not copy')]);
    await eventually(async () => !(await person.inPopup('document.querySelector(".question")')));
    const before = requested.length;
    const [{ storageState }] = await Promise.all([
      agent.post('/profiles/logins', request),
      person.press('Copy logins', 'lent.test to the context <b>crm</b>'),
    ]);
    assert.deepEqual(
      storageState.cookies.map((it) => it.value),
      ['lent.test'],
    );
    assert.deepEqual(storageState.origins, [
      { origin: at('lent.test', ''), localStorage: [{ name: 'of', value: 'lent.test' }] },
    ]);
    assert.deepEqual(requested.slice(before), []);
    await agent.as(mint({ scope: 'agent' })).refuses('forbidden', 'POST /profiles/logins', request);
    assert.match(
      await agent.refuses('invalid-request', 'POST /profiles/logins', { ...request, sites: ['*.test'] }),
      /no wildcard/,
    );
  });

  test('work goes on after the person closes its tab, or the debugging banner', async () => {
    const { id } = await agent.post('/tabs', { url: at('work.test') });
    await person.send('Target.closeTarget', { targetId: id });
    await eventually(async () => !(await agent.get('/tabs')).tabs.some((tab) => tab.id === id));
    await agent.post('/navigate', { url: at('work.test') });

    await eventually(async () => {
      // The banner's own close button.
      person.clickAt(1249, 114);
      return (await urls()).length === 0;
    });
    assert.equal((await agent.post('/navigate', { url: at('work.test') })).title, 'Home');
  });

  test('Stop takes everything back at once, until Resume', async () => {
    const waiting = agent.request('POST', '/wait', { selector: '#never', timeout: 60_000 });
    await person.press('Stop');
    assert.ok((await waiting).status >= 400);
    await eventually(async () => (await agent.get('/profiles')).profiles[0].state === 'stopped');
    assert.match(await agent.refuses('not-active', 'GET /tabs'), /was stopped by the person/);
    await person.press('Resume');
    assert.deepEqual(await eventually(urls), []);
    assert.equal((await agent.post('/navigate', { url: at('work.test') })).title, 'Home');
  });

  test("its tabs come back after Chrome has ended the extension's worker", async () => {
    await agent.lane('kept').post('/navigate', { url: at('work.test') });
    await agent.lane('kept').evaluate('window.kept = 7');
    const { startedAt } = await agent.get('/status');
    await person.closePopup();
    const [worker] = (await person.targets('service_worker')).filter((it) => it.url.endsWith('/dist/worker.js'));
    await person.send('Target.closeTarget', { targetId: worker.targetId });
    await eventually(async () => (await agent.get('/status')).startedAt > startedAt);
    assert.equal(await agent.lane('kept').evaluate('kept'), 7);
  });

  test('after a restart of the agent and of Chrome it connects by itself, and only Always still holds', async () => {
    await allow('once.test');
    await agent.stop();
    agent = await startExtensionAgent({ port: new URL(agent.base).port, stateDir: agent.stateDir });
    await agent.until('active');
    await Promise.all([
      agent.refuses('egress-denied', 'POST /navigate', { url: at('once.test') }),
      person.press('No', 'once.test'),
    ]);

    await person.quit();
    assert.match((await agent.until('inactive')).lastError, /'Everyday' is not connected/);
    person = await openChrome(agent.folder, { profile: person.profile });
    await agent.until('active');
    assert.equal((await agent.post('/navigate', { url: at('work.test') })).title, 'Home');
  });
});
