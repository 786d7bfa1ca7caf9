import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { usePages } from './support/pages.js';

const withoutRefs = (text) => text.replace(/ \[ref=e\d+\]/g, '');

describe('an answer that says what changed', () => {
  const t = usePages(
    {
      '/next': '<title>Next</title><p>Prose</p><button>Onward</button>',
      '/refused': '<p>Prose</p><p role=alert>That password is wrong</p><p role=alert></p><button>Again</button>',
      '/slow': (_, response) => setTimeout(() => response.end('Saved'), 400),
      '/never': () => {},
    },
    { lane: 'model' },
  );
  const post = (path, body) => t.agent.post(path, body);
  const changes = async (path, body) => (await post(path, { observe: 'changes', ...body })).changes;
  const afterClick = async (script, html = '') => {
    await t.open(`<button onclick="${script}">Go</button><p id=out>Ready</p>${html}`);
    return changes('/click', { name: 'Go' });
  };

  test('has the lines that came and went, with refs that work', async () => {
    const changed = await afterClick('out.innerHTML = `<button onclick=this.remove()>Undo</button>`');
    assert.match(changed, /^- .*Ready\n\+ button "Undo" \[ref=e\d+\]$/);
    const ref = /e\d+(?=\])/.exec(changed)[0];
    assert.equal(await changes('/click', { ref }), `- button "Undo" [ref=${ref}]`);
  });

  test('is empty when nothing changed, and absent unless it is asked for', async () => {
    assert.equal(await afterClick(''), '');
    assert.deepEqual(await post('/click', { name: 'Go' }), { ok: true });
  });

  test('waits for a request and an animation that the action began', async () => {
    assert.match(
      await afterClick('fetch(`/slow`).then((r) => r.text()).then((text) => (out.textContent = text))'),
      /\+ .*Saved/,
    );
    assert.match(await afterClick('out.animate({ opacity: 0 }, 400).onfinish = () => out.remove()'), /^- .*Ready$/);
  });

  test('says so when a request outlasts its patience', async () => {
    assert.match(await afterClick('fetch(`/never`)'), /still waiting for a request/);
  });

  test("is the new page's controls after a navigation, in a new tab too", async () => {
    assert.equal(withoutRefs(await changes('/navigate', { url: `${t.site.url}/next` })), '- button "Onward"');
    assert.equal(withoutRefs(await afterClick('location = `/next`')), '- button "Onward"');
    assert.equal(
      withoutRefs(await afterClick('window.open(`/next`); out.remove()')),
      '- text: Ready\n[In the new tab:]\n- button "Onward"',
    );
  });

  test("has a new page's alerts among its controls", async () => {
    assert.equal(
      withoutRefs(await afterClick('location = `/refused`')),
      '- alert: That password is wrong\n- button "Again"',
    );
  });

  test("has a field's new value without its old one, but both lines when more has changed", async () => {
    await t.open(
      `<input aria-label='The "town"' value=Bonn><input aria-label=Zip value=1 oninput="this.ariaInvalid = true">`,
    );
    const typed = async (name, text) => withoutRefs(await changes('/type', { name, text, clear: true }));
    assert.equal(await typed('The "town"', 'Ulm'), '+ textbox "The \\"town\\"": Ulm');
    assert.equal(await typed('Zip', '2'), '- textbox "Zip": 1\n+ textbox "Zip" [invalid]: 2');
  });

  test('comes with the answer to a dialog', async () => {
    assert.equal(await afterClick('out.textContent = confirm(`Sure?`)'), undefined);
    assert.match(await changes('/dialog', { accept: true }), /^- .*Ready\n\+ .*true$/);
  });

  test('is cut at 4,000 characters, with a line that says so', async () => {
    const changed = await afterClick('out.innerHTML = `<button>More</button>`.repeat(900)');
    assert.ok(changed.length > 3500 && changed.length <= 4000);
    assert.match(changed, /\n\[Cut at 4000 characters: \d+ more lines[^\n]*$/);
  });

  test('never has a password', async () => {
    await t.open('<input type=password aria-label=Word>');
    assert.doesNotMatch(
      JSON.stringify(await post('/type', { name: 'Word', text: 'hunter22', observe: 'changes' })),
      /hunter/,
    );
  });

  test('names the fields that kept a form from being sent', async () => {
    await t.open(`<form action=/next><label>Zip <input required pattern="\\d{5}" value=12></label>
      <input aria-label=Note><button>Send</button></form>`);
    assert.doesNotMatch(await t.snapshot(), /invalid/);
    const invalid = [{ ref: await t.ref('"Zip"'), name: 'Zip', message: 'Please match the requested format.' }];
    assert.deepEqual(await post('/click', { name: 'Send' }), { ok: true, invalid });
    assert.match(await t.snapshot(), /textbox "Zip".*\[invalid\]/);
    assert.deepEqual((await post('/press', { name: 'Note', key: 'Enter' })).invalid, invalid);
    assert.deepEqual((await post('/type', { name: 'Zip', text: '3', submit: true })).invalid, invalid);
    const sent = await post('/type', { name: 'Zip', text: '45', submit: true });
    assert.deepEqual([sent.invalid, sent.navigated.title], [undefined, 'Next']);
  });
});
