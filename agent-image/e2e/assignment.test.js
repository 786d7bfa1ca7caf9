import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { after, before, describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { connectCdp, upgradeStatus } from './support/cdp.js';
import { startPod } from './support/operator.js';
import { startSite } from './support/site.js';

describe('in a pod', () => {
  let pod;
  let site;
  before(async () => {
    const launch = { width: 800, height: 600, locale: 'de-DE', timezone: 'Asia/Tokyo', fieldOfALaterRelease: true };
    pod = await startPod({ launch });
    site = await startSite({ '/': '<title>First</title>' });
  });
  after(async () => {
    site.close();
    await pod.stop();
  });

  test('unassigned, it answers only probes and metrics', async () => {
    await pod.get('//readyz');
    await pod.get('//metrics');
    for (const route of ['GET /status', 'GET //json/version', 'GET //internal/state'])
      await pod.refuses('unavailable', route);
    assert.equal(await upgradeStatus(pod.cdpUrl), 503);
  });

  test('unassigned, it tells a pool whether its browser runs', async () => {
    let state = await pod.get('//internal/spare?pod=pod-1');
    while (state.browser !== 'active') state = await pod.get(`//internal/spare?pod=pod-1&seen=${state.revision}`);
    assert.equal(state.assignmentId ?? null, null);
    await pod.refuses('forbidden', 'GET //internal/spare?pod=pod-2');
  });

  test("an assignment that is another key's or another pod's is refused", async () => {
    assert.equal((await pod.assign({}, generateKeyPairSync('ed25519').privateKey)).status, 403);
    assert.equal((await pod.assign({ podUid: 'pod-2' })).status, 403);
    await pod.refuses('forbidden', 'PUT //internal/assignment');
    await pod.refuses('unavailable', 'GET /status');
  });

  test('an assignment is acknowledged with its first page open, under the launch settings', async () => {
    assert.equal((await pod.assign({ url: site.url })).status, 200);
    const state = await pod.reports(({ assignmentId }) => assignmentId === 'a1');
    assert.equal(state.browser, 'active');
    await pod.refuses('forbidden', 'GET //internal/spare?pod=pod-1');
    assert.match(state.browserVersion, /^\d+\./);
    assert.deepEqual(
      await pod.evaluate(
        '[document.title, innerWidth, navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, (1.5).toLocaleString()]',
      ),
      ['First', 800, 'de-DE', 'Asia/Tokyo', '1,5'],
    );
    await pod.refuses('not-found', 'GET //sessions/default/demo/internal/state');
  });

  test('the same assignment again changes nothing, and a second session is refused', async () => {
    await pod.post('/navigate', { url: 'about:blank' });
    assert.equal((await pod.assign({ url: site.url })).body.assignmentId, 'a1');
    assert.equal((await pod.get('/status')).url, 'about:blank');
    const session = { namespace: 'default', name: 'demo', uid: 'session-2' };
    const second = await pod.assign({ session, token: 'second' });
    assert.deepEqual([second.status, second.body.detail], [403, 'This pod already serves another session.']);
    await pod.as('second').refuses('unauthorized', 'GET /status');
  });

  test("a batch's upload waits for the files that an earlier pod archived", async () => {
    await pod.evaluate("document.body.innerHTML = '<input type=file>'");
    await pod.assign({ url: site.url, timeline: { screenshots: false, archiveFrom: 1000 } });
    const path = 'files/1/default/report.txt';
    const batch = pod.post('/batch', { steps: [{ action: 'upload', selector: 'input', path: 'report.txt' }] });
    assert.equal(await Promise.race([batch, setTimeout(500, 'waiting')]), 'waiting');
    await pod.signed('archive/earlier', { present: [path], entries: [] });
    await pod.put(`//internal/archive/item?path=${path}`, 'Figures');
    await pod.signed('archive', { restored: true, lastSeq: 0, paths: [] });
    assert.equal((await batch).error, undefined);
    assert.equal(await pod.evaluate("document.querySelector('input').files[0].text()"), 'Figures');
    await pod.assign({ url: site.url });
  });

  // A save of the logins ends a wait too, so the change that a test makes need not be the next one.
  async function nextChangeOf(field, from) {
    let state = from;
    for (let waits = 0; waits < 4 && isDeepStrictEqual(state[field], from[field]); waits++) {
      const seen = state.revision;
      state = await pod.get('//internal/state', { seen });
      assert.notEqual(state.revision, seen);
    }
    return state[field];
  }

  test('a waiting operator hears of a change', async () => {
    const waiting = nextChangeOf('browser', await pod.get('//internal/state'));
    await pod.post('/stop');
    assert.match(await waiting, /stopping|inactive/);
    await pod.get('//readyz');
    await pod.post('/start');
  });

  test('a pending hand-off is reported, cut short, until it ends', async () => {
    const { id } = await pod.lane('a').post('/handoffs', { instruction: 'x'.repeat(2000) });
    const asking = await pod.get('//internal/state');
    assert.deepEqual(asking.handoffs, [{ lane: 'a', instruction: 'x'.repeat(160) }]);
    const next = nextChangeOf('handoffs', asking);
    await pod.delete(`/handoffs/${id}`);
    assert.deepEqual(await next, []);
  });

  test('a new token closes the sockets of the old one, which a replay cannot bring back', async () => {
    const client = await connectCdp(pod.cdpUrl);
    await pod.assign({ id: 'a2', token: 'rotated' });
    assert.equal((await client.closed).code, 1008);
    assert.equal((await pod.assign({ issuedAtMillis: 1 })).status, 403);
    await pod.refuses('unauthorized', 'GET /status');
  });

  test('when the pod is ended, a client gets a close frame with the reason', async () => {
    const client = await connectCdp(pod.as('rotated').cdpUrl);
    await pod.stop();
    const { code, reason } = await client.closed;
    assert.equal(code, 1001);
    assert.match(reason, /session has ended/);
    assert.doesNotMatch(pod.child.output, /rotated|test-token/);
  });
});
