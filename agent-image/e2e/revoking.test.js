import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { after, before, describe, test } from 'node:test';
import { eventually, startAgent, TOKEN } from './support/agent.js';
import { connectCdp } from './support/cdp.js';
import { startPod } from './support/operator.js';

const make = (by, fields) => by.post('/tokens', { scope: 'full', ttlSeconds: 600, ...fields });
const works = async (agent, { token }) => (await agent.as(token).request('GET', '/status')).status === 200;

describe('revoking one token', () => {
  let agent;
  before(async () => {
    agent = await startAgent({ args: ['--headless'] });
  });
  after(() => agent.stop());

  test('ends it, those made from it and their sockets, for good, and no other', async () => {
    const [ada, bob] = [await make(agent, { name: 'ada' }), await make(agent)];
    const child = await make(agent.as(ada.token));
    const grandchild = await make(agent.as(child.token), { scope: 'agent' });
    const { viewUrl } = await agent.as(child.token).post('/handoffs', { instruction: 'Sign in', lane: 'side' });
    const link = { token: new URLSearchParams(new URL(viewUrl).hash.slice(1)).get('token') };
    const all = () => Promise.all([ada, child, grandchild, link, bob].map((it) => works(agent, it)));
    const [doomed, spared] = await Promise.all([child, bob].map(({ token }) => connectCdp(agent.as(token).cdpUrl)));
    assert.deepEqual(await all(), [true, true, true, true, true]);

    await agent.as(grandchild.token).refuses('forbidden', `DELETE /tokens/${bob.id}`);
    await agent.delete(`/tokens/${ada.id}`);
    await agent.delete(`/tokens/${ada.id}`);
    assert.equal((await doomed.closed).code, 1008);
    assert.ok(await spared.send('Browser.getVersion'));
    assert.deepEqual(await all(), [false, false, false, false, true]);
    assert.match(agent.child.output, new RegExp(`token=${ada.id} tokenName=ada[^]*token=${ada.id} by=root revoke`));

    await agent.stop('SIGKILL');
    agent = await startAgent({ args: ['--headless'], stateDir: agent.stateDir });
    assert.deepEqual(await all(), [false, false, false, false, true]);
  });

  test("a hand-off's link ends no later than the token that asked for it", async () => {
    const brief = await make(agent, { ttlSeconds: 60 });
    const { viewUrl } = await agent.as(brief.token).post('/handoffs', { instruction: 'Sign in', ttlSeconds: 86_400 });
    assert.equal(
      JSON.parse(Buffer.from(viewUrl.split('ph1.')[1].split('.')[0], 'base64url')).expiresAt,
      brief.expiresAt,
    );
  });

  test('stops what the token has under way, and a token may revoke itself', async () => {
    const model = await make(agent, { scope: 'agent', lane: 'work' });
    const steps = [{ action: 'wait', text: 'never there', timeout: 60_000 }, { action: 'snapshot' }];
    const running = agent.as(model.token).refuses('unauthorized', 'POST /batch', { steps, timeout: 90_000 });
    await eventually(async () => (await agent.get('/tabs')).tabs.some(({ lane }) => lane === 'work'));
    await agent.delete(`/tokens/${model.id}`);
    assert.equal(await agent.evaluate('1', { lane: 'work', timeout: 20_000 }), 1);
    assert.match(await running, /revoked/);

    const own = await make(agent);
    await agent.as(own.token).delete(`/tokens/${own.id}`);
    assert.equal(await works(agent, own), false);
    await agent.refuses('invalid-request', 'POST /tokens', { scope: 'view', ttlSeconds: 1, name: 'two\nlines' });
  });

  test('a mistyped id, or a token in its place, is not found', async () => {
    const made = await make(agent);
    for (const id of [made.id.replace(/^./, (it) => (it === '0' ? '1' : '0')), made.id.slice(1), made.token]) {
      assert.match(await agent.refuses('not-found', `DELETE /tokens/${id}`), /no token with that id/);
    }
    assert.equal(await works(agent, made), true);
  });

  test('a later token of the same id and name keeps a short one and its socket alive', async () => {
    // As the operator makes them for a gateway's caller.
    const mint = (name, millis) => {
      const grant = { scope: 'full', id: 'one', name, expiresAt: new Date(Date.now() + millis) };
      const signed = `ph1.${Buffer.from(JSON.stringify(grant)).toString('base64url')}`;
      return { token: `${signed}.${createHmac('sha256', TOKEN).update(`\n${signed}`).digest('base64url')}` };
    };
    const [ada, bob] = [mint('ada', 3_000), mint('bob', 3_000)];
    const [renewed, lapsed] = await Promise.all([ada, bob].map(({ token }) => connectCdp(agent.as(token).cdpUrl)));
    assert.equal(await works(agent, mint('ada', 6_000)), true);
    assert.equal((await lapsed.closed).code, 1008);
    assert.ok(await renewed.send('Browser.getVersion'));
    assert.deepEqual([await works(agent, ada), await works(agent, bob)], [true, false]);
    assert.equal((await renewed.closed).code, 1008);
  });

  test('in a pod, the answer waits until the operator has stored it, and the next pod honours that', async (t) => {
    let pod = await startPod({ launch: { headless: true } });
    t.after(() => pod.stop());
    await pod.assign();
    const made = await make(pod);
    let answered = false;
    const revoking = pod.delete(`/tokens/${made.id}`).then(() => (answered = true));
    const { revoked } = await pod.reports(({ revoked }) => revoked.length);
    assert.deepEqual([revoked, await works(pod, made), answered], [[made.id], false, false]);
    await pod.assign({ revoked });
    await revoking;

    await pod.stop('SIGKILL');
    pod = await startPod({ podUid: 'pod-2', launch: { headless: true } });
    await pod.assign({ revoked });
    await eventually(() => works(pod, { token: TOKEN }));
    assert.equal(await works(pod, made), false);
  });
});
