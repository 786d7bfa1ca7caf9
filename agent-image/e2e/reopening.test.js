import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { chromium } from 'playwright-core';
import { eventually } from './support/agent.js';
import { connectCdp } from './support/cdp.js';
import { usePages } from './support/pages.js';

describe('the tabs that come back after a crash', () => {
  const asked = [];
  const t = usePages(
    { '/who': (request, response) => response.end(`${asked.push(request.headers.cookie)}`) },
    { args: ['--headless'] },
  );
  const urls = async () => (await t.agent.get('/tabs', { timeout: 120_000 })).tabs.map(({ url }) => url);
  const crash = async () => {
    const pid = await t.agent.pid('Chromium');
    process.kill(pid, 'SIGKILL');
    await eventually(async () => ![pid, undefined].includes(await t.agent.pid('Chromium')), 120_000);
    await t.agent.until('active');
  };

  test("leave out those of a client's own context, which would get the browser's cookies", async () => {
    await t.agent.post('/cookies', { cookies: [{ name: 'who', value: 'admin', url: t.site.url }] });
    await t.open('Own');
    const own = await urls();
    const guest = await (await chromium.connectOverCDP(t.agent.cdpUrl)).newContext();
    await guest.addCookies([{ name: 'who', value: 'guest', url: t.site.url }]);
    await (await guest.newPage()).goto(`${t.site.url}/who`);
    await eventually(async () => (await urls()).includes(`${t.site.url}/who`));
    await crash();
    assert.deepEqual([await urls(), asked], [own, ['who=guest']]);
  });

  test('are as many as there is time and room for, and the browser runs', async () => {
    const cdp = await connectCdp(t.agent.cdpUrl);
    for (let i = 0; i < 101; i++)
      await cdp.send('Target.createTarget', { url: `${t.site.url}/none?${i}`, background: true });
    await eventually(async () => (await urls()).length > 101, 120_000);
    await crash();
    const { length } = await urls();
    assert.ok(length > 1 && length <= 100, `${length} tabs`);
    assert.equal(await t.agent.evaluate('1 + 1'), 2);
  });
});
