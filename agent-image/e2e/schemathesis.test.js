import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { startAgent, TOKEN, tempDir } from './support/agent.js';
import { sealNetwork } from './support/sealed.js';
import { startSite } from './support/site.js';
import { unlessInstalled } from './support/tools.js';

// Generated URLs and scripts may name any host, so they run where no other can be reached.
const skip = unlessInstalled('schemathesis') || sealNetwork();
const { SCHEMATHESIS_SEED = '1', SCHEMATHESIS_EXAMPLES = '4' } = process.env;

const HOOKS = new URL('support/schemathesis_hooks.py', import.meta.url).pathname;

test('no request made from the OpenAPI document gets a 500', { skip }, async (t) => {
  const site = await startSite({ '/': '<title>Form</title><a href="/">Link</a><input><select><option>A</select>' });
  t.after(site.close);
  const agent = await startAgent({ args: ['--headless', '--allow-domains=127.0.0.1'] });
  t.after(() => agent.stop());
  await agent.post('/navigate', { url: site.url });

  const run = spawn(
    'schemathesis',
    [
      ...['run', `${agent.base}/openapi.json`, `--header=Authorization: Bearer ${TOKEN}`, '--no-color'],
      ...[`--seed=${SCHEMATHESIS_SEED}`, `--max-examples=${SCHEMATHESIS_EXAMPLES}`, '--generation-database=none'],
      ...[`--phases=${process.env.SCHEMATHESIS_PHASES ?? 'fuzzing'}`, '--checks=no_500', '--no-shrink'],
      ...['--suppress-health-check=all', '--warnings=off', '--request-timeout=120'],
      // It takes no input, and would leave the routes after it with no browser.
      '--exclude-operation-id=stopBrowser',
    ],
    { cwd: tempDir(), env: { ...process.env, SCHEMATHESIS_HOOKS: HOOKS, PYTHONDONTWRITEBYTECODE: '1' } },
  );
  let report = '';
  for (const stream of [run.stdout, run.stderr]) stream.on('data', (chunk) => (report += chunk));
  const [code] = await once(run, 'close');

  assert.equal(code, 0, report);
  assert.ok(Number(/(\d+) generated/.exec(report)?.[1]) > 100, report);
  t.diagnostic(/\d+ generated.*/.exec(report)[0]);
  assert.doesNotMatch(agent.child.output, /Unexpected failure/);
  assert.equal((await agent.get('/status')).state, 'active');
});
