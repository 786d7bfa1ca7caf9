import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { eventually, TOKEN, tempDir } from './support/agent.js';
import { connectCdp } from './support/cdp.js';
import { metric, startProxy, startWatchedSite, talkTo } from './support/egress.js';
import { startPod } from './support/operator.js';
import { sealNetwork } from './support/sealed.js';

const skip = sealNetwork();
const AWAIT = { awaitPromise: true };
const PASSWORD = `p@ss:w/rd #%"'\\&é`;
const PRIVATE = { allowPrivateNetworks: true };

/** Served by the sealed network's loopback device, and yet no address of the pod's. */
const NEIGHBOUR = '10.9.0.1';
const POD_ADDRESS = '10.255.0.1';

describe("a pod's egress", { skip }, () => {
  const dir = tempDir();
  let pod;
  let site;
  let proxy;
  let assignments = 0;
  async function enforce(egress) {
    const id = `a${++assignments}`;
    await pod.assign({ id, egress });
    await pod.reports(({ assignmentId }) => assignmentId === id);
  }
  const denies = async (url, rule) =>
    assert.match(await pod.refuses('egress-denied', 'POST /navigate', { url }), new RegExp(`by rule ${rule}:`), url);
  const opens = async (url) => assert.equal((await pod.post('/navigate', { url })).title, 'Home');
  const log = () =>
    pod.child.output
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  before(async () => {
    execFileSync('ip', ['route', 'add', 'local', NEIGHBOUR, 'dev', 'lo']);
    const hosts = join(dir, 'hosts');
    writeFileSync(hosts, `${NEIGHBOUR} site.test other.test\n127.0.0.1 inward.test\n`);
    site = await startWatchedSite({ '/': '<title>Home</title>' }, NEIGHBOUR);
    proxy = await startProxy(site, `me:${PASSWORD}`, NEIGHBOUR);
    pod = await startPod({
      args: ['--host=0.0.0.0'],
      launch: { args: ['--ignore-certificate-errors'] },
      jvm: [`-Djdk.net.hosts.file=${hosts}`],
    });
  });
  after(async () => {
    site.close();
    proxy.close();
    await pod.stop();
  });

  /** Chromium's own debugging port, which a page must not reach. */
  const debuggingPort = () =>
    readFileSync(join(pod.stateDir, 'browser-contexts/default/profile/DevToolsActivePort'), 'utf8').split('\n')[0];

  test('unassigned, it denies everything', async () => {
    await eventually(async () => (await metric(pod, 'porthole_agent_browser_up')) === 1);
    assert.equal(await metric(pod, 'porthole_agent_egress_denied_total{rule="unassigned"}'), 0);
    await fetch(`http://127.0.0.1:${debuggingPort()}/json/new?${site.at('site.test')}`, { method: 'PUT' });
    await eventually(() => metric(pod, 'porthole_agent_egress_denied_total{rule="unassigned"}'));
    assert.deepEqual(site.seen, []);
  });

  test('with no rules given, a private network is denied, by name and by address', async () => {
    await enforce(undefined);
    await denies(site.at('site.test'), 'allowPrivateNetworks');
    await denies(site.url, 'allowPrivateNetworks');
    assert.deepEqual(site.seen, []);
    const detail = await pod.refuses('navigation-failed', 'POST /navigate', { url: site.at('unknown.test') });
    assert.match(detail, /ERR_NAME_NOT_RESOLVED/);
  });

  test('new rules take effect in the running browser, and close only what they deny', async () => {
    const browser = await pod.pid('Chromium');
    await enforce(PRIVATE);
    await opens(site.at('site.test'));
    assert.equal(await pod.evaluate(talkTo(site.at('site.test', '/', 'ws')), AWAIT), 'echo');
    await pod.evaluate('globalThis.kept = socket; 0');
    assert.equal(await pod.evaluate(talkTo(site.at('other.test', '/', 'ws')), AWAIT), 'echo');
    const endless = site.add((_, response) =>
      response.writeHead(200, { 'access-control-allow-origin': '*' }).write('x'),
    );
    await pod.evaluate(
      `fetch('${site.at('other.test', endless)}').then((it) => void it.text().catch(() => (globalThis.cut = true)))`,
      AWAIT,
    );

    await enforce({ ...PRIVATE, denyDomains: ['other.test'] });
    await eventually(() => pod.evaluate('socket.readyState === WebSocket.CLOSED && globalThis.cut'));
    assert.equal(await pod.evaluate('kept.readyState === WebSocket.OPEN'), true);
    await denies(site.at('other.test'), 'denyDomains');
    assert.equal(await pod.pid('Chromium'), browser);
  });

  test('HTTPS passes unread', async () => {
    const pem = join(dir, 'site.pem');
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site.test'.split(' ');
    execFileSync('openssl', [...request, '-keyout', `${pem}.key`, '-out', pem], { stdio: 'ignore' });
    const secure = createServer({ key: readFileSync(`${pem}.key`), cert: readFileSync(pem) }, (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end('<title>Home</title>'),
    );
    await once(secure.listen(0, NEIGHBOUR).unref(), 'listening');
    await opens(`https://site.test:${secure.address().port}/`);
    secure.closeAllConnections();
  });

  test('a page cannot reach the agent, the debugging port or a file', async () => {
    const { port } = new URL(pod.base);
    for (const host of ['127.0.0.1', 'localhost', 'inward.test', POD_ADDRESS])
      await denies(`http://${host}:${port}/metrics`, 'local');
    await denies(`http://127.0.0.1:${debuggingPort()}/json`, 'local');
    writeFileSync(join(dir, 'own.txt'), 'the pod');
    for (const prefix of ['file://', 'view-source:FILE://']) await denies(prefix + join(dir, 'own.txt'), 'local');
  });

  test('WebRTC sends no UDP', async () => {
    const stun = createSocket('udp4');
    let packets = 0;
    await once(stun.on('message', () => packets++).bind(0, NEIGHBOUR), 'listening');
    stun.unref();
    await opens(site.at('site.test'));
    const candidates = await pod.evaluate(
      `new Promise((resolve) => {
        const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:${NEIGHBOUR}:${stun.address().port}' }] });
        const found = [];
        peer.onicecandidate = ({ candidate }) => (candidate ? found.push(candidate.candidate) : resolve(found));
        peer.createDataChannel('');
        peer.setLocalDescription();
      })`,
      AWAIT,
    );
    assert.deepEqual([candidates, packets], [[], 0]);
  });

  test('a proxy that wants a password with punctuation works in every tab, under the rules', async () => {
    const login = { url: proxy.url, username: 'me', password: PASSWORD };
    await enforce({ denyDomains: ['bad.test'], proxy: login });
    await opens('http://outside.test/');
    assert.equal((await pod.lane('b').post('/tabs', { url: 'http://outside.test/?q={a|b}' })).title, 'Home');
    assert.equal(await pod.lane('b').evaluate(talkTo('ws://outside.test/'), AWAIT), 'echo');
    for (const line of ['GET http://outside.test/', 'GET http://outside.test/?q={a|b}', 'CONNECT outside.test:80'])
      assert.ok(proxy.asked.includes(line), `${line} is not in ${proxy.asked}`);
    await denies('http://bad.test/', 'denyDomains');
    await denies(site.at('site.test'), 'allowPrivateNetworks');

    await enforce({ proxy: { ...login, password: `${PASSWORD}!` } });
    for (const url of ['http://outside.test/', 'https://outside.test/'])
      assert.match(await pod.refuses('navigation-failed', 'POST /navigate', { url }), /refused the credentials/);
    await enforce({ proxy: { ...login, url: pod.base.replace('0.0.0.0', '127.0.0.1') } });
    await denies('http://outside.test/', 'local');
  });

  test("the proxy's password is in no log, answer, argument list or environment", async () => {
    const pid = await pod.pid('Chromium');
    const answers = await Promise.all(['/status', '/network', '/console', '//internal/state'].map((it) => pod.get(it)));
    const processFiles = ['cmdline', 'environ'].map((file) => readFileSync(`/proc/${pid}/${file}`));
    const all = [pod.child.output, JSON.stringify(answers), ...processFiles].join();
    for (const trace of ['p@ss', 'p%40ss', btoa('me:p@ss:w')]) assert.ok(!all.includes(trace), trace);
  });

  test('it reports that the sandbox is off', async () => {
    const { sandboxed } = await pod.get('//internal/state');
    assert.deepEqual([sandboxed, (await pod.get('/status')).sandboxed], [false, false]);
  });

  test('its log is JSON, with an audit line for each token, connect and hand-off, which are counted too', async () => {
    const { token } = await pod.post('/tokens', { scope: 'full', ttlSeconds: 60 });
    (await connectCdp(pod.as(token).cdpUrl)).socket.close();
    const audit = () => log().filter(({ logger, message }) => logger === 'audit' && message !== 'timeline');
    // The client can have its handshake before the agent has written the line.
    await eventually(() => audit().length === 2);
    const { id } = await pod.post('/handoffs', { instruction: 'Sign in' });
    await pod.post(`/handoffs/${id}/finish`);
    await pod.as('wrong').refuses('unauthorized', 'GET /status');

    await eventually(() => audit().length === 5);
    const [minted, connected, began, lent, ended] = audit();
    assert.deepEqual([minted.message, minted.scope, minted.by], ['token', 'full', 'root']);
    assert.deepEqual(
      [connected.message, connected.route, connected.token],
      ['connect', '/v1/browser/cdp', minted.token],
    );
    assert.deepEqual([began.message, began.handoff, began.state, ended.state], ['handoff', id, 'pending', 'done']);
    assert.deepEqual([lent.message, lent.scope, lent.handoff], ['token', 'control', id]);
    assert.doesNotMatch(pod.child.output, new RegExp(`${TOKEN}|ph1\\.`));
    assert.deepEqual(
      log().filter(({ level }) => level !== 'info'),
      [],
    );
    for (const series of ['porthole_agent_handoffs_total{outcome="done"}', 'porthole_agent_unauthorized_total'])
      assert.equal(await metric(pod, series), 1, series);
    const tokens = 'operation="createBrowserToken",outcome="ok"';
    assert.equal(await metric(pod, `porthole_agent_operation_seconds_bucket{${tokens},le="30.0"}`), 1);
  });
});
