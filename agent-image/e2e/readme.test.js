import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { JAVA, startAgent, TOKEN, tempDir } from './support/agent.js';
import { clients } from './support/conformance.js';
import { installCommandLine } from './support/packed.js';
import { ROOT, startSampleSite } from './support/sample-site.js';
import { startSite } from './support/site.js';
import { mint } from './support/tokens.js';

const snippetsOf = (file, language = 'js') =>
  [...readFileSync(join(ROOT, file), 'utf8').matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(
    (it) => it[1],
  );

// TutorialIT runs the tutorial and the README's YAML. A block of another kind, or a second one, needs a test of its own.
test('the README and the tutorial have no block that no test runs', () => {
  const languagesOf = (file) =>
    [...readFileSync(join(ROOT, file), 'utf8').matchAll(/```(\w*)\n.*?```/gs)].map((it) => it[1]);
  assert.deepEqual(languagesOf('README.md').sort(), ['js', 'json', 'sh', 'yaml']);
  assert.deepEqual(
    languagesOf('docs/getting-started.md').filter((it) => it !== 'sh'),
    [''],
  );
  // The second is this very run, whose cluster stage does the first.
  assert.equal(snippetsOf('README.md', 'sh')[0].replace(/ *#.*/g, ''), 'hack/dev up\nhack/dev test\n');
});

describe('the examples in the docs and the samples', () => {
  let agent;
  let site;
  before(async () => {
    [agent, site] = await Promise.all([startAgent(), startSampleSite()]);
  });
  after(() => Promise.all([agent.stop(), site.close()]));

  const environment = () => ({
    PATH: process.env.PATH,
    PORTHOLE_CDP_URL: agent.cdpUrl,
    PORTHOLE_API_URL: agent.base,
    PORTHOLE_TOKEN: TOKEN,
    PORTHOLE_MCP_URL: `${agent.base}/mcp`,
    PORTHOLE_AGENT_TOKEN: mint({ scope: 'agent' }),
    SITE: site.url,
  });
  const runProgram = async (program, ...args) =>
    (await promisify(execFile)(program, args, { cwd: ROOT, env: environment() })).stdout;
  const run = (snippet) => runProgram(process.execPath, '--input-type=module', '-e', snippet);

  test("the README's Playwright snippet signs in to the sample site", async () => {
    await agent.post('/navigate', { url: site.url });
    assert.match(await run(snippetsOf('README.md')[0]), /signed in as demo/i);
  });

  test("Playwright, Puppeteer, MCP and /command each print the sample site's title", async () => {
    const printed = [];
    for (const snippet of snippetsOf('docs/agents/clients.md')) printed.push(await run(snippet));
    assert.deepEqual(printed, Array(4).fill('Porthole sample site\n'));
  });

  test("LangChain, browser-use and a computer-use loop each print the sample site's title", async (t) => {
    // In a model's place: it asks for a picture, and answers once it has been shown one.
    const model = await startSite({
      '/v1/messages': async (request, response) => {
        const shown = (await json(request)).messages.at(-1).content[0].content?.[0].source?.data.startsWith('iVBOR');
        const block = shown
          ? { type: 'text', text: 'Porthole sample site' }
          : { type: 'tool_use', id: 'a', name: 'computer', input: { action: 'screenshot' } };
        response
          .setHeader('content-type', 'application/json')
          .end(JSON.stringify({ role: 'assistant', content: [block] }));
      },
    });
    t.after(() => model.close());
    const quiet = {
      ANONYMIZED_TELEMETRY: 'false',
      BROWSER_USE_VERSION_CHECK: 'false',
      BROWSER_USE_DISABLE_EXTENSIONS: '1',
      HOME: tempDir(),
    };
    const env = {
      ...environment(),
      ...quiet,
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: 'none',
      MODEL: 'scripted',
    };
    const printed = [];
    for (const snippet of snippetsOf('docs/agents/clients.md', 'python')) {
      const { stdout } = await promisify(execFile)(clients('agents/bin/python'), ['-c', snippet], {
        env,
        timeout: 180_000,
      });
      printed.push(stdout.split('\n').includes('Porthole sample site') || stdout);
    }
    assert.deepEqual(printed, [true, true, true]);
  });

  test("the shell's block opens the sign-in page, and the MCP host's block is the sample's", async () => {
    const cli = `PATH="${await installCommandLine()}:$PATH"\n`;
    await agent.delete('/cookies');
    assert.match(
      await runProgram('sh', '-ec', cli + snippetsOf('docs/agents/clients.md', 'sh')[0]),
      /Porthole sample site.*Password/s,
    );
    for (const page of ['README.md', 'docs/agents/clients.md'])
      assert.deepEqual(snippetsOf(page, 'json'), [readFileSync(join(ROOT, 'samples/mcp/mcp.json'), 'utf8')]);
  });

  test('the Java sample follows a link', async () => {
    assert.match(
      await runProgram(JAVA, '-XX:TieredStopAtLevel=1', 'samples/java/Browse.java'),
      /"markdown":.*# (Welcome aboard|Your browser is running)/,
    );
  });

  test("the MCP sample's configuration connects a client", async () => {
    const text = readFileSync(join(ROOT, 'samples/mcp/mcp.json'), 'utf8');
    const { url, headers } = JSON.parse(text.replace(/\$\{(\w+)\}/g, (_, name) => environment()[name])).mcpServers
      .porthole;
    const client = new Client({ name: 'sample', version: '1' });
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
    assert.ok((await client.listTools()).tools.some(({ name }) => name === 'browser_snapshot'));
    await client.close();
  });
});
