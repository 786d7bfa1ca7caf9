import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { eventually, startAgent } from './support/agent.js';
import { startInOwnChrome } from './support/own-chrome.js';
import { startSite } from './support/site.js';
import { mint } from './support/tokens.js';

for (const [where, start] of Object.entries({
  "the agent's browser": startAgent,
  "a person's own Chrome": startInOwnChrome,
}))
  describe(`/command in ${where}`, () => {
    let agent;
    let site;
    before(async () => {
      agent = await start();
      site = await startSite({
        '/form': `<title>Form</title><input id=name value=old><input id=file type=file>
        <button onclick="document.title = 'Clicked'">Go</button>`,
      });
    });
    after(async () => {
      site?.close();
      await agent?.stop();
    });

    async function open(session) {
      const run = async (action, args) => {
        const answer = await agent.request('POST', '//command', { action, args, session });
        assert.equal(answer.body.ok, true, JSON.stringify(answer.body));
        return answer.body.data;
      };
      assert.equal((await run('navigate', { url: `${site.url}/form` })).title, 'Form');
      return run;
    }

    async function fails(kind, body, client = agent) {
      const { status, body: answer } = await client.request('POST', '//command', body);
      assert.deepEqual([answer.ok, answer.error?.title, answer.error?.status], [false, kind, status]);
      return answer.error.detail;
    }

    test('snapshot, fill, upload, click and evaluate work on the page of their session', async () => {
      const run = await open('acting');
      const [, ref] = /button "Go".*\[ref=(\w+)\]/.exec((await run('snapshot')).snapshot);
      assert.equal((await run('fill', { selector: '#name', text: 'new' })).value, 'new');
      assert.equal((await run('fill', { selector: '#name', text: 'er', clear: false })).value, 'newer');
      await agent.lane('acting').put('/files/note.txt', 'hello');
      await run('upload', { selector: '#file', path: 'note.txt' });
      await run('click', { ref });
      const { result } = await run('evaluate', { expression: '[document.title, await file.files[0].text()]' });
      assert.deepEqual(result, ['Clicked', 'hello']);
      assert.equal(await agent.evaluate('location.href'), 'about:blank');
    });

    test('screenshot and save_as_pdf give base64, and network the requests', async () => {
      const run = await open('reading');
      for (const [action, mimeType, magic] of [
        ['screenshot', 'image/png', 'PNG'],
        ['save_as_pdf', 'application/pdf', 'PDF'],
      ]) {
        const data = await run(action);
        const bytes = Buffer.from(data.base64, 'base64');
        assert.deepEqual(
          [data.mimeType, data.sizeBytes, bytes.toString('latin1', 1, 4)],
          [mimeType, bytes.length, magic],
        );
      }
      await eventually(async () => (await run('network')).requests.some((it) => it.url === `${site.url}/form`));
    });

    test('tabs are listed, found and closed within their session', async () => {
      const run = await open('tabs');
      const [second, third] = [await agent.lane('tabs').post('/tabs'), await agent.lane('tabs').post('/tabs')];
      const ids = async (action, args) => (await run(action, args)).tabs.map((tab) => tab.id);
      const [first, ...others] = await ids('find_tab', { urlPattern: '/form' });
      assert.deepEqual(others, []);
      assert.deepEqual(await ids('list_tabs'), [first, second.id, third.id]);
      await run('close_tab');
      await run('close_tab', { id: first });
      assert.deepEqual(await ids('list_tabs'), [second.id]);
      await run('close_session');
      assert.ok(!(await agent.get('/lanes')).lanes.some((lane) => lane.name === 'tabs'));
      await fails('not-found', { action: 'close_tab', session: 'tabs' });
    });

    test('an action has the scopes and the fields of its route', async () => {
      await agent.as(null).refuses('unauthorized', 'POST //command', { action: 'list_tabs' });
      const confined = agent.as(mint({ scope: 'agent', lane: 'mine' }));
      await fails('forbidden', { action: 'evaluate', args: { expression: '1' } }, confined);
      await fails('forbidden', { action: 'list_tabs', session: 'theirs' }, confined);
      assert.equal((await confined.post('//command', { action: 'list_tabs' })).ok, true);
      assert.match(await fails('invalid-request', { action: 'navigate', args: { uri: 'x' } }), /Unknown field 'uri'/);
      assert.match(await fails('invalid-request', { action: 'list_tabs', args: [] }), /'args' must be an object/);
      await fails('invalid-request', { action: 'list_tabs', session: 'a', args: { lane: 'b' } });
    });

    test('an unknown action is told the ones that the OpenAPI document lists', async () => {
      const { action } = (await agent.get('//openapi.json')).components.schemas.BrowserCommandRequest.properties;
      const detail = await fails('invalid-request', { action: 'fly' });
      assert.equal(detail, `Field 'action' must be one of: ${action.enum.join(', ')}.`);
    });
  });
