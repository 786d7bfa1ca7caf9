import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { usePages } from './support/pages.js';
import { mint } from './support/tokens.js';

const FORM = `<input id=who aria-label=Name><select aria-label=Size><option>S<option>M</select>
  <a href=/next>Leave</a> <button onclick="who.value = confirm('Sure?')">Ask</button>`;
const TYPE = { action: 'type', name: 'Name', text: 'Ada' };

describe('a batch', () => {
  const t = usePages({ '/next': '<title>Next</title><input aria-label=Name>' });
  const batch = (steps, more) => t.agent.post('/batch', { steps, ...more });
  const typed = () => t.agent.evaluate(`document.querySelector('input').value`);

  test("runs its steps in order, and gives each route's answer and what all have changed", async () => {
    await t.open(FORM);
    const steps = [
      TYPE,
      { action: 'select', name: 'Size', value: 'M' },
      { action: 'wait', ms: 1 },
      { action: 'snapshot' },
    ];
    const { ok, results, changes } = await batch(steps, { observe: 'changes' });
    assert.ok(ok);
    assert.deepEqual(results.slice(0, 2), [
      { ok: true, value: 'Ada' },
      { ok: true, values: ['M'] },
    ]);
    assert.match(results[3].snapshot, /: Ada/);
    assert.match(changes, /^\+ textbox "Name".*: Ada$[\s\S]*^\+ combobox "Size".*: M$/m);
  });

  test('refuses a bad step by its index and field, before any runs', async () => {
    await t.open(FORM);
    const bad = [
      [{ action: 'clik' }, /'action' must be one of: .*click/],
      [{ name: 'Name' }, /action/],
      [{ action: 'batch', steps: [] }, /'action' must be one of/],
      [{ action: 'type', name: 'Name' }, /'text'/],
      [{ action: 'type', name: 'Name', text: 'a', claer: true }, /'claer'/],
      [{ action: 'click', name: 'Ask', clickCount: 9 }, /'clickCount'/],
      [{ action: 'click', name: 'Ask', lane: 'other' }, /'lane'/],
      [{ action: 'click', ref: 'Ask' }, /'ref'/],
      [{ action: 'press', key: 'Entr' }, /'key'/],
      [{ action: 'navigate', url: 'no url' }, /'url'/],
      [{ action: 'wait', timeout: 0, ms: 1 }, /timeout/],
    ];
    for (const [step, field] of bad) {
      const detail = await t.agent.refuses('invalid-request', 'POST /batch', { steps: [TYPE, step] });
      assert.match(detail, /steps\[1\]/);
      assert.match(detail, field);
    }
    const steps = [TYPE, { action: 'drag', from: { name: 'Ask' }, to: { selector: 'a[[' } }];
    assert.match(await t.agent.refuses('invalid-selector', 'POST /batch', { steps }), /steps\[1\]: Field 'selector'/);
    assert.match(await t.agent.refuses('invalid-request', 'POST /batch', { steps: Array(51).fill(TYPE) }), /50/);
    assert.equal(await typed(), '');
  });

  test("holds each step to its route's scope", async () => {
    await t.open(FORM);
    const steps = [TYPE, { action: 'execute', expression: 'document.cookie' }];
    const model = t.agent.as(mint({ scope: 'agent' }));
    assert.match(await model.refuses('forbidden', 'POST /batch', { steps }), /steps\[1\]/);
    assert.equal(await typed(), '');
  });

  test('stops at the first failure, and at a wait that was in vain', async () => {
    for (const step of [
      { action: 'click', name: 'Absent' },
      { action: 'wait', text: 'Absent' },
    ]) {
      await t.open(FORM);
      const { ok, results, error } = await batch([TYPE, { ...step, timeout: 300 }, TYPE]);
      assert.deepEqual([ok, results.length, error.step, await typed()], [false, 1, 1, 'Ada']);
    }
  });

  test('goes on past a navigation or a dialog only without refs', async () => {
    for (const [name, kind] of [
      ['Leave', /stale-ref$/],
      ['Ask', /dialog-open$/],
    ]) {
      await t.open(FORM);
      const { error } = await batch([
        { action: 'click', name },
        { action: 'type', ref: await t.ref('"Name"'), text: 'a' },
      ]);
      assert.equal(error.step, 1);
      assert.match(error.type, kind);
    }
    assert.ok((await batch([{ action: 'dialog', accept: true }, { action: 'click', name: 'Leave' }, TYPE])).ok);
    assert.deepEqual([await t.agent.evaluate('document.title'), await typed()], ['Next', 'Ada']);
  });

  test('lets no other request in between its steps', async () => {
    await t.open(FORM);
    const five = (text) => batch(Array(5).fill({ ...TYPE, text }));
    await Promise.all([five('a'), five('b')]);
    assert.match(await typed(), /^(aaaaabbbbb|bbbbbaaaaa)$/);
  });
});
