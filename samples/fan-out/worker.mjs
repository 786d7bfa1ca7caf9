// One index of the Job. It reads its share of the URLs in its own fork, several lanes at a time.
// A URL is done when its result file exists, so a worker that is started again does only what is left.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';

const index = Number(process.env.JOB_COMPLETION_INDEX);
const forks = Number(process.env.FORKS);
const lanes = Number(process.env.LANES);
const fork = (key) => readFileSync(`/forks/${index}/${key}`, 'utf8');

async function call(method, path, body) {
  const response = await fetch(`${fork('url')}/v1/browser${path}`, {
    method,
    headers: { authorization: `Bearer ${fork('token')}` },
    body: body && JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

async function waitForFork() {
  for (const end = Date.now() + 300_000; Date.now() < end; await pause(500)) {
    const status = await call('GET', '/status').catch(() => null);
    if (status?.state === 'active') return;
  }
  throw new Error(`fork-${index} is not ready. See: kubectl get bs fork-${index}`);
}

// Pages that are read signed out would pass for results.
async function requireLogin() {
  const { SIGNED_IN_URL, SIGNED_IN_TEXT } = process.env;
  await call('POST', '/navigate', { url: SIGNED_IN_URL });
  await call('POST', '/wait', { text: SIGNED_IN_TEXT, timeout: 15_000 }).catch(() => {
    throw new Error(
      `fork-${index} is signed out. Run wait-for-login, delete the forks and the Job, and apply them again.`,
    );
  });
}

const resultOf = (url) => `/results/${createHash('sha256').update(url).digest('hex')}.json`;

async function read(url, lane) {
  const { status } = await call('POST', '/navigate', { url, lane });
  const { title, markdown } = await call('GET', `/markdown?lane=${lane}&maxChars=0`);
  const result = JSON.stringify({ url, status, title, markdown, worker: hostname() });
  // The rename makes the result appear whole or not at all.
  writeFileSync(`${resultOf(url)}.part`, `${result}\n`, { flush: true });
  renameSync(`${resultOf(url)}.part`, resultOf(url));
}

const lines = readFileSync(new URL('urls.txt', import.meta.url), 'utf8').split('\n');
const urls = [...new Set(lines.map((line) => line.trim()).filter((line) => line && !line.startsWith('#')))];
const left = urls.filter((url, place) => place % forks === index && !existsSync(resultOf(url)));
console.log(`${left.length} URLs are left for fork-${index}`);

// As PID 1 of a container, Node ignores SIGTERM unless it is handled.
process.on('SIGTERM', () => process.exit(143));
await waitForFork();
await requireLogin();
await Promise.all(
  Array.from({ length: lanes }, async (_, number) => {
    const lane = `fan-out-${number}`;
    // A worker that was killed may have left the lane in the middle of a page.
    await call('DELETE', `/lanes/${lane}`).catch(() => null);
    for (let url = left.shift(); url; url = left.shift()) {
      try {
        await read(url, lane);
        console.log(`done ${url}`);
      } catch (error) {
        console.error(`failed ${url}: ${error.message}`);
        // The Job starts this index again, for the URLs that have no result.
        process.exitCode = 1;
      }
    }
  }),
);
