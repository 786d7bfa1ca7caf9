// Calls every method of the gateway's client. The operator's cluster tests run it.
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import { GatewaySession, PortholeGateway } from '@porthole/sdk';
import { watchCalls } from './coverage.js';

const { GATEWAY: baseUrl = '', NAMESPACE: namespace = '', TOKEN: token = '' } = process.env;
const uncalled = watchCalls(PortholeGateway.prototype, GatewaySession.prototype);
const elsewhere = new PortholeGateway({ baseUrl, token });
const gateway = elsewhere.in(namespace);
await assert.rejects(elsewhere.getSessions(), { name: 'PortholeError', kind: 'forbidden', status: 403 });
await assert.rejects(gateway.createSession({ spec: { ttl: 'soon' } }), {
  kind: 'invalid-request',
  message: /spec\.ttl/,
});

async function work(): Promise<void> {
  await using session = await gateway.createSession({ name: 'tour', spec: { ttl: '10m' } });
  assert.equal((await session.browserNavigate({ url: 'http://sample-site.default.svc/login' })).title, 'Sign in');
  assert.equal(session.getBrowserCdpUrl(), session.cdpUrl);
  const renewed = await gateway.getSession('tour', { ttlSeconds: 60, tokenId: session.tokenId });
  assert.deepEqual([renewed.tokenId, renewed.mcpUrl], [session.tokenId, session.mcpUrl]);
  assert.notEqual(session.agentToken, session.token);
  assert.ok(!inspect(session).includes(session.token));
  assert.equal((await gateway.getSessions()).sessions.find(({ name }) => name === 'tour')?.phase, 'Ready');
  assert.match(JSON.stringify((await gateway.runCommand({ action: 'list_tabs', profile: 'tour' })).data), /Sign in/);
  assert.equal((await gateway.getOverview({ namespace, search: 'tour' })).rows[0]?.session.name, 'tour');
  throw new RangeError('The work failed.');
}
await assert.rejects(work(), RangeError);
await assert.rejects(gateway.getSession('tour'), { kind: 'not-found' });

{
  await using gone = await gateway.createSession({ spec: { suspend: true } });
  await assert.rejects(gone.getBrowserStatus(), { kind: 'suspended', status: 409 });
  await gateway.deleteSession(gone.name);
}

// Discovery starts no browser.
const discovery = gateway.getConnectUrl().replace(/^ws/, 'http').replace('?', '/json/version?');
assert.match(await (await fetch(discovery)).text(), /webSocketDebuggerUrl.*\/connect/);
console.log(`uncalled: [${uncalled()}]`);
