import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { eventually, startAgent } from './support/agent.js';
import { startSite } from './support/site.js';
import { mint } from './support/tokens.js';

let agent;
let site;
before(async () => {
  agent = await startAgent();
  site = await startSite({ '/': '<title>Home</title>', '/favicon.ico': '' });
});
after(async () => {
  site.close();
  await agent.stop();
});

describe('logs', () => {
  const texts = async (client, query) => (await client.get('/console', query)).messages.map(({ text }) => text);

  test("the console has a page's messages and uncaught errors, with their levels and places", async () => {
    const lane = agent.lane('console');
    const url =
      site.url +
      site.add(`<script>console.log('a', 1, null, undefined, { b: 'c' }, [2]);
      console.warn('%c%s is %d', 'color: red', 'x', 5);
      throw new Error('boom')</script>`);
    await lane.post('/navigate', { url });
    const { messages } = await lane.get('/console');
    assert.deepEqual(
      messages.map((it) => [it.level, it.text.split('\n')[0], it.url, it.line]),
      [
        ['log', 'a 1 null undefined {b: "c"} [2]', url, 1],
        ['warning', 'x is 5', url, 2],
        ['error', 'Uncaught Error: boom', url, 3],
      ],
    );
    assert.deepEqual(await texts(lane, { level: 'warning' }), ['x is 5']);
    assert.match((await texts(lane, { limit: 1 })).join(), /^Uncaught/);
    await lane.delete('/console');
    assert.deepEqual(await texts(lane), []);
  });

  test('the network has each step of a redirect, failures, and requests that are still open', async () => {
    const lane = agent.lane('network');
    const hop = site.url + site.add((_, response) => response.writeHead(302, { location: '/' }).end());
    const [broken, open] = [site.add((request) => request.socket.destroy()), site.add(() => {})];
    await lane.post('/navigate', { url: hop });
    await lane.evaluate(`fetch('${open}'); await fetch('${broken}', { method: 'POST' }).catch(() => 0)`);
    const find = async (url) => (await lane.get('/network')).requests.find((it) => it.url === url);
    assert.equal((await find(hop)).status, 302);
    const home = await find(`${site.url}/`);
    assert.deepEqual([home.method, home.status, home.mimeType], ['GET', 200, 'text/html']);
    assert.ok(home.responseSize > 30 && home.duration >= 0 && Date.parse(home.timestamp) > 0);
    assert.match(await eventually(async () => (await find(site.url + broken)).error), /^net::ERR_/);
    const { requests } = await lane.get('/network', { urlPattern: open });
    assert.deepEqual(
      requests.map(({ status, duration }) => [status, duration]),
      [[null, null]],
    );
  });

  test('a cross-site frame is in both logs, and so is what a worker logs', async () => {
    const lane = agent.lane('frames');
    const frame = site.crossSite + site.add(`<script>console.log('framed'); fetch('/?from-frame')</script>`);
    const worker = `new Worker(URL.createObjectURL(new Blob(['console.log("worker")'])))`;
    await lane.post('/navigate', {
      url: site.url + site.add(`<iframe src="${frame}"></iframe><script>${worker}</script>`),
    });
    await eventually(async () => {
      assert.deepEqual((await texts(lane)).sort(), ['framed', 'worker']);
      const { requests } = await lane.get('/network', { urlPattern: site.crossSite });
      assert.deepEqual(
        requests.map(({ url, status, duration }) => [url, status, duration !== null]),
        [
          [frame, 200, true],
          [`${site.crossSite}/?from-frame`, 200, true],
        ],
      );
      return true;
    }, 15_000);
  });

  const outcomes = (lane, expected) =>
    eventually(async () => {
      const { requests } = await lane.get('/network');
      const ended = requests.map(({ url, status, error, duration }) => [
        new URL(url).search.slice(1),
        duration === null ? 'pending' : (status ?? error),
      ]);
      assert.deepEqual(Object.fromEntries(ended.filter(([name]) => name)), expected);
      return true;
    }, 15_000);

  test("workers' scripts have an outcome, and a worker's own requests are listed", async () => {
    const lane = agent.lane('workers');
    const script = (code) => site.add((_, response) => response.setHeader('content-type', 'text/javascript').end(code));
    const empty = script('');
    const worker = script(`fetch('/?own').then((answer) => answer.text()); new Worker('${empty}?nested')`);
    const page = `<script>workers = [new Worker('${worker}?worker'), new Worker('/absent?absent'),
      new SharedWorker('${empty}?shared')]</script>`;
    await lane.post('/navigate', { url: site.url + site.add(page) });
    await outcomes(lane, { worker: 200, own: 200, nested: 200, absent: 404, shared: 200 });
  });

  test('a request ends when its frame, its page or its tab goes', async () => {
    const lane = agent.lane('cut');
    const never = site.add(() => {});
    const asking = (name) => site.add(`<script>fetch('${never}?${name}')</script>`);
    const aborted = 'net::ERR_ABORTED';
    const frames = `<iframe src="${site.crossSite}${asking('frame')}"></iframe>`;
    await lane.post('/navigate', { url: site.url + site.add(`${frames}<script>fetch('${never}?page')</script>`) });
    await outcomes(lane, { frame: 'pending', page: 'pending' });
    await lane.evaluate('document.querySelector("iframe").remove()');
    await outcomes(lane, { frame: aborted, page: 'pending' });
    await lane.post('/navigate', { url: site.crossSite + asking('tab') });
    await outcomes(lane, { frame: aborted, page: aborted, tab: 'pending' });
    await agent.delete('/lanes/cut');
    await outcomes(lane, { frame: aborted, page: aborted, tab: aborted });
  });

  test("a token that names a lane reads and clears only that lane's logs", async () => {
    const chatty = (word) => site.url + site.add(`<script>console.log('${word}')</script>`);
    const { url } = await agent.lane('theirs').post('/navigate', { url: chatty('theirs') });
    const confined = agent.as(mint({ scope: 'agent', lane: 'mine' }));
    await confined.post('/navigate', { url: chatty('mine') });
    assert.deepEqual(await texts(confined), ['mine']);
    assert.deepEqual((await confined.get('/network', { urlPattern: url })).requests, []);
    await confined.delete('/console');
    assert.deepEqual(await texts(agent, { limit: 1 }), ['theirs']);
  });

  test('a flood is bounded in entries and in bytes, and costs no other lane its messages', async () => {
    const lane = agent.lane('flood');
    await agent.lane('quiet').evaluate('console.log("quiet")');
    await lane.evaluate('console.warn("first"); for (let i = 1; i <= 1000; i++) console.log(i)');
    assert.deepEqual(await texts(lane, { level: 'warning' }), []);
    assert.equal((await texts(lane, { limit: 1000 }))[0], '1');
    assert.equal((await texts(lane)).length, 100);
    await lane.evaluate('for (let i = 0; i < 600; i++) console.log("x".repeat(9000))');
    const kept = await texts(lane, { limit: 1000 });
    assert.equal(kept.at(-1), `${'x'.repeat(8192)}…`);
    assert.ok(kept.join('').length <= 4 << 20);
    assert.deepEqual(await texts(agent.lane('quiet')), ['quiet']);
  });
});

describe('cookies', () => {
  const names = async (query) => (await agent.get('/cookies', query)).cookies.map(({ name }) => name).sort();

  test('a cookie that is set is sent to its site, and what is read can be set again', async () => {
    const expires = Math.floor(Date.now() / 1000) + 3600;
    const cookie = { name: 'id', value: '1', httpOnly: true, sameSite: 'Strict', expires };
    await agent.post('/cookies', { cookies: [{ ...cookie, url: site.url }] });
    const saved = await agent.get('/cookies');
    assert.deepEqual(saved.cookies, [{ ...cookie, domain: '127.0.0.1', path: '/', secure: false }]);
    await agent.delete('/cookies');
    assert.deepEqual(await names(), []);
    await agent.post('/cookies', saved);
    const echo = site.add((request, response) => response.end(`<title>${request.headers.cookie}</title>`));
    assert.equal((await agent.post('/navigate', { url: site.url + echo })).title, 'id=1');
    await agent.post('/cookies', { cookies: [{ ...cookie, url: site.url, expires: 1 }] });
    assert.deepEqual(await names(), []);
  });

  test('cookies are read by URL, and deleted by name or domain', async () => {
    const cookies = [
      { name: 'wide', domain: '.a.test' },
      { name: 'host', domain: 'a.test' },
      { name: 'deep', domain: 'a.test', path: '/app' },
      { name: '__Host-safe', url: 'https://a.test/', secure: true },
      { name: 'parted', domain: 'b.test', secure: true, sameSite: 'None', partitionKey: 'https://a.test' },
      { name: 'host', domain: 'b.test' },
    ];
    await agent.post('/cookies', { cookies: cookies.map((it) => ({ value: 'v', ...it })) });
    assert.deepEqual(await names({ url: 'http://a.test/apple' }), ['host', 'wide']);
    assert.deepEqual(await names({ url: 'https://a.test/app/x' }), ['__Host-safe', 'deep', 'host', 'wide']);
    assert.deepEqual(await names({ url: 'https://www.a.test' }), ['wide']);
    await agent.delete('/cookies', { name: 'host', domain: 'b.test' });
    assert.deepEqual(await names(), ['__Host-safe', 'deep', 'host', 'parted', 'wide']);
    await agent.delete('/cookies', { domain: 'a.test' });
    await agent.delete('/cookies', { name: 'parted' });
    assert.deepEqual(await names(), []);
  });

  test('a URL may have an underscore or letters beyond ASCII in its host, and brackets in its path', async () => {
    await agent.delete('/cookies');
    const urls = { service: 'http://my_app.test:8080/items[0]', books: 'http://bücher.test/' };
    await agent.post('/cookies', { cookies: Object.entries(urls).map(([name, url]) => ({ name, value: 'v', url })) });
    for (const [name, url] of Object.entries(urls)) assert.deepEqual(await names({ url }), [name]);
    await agent.delete('/cookies', { domain: 'bücher.test' });
    assert.deepEqual(await names(), ['service']);
    await agent.delete('/cookies');
  });

  test('bad cookies are named without their values, and the rest are set', async () => {
    const cookies = [
      { name: 'first', domain: 'c.test' },
      { name: 'bad;name', domain: 'c.test' },
      { name: 'homeless' },
      { name: 'insecure', domain: 'c.test', sameSite: 'None' },
      { name: 'last', domain: 'c.test' },
    ].map((it) => ({ value: 'hunter2', ...it }));
    const detail = await agent.refuses('invalid-request', 'POST /cookies', { cookies });
    assert.match(detail, /^2 of 5 .*cookies\[1\] 'bad;name'.*cookies\[2\] 'homeless'.*cookies\[3\] 'insecure'/);
    assert.doesNotMatch(detail, /hunter2/);
    assert.deepEqual(await names(), ['first', 'last']);
  });

  test("more cookies than one site may have are refused with the browser's limit", async () => {
    const cookies = Array.from({ length: 500 }, (_, i) => ({
      name: `c${i}`,
      value: '1',
      domain: `h${i % 2}.many.test`,
    }));
    for (const route of ['POST /cookies', 'PUT /storage-state']) {
      const detail = await agent.refuses('invalid-request', route, { cookies });
      assert.match(detail, /at most 180 cookies of one site/);
      assert.doesNotMatch(detail, /SameSite/);
    }
  });

  test('an agent token has no cookies and no contexts', async () => {
    for (const route of ['GET /cookies', 'POST /cookies', 'DELETE /cookies', 'GET /contexts', 'POST /contexts']) {
      await agent.as(mint({ scope: 'agent' })).refuses('forbidden', route);
    }
  });
});
