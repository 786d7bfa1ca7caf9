import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { eventually } from './support/agent.js';
import { connectCdp } from './support/cdp.js';
import { connectMcp } from './support/mcp.js';
import { usePages } from './support/pages.js';

describe('hand-offs', () => {
  const it = usePages({ '/': '<title>Home</title><input id=a><script>console.log("home")</script>' });
  const holder = async (scope, lane) =>
    it.agent.as((await it.agent.post('/tokens', { scope, ttlSeconds: 600, lane })).token);
  const ask = (client, more) => client.post('/handoffs', { instruction: 'Sign in', ...more });
  const link = (handoff) => new URLSearchParams(new URL(handoff.viewUrl).hash.slice(1));
  const locked = (client, route, input) => client.refuses('human-in-control', route, input);

  test('a person finishes one with its link, which then dies', async () => {
    const handoff = await ask(it.agent.lane('link'));
    assert.equal(handoff.state, 'pending');
    assert.ok(handoff.viewUrl.startsWith(`${it.agent.base}/view#`));
    const person = it.agent.as(link(handoff).get('token'));
    assert.equal((await person.get('/status')).humanNeeded, true);
    await person.refuses('forbidden', 'GET /status', { lane: 'default' });

    const waiting = it.agent.get(`/handoffs/${handoff.id}`, { wait: 60_000 });
    await person.post(`/handoffs/${handoff.id}/finish`, { note: 'All set' });
    const { state, note, viewUrl } = await waiting;
    assert.deepEqual({ state, note, viewUrl }, { state: 'done', note: 'All set', viewUrl: undefined });
    await person.refuses('unauthorized', 'GET /status');
    assert.equal((await it.agent.get('/status')).humanNeeded, false);
  });

  test('several are pending at once, and each ends in its own way, once', async () => {
    const bot = await holder('agent');
    const [declined, cancelled] = await Promise.all(['one', 'two'].map((lane) => ask(bot.lane(lane))));
    const needy = (await it.agent.get('/lanes')).lanes.filter((lane) => lane.humanNeeded);
    assert.deepEqual(needy.map((lane) => lane.name).sort(), ['one', 'two']);
    await it.agent.lane('one').refuses('already-active', 'POST /handoffs', { instruction: 'Again' });
    await locked(bot.lane('one'), 'POST /handoffs', { instruction: 'Again' });
    const expired = await ask(bot.lane('three'), { ttlSeconds: 1 });

    await it.agent.post(`/handoffs/${declined.id}/finish`, { declined: true });
    await bot.delete(`/handoffs/${cancelled.id}`);
    await it.agent.post(`/handoffs/${cancelled.id}/finish`);
    const states = [declined, cancelled, expired].map(
      async ({ id }) => (await bot.get(`/handoffs/${id}`, { wait: 60_000 })).state,
    );
    assert.deepEqual(await Promise.all(states), ['declined', 'cancelled', 'expired']);
    await bot.lane('three').get('/snapshot');
  });

  test('closing its lane cancels one, which an agent token cannot do', async () => {
    const { id } = await ask(it.agent.lane('closing'));
    assert.ok((await it.agent.get('/lanes')).lanes.find(({ name }) => name === 'closing').humanNeeded);
    await locked(await holder('agent'), 'DELETE /lanes/closing');
    await it.agent.delete('/lanes/closing');
    const { state, note } = await it.agent.get(`/handoffs/${id}`);
    assert.deepEqual([state, note], ['cancelled', 'Its lane was closed.']);
    await (await holder('agent', 'closing')).post('/navigate', { url: it.site.url });
  });

  test('an agent token gets no credential, and a token of another lane does not know of it', async () => {
    const [bot, stranger] = await Promise.all([holder('agent', 'mine'), holder('control', 'other')]);
    const handoff = await ask(bot);
    assert.deepEqual([...link(handoff)], [['lane', 'mine']]);
    assert.doesNotMatch(JSON.stringify(await bot.get('/handoffs')), /token|ph1\./);
    await bot.refuses('forbidden', `POST /handoffs/${handoff.id}/finish`);
    await stranger.refuses('not-found', `POST /handoffs/${handoff.id}/finish`);
    assert.deepEqual((await stranger.get('/handoffs')).handoffs, []);
    await bot.delete(`/handoffs/${handoff.id}`);
  });

  test('bad input names its field', async () => {
    for (const [route, input, field] of [
      ['POST /handoffs', { instruction: ' ' }, 'instruction'],
      ['POST /handoffs', { instruction: 'x', ttlSeconds: 0 }, 'ttlSeconds'],
      ['GET /handoffs/x', { wait: -1 }, 'wait'],
      ['POST /tokens', { scope: 'root', ttlSeconds: 1 }, 'scope'],
      ['POST /tokens', { scope: 'view' }, 'ttlSeconds'],
      ['POST /tokens', { scope: 'view', ttlSeconds: 1, lane: '../x' }, 'lane'],
    ]) {
      assert.match(await it.agent.refuses('invalid-request', route, input), new RegExp(`'${field}'`));
    }
  });

  test('a request that names no lane reaches nothing of the lane that a person has', async () => {
    const [bot, own] = [await holder('agent'), it.agent.lane('held')];
    await own.post('/navigate', { url: `${it.site.url}/?held` });
    const file = await own.put('/files/held.txt', 'private');
    const handoff = await ask(own);
    await own.evaluate('void open("/?held-popup")');
    const tabs = await eventually(async () => {
      const listed = (await own.get('/tabs')).tabs;
      return listed.length === 2 && listed;
    });

    for (const { id } of tabs) {
      await locked(bot, 'GET /snapshot', { tabId: id });
      await locked(bot, 'POST /dialog', { tabId: id, accept: true });
      await locked(bot, `POST /tabs/${id}/activate`);
      await locked(bot, `DELETE /tabs/${id}`);
      await bot.lane('free').refuses('not-found', 'GET /snapshot', { tabId: id });
    }
    await locked(bot.lane('free'), 'DELETE /lanes/held');
    for (const path of ['/tabs', '/console', '/network', '/files']) {
      assert.match(JSON.stringify(await it.agent.get(path)), /held/, path);
      assert.doesNotMatch(JSON.stringify(await bot.get(path)), /held/, path);
    }
    const { url, title, humanNeeded } = (await bot.get('/lanes')).lanes.find((lane) => lane.name === 'held');
    assert.deepEqual({ url, title, humanNeeded }, { url: '', title: '', humanNeeded: true });
    assert.equal((await bot.lane('held').get('/status')).url, null);
    await bot.refuses('not-found', 'GET /files/held.txt');
    await bot.refuses('not-found', 'DELETE /files/held.txt');
    await bot.post('/navigate', { url: it.site.url });
    await bot.refuses('not-found', 'POST /upload', { selector: '#a', path: file.path });
    await bot.delete('/console');
    assert.notDeepEqual((await own.get('/console')).messages, []);
    for (const action of ['snapshot', 'list_tabs', 'close_tab', 'close_session']) {
      assert.equal((await bot.request('POST', '//command', { action, session: 'held' })).status, 423, action);
    }

    await bot.delete(`/handoffs/${handoff.id}`);
    assert.equal((await bot.lane('held').get('/tabs')).tabs.length, 2);
  });

  test('requests that are under way or queued get 423, and send no more input', async () => {
    const [bot, own] = [await holder('agent', 'busy'), it.agent.lane('busy')];
    const seen = {};
    const typed = it.site.add((_, response) => (seen.key = response.end()));
    const slow = it.site.add((_, response) => (seen.crawl = response));
    await bot.post('/navigate', { url: it.site.url + it.site.add(`<input id=a oninput="fetch('${typed}')">`) });
    const typing = locked(bot, 'POST /type', { selector: '#a', text: 'x'.repeat(500), delay: 200, timeout: 200_000 });
    const crawl = locked(bot, 'POST /crawl', { url: it.site.url + slow, pageTimeout: 60_000, timeout: 60_000 });
    await eventually(() => seen.key);
    const queued = locked(bot, 'POST /navigate', { url: `${it.site.url}/?queued` });
    const page = await eventually(() => seen.crawl);

    const handoff = await ask(own);
    const atStart = await own.evaluate('a.value');
    page.end('late');
    assert.match(await typing, /under way/);
    await Promise.all([queued, crawl]);
    await own.post(`/handoffs/${handoff.id}/finish`);
    assert.equal(await own.evaluate('a.value'), atStart);
  });

  test('a socket closes when its token expires, and no token outlasts or outreaches its maker', async () => {
    const brief = await it.agent.post('/tokens', { scope: 'full', ttlSeconds: 3, lane: 'brief' });
    const maker = it.agent.as(brief.token);
    const [cdp, made] = await Promise.all([
      connectCdp(maker.cdpUrl),
      maker.post('/tokens', { scope: 'agent', ttlSeconds: 600 }),
      maker.refuses('forbidden', 'POST /tokens', { scope: 'agent', ttlSeconds: 1, lane: 'other' }),
    ]);
    assert.equal(made.expiresAt, brief.expiresAt);
    assert.equal(JSON.parse(Buffer.from(made.token.split('.')[1], 'base64url')).lane, 'brief');
    assert.deepEqual(await cdp.closed, { code: 1008, reason: 'The token has expired or been revoked.' });
  });

  test('ask_human waits for the person, and the other tools are refused meanwhile', async () => {
    const mcp = await connectMcp(it.agent.base, (await holder('agent')).token);
    const asking = mcp.json('ask_human', { instruction: 'Scan the code' });
    const { id } = await eventually(async () =>
      (await it.agent.get('/handoffs')).handoffs.find((each) => each.instruction === 'Scan the code'),
    );
    assert.match(await mcp.fails('browser_snapshot'), /^human-in-control: .*ask_human/);
    assert.equal((await mcp.json('ask_human', { id, wait: 0 })).state, 'pending');
    await it.agent.post(`/handoffs/${id}/finish`, { note: 'Scanned' });
    const { state, note } = await asking;
    assert.deepEqual({ state, note }, { state: 'done', note: 'Scanned' });
    await mcp.text('browser_snapshot');

    const second = await mcp.json('ask_human', { instruction: 'Once more', wait: 0 });
    assert.doesNotMatch(second.viewUrl, /token/);
    assert.equal((await mcp.json('ask_human', { id: second.id, cancel: true })).state, 'cancelled');
    assert.match(await mcp.fails('ask_human', {}), /'instruction'/);
    const third = await mcp.json('ask_human', { instruction: 'And again', wait: 0 });
    await mcp.end();
    assert.equal((await it.agent.get(`/handoffs/${third.id}`)).state, 'pending');
    await it.agent.delete(`/handoffs/${third.id}`);
  });
});
