import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { generate, snakeCase } from '../../sdk/python/generate.js';
import { startAgent, TOKEN, tempDir } from './support/agent.js';
import { run } from './support/packed.js';
import { buildWheel, gitUrl, install, unittest } from './support/python-sdk.js';
import { ROOT, startSampleSite } from './support/sample-site.js';
import { unlessInstalled } from './support/tools.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

describe('the Python SDK', { skip: unlessInstalled('python3') || unlessInstalled('git') }, () => {
  let agent;
  let site;
  let wheel;
  let env;
  const installed = {};
  before(async () => {
    wheel = await buildWheel();
    [installed.wheel, installed.git] = await Promise.all([install(wheel), gitUrl().then(install)]);
    agent = await startAgent({ args: ['--headless'] });
    site = await startSampleSite();
    env = { PORTHOLE_API_URL: agent.base, PORTHOLE_TOKEN: TOKEN, SITE: site.url, PASSWORD: site.password };
  });
  after(() => Promise.all([agent?.stop(), site?.close()]));

  test('is generated from the present OpenAPI document', async () => {
    for (const [path, text] of generate(await agent.get('//openapi.json')))
      assert.ok(readFileSync(path, 'utf8') === text, `${path} is stale: build, then npm run docs`);
  });

  test("has each of the TypeScript SDK's operations, blocking and asynchronous", async () => {
    const operations = read('sdk/typescript/src/generated/operations.ts').matchAll(/^ {2}async (\w+)/gm);
    const names = [...operations].map(([, name]) => snakeCase(name));
    assert.ok(names.includes('browser_sign_in'));
    const missing =
      'import porthole as p, sys; print({*sys.argv[1:]} - ({*dir(p.Porthole)} & {*dir(p.AsyncPorthole)}))';
    assert.equal(await installed.wheel(['-c', missing, ...names]), 'set()\n');
  });

  test("is a wheel with the project's version and licence", async () => {
    const version = (await run(join(ROOT, 'hack/version'), [])).trim();
    assert.ok(basename(wheel).startsWith(`porthole_sdk-${version.split('-')[0]}`), wheel);
    assert.match(await installed.wheel(['-m', 'zipfile', '--list', wheel]), /licenses\/LICENSE .* \d{4,}$/m);
  });

  for (const source of ['wheel', 'git'])
    test(`drives a browser when installed from ${source}`, async () => {
      assert.ok((await unittest(installed[source], 'test_browser', env)) > 0);
    });

  test('checks its input, sets its timeouts and names each failure', async () => {
    assert.ok((await unittest(installed.wheel, 'test_requests')) > 0);
  });

  test('runs the sample, and the examples in the docs that need no cluster', async () => {
    const sample = await installed.wheel([join(ROOT, 'samples/python/browse.py')], env);
    assert.match(sample, /heading "(Welcome aboard|Your browser is running)"/);
    const examples = [...(read('docs/agents/sdk.md') + read('sdk/python/README.md')).matchAll(/```python\n(.*?)```/gs)];
    const local = examples.map(([, code]) => code).filter((code) => code.includes('from_env'));
    assert.equal(local.length, 3);
    for (const code of local) {
      const printed = await installed.wheel(['-c', code.replaceAll('https://example.com', site.url)], env);
      assert.match(printed, /Porthole sample site/);
    }
  });

  test("lets a type checker find a caller's mistakes", { skip: unlessInstalled('mypy') }, async () => {
    const cwd = tempDir();
    const python = (await installed.wheel(['-c', 'import sys; print(sys.executable)'])).trim();
    const program = `from porthole import Porthole
from porthole.types import BrowserNavigateResponse
page: BrowserNavigateResponse = Porthole.from_env().browser_navigate(url="", wait_until="soon")
print(page["titel"])`;
    writeFileSync(join(cwd, 'caller.py'), program);
    await assert.rejects(
      run('mypy', ['--strict', `--python-executable=${python}`, 'caller.py'], { cwd }),
      /"wait_until".*\n.*no key "titel".*Found 2 errors/s,
    );
  });
});
