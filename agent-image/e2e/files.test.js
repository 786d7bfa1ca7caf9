import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { chromium } from 'playwright-core';
import { eventually, startAgent, TOKEN } from './support/agent.js';
import { startSite } from './support/site.js';
import { mint } from './support/tokens.js';

const MIB = 1 << 20;
const at = (name) => `/files/${encodeURIComponent(name)}`;
const attachment = (name, more = {}) => ({
  'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(name)}`,
  'content-type': 'application/octet-stream',
  ...more,
});

describe('files', () => {
  const bytes = randomBytes(200_000);
  let agent;
  let site;
  const serving = (name) => site.url + site.add((_, response) => response.writeHead(200, attachment(name)).end(bytes));
  const names = async (client) => (await client.get('/files')).files.map((file) => file.name);
  const fetched = (client, name) => eventually(() => client.get(at(name)), 15_000);
  before(async () => {
    // The locale of a bare container, in which Java and Chromium both mangle names that are not ASCII.
    agent = await startAgent({ env: { LC_ALL: 'C' } });
    site = await startSite();
  });
  after(async () => {
    site.close();
    await agent.stop();
  });

  test('a staged file is listed, fetched, replaced and deleted', async () => {
    const lane = agent.lane('stage');
    const name = 'Übersicht 100% + 表.bin';
    const file = await lane.put(at(name), bytes);
    assert.deepEqual([file.name, file.sizeBytes], [name, bytes.length]);
    assert.deepEqual(readFileSync(file.path), bytes);
    assert.deepEqual((await lane.get('/files')).files, [file]);
    assert.deepEqual(await lane.get(at(name)), bytes);
    await lane.put(at(name), '');
    assert.equal((await lane.get(at(name))).length, 0);
    await lane.delete(at(name));
    await lane.refuses('not-found', `GET ${at(name)}`);
    await lane.refuses('not-found', `DELETE ${at(name)}`);
  });

  test("a file is never rendered on the agent's origin", async () => {
    await agent.put(at('page.html'), '<script>alert(1)</script>');
    const { headers } = await agent.request('GET', at('page.html'));
    assert.deepEqual(
      ['content-type', 'content-disposition', 'x-content-type-options', 'content-security-policy'].map((name) =>
        headers.get(name),
      ),
      ['application/octet-stream', 'attachment', 'nosniff', 'sandbox'],
    );
  });

  test('a name cannot lead out of the folder', async () => {
    for (const name of ['../out', 'a/b', 'a\\b', 'a\nb', 'x'.repeat(256)]) {
      await agent.refuses('invalid-request', `PUT ${at(name)}`, 'x');
    }
  });

  test('a download with a name that is not ASCII arrives with Playwright attached, and after it has left', async () => {
    const url = serving('報告 é.bin');
    assert.equal((await agent.post('/navigate', { url })).outcome, 'download');
    assert.deepEqual(await agent.get(at('報告 é.bin')), bytes);

    const browser = await chromium.connectOverCDP(agent.cdpUrl);
    const theirs = browser.contexts()[0].pages()[0].waitForEvent('download');
    await agent.post('/navigate', { url });
    assert.deepEqual(await agent.get(at('報告 é (1).bin')), bytes);
    assert.deepEqual(readFileSync(await (await theirs).path()), bytes);
    await browser.close();

    await eventually(async () => /porthole_agent_sockets 0/.test(await agent.get('//metrics')));
    await agent.post('/navigate', { url });
    assert.deepEqual(await agent.get(at('報告 é (2).bin')), bytes);
  });

  test("a download from a popup or a cross-site frame belongs to its tab's lane", async () => {
    const lane = agent.lane('popups');
    const frame = site.add(`<script>location = '${serving('framed.bin')}'</script>`);
    await lane.post('/navigate', { url: site.url + site.add(`<iframe src="${site.crossSite}${frame}"></iframe>`) });
    assert.deepEqual(await fetched(lane, 'framed.bin'), bytes);
    await lane.evaluate(`void open('${serving('popup.bin')}')`);
    assert.deepEqual(await fetched(lane, 'popup.bin'), bytes);
    // After a later crash its tab would come back, and download again.
    await agent.delete('/lanes/popups');
  });

  test("a token that names a lane sees only that lane's files", async () => {
    await agent.lane('theirs').put(at('theirs.txt'), 'secret');
    const confined = agent.as(mint({ scope: 'agent', lane: 'mine' }));
    await confined.put(at('mine.txt'), 'mine');
    assert.deepEqual(await names(confined), ['mine.txt']);
    await confined.refuses('not-found', 'GET /files/theirs.txt');
    await confined.refuses('not-found', 'DELETE /files/theirs.txt');
    await confined.refuses('forbidden', 'GET /files', { lane: 'theirs' });
    assert.equal(String(await agent.get(at('theirs.txt'))), 'secret');
  });

  test('an unfinished download is not listed, and one that is cut off says so', async () => {
    const lane = agent.lane('slow');
    let stream;
    const path = site.add((_, response) => {
      if (stream) return response.destroy();
      stream = response.writeHead(200, attachment('cut.bin', { 'content-length': 2 * bytes.length }));
      stream.write(bytes);
    });
    await lane.post('/navigate', { url: site.url + path });
    assert.match(await lane.refuses('timeout', 'GET /files/cut.bin', { timeout: 100 }), /download to finish/);
    assert.deepEqual(await names(lane), []);
    stream.destroy();
    assert.match(await lane.refuses('not-found', 'GET /files/cut.bin'), /cut off/);
  });

  describe('a download that stalls', () => {
    const partial = () =>
      readdirSync(join(agent.stateDir, 'files/incoming'), { recursive: true }).filter((name) => name.includes('/'));
    async function stall(lane, name) {
      const path = site.add((_, response) =>
        response.writeHead(200, attachment(name, { 'content-length': 2 * MIB })).write(Buffer.alloc(MIB)),
      );
      await lane.post('/navigate', { url: site.url + path });
      // Bytes that came later would find the folder full, and end the download.
      await eventually(async () => (await lane.get('/files')).downloading.at(-1).receivedBytes === MIB);
    }

    test('is listed, counts towards the limit, and is cancelled by DELETE', async () => {
      const lane = agent.lane('stalled');
      await stall(lane, 'half.bin');
      assert.deepEqual(
        (await lane.get('/files')).downloading.map(({ name }) => name),
        ['half.bin'],
      );
      const stored = (await agent.get('/files')).files.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
      truncateSync((await lane.put(at('filler'), '')).path, 512 * MIB - stored - MIB / 2);
      await lane.refuses('too-large', 'PUT /files/small', 'x');
      await lane.delete(at('half.bin'));
      await lane.put(at('small'), 'x');
      await lane.delete(at('filler'));
      await eventually(() => !partial().length);
    });

    test('ends with its lane, and with its browser', async () => {
      await stall(agent.lane('closing'), 'a.bin');
      await agent.delete('/lanes/closing');
      await eventually(() => !partial().length);
      await stall(agent.lane('crashing'), 'b.bin');
      assert.equal(partial().length, 1);
      process.kill(await agent.pid('Chromium'), 'SIGKILL');
      await eventually(() => !partial().length);
      await agent.until('active');
      assert.ok(!(await agent.get('/files')).downloading?.some(({ name }) => name === 'b.bin'));
    });
  });

  test('a file over the limit is refused before it is sent, and such a download is cancelled', async () => {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-length': 129 * MIB };
    const put = request(`${agent.base}/v1/browser/files/big`, { method: 'PUT', headers }).on('error', () => {});
    put.write('x');
    assert.equal((await once(put, 'response'))[0].statusCode, 413);
    put.destroy();
    const huge = attachment('huge.bin', { 'content-length': 129 * MIB });
    await agent.post('/navigate', {
      url: site.url + site.add((_, response) => response.writeHead(200, huge).write(bytes)),
    });
    assert.match(await agent.refuses('too-large', 'GET /files/huge.bin'), /128 MiB/);
  });

  test('a full folder refuses uploads and downloads, and keeps the file that would have been replaced', async () => {
    await agent.put(at('kept'), 'old');
    truncateSync((await agent.put(at('filler'), '')).path, 512 * MIB);
    assert.match(await agent.refuses('too-large', 'PUT /files/kept', 'new'), /512 MiB/);
    assert.equal(String(await agent.get(at('kept'))), 'old');
    await agent.post('/navigate', { url: serving('late.bin') });
    await agent.refuses('too-large', 'GET /files/late.bin');
    await agent.delete(at('filler'));
    await agent.put(at('kept'), 'new');
  });
});
