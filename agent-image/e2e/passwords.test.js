import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { chromium } from 'playwright-core';
import { eventually, TOKEN } from './support/agent.js';
import { loginFile } from './support/logins.js';
import { connectMcp } from './support/mcp.js';
import { startPod, unzip } from './support/operator.js';
import { mint } from './support/tokens.js';
import { useViewers } from './support/viewing.js';

const MASK = '••••••••';

/** Its button puts the password wherever a page can. */
const LOGIN = `<input id=key type=password aria-label=Key autofocus><button id=show>Show</button>
  <table><tr><td id=echo></table><a id=link>Help</a><script>show.onclick = () => {
    key.type = 'text';
    key.setAttribute('value', (document.title = echo.textContent = key.value));
    history.replaceState(null, '', (link.href = '?key=' + key.value));
    console.log(key.value);
    fetch('/check?key=' + key.value);
    Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob([key.value])), download: 'key.txt' }).click();
  }</script>`;

/** Fields for each route that a model may call. They leave the tab on its page, so that each has the password to give away. */
const CALLS = {
  'POST /navigate': (url) => ({ url: `${url}#again` }),
  'POST /tabs/{id}/activate': (_, id) => ({ id }),
  'POST /files': () => ({ name: 'note.txt', text: 'Note' }),
  'GET /files/{name}': () => ({ name: 'key.txt' }),
  'GET /files/{name}/text': () => ({ name: 'key.txt' }),
  'POST /scrape': () => ({ selectors: { cell: 'td' } }),
  'POST /crawl': (url) => ({ url, maxDepth: 0 }),
  'POST /wait': () => ({ selector: 'td' }),
  'POST /execute': () => ({ expression: 'key.value' }),
  'POST /click': () => ({ selector: '#key', observe: 'changes' }),
  'POST /hover': () => ({ selector: 'td' }),
  'POST /type': () => ({ selector: '#key', text: '' }),
  'POST /press': () => ({ key: 'End', selector: '#key' }),
  'POST /select': () => ({ selector: 'td', value: 'a', timeout: 200 }),
  'POST /drag': () => ({ from: { selector: 'td' }, to: { selector: '#show' } }),
  'POST /scroll': () => ({ selector: 'td' }),
  'POST /upload': () => ({ selector: 'td', path: 'key.txt', timeout: 500 }),
  'POST /batch': () => ({ steps: [{ action: 'content' }] }),
  'POST /dialog': () => ({ accept: true }),
};
const LEAVING = /^(DELETE |POST \/(tabs|back|forward|reload|handoffs)$)/;

describe('a password reaches no model, whoever typed it', () => {
  const t = useViewers();

  /** All that the models' routes and tools answer in the lane, by who asked what. */
  async function allAnswers(lane) {
    const document = await t.root.get('//openapi.json');
    const [{ id, url }] = (await t.root.lane(lane).get('/tabs')).tabs.filter((tab) => tab.active);
    const routes = Object.entries(document.paths)
      .filter(([path]) => path.startsWith('/v1/browser/'))
      .flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, entry]) => [`${method.toUpperCase()} ${path.slice(11)}`, entry]),
      )
      .filter(([route]) => !LEAVING.test(route));
    const allows = (entry, scope) => entry.security.some((each) => each.token?.includes(scope));
    const answers = new Map();
    const rest = t.root.as(mint({ scope: 'agent', lane }));
    for (const [route] of routes.filter(([, entry]) => allows(entry, 'agent'))) {
      const { id: tab, name, ...others } = CALLS[route]?.(url, id) ?? {};
      const [method, path] = route
        .replace('{id}', tab ?? 'none')
        .replace('{name}', name ?? 'none')
        .split(' ');
      const { body } = await rest.request(method, path, route === 'POST /files' ? { name, ...others } : others);
      answers.set(`agent ${route}`, Buffer.isBuffer(body) ? `${body}` : JSON.stringify(body));
    }
    for (const scope of ['agent', 'full']) {
      const mcp = await connectMcp(t.root.base, mint({ scope, lane }));
      for (const [route, entry] of routes.filter(([, each]) => each['x-mcp-tool'] && allows(each, scope))) {
        const name = entry['x-mcp-tool'];
        const { content } = await mcp.client.callTool({ name, arguments: CALLS[route]?.(url, id) ?? {} });
        answers.set(`${scope} ${name}`, JSON.stringify(content));
      }
      await mcp.end();
    }
    return answers;
  }

  const ways = {
    async 'a person in a hand-off'(lane, text, context) {
      const { id } = await t.root.lane(lane).post('/handoffs', { instruction: 'Sign in' });
      await ways['a person in the live view'](lane, text, context);
      await t.root.post(`/handoffs/${id}/finish`);
    },
    async 'a person in the live view'(lane, text) {
      const viewer = await t.view({ scope: 'control', lane });
      await viewer.click(await t.root.lane(lane).evaluate('({ x: key.offsetLeft + 9, y: key.offsetTop + 9 })'));
      await viewer.page.keyboard.type(text);
      await eventually(async () => (await t.root.lane(lane).evaluate('key.value')) === text);
    },
    'a program, by /type': (lane, text) => t.root.lane(lane).post('/type', { name: 'Key', text }),
    'a model, by /type': (lane, text) => t.root.as(mint({ scope: 'agent', lane })).post('/type', { name: 'Key', text }),
    async 'Playwright, over CDP'(lane, text, context) {
      const browser = await chromium.connectOverCDP(t.root.cdpUrl);
      context.after(() => browser.close());
      const page = browser
        .contexts()[0]
        .pages()
        .find((each) => each.url().endsWith(lane));
      await page.getByLabel('Key').fill(text);
    },
  };

  for (const [index, [who, type]] of Object.entries(ways).entries()) {
    test(who, async (context) => {
      const [lane, password] = [`lane${index}`, `Tr0ub4dor-${index}-horse`];
      const full = t.root.lane(lane);
      context.after(() => t.root.delete(`/lanes/${lane}`));
      await full.post('/navigate', { url: `${t.site.url}${t.site.add(LOGIN)}?${lane}` });
      await type(lane, password, context);
      await full.post('/click', { name: 'Show' });

      const answers = await allAnswers(lane);
      assert.deepEqual(
        [...answers].filter(([, text]) => text.includes(password)).map(([call]) => call),
        [],
      );
      for (const call of [
        'agent GET /network',
        'agent GET /files/{name}',
        'agent browser_tables',
        'full browser_execute',
      ])
        assert.match(answers.get(call), /••••••••/, call);
      assert.match((await full.get('/snapshot')).url, new RegExp(password));

      await full.post('/cookies', { cookies: [{ name: 'saved', value: lane, url: t.site.url }] });
      const saved = await eventually(() => {
        const text = readFileSync(loginFile(t.root.stateDir), 'utf8');
        return text.includes(`"value":"${lane}"`) && text;
      });
      assert.ok(!saved.includes(password));
      assert.ok(!t.root.child.output.includes(password));
    });
  }

  test("a script's result is masked under any key, in its keys and in its numbers", async (context) => {
    const full = t.root.lane('script');
    const mcp = await connectMcp(t.root.base, mint({ scope: 'full', lane: 'script' }));
    context.after(mcp.end);
    await full.post('/navigate', { url: t.site.url + t.site.add(LOGIN) });
    await full.post('/type', { name: 'Key', text: '73914628' });

    const expression = '({ id: key.value, rows: [{ state: key.value }], [key.value]: true, pin: +key.value, n: 7 })';
    const masked = { id: MASK, rows: [{ state: MASK }], [MASK]: true, pin: MASK, n: 7 };
    assert.deepEqual((await mcp.json('browser_execute', { expression })).result, masked);
    const { results } = await mcp.json('browser_batch', { steps: [{ action: 'execute', expression }] });
    assert.deepEqual(results[0].result, masked);
    assert.equal((await full.evaluate(expression)).id, '73914628');
  });

  test('MCP with a full token is locked out during a hand-off, and gets no link that can watch', async (context) => {
    const mcp = await connectMcp(t.root.base, TOKEN);
    context.after(mcp.end);
    const { viewUrl } = await mcp.json('ask_human', { instruction: 'Sign in', wait: 0 });
    assert.doesNotMatch(viewUrl, /token/);
    for (const [tool, input] of [['browser_screenshot'], ['browser_execute', { expression: '1' }]])
      assert.match(await mcp.fails(tool, input), /^human-in-control/);
  });

  test("a tab's URL is stored without the password that a form put into it", async (context) => {
    const pod = await startPod({ launch: { headless: true } });
    context.after(() => pod.stop());
    const url = t.site.url + t.site.add('<form><input type=password name=key aria-label=Key></form>');
    await pod.assign({ url });
    await pod.reports(({ assignmentId }) => assignmentId);
    await pod.post('/type', { name: 'Key', text: 'open-sesame-42' });
    await pod.post('/press', { key: 'Enter' });
    await eventually(async () => (await pod.get('/status')).url === `${url}?key=open-sesame-42`);
    assert.deepEqual(
      unzip((await pod.copy()).tabs).tabs.map((tab) => tab.url),
      [url],
    );
  });

  test('a field that says it takes an address is not masked for a word in its label', async () => {
    const model = t.root.as(mint({ scope: 'agent', lane: 'ordinary' }));
    const fields = `<input type=email aria-label="Email to reset your password"><input autocomplete=postal-code aria-label="PIN code">`;
    await model.post('/navigate', { url: t.site.url + t.site.add(fields) });
    assert.equal((await model.post('/type', { selector: '[type=email]', text: 'ada@a.test' })).value, 'ada@a.test');
    assert.equal((await model.post('/type', { name: 'PIN code', text: '560001' })).value, '560001');
  });

  test('a model cannot blank out an audit line by typing its words', async () => {
    const model = t.root.as(mint({ scope: 'agent', lane: 'censor' }));
    await model.post('/navigate', { url: t.site.url + t.site.add(LOGIN) });
    await model.post('/type', { name: 'Key', text: 'censor' });
    await model.post('/handoffs', { instruction: 'Look' });
    await eventually(() => /lane=censor/.test(t.root.child.output));
  });
});
