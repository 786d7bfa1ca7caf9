import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { after, before, describe, test } from 'node:test';
import { eventually, startAgent } from './support/agent.js';
import { contextOf, everywhere, inPage, startLoginSite } from './support/logins.js';

/** Writes until it is refused, and gives the error's name. */
const HOG = `<script>
async function fill(write) {
  const block = new Uint8Array(16 << 20);
  for (let at = 0; at < block.length; at += 65536) crypto.getRandomValues(block.subarray(at, at + 65536));
  try {
    for (let n = 0; n < 40; n++) await write(block, n);
  } catch (error) {
    return error.name;
  }
}
async function database() {
  const request = indexedDB.open('hoard');
  request.onupgradeneeded = () => request.result.createObjectStore('blocks');
  await new Promise((resolve) => (request.onsuccess = resolve));
  return fill((block, n) => new Promise((resolve, reject) => {
    const transaction = request.result.transaction('blocks', 'readwrite');
    transaction.objectStore('blocks').put(block, n);
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  }));
}
const cache = async () => fill(async (block, n) => (await caches.open('hoard')).put('/' + n, new Response(block)));
</script>`;

describe('a page that writes without end', () => {
  let site;
  let agent;
  const megabytes = () => Number.parseInt(spawnSync('du', ['-sm', `${contextOf(agent.stateDir)}/profile`]).stdout, 10);
  const hog = async (host, how) => {
    await agent.post('/navigate', { url: `http://${host}.localhost:${site.port}/hog` });
    return agent.evaluate(`${how}()`, { awaitPromise: true, timeout: 120_000 });
  };

  before(async () => {
    site = await startLoginSite({ '/hog': HOG });
    agent = await startAgent({ args: ['--headless'] });
    await agent.post('/navigate', { url: site.url });
    await inPage(agent, `signIn('ada')`);
  });
  after(async () => {
    site.close();
    await agent.stop();
  });

  test('has its writes refused', async () => {
    assert.equal(await hog('a', 'database'), 'QuotaExceededError');
    assert.ok(megabytes() < 420, `${megabytes()} MB`);
  });

  test('gains no room by using another origin, and costs no other site its login', async () => {
    await hog('b', 'cache');
    assert.match(await eventually(() => /files of \S+ are deleted/.exec(agent.child.output)?.[0]), /[ab]\.localhost/);
    await eventually(() => megabytes() < 550);
    await agent.post('/navigate', { url: site.url });
    assert.deepEqual(await inPage(agent, 'found'), everywhere('ada'));
  });
});
