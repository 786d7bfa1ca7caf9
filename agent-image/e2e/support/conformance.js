import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { tempDir } from './agent.js';

/** Where hack/dev has put the clients that others wrote. */
export const clients = (path) =>
  join(process.env.PORTHOLE_CLIENTS ?? assert.fail('run this through hack/dev test'), path);

/** The suite's other scenarios need tools, prompts or resources that only its own sample server has. */
const SCENARIOS = {
  '2025-11-25': [
    'server-initialize',
    'server-session-lifecycle',
    'ping',
    'tools-list',
    'server-sse-multiple-streams',
    'dns-rebinding-protection',
  ],
  '2026-07-28': [
    'server-stateless',
    'tools-list',
    'server-sse-multiple-streams',
    'dns-rebinding-protection',
    'caching',
    'http-header-validation',
  ],
};

/** Checks within those scenarios that need the sample server too. */
const OF_THE_SAMPLE = [
  'sep-2575-server-rejects-undeclared-capability',
  'sep-2575-missing-capability-http-400',
  'sep-2575-http-server-no-independent-requests-on-stream',
  'sep-2575-server-no-log-without-loglevel',
  'sep-2549-prompts-list-caching-hints',
  'sep-2549-resources-list-caching-hints',
  'sep-2549-resources-templates-list-caching-hints',
];

/** The suite sends no token, so this adds one. A Host or an Origin that it has made up goes on as it is. */
async function authorizing(url, token) {
  const target = new URL(url);
  const proxy = createServer((incoming, response) => {
    const own = `localhost:${proxy.address().port}`;
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    for (const name of ['host', 'origin']) if (headers[name]) headers[name] = headers[name].replace(own, target.host);
    const outgoing = request(target, { method: incoming.method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(outgoing).on('error', () => response.destroy());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  return proxy;
}

async function checksOf(url, version, scenario) {
  const folder = tempDir();
  const args = ['server', '--url', url, '--spec-version', version, '--scenario', scenario, '--output-dir', folder];
  const output = await new Promise((resolve) =>
    execFile(clients('node/bin/node'), [clients('node_modules/.bin/conformance'), ...args], (_, ...printed) =>
      resolve(printed.join('')),
    ),
  );
  const file = readdirSync(folder, { recursive: true }).find((name) => name.endsWith('checks.json'));
  const checks = JSON.parse(readFileSync(join(folder, file ?? assert.fail(output))));
  assert.ok(
    checks.some(({ status }) => status !== 'SKIPPED'),
    output,
  );
  return checks;
}

/** Runs the official conformance suite, and gives what it objects to. */
export async function conformanceFailures(url, token) {
  const proxy = await authorizing(url, token);
  const failures = [];
  try {
    for (const [version, scenarios] of Object.entries(SCENARIOS)) {
      for (const scenario of scenarios) {
        for (const check of await checksOf(`http://localhost:${proxy.address().port}/mcp`, version, scenario)) {
          if (['FAILURE', 'WARNING'].includes(check.status) && !OF_THE_SAMPLE.includes(check.id))
            failures.push(`${version} ${scenario} ${check.id}: ${check.errorMessage}`);
        }
      }
    }
  } finally {
    proxy.close().closeAllConnections();
  }
  return failures;
}
