import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { after, before, describe, test } from 'node:test';
import { startAgent, TOKEN } from './support/agent.js';
import { conformanceFailures } from './support/conformance.js';
import { connectMcp, connectStateless, signIn } from './support/mcp.js';
import { startSampleSite } from './support/sample-site.js';
import { startSite } from './support/site.js';
import { mint } from './support/tokens.js';

describe('MCP', () => {
  let agent;
  let site;
  before(async () => {
    agent = await startAgent({ args: ['--ping-seconds=1'] });
    site = await startSite({
      '/a': '<title>A</title><h1>Say "a"</h1><p>One<p>Two<p>Three',
      '/b': '<title>B</title>',
    });
  });
  after(async () => {
    site.close();
    await agent.stop();
  });

  async function connect(t, token = TOKEN, prefix = '') {
    const mcp = await connectMcp(agent.base + prefix, token);
    t.after(() => mcp.end());
    return mcp;
  }
  const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };
  const lanes = async () => (await agent.get('/lanes')).lanes.map((lane) => lane.name);

  test('the tools are ask_human and those of the OpenAPI document that the scope allows', async (t) => {
    const entries = Object.values((await agent.get('//openapi.json')).paths).flatMap(Object.values);
    for (const scope of ['full', 'agent']) {
      const { tools } = await (await connect(t, mint({ scope }))).client.listTools();
      const allowed = entries.filter((entry) => entry.security.some((it) => it.token?.includes(scope)));
      const names = tools.map((tool) => tool.name);
      assert.deepEqual(names.sort(), ['ask_human', ...allowed.flatMap((entry) => entry['x-mcp-tool'] ?? [])].sort());
      assert.equal(names.includes('browser_execute'), scope === 'full');
      const navigate = tools.find((tool) => tool.name === 'browser_navigate');
      assert.deepEqual(Object.keys(navigate.inputSchema.properties), [
        'url',
        'waitUntil',
        'observe',
        'tabId',
        'timeout',
      ]);
      assert.doesNotMatch(JSON.stringify(tools), /\$ref/);
    }
  });

  test("an agent's tool list has at most 18,000 characters, and a type for every field", async (t) => {
    const { tools } = await (await connect(t, mint({ scope: 'agent' }))).client.listTools();
    const { length } = JSON.stringify(tools);
    t.diagnostic(`${tools.length} tools in ${length} characters`);
    assert.ok(length <= 18_000, `${length} characters`);
    const untyped = (schema, path) => [
      ...(schema.type || schema.anyOf ? [] : [path]),
      ...Object.entries({
        ...schema.properties,
        ...schema.anyOf,
        ...(schema.items && { items: schema.items }),
      }).flatMap(([name, inner]) => untyped(inner, `${path}.${name}`)),
    ];
    assert.deepEqual(
      tools.flatMap((tool) => untyped(tool.inputSchema, tool.name)),
      [],
    );
  });

  test('what an action changed is a second block, unless observe is none', async (t) => {
    const mcp = await connect(t);
    await mcp.text('browser_navigate', {
      url: site.url + site.add('<button onclick="this.after(`Done`)">Go</button>'),
    });
    const blocks = async (input) =>
      (await mcp.client.callTool({ name: 'browser_click', arguments: input })).content.map(({ text }) => text);
    assert.deepEqual(await blocks({ name: 'Go' }), ['{"ok":true}', '+ text: Done']);
    assert.deepEqual(await blocks({ name: 'Go', observe: 'none' }), ['{"ok":true}']);
  });

  test('a tool that is not listed cannot be called either', async (t) => {
    const mcp = await connect(t, mint({ scope: 'agent' }));
    assert.match(await mcp.fails('browser_execute', { expression: '1' }), /^forbidden: /);
    await assert.rejects(mcp.client.callTool({ name: 'browser_fly' }), { code: -32602 });
    await agent.as(mint({ scope: 'view' })).refuses('forbidden', 'POST //mcp', ping);
  });

  test("the official client fills in a form, under a session's prefix", async (t) => {
    const sample = await startSampleSite();
    t.after(sample.close);
    const mcp = await connect(t, mint({ scope: 'agent' }), '/sessions/default/demo');
    assert.match(await signIn(mcp, sample.url, 'ada'), /Signed in as \*\*ada\*\*/);
  });

  test("a session beside another gets a lane that ends with it, and the token's fixed lane outlasts its session", async () => {
    const others = await lanes();
    const token = mint({ scope: 'agent', name: 'twice' });
    const [one, two] = [await connectMcp(agent.base, token), await connectMcp(agent.base, token)];
    await one.text('browser_navigate', { url: `${site.url}/a` });
    const { content } = await two.client.callTool({ name: 'browser_navigate', arguments: { url: `${site.url}/b` } });
    assert.match(content.at(-1).text, /Another MCP session is open/);
    const [[first, ...more], [second]] = [(await one.json('browser_tabs')).tabs, (await two.json('browser_tabs')).tabs];
    assert.deepEqual([first.title, second.title, more], ['A', 'B', []]);
    assert.deepEqual(await lanes(), [...others, first.lane, second.lane]);
    assert.match(await one.fails('browser_snapshot', { tabId: second.id }), /^not-found: .* browser_tabs lists them/);
    assert.match(await one.fails('browser_snapshot', { lane: second.lane }), /Leave out field 'lane'/);
    await Promise.all([one.end(), two.end()]);
    assert.deepEqual(await lanes(), [...others, first.lane]);

    const later = await connectMcp(agent.base, token);
    assert.match(await later.text('browser_markdown'), /^title: A$/m);
    await later.end();
    const call = { ...ping, method: 'tools/call', params: { name: 'browser_markdown' } };
    assert.match((await agent.as(token).post('//mcp', call)).result.content[0].text, /^title: A$/m);
  });

  test('a client of protocol 2026-07-28 signs in, in the lane that the URL names', async (t) => {
    const sample = await startSampleSite();
    t.after(sample.close);
    const mcp = await connectStateless(`${agent.base}/mcp?lane=named`, mint({ scope: 'agent' }));
    t.after(mcp.end);
    assert.match(await signIn(mcp, sample.url, 'bob'), /Signed in as \*\*bob\*\*/);
    assert.equal(await agent.lane('named').evaluate('location.origin'), sample.url);
    await agent.as(mint({ scope: 'agent', lane: 'mine' })).refuses('forbidden', 'POST //mcp?lane=named', ping);
    await agent.refuses('invalid-request', 'POST //mcp?lane=a/b', ping);
  });

  test('the official conformance suite passes, in every scenario that applies to a server of tools', async () => {
    assert.deepEqual(await conformanceFailures(`${agent.base}/mcp`, TOKEN), []);
  });

  test('ask_human answers before the client gives up, with the link', async () => {
    // The 300 ms are for the wait, and not for opening the lane's tab.
    await agent.lane('alone').evaluate('0');
    const params = { name: 'ask_human', arguments: { instruction: 'Nobody comes' } };
    const headers = { 'porthole-mcp-patience': '300' };
    const { body } = await agent.request(
      'POST',
      '//mcp?lane=alone',
      { ...ping, method: 'tools/call', params },
      headers,
    );
    const { id, state, viewUrl } = JSON.parse(body.result.content[0].text);
    assert.deepEqual([state, viewUrl], ['pending', `${agent.base}/view#lane=alone`]);
    await agent.delete(`/handoffs/${id}`);
  });

  test("a token's lane is the session's, and outlives it", async () => {
    const mcp = await connectMcp(agent.base, mint({ scope: 'agent', lane: 'mine' }));
    await mcp.text('browser_navigate', { url: `${site.url}/b` });
    await mcp.end();
    assert.equal(await agent.lane('mine').evaluate('document.title'), 'B');
  });

  test('a page comes as plain text, and a screenshot as an image', async (t) => {
    const mcp = await connect(t);
    await mcp.text('browser_navigate', { url: `${site.url}/a` });
    const markdown = await mcp.text('browser_markdown');
    assert.match(markdown, /^title: A$/m);
    assert.match(markdown, /^# Say "a"\n\nOne$/m);
    const [, offset] = /Call again with offset (\d+)/.exec(await mcp.text('browser_markdown', { maxChars: 12 }));
    assert.match(await mcp.text('browser_markdown', { offset: Number(offset) }), /\n\nOne\n\nTwo\n\nThree\s*$/);
    assert.match(await mcp.text('browser_snapshot'), /^\s*- heading "Say \\"a\\""/m);
    const { content } = await mcp.client.callTool({ name: 'browser_screenshot', arguments: { format: 'jpeg' } });
    assert.deepEqual([content[0].type, content[0].mimeType], ['image', 'image/jpeg']);
    assert.equal(Buffer.from(content[0].data, 'base64').readUInt16BE(0), 0xffd8);
  });

  test('a failure is a tool error that names the cause', async (t) => {
    const mcp = await connect(t);
    assert.equal(await mcp.fails('browser_navigate'), "invalid-request: Field 'url' is required.");
    assert.match(await mcp.fails('browser_execute', { expression: 'nope()' }), /^script-error: .*nope is not defined/s);
  });

  test('a long call reports progress, and holds up no other', async (t) => {
    const mcp = await connect(t);
    let reached;
    const held = new Promise((resolve) => (reached = resolve));
    const url = site.url + site.add((_, response) => reached(response));
    let call;
    await new Promise((onprogress) => {
      call = mcp.client.callTool({ name: 'browser_navigate', arguments: { url } }, undefined, { onprogress });
    });
    await mcp.client.ping();
    (await held).writeHead(200, { 'content-type': 'text/html' }).end('<title>Late</title>');
    assert.equal(JSON.parse((await call).content[0].text).title, 'Late');
  });

  test('every request needs the token that opened the session', async (t) => {
    const headers = { 'mcp-session-id': (await connect(t)).sessionId };
    const status = async (token, method) => (await agent.as(token).request(method, '//mcp', ping, headers)).status;
    for (const method of ['POST', 'DELETE']) {
      assert.equal(await status(null, method), 401);
      assert.equal(await status(mint({ scope: 'full' }), method), 404);
    }
    assert.equal(await status(TOKEN, 'GET'), 405);
    assert.equal(await status(TOKEN, 'POST'), 200);
  });

  test("on loopback, another site's Host or Origin is refused", async () => {
    const status = async (headers) => {
      const sent = request(`${agent.base}/mcp`, {
        method: 'POST',
        headers: { authorization: `Bearer ${TOKEN}`, ...headers },
      });
      const params = { protocolVersion: '2025-06-18' };
      const [answer] = await once(sent.end(JSON.stringify({ ...ping, method: 'initialize', params })), 'response');
      return answer.resume().statusCode;
    };
    for (const foreign of [{ host: 'evil.example' }, { origin: 'http://localhost.evil.example' }, { origin: 'null' }])
      assert.equal(await status(foreign), 403);
    assert.equal(await status({ host: 'localhost:1', origin: 'http://localhost:6274' }), 200);
  });

  test('what is not MCP is refused, with the reason', async (t) => {
    for (const [body, detail] of [
      [{ ...ping, method: 'initialize' }, /protocolVersion/],
      [{ ...ping, id: {} }, /one JSON-RPC 2.0 message/],
      [{ hello: 1 }, /one JSON-RPC 2.0 message/],
      ['{', /not valid JSON/],
    ])
      assert.match(await agent.refuses('invalid-request', 'POST //mcp', body), detail);
    const headers = { 'mcp-session-id': (await connect(t)).sessionId };
    const send = async (message, more) => (await agent.request('POST', '//mcp', message, { ...headers, ...more })).body;
    assert.ok((await send(ping, { 'mcp-protocol-version': '1999' })).error.message);
    assert.equal((await send({ ...ping, method: 'nothing' })).error.code, -32601);
    assert.ok((await send({ ...ping, method: 'tools/call', params: [] })).error.message);
    assert.ok((await send({ ...ping, method: 'tools/call' })).error.message);
  });
});
