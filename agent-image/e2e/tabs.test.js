import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { eventually } from './support/agent.js';
import { connectCdp } from './support/cdp.js';
import { usePages } from './support/pages.js';
import { startSite } from './support/site.js';
import { mint } from './support/tokens.js';

describe('tabs and lanes', () => {
  let agent;
  let site;
  const titled = (title) => site.url + site.add(`<title>${title}</title>`);
  const listed = async (client, query) =>
    (await client.get('/tabs', query)).tabs.map((tab) => tab.title + (tab.active ? '*' : ''));
  const shared = usePages();
  before(() => {
    ({ agent, site } = shared);
  });

  test("a tab that opens too late for its request is closed, and lands in nobody's lane", async (context) => {
    await agent.post('/navigate', { url: titled('Mine') });
    const before = await listed(agent);
    const cdp = await connectCdp(agent.cdpUrl);
    context.after(() => cdp.socket.close());
    await cdp.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] });
    let heard = '';
    cdp.socket.on('message', (event) => (heard += event));
    await agent.refuses('timeout', 'POST /tabs', { lane: 'hasty', timeout: 1 });
    await eventually(() => heard.includes('Target.targetDestroyed'));
    await eventually(async () => (await listed(agent)).length === before.length);
    assert.deepEqual(await listed(agent), before);
  });

  test('a tab that closes while its hand-off begins does not come back as the current one', async () => {
    const lane = agent.lane('closing');
    // Its dialog keeps the hand-off from beginning at once.
    const held = await lane.post('/tabs', { url: site.url + site.add('<title>Held</title><script>alert(1)</script>') });
    const closing = await lane.post('/tabs');
    const asking = lane.post('/handoffs', { instruction: 'Sign in' });
    await eventually(async () => (await lane.get('/handoffs')).handoffs.length === 1);
    await lane.delete(`/tabs/${closing.id}`);
    await lane.post('/dialog', { accept: true, tabId: held.id });
    await asking;
    assert.deepEqual(await listed(lane), ['Held*']);
    await agent.delete('/lanes/closing');
  });

  test('tabs are opened, listed, activated and closed', async () => {
    const lane = agent.lane('basics');
    const first = await lane.request('POST', '/tabs', { url: `${titled('A')}?find=me` });
    assert.deepEqual([first.status, first.body.title], [201, 'A']);
    const second = await lane.post('/tabs', { url: titled('B') });
    await lane.evaluate('document.title = "B2"');
    assert.deepEqual(await listed(lane), ['A', 'B2*']);
    assert.deepEqual(await listed(agent, { urlPattern: '/page-*find=me' }), ['A']);
    assert.equal((await lane.post(`/tabs/${first.body.id}/activate`)).title, 'A');
    assert.equal(await lane.evaluate('document.title'), 'A');
    assert.equal(await lane.evaluate('document.title', { tabId: second.id }), 'B2');
    await lane.delete(`/tabs/${first.body.id}`);
    assert.deepEqual(await listed(lane), ['B2*']);
    await lane.refuses('not-found', `DELETE /tabs/${first.body.id}`);
  });

  test('a tab whose page cannot be opened is not left behind', async () => {
    const gone = await startSite();
    gone.close();
    await agent.lane('failing').refuses('navigation-failed', 'POST /tabs', { url: gone.url });
    assert.deepEqual(await listed(agent.lane('failing')), []);
  });

  test('a lane is made on first use, and closed with its tabs', async () => {
    const { url } = await agent.lane('brief').post('/navigate', { url: titled('Brief') });
    const find = async () => (await agent.get('/lanes')).lanes.find((lane) => lane.name === 'brief');
    const { lastUsedAt, ...lane } = await find();
    assert.deepEqual(lane, { name: 'brief', url, title: 'Brief', humanNeeded: false });
    assert.ok(Date.parse(lastUsedAt) <= Date.now());
    await agent.delete('/lanes/brief');
    assert.equal(await find(), undefined);
    assert.deepEqual(await listed(agent, { urlPattern: url }), []);
    await agent.refuses('not-found', 'DELETE /lanes/brief');
  });

  test("a popup or a Control-clicked link is in its opener's lane, and a CDP client's tab in the default one", async () => {
    const lane = agent.lane('popups');
    await lane.post('/navigate', {
      url: site.url + site.add(`<title>Opener</title><a href="${titled('Link')}">x</a>`),
    });
    await lane.evaluate(`void open('${titled('Popup')}', '', 'noopener')`);
    await eventually(async () => (await listed(lane)).join() === 'Opener,Popup*');
    await lane.delete(`/tabs/${(await lane.get('/tabs')).tabs[1].id}`);
    await lane.evaluate('document.links[0].dispatchEvent(new MouseEvent("click", { ctrlKey: true }))');
    await eventually(async () => (await listed(lane)).join() === 'Opener,Link*', 10_000);
    const cdp = await connectCdp(agent.cdpUrl);
    const { targetId } = await cdp.newPage();
    cdp.socket.close();
    const tab = await eventually(async () => (await agent.get('/tabs')).tabs.find(({ id }) => id === targetId));
    assert.equal(tab.lane, 'default');
  });

  test("a token that names a lane sees only that lane's tabs", async () => {
    const { id } = await agent.lane('theirs').post('/tabs', { url: titled('Theirs') });
    const confined = agent.as(mint({ scope: 'agent', lane: 'mine' }));
    await confined.post('/navigate', { url: titled('Mine') });
    assert.deepEqual(await listed(confined), ['Mine*']);
    assert.deepEqual(
      (await confined.get('/lanes')).lanes.map((lane) => lane.name),
      ['mine'],
    );
    for (const route of [`POST /tabs/${id}/activate`, `DELETE /tabs/${id}`, 'DELETE /lanes/theirs']) {
      await confined.refuses('not-found', route);
    }
    await confined.refuses('not-found', 'POST /reload', { tabId: id });
    await confined.refuses('forbidden', 'GET /tabs', { lane: 'theirs' });
    await confined.refuses('forbidden', 'POST /tabs', { url: 'data:text/html,x' });
    await agent.as(mint({ scope: 'view' })).refuses('forbidden', 'GET /tabs');
  });

  test('a tab in an endless loop holds up no other, and can be listed and closed', async () => {
    const stuck = agent.lane('stuck');
    const { id } = await stuck.post('/tabs', { url: titled('Loop') });
    let looping = false;
    const beacon = site.add((_, response) => {
      looping = true;
      response.end();
    });
    await stuck.evaluate(
      `setTimeout(() => { const x = new XMLHttpRequest(); x.open('GET', '${beacon}', false); x.send(); for (;;); })`,
    );
    await eventually(() => looping);
    const waiting = stuck.request('POST', '/execute', { expression: '1' });
    assert.equal((await agent.post('/navigate', { url: titled('Fine') })).title, 'Fine');
    assert.deepEqual(await listed(stuck), ['Loop*']);
    await stuck.delete(`/tabs/${id}`);
    await waiting;
    assert.equal((await stuck.post('/navigate', { url: titled('Again') })).title, 'Again');
  });

  describe('eight lanes', () => {
    const names = Array.from({ length: 8 }, (_, i) => `lane-${i}`);

    test('that each wait a second in the page overlap in time', async () => {
      await Promise.all(names.map((name) => agent.lane(name).post('/navigate', { url: titled(name) })));
      const wait = 'const from = Date.now(); await new Promise((done) => setTimeout(done, 1000)); [from, Date.now()]';
      const spans = await Promise.all(names.map((name) => agent.lane(name).evaluate(wait)));
      assert.ok(
        Math.max(...spans.map(([from]) => from)) < Math.min(...spans.map(([, to]) => to)),
        JSON.stringify(spans),
      );
    });

    test('never touch the wrong tab in 100 mixed operations', async () => {
      let seed = 20_250;
      const random = (below) => {
        seed = (seed * 48_271) % 2_147_483_647;
        return seed % below;
      };
      // Each lane keeps a model of its tabs, with the current one last. sessionStorage marks the tab itself.
      const steps = [
        async (lane, model, label) => {
          await lane.post('/navigate', { url: titled(label) });
          model.at(-1).title = label;
        },
        async (lane, model, label) => {
          await lane.evaluate(`sessionStorage.marks = (sessionStorage.marks ?? '') + '${label}'`);
          model.at(-1).marks += label;
        },
        async (lane, model) => assert.equal((await lane.post('/reload')).title, model.at(-1).title),
        async (lane, model, label) => model.push({ ...(await lane.post('/tabs', { url: titled(label) })), marks: '' }),
        async (lane, model) => {
          model.push(model.shift());
          assert.equal((await lane.post(`/tabs/${model.at(-1).id}/activate`)).title, model.at(-1).title);
        },
        async (lane, model) => (model.length > 1 ? lane.delete(`/tabs/${model.pop().id}`) : lane.get('/tabs')),
      ];
      const plan = Array.from({ length: 100 }, (_, i) => ({
        name: names[random(8)],
        step: steps[random(6)],
        label: `op${i}`,
      }));
      const run = async (name) => {
        const lane = agent.lane(name);
        const model = [{ ...(await lane.get('/tabs')).tabs[0], title: name, marks: '' }];
        for (const { step, label } of plan.filter((it) => it.name === name)) {
          await step(lane, model, label);
          assert.equal(await lane.evaluate('document.title'), model.at(-1).title, `${name} after ${label}`);
        }
        return model;
      };
      for (const [i, model] of (await Promise.all(names.map(run))).entries()) {
        const lane = agent.lane(names[i]);
        assert.deepEqual((await lane.get('/tabs')).tabs.map(({ id }) => id).sort(), model.map(({ id }) => id).sort());
        for (const { id, title, marks } of model) {
          assert.deepEqual(await lane.evaluate('[document.title, sessionStorage.marks ?? ""]', { tabId: id }), [
            title,
            marks,
          ]);
        }
      }
    });
  });
});
