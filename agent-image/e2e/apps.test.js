import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { eventually, startAgent } from './support/agent.js';
import { startDjango, startJupyter } from './support/apps.js';
import { connectMcp } from './support/mcp.js';
import { outside } from './support/outside.js';
import { mint } from './support/tokens.js';

const PASSWORD = 'open-sesame-42';

/** The ref on the one line of a text that fits. */
function refIn(text, line) {
  const found = text.split('\n').filter((each) => line.test(each));
  assert.equal(found.length, 1, `${line} in:\n${text}`);
  return /\[ref=(e\d+)\]/.exec(found[0])[1];
}

describe('tasks in real apps, through MCP with an agent token', () => {
  let agent;
  before(async () => {
    agent = await startAgent();
  });
  after(() => agent.stop());

  /** Gives a function that calls a tool and gives all of its text. Its `log` has every answer. */
  async function model(context) {
    const mcp = await connectMcp(agent.base, mint({ scope: 'agent' }));
    context.after(mcp.end);
    const log = [];
    const call = async (tool, input) => {
      const { content, isError } = await mcp.client.callTool({ name: `browser_${tool}`, arguments: input });
      log.push(content.map(({ text }) => text).join('\n'));
      assert.ok(!isError && !/^\{"(ok|found)":false/.test(log.at(-1)), `${tool}: ${log.at(-1)}`);
      return log.at(-1);
    };
    return Object.assign(call, { log });
  }

  test('Django admin: a sign-in and a record with a date, a choice and two inline rows, with no snapshot', async (context) => {
    const [django, call] = await Promise.all([startDjango(PASSWORD), model(context)]);
    context.after(django.stop);
    const type = (seen, line, text) => ({ action: 'type', ref: refIn(seen, line), text });
    const click = (seen, line) => ({ action: 'click', ref: refIn(seen, line) });

    const login = await call('navigate', { url: `${django.url}/admin/` });
    const home = await call('batch', {
      steps: [type(login, /"Username/, 'ada'), type(login, /"Password/, PASSWORD), click(login, /"Log in"/)],
    });
    const list = await call('click', { ref: refIn(home, /link "Orders"/) });
    const form = await call('click', { ref: refIn(list, /"Add order"/i) });
    const added = await call('batch', {
      steps: [
        type(form, /"Customer/, 'Zoë'),
        type(form, /"Due/, '2031-02-28'),
        { action: 'select', ref: refIn(form, /"Shipping/), value: 'By courier' },
        type(form, /column="Product"/, 'Nut'),
        type(form, /column="Quantity"/, '3'),
        click(form, /"Add another Line"/),
      ],
    });
    const saved = await call('batch', {
      steps: [
        type(added, /^\+ .*column="Product".*\]$/, 'Bolt'),
        type(added, /^\+ .*column="Quantity".*\]$/, '12'),
        click(form, /button "Save" /),
      ],
    });

    assert.match(saved, /link "Zoë"/);
    assert.deepEqual(django.dump(), [
      { customer: 'Zoë', due: '2031-02-28', shipping: 'courier' },
      { order: 1, product: 'Nut', quantity: 3 },
      { order: 1, product: 'Bolt', quantity: 12 },
    ]);
    context.diagnostic(`${call.log.length} calls gave ${call.log.join('').length} characters`);
    assert.ok(call.log.length <= 8);
    assert.ok(!call.log.join().includes(PASSWORD));
    const [{ rows }] = JSON.parse(await call('tables', { selector: '#result_list' })).tables;
    assert.deepEqual(rows, [['[ ]', 'Zoë', 'Feb. 28, 2031', 'By courier']]);
  });

  test('JupyterLab: a file is written in its editor and run in its terminal, and a notebook is run', async (context) => {
    const [jupyter, call] = await Promise.all([startJupyter('lab-token'), model(context)]);
    context.after(jupyter.stop);
    const saved = (name) => readFileSync(join(jupyter.folder, name), 'utf8');
    const launch = async (name) => {
      await call('click', { name: 'New Launcher' });
      return call('click', { name });
    };
    const save = async (name) => {
      await call('press', { key: 'Control+s' });
      await call('batch', {
        steps: [
          { action: 'type', name: 'File name', text: name, clear: true },
          { action: 'click', name: 'Rename and Save' },
        ],
      });
    };
    await call('navigate', { url: `${jupyter.url}/lab?token=lab-token` });
    await call('wait', { text: 'Python File', timeout: 90_000 });
    refIn(await call('snapshot'), /"New Folder"/);

    await call('click', { name: 'Python File' });
    await call('wait', { selector: '.cm-focused' });
    const code = `def total(a):\n    if a:\n        return {"sum": [6 * 7]}\n${'\n'.repeat(300)}print(total(1))\n`;
    await call('type', { text: code });
    await save('sum.py');
    await eventually(() => saved('sum.py') === code);
    const editor = await call('snapshot');
    assert.match(editor, /textbox.*\[… text out of view …\]/);
    assert.doesNotMatch(editor, /(text: |")\d{2,}("|$)/m);

    await launch('Terminal');
    await call('wait', { selector: '.xterm.focus' });
    await call('type', { text: `${outside('venv/bin/python')} sum.py >> out.txt`, submit: true });
    await eventually(() => saved('out.txt'));
    assert.equal(saved('out.txt'), "{'sum': [42]}\n");

    await call('click', { ref: refIn(await call('snapshot', { query: 'sum.py' }), /- tab "sum\.py"/) });
    await call('click', { name: 'Terminal 1' });
    assert.match(await call('snapshot', { query: 'Terminal 1' }), /tab "Terminal 1" \[selected\]/);

    await call('click', { name: 'New Launcher' });
    await call('click', { selector: '.jp-LauncherCard[data-category=Notebook]' });
    await call('wait', { text: '| Idle', timeout: 90_000 });
    await call('type', { selector: '.jp-Cell .cm-content', text: 'for n in [6]:\n    print(f"is {n * 7}")' });
    await call('press', { key: 'Shift+Enter' });
    await call('wait', { text: 'is 42' });
    await save('sum.ipynb');
    await eventually(() => JSON.parse(saved('sum.ipynb')).cells[0].outputs[0].text[0] === 'is 42\n');
  });
});
