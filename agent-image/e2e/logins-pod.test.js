import assert from 'node:assert/strict';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { after, before, describe, test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import WebSocket from 'ws';
import { eventually } from './support/agent.js';
import { connectCdp, upgradeStatus } from './support/cdp.js';
import { everywhere, inPage, startLoginSite, untilSaved, usersIn } from './support/logins.js';
import { startPod } from './support/operator.js';

const unzip = (gzip) => JSON.parse(gunzipSync(gzip));
const offer = (copy, reopenTabs) => ({ gzip: gzipSync(JSON.stringify(copy)).toString('base64'), reopenTabs });
const sessionOf = (uid) => ({ namespace: 'default', name: 'demo', uid });

describe("a pod's logins, idleness and ending", () => {
  let site;
  let pod;
  let copy;
  const replacePod = async (options, assignment) => {
    await pod?.stop('SIGKILL');
    pod = await startPod({ args: ['--ping-seconds=1'], launch: { headless: true }, ...options });
    await pod.assign({ url: `${site.url}/?first`, ...assignment });
  };
  const acknowledged = () => pod.reports(({ assignmentId }) => assignmentId);
  const idle = async () => (await pod.get('//internal/state')).idleMillis;
  const tabs = async () => (await pod.get('/tabs')).tabs.map(({ lane, url }) => `${lane} ${new URL(url).search}`);
  before(async () => {
    site = await startLoginSite();
    await replacePod();
    await acknowledged();
  });
  after(async () => {
    site.close();
    await pod.stop();
  });

  test('the operator hears of a login, and gets it with the tabs', async () => {
    const before = await pod.reports(({ loginRevision }) => loginRevision);
    await inPage(pod, "signIn('ada')");
    await pod.reports(({ loginRevision }) => loginRevision !== before.loginRevision);
    await pod.lane('side').post('/navigate', { url: `${site.url}/?side` });
    const { headers, body } = await pod.signed('logins', { fresh: true });
    copy = unzip(body);
    assert.deepEqual([copy.version, copy.session, usersIn(copy.state)], [1, 'session-1', everywhere('ada')]);
    assert.deepEqual(copy.tabs[1], { lane: 'side', url: `${site.url}/?side`, current: true });
    const state = await pod.get('//internal/state');
    assert.deepEqual([state.loginRevision, state.loginError], [headers.get('porthole-login-revision'), undefined]);
  });

  test("only the operator's message for this pod is taken", async () => {
    for (const route of ['logins', 'ending']) {
      assert.equal((await pod.signed(route, {}, generateKeyPairSync('ed25519').privateKey)).status, 403);
      assert.equal((await pod.signed(route, { podUid: 'pod-2' })).status, 403);
      await pod.as(null).refuses('unauthorized', `POST //internal/${route}`);
    }
  });

  test('probes, pings and a silent CDP client leave it idle and unchanged; a message or a call does not', async () => {
    const client = await connectCdp(pod.cdpUrl);
    const { revision } = await pod.get('//internal/state');
    for (const [use, quiet] of [
      [() => client.send('Browser.getVersion'), 2_500],
      [() => pod.get('/tabs'), 300],
    ]) {
      await eventually(async () => {
        client.socket.ping();
        for (const probe of ['//healthz', '//readyz', '//metrics', '/lanes']) await pod.get(probe);
        return (await idle()) > quiet;
      });
      const start = performance.now();
      await use();
      assert.ok((await idle()) <= performance.now() - start + 1);
    }
    assert.equal((await pod.get('//internal/state')).revision, revision);
    client.socket.close();
  });

  test('a silent viewer, a pending hand-off and a running call each keep it in use', async () => {
    const viewer = new WebSocket(pod.cdpUrl.replace('/cdp', '/stream'));
    await once(viewer, 'ping');
    assert.equal(await idle(), 0);
    viewer.close();
    await eventually(async () => (await idle()) > 50);

    const { id } = await pod.post('/handoffs', { instruction: 'Sign in' });
    await pod.get('//metrics');
    assert.equal(await idle(), 0);
    await pod.delete(`/handoffs/${id}`);
    await eventually(async () => (await idle()) > 50);

    let response;
    const call = inPage(pod, `fetch('${site.add((_, held) => (response = held))}').then(() => 1)`);
    await eventually(() => response);
    assert.equal(await idle(), 0);
    response.end();
    await call;
  });

  test('the operator hears of a download until someone fetches it', async () => {
    const url =
      site.url +
      site.add((_, response) =>
        response.writeHead(200, { 'content-disposition': 'attachment; filename=a.txt' }).end('a'),
      );
    await pod.post('/navigate', { url });
    await pod.reports(({ hasUnfetchedFiles }) => hasUnfetchedFiles);
    await pod.get('/files/a.txt');
    await pod.reports(({ hasUnfetchedFiles }) => !hasUnfetchedFiles);
  });

  test('an ending closes each socket with its reason, and refuses new ones until the next assignment', async () => {
    const client = await connectCdp(pod.cdpUrl);
    assert.equal((await pod.signed('ending', { reason: 'expired' })).status, 204);
    assert.deepEqual(await client.closed, { code: 1001, reason: 'The session has expired.' });
    assert.equal(await upgradeStatus(pod.cdpUrl), 503);
    await pod.assign();
    assert.equal(await upgradeStatus(pod.cdpUrl), 101);
  });

  test('a copy that does not fit a Secret is refused, and a stopped browser gives its last', async () => {
    await pod.evaluate(`void (localStorage.big = '${randomBytes(1_100_000).toString('base64')}')`);
    assert.equal((await pod.signed('logins', { fresh: true })).status, 413);
    await pod.evaluate('delete localStorage.big');
    await pod.post('/stop');
    assert.deepEqual((await pod.signed('logins', { fresh: true }).then(({ body }) => unzip(body))).state, copy.state);
  });

  test("a new pod has the session's logins and tabs before it serves a client", async () => {
    site.requests.length = 0;
    await replacePod({ podUid: 'pod-2' }, { logins: offer(copy, true) });
    assert.deepEqual(await tabs(), ['default ?first', 'side ?side']);
    await eventually(async () => inPage(pod, 'found'));
    assert.deepEqual(await inPage(pod, 'found'), everywhere('ada'));
    await eventually(() => site.requests.length >= 2);
    assert.deepEqual(site.requests.sort(), ['/?first', '/?side']);
  });

  test("the lanes of an earlier agent's MCP sessions do not come back", async () => {
    const ended = { lane: 'mcp-0123abcd', url: `${site.url}/?mcp`, current: true };
    await replacePod({ podUid: 'pod-2' }, { logins: offer({ ...copy, tabs: [...copy.tabs, ended] }, true) });
    assert.deepEqual(await tabs(), ['default ?first', 'side ?side']);
    await eventually(() => inPage(pod, 'found'));
  });

  test('a restarted agent keeps its own logins and tabs, even against a later copy', async () => {
    await pod.lane('side').delete('/lanes/side');
    await pod.post('/navigate', { url: `${site.url}/?later` });
    await inPage(pod, "signIn('bob')");
    await untilSaved(pod, 'bob');
    const later = { ...copy, savedAt: '2999-01-01T00:00:00Z' };
    await replacePod({ podUid: 'pod-2', stateDir: pod.stateDir }, { logins: offer(later, true) });
    await acknowledged();
    assert.deepEqual(await tabs(), ['default ?later']);
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), everywhere('bob'));
  });

  test("on a volume, the file wins over an older copy, and another session's tabs stay closed", async () => {
    await replacePod({ podUid: 'pod-3', stateDir: pod.stateDir }, { session: sessionOf('s3'), logins: offer(copy) });
    await acknowledged();
    assert.deepEqual(await tabs(), ['default ?first']);
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), everywhere('bob'));
  });

  test('a newer copy wins with its logout, and a clock that was ahead does not date the next save back', async () => {
    const signedOut = { ...copy, savedAt: '2999-01-01T00:00:00Z', state: { cookies: [], origins: [] } };
    await replacePod(
      { podUid: 'pod-4', stateDir: pod.stateDir },
      { session: sessionOf('s4'), logins: offer(signedOut) },
    );
    await acknowledged();
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), everywhere(null));
    const { savedAt } = unzip((await pod.signed('logins', { fresh: true })).body);
    assert.ok(new Date(savedAt) > new Date(signedOut.savedAt));
  });

  test('a browser that is lost before it has saved gets the copy again', async () => {
    const never = site.add(() => site.requests.push('held'));
    await replacePod({ podUid: 'pod-6' }, { url: site.url + never, logins: offer(copy) });
    await eventually(() => site.requests.includes('held'));
    process.kill(await pod.pid('Chromium'), 'SIGKILL');
    await pod.reports(({ lastError, browser, loginRevision }) => lastError && browser === 'active' && loginRevision);
    assert.deepEqual(unzip((await pod.signed('logins', { fresh: true })).body).state, copy.state);
  });

  test("a later release's copy is reported, and nothing is offered in its place", async () => {
    await replacePod({ podUid: 'pod-5' }, { logins: offer({ ...copy, version: 2 }, true) });
    await acknowledged();
    assert.equal((await pod.signed('logins', { fresh: true })).status, 404);
    const { loginRevision, loginError } = await pod.get('//internal/state');
    assert.equal(loginRevision, undefined);
    assert.match(loginError, /copy has version 2, and this agent reads version 1/);
  });
});
