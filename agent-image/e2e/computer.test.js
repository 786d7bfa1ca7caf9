import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { PNG } from 'pngjs';
import { usePages } from './support/pages.js';
import { mint } from './support/tokens.js';
import { WIDGET_ROUTES } from './support/widgets.js';

const [RED, GREEN, BLUE] = ['255,0,0', '0,255,0', '0,0,255'];
/** The colour of the OK button in the picture of a dialog. */
const OK = '11,87,208';
const at = (x, y, width, height, more = '') =>
  `style="position:absolute;box-sizing:border-box;left:${x}px;top:${y}px;width:${width}px;height:${height}px;${more}"`;
const LOG = `<script>log = []; const hear = (types, say) => types.split(' ').forEach((type) =>
  addEventListener(type, (e) => log.push([type, ...say(e), ...['ctrl', 'shift'].filter((key) => e[key + 'Key'])].join(' '))))</script>`;
const FRUIT = `<option>Apple<option style="background:rgb(${GREEN})">Pear<option>A fruit with a long name`;

let pictures = 0;
function pictureOf({ screenshot }) {
  const bytes = Buffer.from(screenshot, 'base64');
  if (process.env.PICTURES) writeFileSync(`${process.env.PICTURES}/${++pictures}.png`, bytes);
  return PNG.sync.read(bytes);
}

/** The edges of all that has a colour, or null. */
function edgesOf(answer, colour) {
  const { width, data } = pictureOf(answer);
  const [red, green, blue] = colour.split(',').map(Number);
  let edges = null;
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] !== red || data[i + 1] !== green || data[i + 2] !== blue) continue;
    const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)];
    edges = edges ? [Math.min(edges[0], x), edges[1], Math.max(edges[2], x + 1), y + 1] : [x, y, x + 1, y + 1];
  }
  return edges;
}

function middleOf(answer, colour) {
  const [left, top, right, bottom] = edgesOf(answer, colour) ?? assert.fail(`the picture has no ${colour}`);
  return [(left + right) >> 1, (top + bottom) >> 1];
}

describe('POST /computer', () => {
  const t = usePages(WIDGET_ROUTES, { lane: 'named' });
  let model;
  before(() => {
    model = t.agent.as(mint({ scope: 'agent' }));
  });
  const claude = (action, fields) => model.post('/computer', { anthropic: { action, ...fields } });
  const gpt = (...actions) => model.post('/computer', { openai: { type: 'computer_call', actions } });
  const refused = (kind, action, fields) => model.refuses(kind, 'POST /computer', { anthropic: { action, ...fields } });
  const click = (...coordinate) => claude('left_click', { coordinate });
  const value = (expression) => t.agent.evaluate(expression);
  const heard = () => value('log.splice(0)');

  test('each kind of click arrives with its button, its count and the keys that are held', async () => {
    await t.open(`${LOG}<script>hear('mousedown', (e) => [e.x, e.y, e.button, e.detail])</script>`);
    await claude('right_click', { coordinate: [5, 6], key: 'shift' });
    await claude('left_click', { coordinate: [30, 40], text: 'ctrl+shift' });
    await claude('mouse_move', { coordinate: [50, 60] });
    await claude('double_click');
    await gpt({ type: 'click', button: 'wheel', x: 7, y: 8, keys: ['CTRL'] });
    const wanted = ['5 6 2 1 shift', '30 40 0 1 ctrl shift', '50 60 0 1', '50 60 0 2', '7 8 1 1 ctrl'];
    assert.deepEqual(
      await heard(),
      wanted.map((each) => `mousedown ${each}`),
    );
    assert.equal((await claude('cursor_position')).output, 'X=7,Y=8');
    assert.match(await refused('not-actionable', 'left_click', { coordinate: [9000, 5] }), /outside the viewport/);
    assert.match(await refused('invalid-request', 'teleport'), /Unknown action "teleport"/);
  });

  test('text goes where the focus is, over a selection and across tabs, and is refused where nothing takes it', async () => {
    await t.open(
      `<form><input name=a value=old ${at(0, 0, 200, 30)}><input name=b><input name=c type=date><button></form>`,
    );
    assert.match(await refused('not-actionable', 'type', { text: 'lost' }), /No field has the focus/);
    for (const text of ['old', 'né\tAda\t01152024']) {
      await claude('triple_click', { coordinate: [100, 15] });
      await claude('type', { text });
    }
    await click(150, 15);
    await claude('key', { text: 'BackSpace', repeat: 2 });
    const { url } = await gpt(
      { type: 'type', text: 'x' },
      { type: 'keypress', keys: ['CTRL', 'A'] },
      { type: 'type', text: 'é\n' },
    );
    assert.equal(decodeURI(new URL(url).search), '?a=é&b=Ada&c=2024-01-15');
    assert.equal(new URL((await gpt({ type: 'click', button: 'back', x: 0, y: 0 })).url).search, '');
    assert.equal((await claude('key', { text: 'alt+Right' })).url, url);
    assert.match(await refused('not-actionable', 'key', { text: 'alt+Right' }), /no page to go forward/);
    assert.match((await claude('key', { text: 'ctrl+l' })).output, /no address bar/);
  });

  test('a key that is held repeats, and is released when its time is over', async () => {
    await t.open(`${LOG}<script>hear('keydown keyup', (e) => [e.key, e.repeat])</script>`);
    const began = Date.now();
    await claude('hold_key', { text: 'shift+a', duration: 0.9 });
    assert.ok(Date.now() - began >= 900);
    const wanted = [
      'keydown Shift false shift',
      'keydown A false shift',
      'keydown A true shift',
      'keyup A false shift',
    ];
    assert.deepEqual([...new Set(await heard())], [...wanted, 'keyup Shift false']);
    const late = { anthropic: { action: 'wait', duration: 5 }, timeout: 1000 };
    assert.match(await model.refuses('invalid-request', 'POST /computer', late), /'timeout' must be over/);
  });

  test('the wheel turns what is under the pointer, with the keys that are held', async () => {
    await t.open(`<div id=box ${at(0, 0, 200, 200, 'overflow:auto')}><p style="height:900px;width:900px"></div>
      ${LOG}<script>hear('wheel', (e) => [e.deltaY])</script>`);
    await claude('scroll', { coordinate: [50, 50], scroll_direction: 'down', scroll_amount: 3 });
    await gpt({ type: 'scroll', x: 50, y: 50, scroll_x: 40, scroll_y: 0 });
    assert.deepEqual(await value('[box.scrollLeft, box.scrollTop]'), [40, 300]);
    assert.match((await claude('scroll', { scroll_direction: 'up', scroll_amount: 9 })).output, /no further/);
    await claude('scroll', { scroll_direction: 'down', scroll_amount: 1, text: 'ctrl' });
    assert.deepEqual([(await heard()).at(-1), await value('devicePixelRatio')], ['wheel 100 ctrl', 1]);
  });

  test('a drag passes through each point of its path', async () => {
    await t.open(`${LOG}<script>hear('mousedown mousemove mouseup', (e) => [e.x, e.y, e.buttons])</script>`);
    const path = [
      [10, 10],
      [200, 10],
      [200, 200],
    ].map(([x, y]) => ({ x, y }));
    await gpt({ type: 'drag', path, keys: ['SHIFT'] });
    const log = await heard();
    assert.deepEqual([log[1], log.at(-1)], ['mousedown 10 10 1 shift', 'mouseup 200 200 0 shift']);
    assert.ok(log.includes('mousemove 200 10 1 shift'), `${log}`);
  });

  test("others' widgets are dragged, in one action and with the button held across requests", async () => {
    const open = async (name) => {
      await t.agent.post('/navigate', { url: `${t.site.url}/?${name}` });
      await t.agent.post('/wait', { selector: '#root *' });
    };
    await open('Range');
    await claude('left_click_drag', { start_coordinate: [151, 110], coordinate: [401, 110] });
    assert.equal(await value('state'), 60);

    await open('HtmlSort');
    assert.match(await refused('not-actionable', 'left_mouse_up'), /not down/);
    await claude('mouse_move', { coordinate: [100, 35] });
    await claude('left_mouse_down');
    assert.match(await refused('not-actionable', 'left_click'), /still down/);
    await claude('mouse_move', { coordinate: [100, 170] });
    await claude('left_mouse_up');
    assert.equal(await value('state'), 'BCAD');

    await open('Quill');
    await click(600, 80);
    await gpt({ type: 'keypress', keys: ['CTRL', 'A'] }, { type: 'type', text: 'one\ntwo' });
    assert.equal(await value('state'), 'one\ntwo\n');
  });

  test('a release of the button says that it began a download, or that a form was not sent', async () => {
    const pressAndRelease = async (html) => {
      await t.open(html);
      await claude('left_mouse_down', { coordinate: [50, 50] });
      return JSON.stringify(await claude('left_mouse_up', { coordinate: [50, 50] }));
    };
    const slow = t.site.add((_, response) => setTimeout(() => response.end('Late'), 400));
    assert.match(
      await pressAndRelease(`<a download=late.txt href="${slow}" ${at(0, 0, 200, 100)}>Get</a>`),
      /late\.txt/,
    );
    assert.match(
      await pressAndRelease(
        `<form><button ${at(0, 0, 200, 100)}>Send</button><input required ${at(0, 200, 200, 20)}></form>`,
      ),
      /not sent/,
    );
  });

  test('a drop-down list is in the picture and takes a click, in a page, a shadow root and a frame', async () => {
    const select = `<select ${at(20, 20, 200, 24)} onchange="top.postMessage(value, '*')">${FRUIT}</select>`;
    const hearing = '<script>chosen = new Promise((resolve) => onmessage = (e) => resolve(e.data))</script>';
    for (const html of [
      select,
      `<div><template shadowrootmode=open>${select}</template></div>`,
      `<iframe ${at(0, 0, 400, 300, 'border:0')} src="${t.site.crossSite}${t.site.add(select)}"></iframe>`,
    ]) {
      await t.open(hearing + html);
      await claude('screenshot');
      const closed = await click(...middleOf(await click(100, 30), GREEN));
      assert.deepEqual([await value('chosen'), edgesOf(closed, GREEN)], ['Pear', null]);
    }
  });

  test('so is one that a key or a script opens, and the select keeps its size and gets its look back', async () => {
    await t.open(
      `<select id=fruit>${FRUIT}</select><button ${at(300, 0, 80, 30)} onclick=fruit.showPicker()>Open</button>`,
    );
    const look = () => value('[fruit.offsetWidth, fruit.offsetHeight, getComputedStyle(fruit).appearance]');
    const [width, height, appearance] = await look();
    await claude('key', { text: 'Tab' });
    assert.ok(edgesOf(await claude('key', { text: 'space' }), GREEN));
    assert.deepEqual((await look()).slice(0, 2), [width, height]);
    assert.ok(edgesOf(await claude('zoom', { region: [0, 0, 300, 200] }), GREEN));
    await claude('key', { text: 'Down Down Return' });
    assert.deepEqual([await value('fruit.selectedIndex'), await look()], [2, [width, height, appearance]]);

    // The browser lets a script open a list only in the tab that is in front.
    await t.root.post('/navigate', { url: await value('location.href') });
    const inFront = (coordinate) => t.root.post('/computer', { anthropic: { action: 'left_click', coordinate } });
    await inFront(middleOf(await inFront([340, 15]), GREEN));
    assert.equal(await t.root.evaluate('fruit.value'), 'Pear');
  });

  test('the picture waits for the request that a click starts, and follows a tab that opens and closes', async () => {
    const colour = t.site.add((_, response) => setTimeout(() => response.end(`rgb(${RED})`), 300));
    const popup = t.site.add(
      `<body style="background:rgb(${BLUE})"><button ${at(0, 0, 99, 99)} onclick=window.close()>`,
    );
    await t.open(`<button ${at(0, 0, 99, 99)} onclick="fetch('${colour}').then(async (it) => document.body.style.background = await it.text())">
      </button><button ${at(100, 0, 99, 99)} onclick="window.open('${popup}')"></button>`);
    await t.root.post('/navigate', { url: t.site.url + t.site.add(`<body style="background:rgb(${GREEN})">`) });
    const painted = await click(50, 50);
    assert.deepEqual([!!edgesOf(painted, RED), edgesOf(painted, GREEN)], [true, null]);
    const opened = await click(150, 50);
    assert.deepEqual([opened.url, !!edgesOf(opened, BLUE)], [t.site.url + popup, true]);
    assert.equal((await click(50, 50)).url, painted.url);
  });

  test('a dialog is pictured and told, and is answered by a click or by keys, but never unseen', async () => {
    await t.open(`<button ${at(400, 0, 99, 99)} onclick="answer = confirm('Delete all?')"></button>
      <button ${at(500, 0, 99, 99)} onclick="answer = prompt('Your name?', 'Bob')"></button>`);
    const asking = await click(450, 50);
    assert.match(asking.output, /confirm: "Delete all\?"/);
    assert.match(await refused('dialog-open', 'left_click', { coordinate: [450, 50] }), /not done/);
    assert.equal((await click(...middleOf(asking, OK))).output, undefined);
    assert.equal(await value('answer'), true);

    const enter = { type: 'keypress', keys: ['ENTER'] };
    const blind = { openai: [{ type: 'click', button: 'left', x: 450, y: 50 }, enter] };
    assert.match(await model.refuses('dialog-open', 'POST /computer', blind), /1 of 2 actions were done/);
    await claude('key', { text: 'Escape' });
    assert.equal(await value('answer'), false);

    assert.ok(edgesOf(await click(550, 50), OK));
    await gpt({ type: 'type', text: 'Ada' }, enter);
    assert.equal(await value('answer'), 'Ada');
  });

  test('a password that it types is masked in text, and leaves the picture whole', async () => {
    await t.open(`<input type=password ${at(0, 0, 200, 30)} onchange="alert('It is ' + value)">`);
    await click(50, 15);
    // The base64 of every PNG starts with these letters.
    await claude('type', { text: 'iVBORw0K' });
    const told = await claude('key', { text: 'Tab' });
    assert.match(told.output, /It is •+"/);
    assert.ok(edgesOf(told, OK));
    await claude('key', { text: 'Return' });
  });

  test('on a dense screen a pixel is still a coordinate, and a zoom enlarges its region', async () => {
    await t.root.post('/stop');
    await t.root.post('/start', { dpi: 144, width: 1001, height: 701 });
    await t.open(`<p style="height:3000px"><div id=far ${at(600, 1400, 40, 20, `background:rgb(${RED})`)} onclick="hit = true"></div>
      <select id=fruit ${at(20, 1020, 200, 24)}>${FRUIT}</select>`);
    const answer = await claude('scroll', { coordinate: [500, 50], scroll_direction: 'down', scroll_amount: 10 });
    const { width, height } = pictureOf(answer);
    assert.deepEqual([width, height], await value('[innerWidth, innerHeight]'));
    assert.deepEqual(edgesOf(answer, RED), [600, 400, 640, 420]);
    await click(...middleOf(answer, RED));
    await click(...middleOf(await click(100, 30), GREEN));
    assert.deepEqual(await value('[hit, fruit.value]'), [true, 'Pear']);

    const [left, , right] = edgesOf(await claude('zoom', { region: [580, 390, 780, 440] }), RED);
    assert.ok(Math.abs(left - width / 10) <= 2 && Math.abs(right - (width * 3) / 10) <= 2, `${left} to ${right}`);
    assert.match(await refused('invalid-request', 'zoom', { region: [0, 0, 5000, 10] }), /beyond the picture/);
  });
});
