import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeInEachSetting, usePages } from './support/pages.js';

const CODE = 'if (a) {\n    b("c");\n}\nend';

/** @param move how the page brings the focus to the next box */
const sixBoxes = (held, move) => `${`<input maxlength=1 size=1 aria-label=Digit value="${held}">`.repeat(6)}<script>
  boxes = [...document.querySelectorAll('input')];
  for (const box of boxes) box.oninput = () => box.value && ${move}(() => box.nextElementSibling.focus())</script>`;

describeInEachSetting('typing into what is more than a field', (setting) => {
  const t = usePages({}, setting);
  const post = (path, body) => t.agent.post(path, body);
  const js = (expression) => t.agent.evaluate(expression);
  const code = () => js(`boxes.map((box) => box.value).join('')`);

  const moves = { 'at once': '((go) => go())', '50 ms late': '((go) => setTimeout(go, 50))', never: 'Object' };
  for (const [when, move] of Object.entries(moves)) {
    test(`six boxes take the whole code, where the focus moves ${when}`, async () => {
      for (const held of ['1', '']) {
        await t.open(sixBoxes(held, move));
        assert.equal((await post('/type', { selector: 'input', text: '407719', clear: true })).value, '407719');
        assert.equal(await code(), '407719');
      }
    });
  }

  test('six boxes refuse a code for which they have no room, and keep what they hold', async () => {
    await t.open(sixBoxes('1', moves['at once']));
    const refused = (more) => t.agent.refuses('not-actionable', 'POST /type', { selector: 'input', ...more });
    assert.match(await refused({ text: '407719' }), /Set clear/);
    assert.match(await refused({ text: '4077190', clear: true }), /room for 6 characters, not 7/);
    assert.equal(await code(), '111111');
  });

  test('a text is not spread over small fields that are no code', async () => {
    const quarters = [1, 2, 3, 4].map((n) => `<input aria-label=Q${n} style="width:40px" onkeyup=0>`).join('');
    const grades = ['Apple', 'Pear'].map((n) => `<tr><td><input maxlength=1 aria-label=${n}>`).join('');
    await t.open(
      `<p>${quarters}<table>${grades}</table><p><input maxlength=1 aria-label=Art><input maxlength=1 aria-label=Music>`,
    );
    assert.equal((await post('/type', { name: 'Q1', text: '1200' })).value, '1200');
    assert.equal((await post('/type', { name: 'Apple', text: '10' })).value, '1');
    assert.match(await t.agent.refuses('not-actionable', 'POST /type', { name: 'Art', text: '10' }), /did not move on/);
    assert.equal(await js(`[...document.querySelectorAll('input')].map(({ value }) => value).join()`), '1200,,,,1,,1,');
  });

  for (const event of ['input', 'keydown']) {
    test(`a field gets the focus back from its dialog, which takes it at an ${event} event`, async () => {
      for (const at of [3, 7]) {
        await t.open(`<div id=box tabindex=-1><input id=city></div><script>
          city.on${event} = () => { if (city.value.length === ${at} && !window.taken) box.focus(), (taken = true) }</script>`);
        assert.equal((await post('/type', { selector: 'input', text: 'abcdefgh' })).value, 'abcdefgh');
      }
    });
  }

  test('a text whose last key is lost, or whose rest would reach another field, is refused', async () => {
    const refused = () =>
      t.agent.refuses('not-actionable', 'POST /type', { selector: 'input', text: 'abcd', submit: true });
    await t.open('<input onkeydown="value.length === 3 && this.remove()">');
    assert.match(await refused(), /lost the focus after 3 /);
    await t.open('<input oninput="value.length === 2 && other.focus()"><input id=other>');
    assert.match(await refused(), /lost the focus after 2 /);
    assert.equal(await js('other.value'), '');
  });

  for (const font of ['monospace', 'serif']) {
    test(`a textarea in ${font} that indents and closes brackets gets exactly the text`, async () => {
      await t.open(`<textarea id=area style="font-family:${font}">old</textarea><script>area.onkeydown = (event) => {
        const [typed, after] = { '{': ['{', '}'], '(': ['(', ')'], Enter: ['\\n  ', ''] }[event.key] ?? [];
        if (!typed) return;
        event.preventDefault();
        area.setRangeText(typed, area.selectionStart, area.selectionEnd, 'end');
        area.setRangeText(after, area.selectionStart, area.selectionEnd, 'start');
      }</script>`);
      assert.equal((await post('/type', { selector: 'textarea', text: CODE, clear: true })).value, CODE);
      assert.equal(await js('area.value'), CODE);
    });
  }

  test('an editor that draws its own text marks the lines that it has scrolled past, and those below', async () => {
    const lines = (first) => [0, 1, 2].map((n) => `<div>line ${first + n}</div>`).join('');
    const editor = (
      scrolled,
      height,
    ) => `<div style="position:relative;overflow:hidden;height:${height}px;line-height:20px">
      <textarea style="position:absolute;opacity:0"></textarea>
      <div style="margin-top:-${scrolled * 20}px;padding-top:${scrolled * 20}px">${lines(scrolled)}</div></div>`;
    const held = async (html) => {
      await t.open(html);
      return JSON.parse(/textbox.*?: (".*)/.exec(await t.snapshot())[1]).replaceAll('[… text out of view …]', '…');
    };
    assert.equal(await held(editor(0, 100)), 'line 0\nline 1\nline 2');
    assert.equal(await held(editor(0, 50)), 'line 0\nline 1\nline 2\n…');
    assert.equal(await held(editor(40, 100)), '…\nline 40\nline 41\nline 42');
  });

  test('a field that shows its keys somewhere else takes them once, and then Enter', async () => {
    await t.open('<textarea onkeydown="event.preventDefault(); out.append(event.key)"></textarea><p id=out></p>');
    await post('/type', { selector: 'textarea', text: 'ls -l', submit: true });
    assert.equal(await js('out.textContent'), 'ls -lEnter');
  });

  test('text with no element goes where the focus is, and a secret field gives no value', async () => {
    await t.open('<input id=user><input id=word type=password>');
    assert.match(await t.agent.refuses('not-actionable', 'POST /type', { text: 'a' }), /No field has the focus/);
    await post('/click', { selector: '#user' });
    assert.deepEqual(await post('/type', { text: 'ada' }), { ok: true, value: 'ada' });
    await post('/press', { key: 'Tab' });
    assert.deepEqual(await post('/type', { text: 'hunter22' }), { ok: true });
    assert.deepEqual(await js('[user.value, word.value]'), ['ada', 'hunter22']);
  });

  test("a key repeats, under X11's name or Playwright's", async () => {
    await t.open('<input value=abcdef><script>keys = []; onkeydown = ({ key }) => keys.push(key)</script>');
    for (const key of ['Page_Down', 'PageDown', 'End']) await post('/press', { selector: 'input', key });
    await post('/press', { key: 'BackSpace', repeat: 2 });
    assert.deepEqual(await js('keys'), ['PageDown', 'PageDown', 'End', 'Backspace', 'Backspace']);
    assert.equal(await js(`document.querySelector('input').value`), 'abcd');
  });
});
