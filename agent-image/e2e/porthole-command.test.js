import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { after, before, describe, test } from 'node:test';
import { Client as StatelessClient } from '@modelcontextprotocol/client';
import { StdioClientTransport as StatelessTransport } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { build } from 'esbuild';
import { eventually, startAgent, TOKEN, tempDir } from './support/agent.js';
import { installCommandLine } from './support/packed.js';
import { startSite } from './support/site.js';

const PAGES = {
  '/form': `<title>Form</title><label>Name <input id="who"></label><label>Password <input type="password"></label>
    <select aria-label="Colour" multiple><option>Red<option>Green<option>Blue</select><input type="file" id="file">
    <button onclick="out.textContent = 'Hello ' + who.value">Greet</button><p id="out"></p>
    <button onclick="out.textContent = 'Sure: ' + confirm('Sure?')">Ask</button><div style="height: 3000px"></div>`,
  '/escapes': String.raw`<body><script>
    document.body.textContent = document.title = 'a\x1b]0;x\x07b\x9b2Jc'; console.log(document.title + '\rd')</script>`,
};
const CONTROL = /(?![\t\n])\p{Cc}/u;

describe('the command line, installed outside the checkout', () => {
  const cwd = tempDir();
  let agent;
  let site;
  let bin;
  let env;
  before(async () => {
    [agent, site, bin] = await Promise.all([
      startAgent({ args: ['--headless'] }),
      startSite(PAGES),
      installCommandLine(),
    ]);
    const { token } = await agent.post('/tokens', { scope: 'agent', ttlSeconds: 600 });
    const PATH = `${bin}:${dirname(process.execPath)}`;
    env = { PATH, PORTHOLE_API_URL: agent.base, PORTHOLE_TOKEN: TOKEN, PORTHOLE_AGENT_TOKEN: token };
  });
  after(() => Promise.all([agent.stop(), site.close()]));

  function start(args, { input = '', program = 'porthole', ...variables } = {}) {
    const child = spawn(program, args, { cwd, env: { ...env, ...variables } });
    const seen = { out: '', err: '' };
    child.stdout.on('data', (chunk) => (seen.out += chunk));
    child.stderr.on('data', (chunk) => (seen.err += chunk));
    if (input !== null) child.stdin.end(input);
    return { child, seen, ended: once(child, 'close').then(([code]) => ({ code, ...seen })) };
  }

  async function ends(code, args, options) {
    const result = await start(args, options).ended;
    assert.equal(result.code, code, `${args.join(' ')}: ${result.out}${result.err}`);
    return result;
  }

  const porthole = async (...args) => (await ends(0, args)).out;
  const fails = async (code, args, pattern, options) => assert.match((await ends(code, args, options)).err, pattern);

  test('fills in a form by the refs that it prints, and says what changed', async () => {
    const page = await porthole('navigate', `${site.url}/form`);
    const ref = (node) => new RegExp(`${node}.*\\[ref=(\\w+)\\]`).exec(page)?.[1] ?? assert.fail(page);
    assert.match(page, /^title: Form$/m);
    assert.match(await porthole('type', ref('textbox "Name"'), '--', '-Ada L'), /^value: -Ada L$/m);
    assert.match(await porthole('click', ref('button "Greet"')), /^\+ .*Hello -Ada L/m);
    assert.match(await porthole('select', ref('"Colour"'), 'Red', 'Blue'), /^values: Red \| Blue$/m);
    assert.match(await porthole('click', '--name', 'Ask'), /^dialog: .*message=Sure\?/m);
    await porthole('dialog', '--no-accept');
    assert.equal(await porthole('execute', 'out.textContent'), 'Sure: false\n');
    await agent.post('/scroll', { direction: 'bottom' });
    const bottom = await agent.evaluate('scrollY');
    const scrolled = JSON.parse(await porthole('--json', 'scroll', '--y', '-100', '--observe=none'));
    assert.deepEqual([scrolled.y, scrolled.changes], [bottom - 100, undefined]);
  });

  test('prefers the agent token, under which a password from standard input is masked', async () => {
    await agent.post('/navigate', { url: `${site.url}/form` });
    await ends(0, ['type', '--name', 'Password', '--stdin'], { input: 'open-sesame-42\n' });
    await agent.evaluate("out.textContent = 'It is ' + document.querySelector('[type=password]').value + '!'");
    assert.match(await porthole('markdown'), /It is ••••••••!/);
    assert.match(await porthole('markdown', '--full-token'), /It is open-sesame-42!/);
    assert.doesNotMatch(await porthole('status', '--full-token'), new RegExp(TOKEN));
    await fails(4, ['cookies'], /scope full. Set PORTHOLE_TOKEN/, { PORTHOLE_TOKEN: '' });
  });

  test('works in a lane, and moves files both ways', async () => {
    const lane = { PORTHOLE_LANE: 'files' };
    await porthole('tabs', 'create', `${site.url}/form?files`, '--lane', 'files');
    assert.match((await ends(0, ['tabs', 'list'], lane)).out, /^ {2}- id=\w+ .*url=\S+\?files title=Form active=true/m);
    const bytes = Buffer.from([0, 255, 27, 13, 10, 128]);
    writeFileSync(join(cwd, 'in.bin'), bytes);
    await ends(0, ['files', 'put', 'a b.bin', 'in.bin'], lane);
    await ends(0, ['upload', '--selector', '#file', 'a b.bin'], lane);
    assert.equal(await agent.lane('files').evaluate('file.files[0].size'), bytes.length);
    await ends(0, ['files', 'get', 'a b.bin', 'out.bin'], lane);
    await fails(1, ['files', 'get', 'absent', 'out.bin'], /not-found/, lane);
    assert.deepEqual(readFileSync(join(cwd, 'out.bin')), bytes);
    await ends(0, ['screenshot', 'page.jpg'], lane);
    assert.equal(readFileSync(join(cwd, 'page.jpg')).toString('hex', 0, 3), 'ffd8ff');
    const computer = await ends(0, ['computer', '--anthropic', '{"action": "screenshot"}', '-o', 'tab.png'], lane);
    assert.match(computer.out, /^screenshot: tab.png$/m);
    assert.equal(readFileSync(join(cwd, 'tab.png')).toString('latin1', 1, 4), 'PNG');
  });

  test('sends a login file as it is, and prints one that can be sent again', async () => {
    const cookies = '\uFEFF# Netscape HTTP Cookie File\r\nshop.test\tFALSE\t/\tFALSE\t0\tsid\tone\r\n';
    await ends(0, ['storage-state', 'set', '-'], { input: Buffer.from(cookies, 'utf16le') });
    const state = await porthole('storage-state');
    await agent.delete('/cookies');
    await ends(0, ['storage-state', 'set', '-'], { input: state });
    assert.match(await porthole('cookies'), /name=sid value=one/);
  });

  test("a page's text sends no escape to the terminal, and JSON keeps it whole", async () => {
    const printed = [
      await porthole('navigate', `${site.url}/escapes`),
      ...(await Promise.all([porthole('console'), porthole('content'), porthole('content', '--json')])),
      (await ends(1, ['execute', 'throw new Error(document.body.textContent)'])).err,
    ];
    for (const text of printed) {
      assert.doesNotMatch(text, CONTROL);
      assert.match(text, /\\u009b2J/);
    }
    assert.ok(JSON.parse(printed[3]).html.includes('a\x1b]0;x\x07b\x9b2Jc'));
  });

  test('a mistake is named, and each kind of failure has its exit code', async () => {
    const closed = await startSite();
    closed.close();
    const cases = [
      [2, ['clik'], /no command 'clik'/],
      [2, ['tabs', 'shut'], /tabs close ID/],
      [2, ['click', 'Greet'], /use --name or --selector/],
      [2, ['wait', 'Saved'], /Other values need a flag/],
      [2, ['type', 'e1'], /TEXT is missing/],
      [2, ['snapshot', '--max-char', '5'], /no flag --max-char\./],
      [2, ['snapshot', '--query', '--json'], /--query needs a value/],
      [2, ['wait', '--timeout', '5s'], /--timeout is '5s'. Give a number/],
      [2, ['batch', '[{'], /STEPS is not JSON/],
      [2, ['pdf', 'absent/page.pdf'], /absent\/page.pdf cannot be written/],
      [2, ['status', '-n', 'shop'], /Give --session too/],
      [2, ['status'], /No browser is named/, { PORTHOLE_API_URL: '' }],
      [3, ['status'], /did not answer. Cause: connect ECONNREFUSED/, { PORTHOLE_API_URL: closed.url }],
      [4, ['status'], /unauthorized/, { PORTHOLE_AGENT_TOKEN: 'wrong' }],
    ];
    await Promise.all(cases.map((it) => fails(...it)));
    assert.equal((await ends(6, ['wait', '--text', 'Never', '--timeout', '300'])).out, 'found: false\n');
    const steps = [{ action: 'snapshot' }, { action: 'click', ref: 'e99999' }];
    assert.match((await ends(1, ['batch', '-'], { input: JSON.stringify(steps) })).out, /^error: step=1 /m);
    assert.equal(JSON.parse((await ends(1, ['tabs', 'close', 'absent', '--json'])).out).error.kind, 'not-found');
  });

  test('ask-human shows its progress and waits for Done, and Ctrl-C takes the lane back', async () => {
    const pending = (lane) =>
      eventually(async () => (await agent.lane(lane).get('/handoffs')).handoffs.find((it) => it.state === 'pending'));
    const [patient, hasty] = ['a', 'b'].map((lane) => start(['ask-human', 'Sign in', '--lane', lane]));
    const [first, second] = await Promise.all([pending('a'), pending('b')]);
    await fails(5, ['snapshot', '--lane', 'a'], /human-in-control/);

    hasty.child.kill('SIGINT');
    assert.equal((await hasty.ended).code, 130);
    assert.equal((await agent.get(`/handoffs/${second.id}`)).state, 'cancelled');

    await eventually(() => /Waiting \(\d+ s\): the person has not pressed Done/.test(patient.seen.err));
    await agent.post(`/handoffs/${first.id}/finish`, { note: 'You are in' });
    const { code, out, err } = await patient.ended;
    assert.deepEqual([code, out], [0, 'done: You are in\n']);
    assert.match(err, /^Open http/);
    assert.doesNotMatch(err, /token=/);
  });

  describe('login', () => {
    /** Signs in on a cluster with those limits, and gives the hand-off and the session's spec. */
    async function login(limits) {
      const tools = tempDir();
      const [CLUSTER, fake] = [join(tools, 'cluster.json'), join(import.meta.dirname, 'support/fake-kubectl.js')];
      writeFileSync(CLUSTER, JSON.stringify({ api: agent.base, token: TOKEN, ...limits }));
      writeFileSync(join(tools, 'kubectl'), `#!/bin/sh\nexec node '${fake}' "$@"\n`, { mode: 0o755 });
      const args = ['login', 'shop', `${site.url}/form`, '--no-open'];
      const { seen, ended } = start(args, { PATH: `${tools}:${env.PATH}`, CLUSTER });
      await eventually(() => seen.err);
      assert.match(seen.err, /Open http.*&own=1/);
      const handoff = (await agent.get('/handoffs')).handoffs.at(-1);
      await agent.post(`/handoffs/${handoff.id}/finish`);
      assert.equal((await ended).code, 0, seen.err);
      return { ...handoff, spec: JSON.parse(readFileSync(CLUSTER, 'utf8')).spec };
    }

    test('has a session that outlasts every Extend', async () => {
      const { spec, instruction } = await login({});
      assert.ok(Number.parseInt(spec.ttl, 10) > 600 + 3600, spec.ttl);
      assert.match(instruction, /press Done\.$/);
    });

    test("makes do with the cluster's longest ttl, and tells the person", async () => {
      const { spec, instruction, createdAt, expiresAt } = await login({ maxTtlSeconds: 300 });
      assert.equal(spec.ttl, '300s');
      assert.ok(Date.parse(expiresAt) - Date.parse(createdAt) < 300_000);
      assert.match(instruction, /The cluster ends this browser at .*\d/);
    });
  });

  test('each command has one name and flags of its own, and the skill names only commands that exist', async () => {
    const overview = (await ends(0, ['--help'], { program: 'kubectl-porthole' })).out;
    assert.match(overview, /^Usage: kubectl porthole /);
    const names = [...overview.matchAll(/^ {2}([a-z][-a-z]*(?: [a-z][-a-z]*)?) /gm)].map(([, name]) => name);
    assert.deepEqual(names, [...new Set(names)]);
    const installed = join(bin, '../lib/node_modules/@porthole/sdk/dist');
    const modules = ['generated/commands', 'cli/command', 'cli/operations/run'];
    const [{ OPERATIONS }, { GLOBAL_FLAGS }, { commandOf }] = await Promise.all(
      modules.map((name) => import(join(installed, `${name}.js`))),
    );
    for (const { name, flags } of OPERATIONS.map(commandOf)) {
      const all = [...flags, ...GLOBAL_FLAGS].map((it) => it.name);
      assert.deepEqual(all, [...new Set(all)], name);
      assert.ok(names.includes(name), name);
    }
    assert.match(await porthole('type', '--help'), /^Usage: porthole type \[REF\] TEXT.*--submit +\w/s);
    const skill = await porthole('skill');
    assert.match(skill, /^---\nname: porthole\ndescription: .+\n---\n/);
    for (const [, word] of skill.matchAll(/(?:^|`)porthole ([-a-z]+)/gm))
      assert.ok(
        names.some((name) => name.split(' ')[0] === word),
        word,
      );
  });

  test("a browser's bundle of the SDK has none of it", async () => {
    const stdin = { contents: "export * from '@porthole/sdk'", resolveDir: join(bin, '../lib') };
    const { metafile } = await build({ stdin, bundle: true, write: false, metafile: true, platform: 'browser' });
    const files = Object.keys(metafile.inputs).join('\n');
    assert.match(files, /dist\/client.js/);
    assert.doesNotMatch(files, /dist\/(cli\/|generated\/commands)/);
  });

  describe('mcp', () => {
    const call = (id, name, input) => ({
      jsonrpc: '2.0',
      id,
      method: 'tools/call',
      params: { name, arguments: input },
    });
    const clientInfo = { name: 'host', version: '1' };
    const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo };
    const OPENING = [
      { jsonrpc: '2.0', id: 0, method: 'initialize', params },
      { jsonrpc: '2.0', method: 'notifications/initialized' },
    ];
    const lines = (...messages) => messages.map((it) => `${JSON.stringify(it)}\r\n`).join('');
    const answers = (out) => out.trim().split('\n').map(JSON.parse);

    async function connect(t, client, Transport, variables) {
      await client.connect(new Transport({ command: 'porthole', args: ['mcp'], env: { ...env, ...variables } }));
      t.after(() => client.close());
      const { content } = await client.callTool({ name: 'browser_navigate', arguments: { url: `${site.url}/form` } });
      assert.equal(JSON.parse(content[0].text).title, 'Form');
      return client;
    }

    test('serves a host that keeps a session, with the agent token', async (t) => {
      const client = await connect(t, new Client(clientInfo), StdioClientTransport);
      const tools = (await client.listTools()).tools.map(({ name }) => name);
      assert.deepEqual([tools.includes('browser_click'), tools.includes('browser_execute')], [true, false]);
    });

    test('serves a host of protocol 2026-07-28 at PORTHOLE_MCP_URL', async (t) => {
      const host = new StatelessClient(clientInfo, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
      const variables = { PORTHOLE_API_URL: '', PORTHOLE_MCP_URL: `${agent.base}/mcp?lane=stateless` };
      await connect(t, host, StatelessTransport, variables);
      assert.equal(await agent.lane('stateless').evaluate('document.title'), 'Form');
    });

    test('answers every line before it ends, bad ones and refused ones too', async () => {
      const input = `not json\n${lines(...OPENING, call(1, 'browser_tabs', {}))}`;
      const [bad, opened, tabs] = answers((await ends(0, ['mcp'], { input })).out);
      assert.deepEqual([bad.error.code, opened.id, tabs.id], [-32700, 0, 1]);
      assert.ok(JSON.parse(tabs.result.content[0].text).tabs);
      const [refused] = answers(
        (await ends(0, ['mcp'], { input: lines(OPENING[0]), PORTHOLE_AGENT_TOKEN: 'wrong' })).out,
      );
      assert.deepEqual([refused.id, refused.error.message.split(':')[0]], [0, 'unauthorized']);
    });

    test("goes to --gateway with the kubeconfig's token, which never replaces one that was set", async (t) => {
      const seen = [];
      const route = (request, response) => {
        seen.push(`${request.url} ${request.headers.authorization}`);
        response.writeHead(202).end();
      };
      const gateway = await startSite({ '/v1/namespaces/shop/mcp': route });
      t.after(() => gateway.close());
      const tools = tempDir();
      const config = { contexts: [{ context: { namespace: 'shop' } }], users: [{ user: { token: 'mine' } }] };
      writeFileSync(join(tools, 'kubectl'), `#!/bin/sh\necho '${JSON.stringify(config)}'\n`, { mode: 0o755 });
      const options = { input: lines(OPENING[1]), PATH: `${tools}:${env.PATH}`, PORTHOLE_AGENT_TOKEN: 'its' };
      const path = '/v1/namespaces/shop/mcp';
      const named = { ...options, PORTHOLE_GATEWAY_URL: gateway.url, PORTHOLE_MCP_URL: `${gateway.url}${path}?pool=a` };
      await ends(0, ['mcp', '--gateway', gateway.url], options);
      await ends(0, ['mcp'], named);
      await ends(0, ['mcp'], { ...named, PORTHOLE_AGENT_TOKEN: '' });
      assert.deepEqual(seen, [`${path} Bearer mine`, `${path}?pool=a Bearer its`, `${path}?pool=a Bearer mine`]);
      await fails(2, ['mcp', '--gateway', site.url], /not an address of this --gateway/, named);
      await fails(2, ['mcp', '-n', 'other'], /--namespace does nothing/, named);
    });

    test('repeats the fields of a stateless request as headers, and cancels it by hanging up', async (t) => {
      const requests = [];
      const server = await startSite({
        '/mcp': (request, response) => requests.push({ headers: request.headers, closed: once(response, 'close') }),
      });
      t.after(() => server.close());
      const message = call(1, 'größe', {});
      message.params._meta = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' };
      const { child, ended } = start(['mcp'], { input: null, PORTHOLE_MCP_URL: `${server.url}/mcp` });
      child.stdin.write(lines(message));
      const { headers, closed } = await eventually(() => requests[0]);
      const mirrored = ['protocol-version', 'method', 'name'].map((name) => headers[`mcp-${name}`]);
      assert.deepEqual(mirrored, ['2026-07-28', 'tools/call', '=?base64?Z3LDtsOfZQ==?=']);
      child.stdin.end(lines({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } }));
      await closed;
      assert.deepEqual([await ended, requests.length], [{ code: 0, out: '', err: '' }, 1]);
    });

    test('reads event streams, opens a lost session again, and ends its own', async (t) => {
      const seen = [];
      let sessions = 0;
      const server = await startSite({
        '/mcp': async (request, response) => {
          const { id, method } = request.method === 'POST' ? await json(request) : { method: request.method };
          const session = request.headers['mcp-session-id'];
          seen.push(`${method} ${session}`);
          if (method === 'tools/call' && session === '1') return response.writeHead(404).end();
          if (id === undefined) return response.writeHead(202).end();
          response.writeHead(200, { 'content-type': 'text/event-stream', 'mcp-session-id': session ?? ++sessions });
          response.write(': ping\r\n\r\n');
          response.end(id === 2 ? '' : `data: {"jsonrpc": "2.0", "id": ${id},\r\ndata: "result": {}}\r\n\r\n`);
        },
      });
      t.after(() => server.close());
      const { child, seen: printed, ended } = start(['mcp'], { input: null, PORTHOLE_MCP_URL: `${server.url}/mcp` });
      child.stdin.write(lines(...OPENING, call(1, 'lost', {})));
      await eventually(() => answers(printed.out).length === 2);
      child.stdin.end(lines(call(2, 'cut', {})));
      const outcomes = answers((await ended).out).map(({ id, error }) => `${id} ${error?.message ?? 'ok'}`);
      assert.deepEqual(outcomes, ['0 ok', '1 ok', '2 unreachable: The connection ended before the answer came.']);
      const opening = (session) => ['initialize undefined', `notifications/initialized ${session}`];
      assert.deepEqual(seen, [
        ...opening(1),
        'tools/call 1',
        ...opening(2),
        'tools/call 2',
        'tools/call 2',
        'DELETE 2',
      ]);
    });
  });
});
