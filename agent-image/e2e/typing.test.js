import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeInEachSetting, OWN_CHROME, usePages } from './support/pages.js';

const SOON = { timeout: 1500 };

describeInEachSetting(
  'typing',
  (setting) => {
    const t = usePages({ '/next': '<title>Next</title>' }, setting);
    const post = (path, body) => t.agent.post(path, body);
    const js = (expression, where) => t.agent.evaluate(expression, where);
    const refused = (path, body) => t.agent.refuses('not-actionable', `POST ${path}`, { ...SOON, ...body });

    test('any text arrives as it was given', async () => {
      const text = '漢字 123 café e\u0301 👩‍👩‍👧 "A_b"\t~';
      await t.open('<input><textarea></textarea>');
      assert.equal((await post('/type', { selector: 'input', text })).value, text);
      const long = `${text}\n`.repeat(30);
      assert.equal((await post('/type', { selector: 'textarea', text: long })).value, long);
    });

    test('in a run of letters, each key comes once, and none comes after the focus has left', async () => {
      await t.open(
        `<input onkeydown="keys += event.key; if (event.key == ' ') return false"><script>keys = ''</script>`,
      );
      assert.equal(
        (await post('/type', { selector: 'input', text: 'grace brewster hopper' })).value,
        'gracebrewsterhopper',
      );
      assert.equal(await js('keys'), 'grace brewster hopper');

      await t.open(
        `<input oninput="if (value.length == 6) go.focus()"><button id=go onclick="hit++" onkeydown="hit++">Go</button><script>hit = 0</script>`,
      );
      assert.match(
        await refused('/type', { selector: 'input', text: 'delete all of it', timeout: 30_000 }),
        /lost the focus after 6 of/,
      );
      assert.equal(await js('hit'), 0);
    });

    test('a run of letters arrives once where the page hides keys, and stays out of another frame', async () => {
      for (const hidden of ['true', 'event.key == " "']) {
        await t.open(
          `<input><script>addEventListener('keydown', (event) => ${hidden} && event.stopImmediatePropagation(), true)</script>`,
        );
        const { body } = await t.agent.request('POST', '/type', { selector: 'input', text: 'grace hopper' });
        assert.equal(body.value ?? body.detail, 'grace hopper');
      }
      await t.open(
        `<input oninput="if (value.length == 6) frames[0].other.focus()"><iframe srcdoc="<input id=other>"></iframe>`,
      );
      await refused('/type', { selector: 'input', text: 'correct horse battery', timeout: 30_000 });
      assert.equal(await js('frames[0].other.value'), '');
    });

    test('a page that hears no keys gets the same text, and the keys once it listens', async () => {
      await t.open('<input value="ab" maxlength="6">');
      const type = async (text, clear) => (await post('/type', { selector: 'input', text, clear })).value;
      assert.deepEqual(
        [await type('漢字'), await type('12345678', true), await type('123456', true)],
        ['ab漢字', '123456', '123456'],
      );
      await post('/execute', { expression: 'keys = []; addEventListener("keyup", ({ key }) => keys.push(key))' });
      assert.equal(await type('xy', true), 'xy');
      assert.deepEqual((await post('/execute', { expression: 'keys.slice(-2)' })).result, ['x', 'y']);
    });

    test('it goes to the end of a field without focus, and to the caret of one with it', async () => {
      await t.open('<input type=email value="ab" onkeydown="keys.push(event.code)"><script>keys = []</script>');
      assert.equal((await post('/type', { selector: 'input', text: 'c' })).value, 'abc');
      await post('/press', { key: 'Home' });
      assert.equal((await post('/type', { selector: 'input', text: '1' })).value, '1abc');
      await post('/press', { key: 'Control+A', selector: 'input' });
      assert.equal((await post('/type', { selector: 'input', text: 'z' })).value, 'z');
      assert.deepEqual(await js('keys'), ['KeyC', 'Home', 'Digit1', 'ControlLeft', 'KeyA', 'KeyZ']);
      assert.match(await t.agent.refuses('invalid-request', 'POST /press', { key: 'Entr' }), /"Entr" is no key/);
    });

    test('an editor that reverts changes without beforeinput takes two lines in its inner paragraph', async () => {
      await t.open(`<div id=e contenteditable><p id=inner>a</p><p>z</p></div><script>let announced, kept = e.innerHTML;
        e.onbeforeinput = (event) => { announced = event.isTrusted };
        e.oninput = () => { if (announced) kept = e.innerHTML; else e.innerHTML = kept; announced = false }</script>`);
      assert.equal((await post('/type', { selector: '#inner', text: 'one\ntwo' })).value, 'aone\ntwo\nz');
      assert.equal((await post('/type', { selector: '#e', text: 'new', clear: true })).value, 'new');
    });

    test('dates, ranges, codes in several boxes and a submit work', async () => {
      await t.open(`<form action="/next"><input type=date name=d><input type=range name=r><input name=q><button>Go</button></form>
        <div id=code>${'<input maxlength=1 oninput="nextSibling?.focus()">'.repeat(3)}</div>`);
      assert.equal((await post('/type', { selector: '[name=d]', text: '2030-02-28' })).value, '2030-02-28');
      await t.agent.refuses('invalid-request', 'POST /type', { selector: '[name=d]', text: '28/02/2030' });
      await post('/type', { selector: '[name=r]', text: '75' });
      await post('/type', { selector: '#code', text: '429' });
      assert.equal(await js(`[...code.children].map((box) => box.value).join('')`), '429');
      const { value, navigated } = await post('/type', { selector: '[name=q]', text: 'x', submit: true });
      assert.deepEqual([value, navigated.url], ['x', `${t.site.url}/next?d=2030-02-28&r=75&q=x`]);
    });

    test('a field that cannot or will not take the text is refused', async () => {
      await t.open(`<input id=ro readonly><input id=no onkeydown="return false"><p id=p>Text</p><button id=b onclick="pressed = 1">B</button>
        <input id=jump oninput="b.focus()"><input id=late readonly onclick="readOnly = false">`);
      const why = (selector) => refused('/type', { selector, text: 'a b', timeout: 20_000 });
      assert.match(await why('#ro'), /is read-only/);
      assert.match(await why('#no'), /refused the text/);
      assert.match(await why('#p'), /takes no text/);
      assert.match(await why('#jump'), /lost the focus after 1/);
      assert.match(await refused('/type', { selector: '#b', text: ' ' }), /takes no text/);
      assert.equal(await js('window.pressed'), null);
      assert.equal((await post('/type', { selector: '#late', text: 'in' })).value, 'in');
    });

    test('text that changes nothing is refused, and a value that Enter corrects is given as corrected', async () => {
      await t.open(`<input id=full maxlength=2 value=11><div id=stop tabindex=0>Text</div><input id=most onchange="value = 10">
        <div style="position:relative"><div aria-hidden=true>Fixed</div><textarea style="position:absolute;top:0;opacity:0"></textarea></div>`);
      for (const selector of ['#full', '#stop', 'textarea']) {
        assert.match(await refused('/type', { selector, text: '1', timeout: 20_000 }), /refused the text/);
      }
      assert.equal((await post('/type', { selector: '#most', text: '55', submit: true })).value, '10');
    });

    test('a drawn slider takes a number, and a date in parts an ISO date', async () => {
      const part = (max) => `<span role=spinbutton contenteditable aria-valuemax=${max}>1</span>`;
      await t.open(`<div role=slider tabindex=0 aria-valuemin=0 aria-valuemax=20 aria-valuenow=2 id=s
        onkeydown="ariaValueNow = +ariaValueNow + ({ ArrowRight: 2, ArrowLeft: -2 }[event.key] ?? 0)">o</div>
        <div role=group id=date>${[31, 12, 9999].map(part).join('.')}</div>`);
      assert.equal((await post('/type', { selector: '#s', text: '8' })).value, '8');
      assert.match(await refused('/type', { selector: '#s', text: '5', timeout: 20_000 }), /is now at 4/);
      await t.agent.refuses('invalid-request', 'POST /type', { selector: '#s', text: '21' });
      assert.equal((await post('/type', { selector: '#date', text: '2030-02-28' })).value, '2030-02-28');
      assert.equal(await js('date.textContent'), '28.02.2030');
    });

    test('a page that hears no keys gets its text in the field that was named, at the end', async () => {
      await t.open('<input id=a value=1><input id=b value=2><input id=c readonly>');
      for (const selector of ['#a', '#b', '#a']) await post('/type', { selector, text: 'x' });
      await refused('/type', { selector: '#c', text: 'x' });
      assert.deepEqual(await js('[a.value, b.value, c.value]'), ['1xx', '2x', '']);
    });

    test('text stays out of a field to which the page sends the focus when the last one has changed', async () => {
      await t.open('<input id=a onchange="setTimeout(() => c.focus())"><input id=b><input id=c>');
      await post('/type', { selector: '#a', text: 'first' });
      await post('/type', { selector: '#b', text: 'second' });
      assert.deepEqual(await js('[a.value, b.value, c.value]'), ['first', 'second', '']);
    });

    test('keys wait for a page that moves the focus or the caret only in its next frame', async () => {
      const box =
        '<input maxlength=3 oninput="this.value.length === 3 && requestAnimationFrame(() => this.nextSibling?.focus())">';
      await t.open(`<div id=code>${box.repeat(3)}</div><input id=card><script>
      card.oninput = () => {
        const grouped = card.value.replace(/ /g, '').replace(/(....)(?=.)/g, '$1 ');
        if (grouped === card.value) return;
        card.value = grouped;
        card.setSelectionRange(0, 0);
        requestAnimationFrame(() => card.setSelectionRange(99, 99));
      }</script>`);
      await post('/type', { selector: '#code input', text: '123456789' });
      assert.deepEqual(await js('[...code.children].map((box) => box.value)'), ['123', '456', '789']);
      assert.equal((await post('/type', { selector: '#card', text: '123456789012' })).value, '1234 5678 9012');
    });
  },
  OWN_CHROME,
);
