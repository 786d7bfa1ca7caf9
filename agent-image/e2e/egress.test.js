import assert from 'node:assert/strict';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { eventually, runJar, startAgent } from './support/agent.js';
import { metric, startWatchedSite, talkTo } from './support/egress.js';
import { startSite } from './support/site.js';

const AWAIT = { awaitPromise: true };
const BY_DENY = /egress-denied by rule denyDomains: bad\.in\.localhost matches 'bad\.in\.localhost'/;
const BY_ALLOW = /egress-denied by rule allowDomains: out\.localhost is not among/;
const script = (source) => (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(source);
const TRY_FETCH = `(url) => fetch(url, { mode: 'no-cors' }).then(() => 'reached', () => 'refused')`;

describe('egress rules', () => {
  let agent;
  let site;
  const good = (path, scheme) => site.at('good.in.localhost', path, scheme);
  const other = (path, scheme) => site.at('other.localhost', path, scheme);
  const bad = (path, scheme) => site.at('bad.in.localhost', path, scheme);
  const out = (path, scheme) => site.at('out.localhost', path, scheme);
  const open = (html) => agent.post('/navigate', { url: good(site.add(html)) });
  const redirect = (location) => good(site.add((_, response) => response.writeHead(302, { location }).end()));
  const errorOf = (url) =>
    eventually(async () => (await agent.get('/network', { urlPattern: url })).requests.at(-1).error);

  before(async () => {
    const args = ['--allow-domains=*.in.localhost, Other.Localhost', '--deny-domains=bad.in.localhost'];
    [agent, site] = await Promise.all([startAgent({ args }), startWatchedSite({ '/': '<title>Home</title>' })]);
  });
  after(async () => {
    site.close();
    await agent.stop();
  });

  test('an allowed page opens, and a refusal names its rule', async () => {
    assert.equal((await agent.post('/navigate', { url: good() })).title, 'Home');
    assert.match(await agent.refuses('egress-denied', 'POST /navigate', { url: bad() }), BY_DENY);
    assert.match(await agent.refuses('egress-denied', 'POST /reload'), BY_DENY);
    assert.match(await agent.refuses('egress-denied', 'POST /navigate', { url: out('/', 'https') }), BY_ALLOW);
    assert.match(await agent.refuses('egress-denied', 'POST /tabs', { url: out() }), BY_ALLOW);
    for (const url of [site.at('in.localhost'), site.url])
      assert.match(await agent.refuses('egress-denied', 'POST /navigate', { url }), /rule allowDomains/);
    assert.ok((await metric(agent, 'porthole_agent_egress_denied_total{rule="denyDomains"}')) >= 2);
  });

  test("a CDP client's context cannot take a proxy of its own past the rules", async () => {
    const browser = await chromium.connectOverCDP(agent.cdpUrl);
    await assert.rejects(browser.newContext({ proxy: { server: site.url } }), /past the session's egress rules/);
    await (await browser.newContext()).close();
    await browser.close();
  });

  test('a redirect is judged by where it leads', async () => {
    assert.equal((await agent.post('/navigate', { url: redirect(other()) })).url, other());
    assert.match(await agent.refuses('egress-denied', 'POST /navigate', { url: redirect(bad('/on')) }), BY_DENY);
    assert.match(await errorOf(bad('/on')), BY_DENY);
  });

  test('a frame and an image are judged by themselves', async () => {
    await open(`<iframe src="${other('/framed')}"></iframe><iframe src="${bad('/framed')}"></iframe>
      <img src="${out('/image')}">`);
    assert.ok(site.seen.includes('other.localhost/framed'));
    assert.match(await errorOf(bad('/framed')), BY_DENY);
    assert.match(await errorOf(out('/image')), BY_ALLOW);
  });

  test('a WebSocket is judged, and listed as its handshake', async () => {
    await open('');
    assert.equal(await agent.evaluate(talkTo(other('/talk', 'ws')), AWAIT), 'echo');
    assert.equal((await agent.get('/network', { urlPattern: other('/talk', 'ws') })).requests[0].status, 101);
    assert.equal(await agent.evaluate(talkTo(bad('/talk', 'ws')), AWAIT), 'closed');
    assert.match(await errorOf(bad('/talk', 'ws')), BY_DENY);
  });

  test("a service worker's and a worker's requests are judged", async () => {
    const both = `Promise.all(['${other('/work')}', '${bad('/work')}'].map(${TRY_FETCH}))`;
    const service = site.add(script(`onmessage = async ({ source }) => source.postMessage(await ${both})`));
    const worker = site.add(script(`${both}.then((results) => postMessage(results))`));
    await open('');
    const heard = await agent.evaluate(
      `navigator.serviceWorker.register('${service}').then(async () => {
        (await navigator.serviceWorker.ready).active.postMessage('go');
        const from = (sender) => new Promise((resolve) => (sender.onmessage = ({ data }) => resolve(data)));
        return Promise.all([from(navigator.serviceWorker), from(new Worker('${worker}'))]);
      })`,
      AWAIT,
    );
    assert.deepEqual(heard, Array(2).fill(['reached', 'refused']));
  });

  test('a click that navigates or opens a tab is refused with the rule', async () => {
    const links = `<a href="${bad()}">Here</a> <a href="${out()}" target="_blank">There</a>`;
    await open(links);
    assert.match(await agent.refuses('egress-denied', 'POST /click', { name: 'Here' }), BY_DENY);
    await open(links);
    assert.match(await agent.refuses('egress-denied', 'POST /click', { name: 'There' }), BY_ALLOW);
  });

  test('a crawl skips what is denied, and fails if that is its first page', async () => {
    const url = good(site.add(`<a href="${bad()}">a</a> <a href="${good()}">b</a>`));
    const { pages, skipped } = await agent.post('/crawl', { url, allowedDomains: ['localhost'] });
    assert.equal(pages.length, 2);
    assert.match(skipped[0].reason, BY_DENY);
    assert.match(await agent.refuses('egress-denied', 'POST /crawl', { url: out() }), BY_ALLOW);
  });

  test("the rules bind a CDP client's own browser context", async () => {
    const tabs = async () => (await agent.get('/tabs')).tabs.length;
    const before = await tabs();
    const browser = await chromium.connectOverCDP(agent.cdpUrl);
    const page = await (await browser.newContext()).newPage();
    assert.equal((await page.goto(good())).status(), 200);
    await assert.rejects(page.goto(bad()), /net::ERR_/);
    await browser.close();
    // Its tab is the current one until the browser has closed it.
    await eventually(async () => (await tabs()) === before);
  });

  test('a site that is down is a failed navigation, not a refusal or a page', async () => {
    const gone = await startSite();
    gone.close();
    await once(gone.server, 'close');
    for (const scheme of ['http', 'https']) {
      const url = `${scheme}://good.in.localhost:${gone.port}/`;
      assert.match(await agent.refuses('navigation-failed', 'POST /navigate', { url }), /ERR_CONNECTION_REFUSED/);
    }
  });

  test('odd paths arrive as the browser wrote them', async () => {
    await open('');
    for (const path of ['//a//b;c=d', '/a%2Fb%25/%2e%2ex', '/[x]?q={a|b}^%zz&%', '/%E9%5C%0A', '/empty?']) {
      assert.equal(await agent.evaluate(`fetch('${good(path)}').then((it) => it.status)`, AWAIT), 404, path);
      assert.equal(site.seen.at(-1), `good.in.localhost${path}`);
    }
  });

  test('bodies and long headers pass whole, and nothing is added', async () => {
    const bytes = randomBytes(8 << 20);
    const long = 'x'.repeat(40_000);
    let got;
    const path = site.add(async (request, response) => {
      got = { headers: request.headers, length: Buffer.concat(await request.toArray()).length };
      response.writeHead(200, { 'content-encoding': 'gzip', 'x-long': long, 'set-cookie': ['a=1', 'b=2'] });
      response.end(gzipSync(bytes, { level: 0 }));
    });
    await open('');
    const answer = await agent.evaluate(
      `fetch('${path}', { method: 'POST', body: new Uint8Array(3e6), headers: { 'x-long': 'y'.repeat(12000) } })
        .then(async (it) => [new Uint8Array(await crypto.subtle.digest('SHA-256', await it.arrayBuffer())).join(),
          it.headers.get('x-long').length, document.cookie])`,
      AWAIT,
    );
    assert.deepEqual(answer, [createHash('sha256').update(bytes).digest().join(), long.length, 'a=1; b=2']);
    assert.equal(got.length, 3e6);
    assert.deepEqual(
      Object.keys(got.headers).filter((name) => /via|forwarded|proxy|content-type/.test(name)),
      [],
    );
  });

  test('sixty requests that never end hold up no other, and end at the site when the page leaves', async () => {
    let waiting = 0;
    const path = site.add((_, response) => {
      waiting++;
      response.on('close', () => waiting--).writeHead(200, { 'access-control-allow-origin': '*' });
      response.flushHeaders();
    });
    await open('');
    await agent.evaluate(
      `Promise.all(Array.from({ length: 60 }, (_, i) =>
      fetch('http://h' + i + '.in.localhost:${site.port}${path}'))).then((all) => void (globalThis.kept = all))`,
      AWAIT,
    );
    assert.equal(waiting, 60);
    assert.equal(await agent.evaluate(`fetch('/').then((it) => it.status)`, AWAIT), 200);
    await open('');
    await eventually(() => waiting === 0);
  });

  test('nothing denied has reached the site, and Chromium has asked for nothing of its own', () => {
    assert.deepEqual(
      site.seen.filter((it) => /^(bad|out|in|127)\./.test(it)),
      [],
    );
    const denied = new Set(agent.child.output.match(/(?<=egress-denied by rule \w+: )\S+/g));
    assert.deepEqual([...denied].sort(), ['127.0.0.1', 'bad.in.localhost', 'in.localhost', 'out.localhost']);
    assert.doesNotMatch(agent.child.output, /WARN|ERROR/);
  });
});

test('serve refuses rules that it cannot read or keep, and repeats no password', async () => {
  for (const [args, complaint] of [
    [['--allow-domains=https://a.localhost'], /'https:\/\/a.localhost' is no domain rule/],
    [['--proxy=http://me:hunter2@127.0.0.1'], /PORTHOLE_PROXY_PASSWORD/],
    [['--deny-private-networks', '--cdp-url=http://127.0.0.1:9'], /cannot apply to it/],
  ]) {
    const child = runJar(['serve', '--port=0', '--no-start', ...args]);
    assert.equal(await child.exited, 1);
    assert.match(child.output, complaint);
    assert.doesNotMatch(child.output, /hunter2/);
  }
});
