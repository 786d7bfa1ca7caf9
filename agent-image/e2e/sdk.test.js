import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { build } from 'esbuild';
import { eventually, startAgent, TOKEN } from './support/agent.js';
import { compile, installPacked, NODE_ONLY, run } from './support/packed.js';
import { launchPerson, openViewer } from './support/person.js';
import { ROOT, startSampleSite } from './support/sample-site.js';
import { startSite } from './support/site.js';
import { GREEN, painted } from './support/viewing.js';

const PAGES = {
  '/form': `<title>Form</title><h1>Hello</h1><a href="/other">Other</a><label>Name <input id="who"></label>
    <select id="pick"><option>One<option>Two</select><input type="file" id="file">
    <button onclick="confirm('Sure?')">Ask</button><p id="from" draggable="true">From</p>
    <p id="to" ondragover="return false" ondrop="this.textContent = 'Dropped'">To</p>
    <div style="height: 2000px"></div><script>console.info('loaded')</script>`,
  '/other': `<title>Other</title>${painted(GREEN, '<h1>Other</h1>')}`,
  '/html/v1/browser/status': 'Not an API',
  '/cut/v1/browser/status': (_, response) => response.write('{', () => response.destroy()),
};

describe('the packed SDK, installed outside the checkout', () => {
  let agent;
  let site;
  let cwd;
  let node;
  let browser;
  before(async () => {
    [agent, site, cwd, browser] = await Promise.all([
      startAgent({ args: ['--no-start'], state: null }),
      startSite(PAGES),
      installPacked(),
      launchPerson(),
    ]);
    const env = { PORTHOLE_API_URL: agent.base, PORTHOLE_TOKEN: TOKEN, SITE: site.url };
    node = (file, more) => run(process.execPath, [file], { cwd, env: { ...env, ...more } });
  });
  after(() => Promise.all([browser.close(), agent.stop(), site.close()]));

  test('type-checks for Node alone, and each of its methods works', async () => {
    await compile(cwd, ['tour.ts', 'gateway-tour.ts'], NODE_ONLY);
    assert.deepEqual(JSON.parse(await node('tour.js')), { uncalled: [] });
  });

  const shipped = (file) =>
    ['sdk', 'react'].map((name) => readFileSync(join(cwd, 'node_modules/@porthole', name, file), 'utf8'));

  test('each package carries the licence', () => {
    const licence = readFileSync(join(ROOT, 'LICENSE'), 'utf8');
    assert.deepEqual(shipped('LICENSE'), [licence, licence]);
  });

  test("the examples of docs/agents/sdk.md and the READMEs type-check, and the first prints the page's heading", async () => {
    const manuals = [readFileSync(join(ROOT, 'docs/agents/sdk.md'), 'utf8'), ...shipped('README.md')];
    const examples = [...manuals.join('\n').matchAll(/```(tsx?)\n(.*?)```/gs)];
    const files = examples.map(([, kind, text], index) => {
      writeFileSync(join(cwd, `example${index}.${kind}`), text);
      return `example${index}.${kind}`;
    });
    await compile(cwd, [...files, 'app.tsx'], { lib: ['es2022', 'dom'], types: ['node'] });
    await agent.request('POST', '/start');
    assert.match(await node('example0.js', { SITE: `${site.url}/other` }), /heading "Other"/);
  });

  test('the viewer shows and navigates the page from another origin', async () => {
    await agent.request('POST', '/start');
    const { outputFiles } = await build({
      entryPoints: [join(cwd, 'app.tsx')],
      jsx: 'automatic',
      bundle: true,
      write: false,
    });
    const script = site.add((_, response) => response.end(outputFiles[0].text));
    const page = site.add(`<meta charset="utf-8"><body><script src="${script}"></script>`);
    const viewer = await openViewer(browser, `${site.url}${page}#baseUrl=${agent.base}&token=${TOKEN}`);
    await viewer.ready();
    await viewer.page.getByLabel('Address').fill(`${site.url}/other?again`);
    await viewer.page.keyboard.press('Enter');
    await viewer.sees(`Lane default is at ${site.url}/other?again`);
    await viewer.shows(GREEN);
    const ground = await viewer.page.locator('.ph-viewer').evaluate((it) => getComputedStyle(it).backgroundColor);
    assert.equal(ground, 'rgb(27, 33, 42)');
    await viewer.page.close();
  });

  test('the hand-off sample has a person sign in, and asks nobody the second time', async (t) => {
    await agent.request('POST', '/start');
    const sample = await startSampleSite();
    t.after(() => sample.close());
    cpSync(join(ROOT, 'samples/handoff'), cwd, { recursive: true });
    const env = { PORTHOLE_API_URL: agent.base, PORTHOLE_TOKEN: TOKEN, SITE: sample.url };
    const program = spawn(process.execPath, ['login.mjs'], { cwd, env });
    t.after(() => program.kill());
    const ended = once(program, 'close');
    let output = '';
    for (const stream of [program.stdout, program.stderr]) stream.on('data', (chunk) => (output += chunk));

    const viewer = await openViewer(
      browser,
      await eventually(() => /Open (\S+)\n/.exec(output)?.[1] ?? assert.fail(output)),
    );
    await viewer.click(
      await agent.lane('login').evaluate('(({ x, y }) => ({ x: x + 20, y: y + 20 }))(user.getBoundingClientRect())'),
    );
    await viewer.page.keyboard.type('ada');
    await viewer.page.keyboard.press('Tab');
    await viewer.page.keyboard.type(`${sample.password}\n`);
    await viewer.sees('Porthole sample site');
    await viewer.button('Done').click();
    assert.deepEqual(await ended, [0, null], output);
    assert.match(output, /Signed in as \*\*ada/);
    assert.match(await node('login.mjs', env), /^Signed in as/);
  });
});
