import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { after, before, describe, test } from 'node:test';
import WebSocket from 'ws';
import { eventually } from './support/agent.js';
import { connectCdp, upgradeStatus } from './support/cdp.js';
import { everywhere, inPage, startLoginSite, untilSaved, usersIn } from './support/logins.js';
import { startPod, unzip, zip } from './support/operator.js';

const sessionOf = (uid) => ({ namespace: 'default', name: 'demo', uid });

describe("a pod's logins, idleness and ending", () => {
  let site;
  let pod;
  let copy;
  let itsTabs;
  const replacePod = async (options, { logins, tabs, ...assignment } = {}) => {
    await pod?.stop('SIGKILL');
    pod = await startPod({ args: ['--ping-seconds=1'], launch: { headless: true }, ...options });
    await pod.assignWith(
      { logins: logins && zip(logins), tabs: tabs && zip(tabs) },
      { url: `${site.url}/?first`, ...assignment },
    );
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
    const sections = await pod.copy();
    [copy, itsTabs] = [unzip(sections.logins), unzip(sections.tabs)];
    assert.deepEqual([copy.version, copy.session, usersIn(copy.state)], [1, 'session-1', everywhere('ada')]);
    const { lane, url, current } = itsTabs.tabs[1];
    assert.deepEqual([lane, url, current], ['side', `${site.url}/?side`, true]);
    assert.deepEqual(
      [copy.tabs, sections.bulk, (await pod.get('//internal/state')).loginError],
      [undefined, undefined, undefined],
    );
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

  test('a stopped browser gives its last copy', async () => {
    await pod.post('/stop');
    assert.deepEqual(unzip((await pod.copy()).logins).state, copy.state);
  });

  test("the first release's copy opens with its tabs", async () => {
    const { frames, sessionStorage, leftOut, ...first } = { ...copy, tabs: itsTabs.tabs.map(({ id, ...tab }) => tab) };
    await replacePod({ podUid: 'pod-2' }, { logins: first, tabs: first });
    assert.deepEqual(await tabs(), ['default ?first', 'side ?side']);
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), everywhere('ada'));
  });

  test('a restore that times out is reported and tried again, and nothing is offered meanwhile', async () => {
    await pod.stop('SIGKILL');
    pod = await startPod({ launch: { headless: true } });
    await eventually(async () => (await pod.get('//internal/spare', { pod: 'pod-1' })).browser === 'active');
    const pid = Number(execFileSync('pgrep', ['-o', '-f', `user-data-dir=${pod.stateDir}`]));
    process.kill(pid, 'SIGSTOP');
    await pod.assignWith({ logins: zip({ ...copy, pod: 'pod-0' }) }, { url: site.url });
    const { loginError, assignmentId } = await pod.reports(({ loginError }) => loginError);
    assert.match(loginError, /not restored yet, and are being tried again/);
    assert.deepEqual([assignmentId, (await pod.signed('logins', { fresh: true })).status], [undefined, 404]);
    process.kill(pid, 'SIGCONT');
    await pod.reports(({ assignmentId, loginError, loginRevision }) => assignmentId && loginRevision && !loginError);
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), everywhere('ada'));
  });

  test("a new pod has the session's logins and tabs before it serves a client", async () => {
    site.requests.length = 0;
    await replacePod({ podUid: 'pod-2' }, { logins: copy, tabs: itsTabs });
    assert.deepEqual(await tabs(), ['default ?first', 'side ?side']);
    await eventually(async () => inPage(pod, 'found'));
    assert.deepEqual(await inPage(pod, 'found'), everywhere('ada'));
    await eventually(() => site.requests.length >= 2);
    assert.deepEqual(site.requests.sort(), ['/?first', '/?side']);
  });

  test("the lanes of an earlier agent's MCP sessions do not come back", async () => {
    const ended = { lane: 'mcp-0123abcd', url: `${site.url}/?mcp`, current: true };
    await replacePod({ podUid: 'pod-2' }, { logins: copy, tabs: { ...itsTabs, tabs: [...itsTabs.tabs, ended] } });
    assert.deepEqual(await tabs(), ['default ?first', 'side ?side']);
    await eventually(() => inPage(pod, 'found'));
  });

  test('a restarted agent keeps its own logins and tabs, even against a later copy', async () => {
    await pod.lane('side').delete('/lanes/side');
    await pod.post('/navigate', { url: `${site.url}/?later` });
    await inPage(pod, "signIn('bob')");
    await untilSaved(pod, 'bob');
    const later = { ...copy, savedAt: '2999-01-01T00:00:00Z' };
    await replacePod({ podUid: 'pod-2', stateDir: pod.stateDir }, { logins: later, tabs: itsTabs });
    await acknowledged();
    assert.deepEqual(await tabs(), ['default ?later']);
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), everywhere('bob'));
  });

  test("on a volume, the file wins over an older copy, and another session's tabs stay closed", async () => {
    await replacePod({ podUid: 'pod-3', stateDir: pod.stateDir }, { session: sessionOf('s3'), logins: copy });
    await acknowledged();
    assert.deepEqual(await tabs(), ['default ?first']);
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), everywhere('bob'));
  });

  test('a newer copy wins with its logout, and a clock that was ahead does not date the next save back', async () => {
    const signedOut = { ...copy, savedAt: '2999-01-01T00:00:00Z', state: { cookies: [], origins: [] } };
    await replacePod({ podUid: 'pod-4', stateDir: pod.stateDir }, { session: sessionOf('s4'), logins: signedOut });
    await acknowledged();
    assert.deepEqual(await eventually(() => inPage(pod, 'found')), everywhere(null));
    const { savedAt } = unzip((await pod.copy()).logins);
    assert.ok(new Date(savedAt) > new Date(signedOut.savedAt));
  });

  test('a browser that is lost before it has saved gets the copy again', async () => {
    const never = site.add(() => site.requests.push('held'));
    await replacePod({ podUid: 'pod-6' }, { url: site.url + never, logins: copy });
    await eventually(() => site.requests.includes('held'));
    process.kill(await pod.pid('Chromium'), 'SIGKILL');
    await pod.reports(({ lastError, browser, loginRevision }) => lastError && browser === 'active' && loginRevision);
    assert.deepEqual(unzip((await pod.copy()).logins).state, copy.state);
  });

  test("a later release's copy is reported, and nothing is offered in its place", async () => {
    await replacePod({ podUid: 'pod-5' }, { logins: { ...copy, version: 2 } });
    await acknowledged();
    assert.equal((await pod.signed('logins', { fresh: true })).status, 404);
    const { loginRevision, loginError } = await pod.get('//internal/state');
    assert.equal(loginRevision, undefined);
    assert.match(loginError, /copy has version 2, and this agent reads version 1/);
  });
});
