import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { eventually, startAgent } from './support/agent.js';
import { startSite } from './support/site.js';
import { outsideCi } from './support/tools.js';

const PYTHON_DOC = '/usr/share/doc/python3/html';
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

const linksTo = (...paths) => paths.map((path) => `<a href="${path}">${path}</a>`).join(' ');
const redirect = (location) => (_, response) => response.writeHead(302, { location: location() }).end();
const pathsOf = (pages) => pages.map(({ url }) => new URL(url).pathname);

async function pythonDoc(request, response) {
  const path = new URL(request.url, 'http://site').pathname;
  const body = await readFile(join(PYTHON_DOC, path)).catch(() => undefined);
  const headers = {
    'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
    'cache-control': 'max-age=600',
  };
  response.writeHead(body ? 200 : 404, headers).end(body);
}

describe('a crawl', () => {
  let agent;
  let site;
  let visitsOffTheDomain = 0;
  const crawl = (path, more) => agent.post('/crawl', { url: site.url + path, ...more });
  const openTabs = async () => (await agent.get('//json/list')).filter(({ type }) => type === 'page');
  const meeting = [];
  const meet = (_, response) => {
    if (meeting.push(response) === 3) for (const waiting of meeting) waiting.end('met');
  };
  const routes = {
    '/': `<title>Root</title><nav>${linksTo('/a', '/b#part', '/b', '/to-a', 'mailto:a@b.test')}</nav><h1>Hello</h1>`,
    '/a': linksTo('/', '/a1'),
    '/b': `${linksTo('/b1', '/a1')}<script>alert('hello'); confirm('sure?')</script>`,
    '/a1': linksTo('/deep'),
    '/b1': 'leaf',
    '/deep': 'deep',
    '/to-a': redirect(() => '/a'),
    '/away': redirect(() => `${site.crossSite}/other`),
    '/other': (_, response) => response.end(`visit ${++visitsOffTheDomain}`),
    '/file': (_, response) => response.writeHead(200, { 'content-disposition': 'attachment' }).end('bytes'),
    '/never': () => {},
    '/busy': '<script>for (;;);</script>',
    '/slow-image': 'Text <img src="/never">',
    '/meet': meet,
    '/start': linksTo(
      '/missing',
      '/file',
      '/away',
      '/tutorial/index.html',
      '/howto/index.html',
      '/c-api/index.html',
      '/never',
    ),
  };
  before(async () => {
    agent = await startAgent();
    const inPythonDoc = (path) => (path.includes('.') ? pythonDoc : undefined);
    site = await startSite(new Proxy(routes, { get: (own, path) => own[path] ?? inPythonDoc(path) }));
  });
  after(async () => {
    site.close();
    await agent.stop();
  });

  test('goes breadth first to its depth, gives each page once, and leaves no tab changed or open', async () => {
    const tabsBefore = await openTabs();
    const { pages, totalPages, truncated, skipped } = await crawl('/');
    assert.deepEqual(pathsOf(pages), ['/', '/a', '/b', '/a1', '/b1']);
    assert.deepEqual(
      pages.map(({ depth }) => depth),
      [0, 1, 1, 2, 2],
    );
    assert.deepEqual([totalPages, truncated, skipped], [5, false, []]);
    assert.deepEqual([pages[0].title, pages[0].content, pages[0].status], ['Root', '# Hello', 200]);
    assert.deepEqual(pages[1].links, [`${site.url}/`, `${site.url}/a1`]);
    await eventually(async () => (await openTabs()).length === tabsBefore.length);
    assert.deepEqual(await openTabs(), tabsBefore);
  });

  test('stops at maxPages and says so, and extracts HTML, text or links', async () => {
    const { pages, truncated } = await crawl('/', { maxPages: 2, extract: 'links' });
    assert.deepEqual([pathsOf(pages), truncated], [['/', '/a'], true]);
    assert.equal(pages[1].content, `${site.url}/\n${site.url}/a1`);
    const contentAs = async (extract) => (await crawl('/', { maxDepth: 0, extract })).pages[0].content;
    assert.match(await contentAs('html'), /<h1>Hello<\/h1>/);
    assert.match(await contentAs('text'), /^\/a .*\nHello$/);
  });

  test('loads pages at the same time', async () => {
    const { pages } = await crawl(site.add(linksTo('/meet?1', '/meet?2', '/meet?3')));
    assert.equal(pages.filter(({ content }) => content.includes('met')).length, 3);
  });

  test('asks another domain for nothing, unless it is allowed', async () => {
    const scripted = site.add(`<script>location.replace('${site.crossSite}/other')</script>`);
    const start = site.add(linksTo('/away', scripted, `${site.crossSite}/other`));
    const { pages, skipped } = await crawl(start);
    assert.deepEqual([pathsOf(pages), pathsOf(skipped), visitsOffTheDomain], [[start], ['/away', scripted], 0]);
    const allowed = await crawl(start, { allowedDomains: ['127.0.0.1', 'localhost'] });
    assert.deepEqual(pathsOf(allowed.pages), [start, '/other']);
  });

  test('passes a page in an endless loop, and reads one whose image never comes', async () => {
    const { pages, skipped } = await crawl(site.add(linksTo('/busy', '/slow-image', '/b1')), { pageTimeout: 4000 });
    assert.deepEqual([pathsOf(pages).slice(1), pathsOf(skipped)], [['/slow-image', '/b1'], ['/busy']]);
  });

  test('gives what it has read when its time is up', async () => {
    const start = site.add(linksTo('/never', '/b1'));
    const { pages, truncated } = await crawl(start, { timeout: 5000 });
    assert.deepEqual([pathsOf(pages), truncated], [[start, '/b1'], true]);
  });

  test('refuses a start that is no web page', async () => {
    await agent.refuses('invalid-request', 'POST /crawl', { url: 'about:blank' });
    await agent.refuses('invalid-request', 'POST /crawl', { url: site.url, maxPages: 101 });
    assert.match(await agent.refuses('navigation-failed', 'POST /crawl', { url: `${site.url}/file` }), /download/);
  });

  test('reads 100 pages of the Python manual, past a 404, a download, a redirect away and a silent server', {
    skip: outsideCi(!existsSync(PYTHON_DOC) && 'python3-doc is not installed'),
  }, async () => {
    const { pages, skipped, truncated } = await crawl('/start', {
      maxPages: 100,
      maxDepth: 3,
      pageTimeout: 30_000,
      timeout: 400_000,
    });
    assert.deepEqual([pages.length, new Set(pathsOf(pages)).size, truncated], [100, 100, true]);
    assert.deepEqual([pathsOf(pages)[1], pages[1].status], ['/missing', 404]);
    assert.deepEqual(pathsOf(skipped), ['/file', '/away', '/never']);
    assert.match(skipped.map(({ reason }) => reason).join(), /download.*off the allowed domains.*Timed out/);
    const unread = pages.slice(2).filter(({ title, content }) => !/documentation/i.test(title) || content.length < 50);
    // Debian ships the changelog only compressed, so the manual's link to it is dead.
    assert.deepEqual(
      pathsOf(unread).filter((path) => existsSync(join(PYTHON_DOC, path))),
      [],
    );
    const { content } = pages.find(({ url }) => url.endsWith('/tutorial/controlflow.html'));
    assert.ok(content.includes('>>> for i in range(5):\n...     print(i)\n'));
  });
});
