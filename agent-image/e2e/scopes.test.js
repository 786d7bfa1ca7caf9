import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { TOKEN } from './support/agent.js';
import { upgradeStatus } from './support/cdp.js';
import { startPod } from './support/operator.js';
import { mint } from './support/tokens.js';

const SCOPES = ['full', 'agent', 'control', 'view'];

/** Who may use each route. `polling` is `agent`, also while a person has the lane. `//` is the base. */
const TABLE = {
  anybody: ['GET //openapi.json', 'GET //healthz', 'GET //readyz', 'GET //metrics', 'GET //view', 'GET //ui'],
  'full control view': ['WS /stream', 'WS /stream/neko'],
  'full polling control view': ['GET /status'],
  'full polling control': ['GET /handoffs', 'GET /handoffs/{id}'],
  'full polling': ['GET /profiles', 'GET /credentials', 'DELETE /handoffs/{id}', 'POST //mcp', 'DELETE //mcp'],
  'full control': ['POST /handoffs/{id}/finish', 'POST /handoffs/{id}/extend'],
  'full agent control': ['POST /navigate', 'POST /back', 'POST /forward', 'POST /reload', 'POST /dialog', 'GET /lanes'],
  'full agent': [
    ...['POST /handoffs', 'POST //command', 'POST /wait', 'POST /scrape', 'POST /crawl'],
    ...['GET /tabs', 'POST /tabs', 'POST /tabs/{id}/activate', 'DELETE /tabs/{id}'],
    ...['DELETE /lanes/{name}', 'GET /console', 'DELETE /console', 'GET /network'],
    ...['GET /screenshot', 'GET /pdf', 'GET /content', 'GET /markdown', 'GET /links', 'GET /snapshot'],
    ...['POST /click', 'POST /type', 'POST /press', 'POST /select', 'POST /hover', 'POST /drag', 'POST /scroll'],
    ...['POST /upload', 'GET /files', 'PUT /files/{name}', 'GET /files/{name}', 'DELETE /files/{name}'],
    ...['POST /batch', 'GET /tables', 'POST /files', 'GET /files/{name}/text', 'POST /sign-in', 'POST /computer'],
  ],
  full: [
    ...['POST /recordings', 'POST /recordings/{id}/stop', 'GET /recordings'],
    ...['GET /recordings/{id}', 'DELETE /recordings/{id}'],
    ...['GET /timeline', 'GET /timeline/{seq}/screenshot', 'GET /har'],
    ...['GET /storage-state', 'PUT /storage-state', 'DELETE /profiles/{name}', 'POST /profiles/logins'],
    ...['POST /start', 'POST /stop', 'POST /tokens', 'DELETE /tokens/{id}', 'POST /execute'],
    ...['WS /cdp', 'GET //json/version', 'GET //json/list', 'GET //json', 'GET //internal/state'],
    ...['GET /cookies', 'POST /cookies', 'DELETE /cookies', 'GET /contexts', 'POST /contexts', 'DELETE /contexts/{id}'],
  ],
};
const UNDOCUMENTED = ['GET //json', 'GET //internal/state'];
const ROWS = Object.entries(TABLE).flatMap(([who, routes]) => routes.map((route) => ({ route, who: who.split(' ') })));

describe('every route and socket', () => {
  let pod;
  const tokens = {};
  before(async () => {
    pod = await startPod();
    await pod.assign();
    await pod.until('active');
    for (const scope of SCOPES) tokens[scope] = (await pod.post('/tokens', { scope, ttlSeconds: 600 })).token;
  });
  after(() => pod.stop());

  /** An unknown field keeps a request that is let in from doing anything. */
  async function statusOf(route, token) {
    const [method, template] = route.split(' ');
    const path = template.replace(/\{\w+\}/g, 'x');
    if (method === 'WS') {
      return upgradeStatus(`${pod.base.replace('http', 'ws')}/v1/browser${path}${token ? `?token=${token}` : ''}`);
    }
    const input = {
      '//command': { action: 'snapshot', args: { unknown: 1 } },
      '/handoffs': method === 'POST' ? { instruction: 'Sign in', ttlSeconds: 600 } : {},
    }[path] ?? { unknown: 1 };
    const { status, body } = await pod.as(token).request(method, path, input);
    if (path === '/handoffs' && status === 201) await pod.delete(`/handoffs/${body.id}`);
    return status;
  }

  test('is in the table', async () => {
    const { paths } = await pod.get('//openapi.json');
    const served = Object.entries(paths).flatMap(([path, verbs]) =>
      Object.entries(verbs).map(
        ([verb, { responses }]) =>
          `${responses[101] ? 'WS' : verb.toUpperCase()} ${`/${path}`.replace('//v1/browser', '')}`,
      ),
    );
    assert.deepEqual([...served, ...UNDOCUMENTED].sort(), ROWS.map(({ route }) => route).sort());
  });

  for (const scope of SCOPES) {
    test(`lets scope ${scope} in or answers 403, as the table says`, async () => {
      for (const { route, who } of ROWS) {
        const allowed = who.some((it) => it === 'anybody' || it.replace('polling', 'agent') === scope);
        const status = await statusOf(route, tokens[scope]);
        assert.ok(allowed ? ![401, 403, 423, 500].includes(status) : status === 403, `${route} gave ${status}`);
      }
    });
  }

  test('answers 423 to an agent token during a hand-off, but for status, polling and cancelling', async () => {
    const { id } = await pod.post('/handoffs', { instruction: 'Sign in' });
    for (const { route, who } of ROWS) {
      assert.equal((await statusOf(route, tokens.agent)) === 423, who.includes('agent'), route);
      assert.notEqual(await statusOf(route, tokens.full), 423, route);
    }
    await pod.delete(`/handoffs/${id}`);
  });

  test("answers 401 to no token, another session's, an expired one, an altered one and a dead hand-off's", async () => {
    const full = { scope: 'full' };
    assert.equal(await statusOf('GET //json/version', mint(full, 'session-1')), 200);
    const handoff = await pod.post('/handoffs', { instruction: 'Sign in' });
    await pod.delete(`/handoffs/${handoff.id}`);
    const refused = {
      none: null,
      foreign: mint(full, 'session-2'),
      expired: mint({ ...full, expiresAt: new Date(Date.now() - 1000) }, 'session-1'),
      promoted: tokens.view.replace(/\.[^.]+\./, `.${Buffer.from(JSON.stringify(full)).toString('base64url')}.`),
      longer: `${TOKEN}x`,
      dead: /token=([^&]+)/.exec(handoff.viewUrl)[1],
    };
    for (const { route, who } of ROWS) {
      for (const [kind, token] of Object.entries(refused)) {
        assert.equal(await statusOf(route, token), who.includes('anybody') ? 200 : 401, `${route}, ${kind}`);
      }
    }
  });
});
