import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { describe, test } from 'node:test';
import { eventually, TOKEN } from './support/agent.js';
import { connectMcp } from './support/mcp.js';
import { usePages } from './support/pages.js';

const TEN_MINUTES = { timeout: 600_000 };

describe('work ends with its caller', () => {
  const t = usePages();
  /** Sends a request on a connection of its own, and gives the function that hangs up. */
  const begin = (path, body) => {
    const options = {
      method: 'POST',
      agent: false,
      headers: { authorization: `Bearer ${TOKEN}`, connection: 'keep-alive' },
    };
    const sent = request(`${t.agent.base}/v1/browser${path}`, options).on('error', () => {});
    sent.end(JSON.stringify({ ...body, ...TEN_MINUTES }));
    return () => sent.destroy();
  };
  const reached = () => once(t.site.server, 'request');

  const scripts = { 'a promise that never settles': 'new Promise(() => {})', 'an endless loop': 'while (true);' };
  for (const [what, script] of Object.entries(scripts)) {
    test(`${what} frees its tab at a hang-up`, async () => {
      await t.open('<link rel=icon href=data:,><title>Free</title>');
      const running = reached();
      const expression = `{ const ping = new XMLHttpRequest(); ping.open('GET', '/ping', false); ping.send() } ${script}`;
      const hangUp = begin('/execute', { expression });
      await running;
      hangUp();
      assert.equal(await t.agent.evaluate('document.title'), 'Free');
    });
  }

  test('a cancelled MCP call frees its tab, and its client goes on', async (context) => {
    const mcp = await connectMcp(t.agent.base, TOKEN);
    context.after(mcp.end);
    await mcp.text('browser_navigate', { url: t.site.url + t.site.add('<link rel=icon href=data:,><h1>Free</h1>') });
    const [running, cancel] = [reached(), new AbortController()];
    const input = { expression: `fetch('/ping'); new Promise(() => {})`, ...TEN_MINUTES };
    const call = mcp.client.callTool({ name: 'browser_execute', arguments: input }, undefined, {
      signal: cancel.signal,
    });
    await running;
    cancel.abort();
    await assert.rejects(call);
    assert.match(await mcp.text('browser_snapshot'), /Free/);
  });

  test('200 abandoned waits leave no descriptor behind', async () => {
    await t.open('<h1>Here</h1>');
    const descriptors = () => readdirSync(`/proc/${t.agent.child.pid}/fd`).length;
    const before = descriptors();
    const hangUps = Array.from({ length: 200 }, () => begin('/wait', { text: 'Never' }));
    await eventually(() => descriptors() >= before + 190);
    for (const hangUp of hangUps) hangUp();
    await eventually(() => descriptors() <= before + 5);
    assert.match(await t.snapshot(), /Here/);
  });
});
