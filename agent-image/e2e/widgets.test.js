import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { usePages } from './support/pages.js';
import { WIDGET_ROUTES } from './support/widgets.js';

describe('third-party widgets, driven by refs and judged by their own state', () => {
  const t = usePages(WIDGET_ROUTES);
  const state = () => t.agent.evaluate('state');
  const act = async (path, line, more) => t.agent.post(path, { ref: await t.ref(line), ...more });
  const widget = (name, behaviour, body) =>
    test(behaviour, async () => {
      await t.agent.post('/navigate', { url: `${t.site.url}/?${name}` });
      await t.agent.post('/wait', { selector: '#root *' });
      await body();
    });

  widget('Controlled', 'a React input holding 10 is replaced by 25, then by nothing', async () => {
    await act('/type', '"Text"', { text: '25', clear: true });
    await act('/type', '"Count"', { text: '25', clear: true });
    assert.deepEqual(await state(), { text: '25', count: 25 });
    await act('/type', '"Text"', { text: '', clear: true });
    await act('/type', '"Count"', { text: '', clear: true });
    assert.deepEqual(await state(), { text: '', count: 0 });
  });

  widget('Quill', 'a rich editor is added to and replaced', async () => {
    assert.equal((await act('/type', /textbox.*Old/, { text: '!\nmore' })).value, 'Old\ntext!\nmore');
    assert.equal(await state(), 'Old\ntext!\nmore\n');
    await act('/type', /textbox.*Old/, { text: 'né 漢\n\nend', clear: true });
    assert.equal(await state(), 'né 漢\n\nend\n');
  });

  widget('CodeMirror', 'a code editor that draws only some of its lines is added to and replaced', async () => {
    await act('/type', 'textbox', { text: 'last();' });
    assert.equal(await state(), `${'old();\n'.repeat(500)}last();`);
    const snapshot = await t.snapshot();
    assert.match(snapshot, /textbox.*\[… text out of view …\]/);
    assert.doesNotMatch(snapshot, /text: \d+$/m);
    const text = 'if (a[0]) {\n    f("b");\n}\ng();';
    assert.equal((await act('/type', 'textbox', { text, clear: true })).value, text);
    assert.equal(await state(), text);
  });

  widget('Masks', 'masked inputs are filled in parts, replaced and emptied', async () => {
    assert.equal((await act('/type', '"Phone"', { text: '2125550199', clear: true })).value, '(212) 555-0199');
    await act('/type', '"Card"', { text: '123' });
    await act('/type', '"Phone"', { text: '', clear: true });
    await act('/type', '"Card"', { text: '45678' });
    assert.deepEqual(await state(), ['', '12345678']);
    await act('/type', '"Card"', { text: '8765-4321', clear: true });
    assert.deepEqual(await state(), ['', '87654321']);
  });

  widget('Calendar', 'a date picker refuses typing, and takes a day', async () => {
    assert.match(
      await t.agent.refuses('not-actionable', 'POST /type', { name: 'Day', text: '2030-03-09' }),
      /read-only/,
    );
    await act('/click', 'March 14, 2030');
    assert.equal(await state(), '2030-03-14');
  });

  widget('Material', "a component library's combobox, select, slider, switch, menu and dialog work", async () => {
    await act('/type', 'combobox "Fruit"', { text: 'apr' });
    await act('/click', 'option "Apricot"');
    await act('/select', 'combobox "Size', { value: 'Large' });
    await t.agent.post('/drag', { from: { ref: await t.ref('slider "Volume"') }, to: { x: 58 + 400 * 0.7, y: 220 } });
    assert.equal((await act('/click', '"Alerts"')).checked, true);
    await act('/click', 'button "Actions"');
    await act('/click', 'menuitem "Remove"');
    assert.deepEqual(await state(), { fruit: 'Apricot', size: 'L', volume: 70, on: true, asking: true });
    const behind = { ref: await t.ref('"Alerts"'), timeout: 2000 };
    assert.match(await t.agent.refuses('not-actionable', 'POST /click', behind), /covered by/);
    await act('/click', 'button "Confirm"');
    assert.equal((await state()).asking, false);
  });

  widget('Tags', 'a multiple combobox takes typed and chosen options, and clearing its text keeps them', async () => {
    await act('/type', 'combobox "Tags"', { text: 'Pe', submit: true });
    await act('/select', 'combobox "Tags"', { value: ['Apple'] });
    await act('/type', 'combobox "Tags"', { text: 'Apr', clear: true, submit: true });
    assert.deepEqual(await state(), { tags: ['Pear', 'Apple', 'Apricot'] });
  });

  widget('Range', 'a slider follows a drag and the keys', async () => {
    await t.agent.post('/drag', { from: { ref: await t.ref('slider') }, to: { x: 400, y: 110 } });
    await act('/press', 'slider', { key: 'ArrowRight' });
    assert.equal(await state(), 70);
  });

  widget('Shoelace', 'web components take text, clicks and choices', async () => {
    await act('/type', 'textbox "Name"', { text: 'new', clear: true });
    await act('/click', 'checkbox "Agree"');
    await act('/select', 'combobox "Pet"', { value: 'Dog' });
    await act('/click', 'button "Send"');
    assert.deepEqual(await state(), ['new', true, 'dog', true]);
  });

  for (const [name, kind] of [
    ['HtmlSort', 'HTML drag and drop'],
    ['PointerSort', 'the pointer'],
  ]) {
    widget(name, `a list is sorted with ${kind}`, async () => {
      await t.agent.post('/drag', { from: { ref: await t.ref('Item A') }, to: { ref: await t.ref('Item C') } });
      assert.equal(await state(), 'BCAD');
    });
  }

  for (const [name, library] of [
    ['LongHtmlSort', 'SortableJS'],
    ['LongPointerSort', 'SortableJS with the pointer'],
    ['Dragula', 'Dragula'],
    ['JQuerySort', 'jQuery UI'],
  ]) {
    for (const [style, room] of [
      ['', 'the screen'],
      ['height:400px;overflow:auto', 'its box'],
    ]) {
      widget(name, `a list longer than ${room} is sorted by ${library}, at the edge and beyond`, async () => {
        const order = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
        const atEdge = await t.agent.evaluate(`root.style = '${style}';
          Math.floor((Math.min(innerHeight, root.offsetHeight) - 20) / root.firstChild.offsetHeight)`);
        for (const [from, to] of [
          [1, atEdge],
          [0, 22],
          [24, 3],
        ]) {
          const [source, target] = [from, to].map((index) => ({ selector: `#root > [data-id=${order[index]}]` }));
          await t.agent.post('/drag', { from: source, to: target, timeout: 20_000 });
          order.splice(to, 0, ...order.splice(from, 1));
          assert.equal(await state(), order.join(''));
        }
      });
    }
  }

  widget('Board', 'a card is dragged to a column', async () => {
    await t.agent.post('/drag', { from: { ref: await t.ref('"Card"') }, to: { name: 'Done' } });
    assert.deepEqual(await state(), { column: 'Done' });
  });

  widget(
    'LongBoard',
    'a card reaches a column at the edge or out of sight, though the board scrolls there',
    async () => {
      const atEdge = await t.agent.evaluate('document.elementFromPoint(50, innerHeight - 5).textContent');
      for (const column of [atEdge, 'Column H']) {
        await t.agent.post('/drag', { from: { ref: await t.ref('"Card"') }, to: { name: column }, timeout: 20_000 });
        assert.deepEqual(await state(), { column });
      }
    },
  );

  widget('Rows', 'a virtualised list is scrolled to rows that did not exist', async () => {
    assert.equal((await act('/scroll', '[scrollable]', { y: 15_000 })).atEnd, false);
    await act('/click', '"Row 505"');
    assert.deepEqual(await state(), { row: 505 });
    assert.equal((await act('/scroll', '[scrollable]', { direction: 'bottom' })).atEnd, true);
    await act('/click', '"Row 9999"');
    assert.deepEqual(await state(), { row: 9999 });
  });
});
