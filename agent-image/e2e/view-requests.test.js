import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { eventually, tempDir } from './support/agent.js';
import { PHONE } from './support/person.js';
import { GREEN, painted, useViewers } from './support/viewing.js';

const LARGE = '<style>input { display: block; font-size: 40px; margin: 20px }</style>';

describe("what a page wants of the person's own browser", () => {
  const shared = useViewers();
  const { open, view, middleOf, becomes } = shared;

  test("a date, a colour and a suggestion are chosen where the person sees them, in another site's frame too", async () => {
    const inner = shared.site.add(
      `${LARGE}<input type=time id=hour onchange="parent.postMessage(value, '*')"><script>onclick = () => hour.showPicker()</script>`,
    );
    await open(`${LARGE}<input type=date id=day><input type=color id=tint><input id=fruit list=fruits>
      <datalist id=fruits><option>apple<option>pear<option value="<b>plum</b>"></datalist>
      <iframe src="${shared.site.crossSite}${inner}" width=600 height=200></iframe>
      <script>changes = []; onchange = ({ target }) => changes.push(target.value); onmessage = ({ data }) => changes.push(data)</script>`);
    const viewer = await view();
    const { keyboard } = viewer.page;
    const picker = (name) => viewer.page.getByRole('dialog', { name }).getByLabel('Value');
    const iconOf = (box) => ({ x: box.right - 22, y: box.y + box.height / 2 });

    await viewer.click(iconOf(await shared.agent.evaluate('day.getBoundingClientRect().toJSON()')));
    await picker('Choose a date').waitFor();
    await keyboard.type('03142031\n');
    await becomes('changes', ['2031-03-14']);

    await viewer.click(await middleOf('#tint'));
    await picker('Choose a colour').fill('#336699');
    await viewer.button('Set').click();
    await becomes(`[tint.value, document.querySelector('input:open')]`, ['#336699', null]);

    await viewer.click(await middleOf('#fruit'));
    await viewer.button('apple').waitFor();
    await keyboard.type('plu');
    await viewer.button('apple').waitFor({ state: 'detached' });
    await viewer.button('<b>plum</b>').click();
    await becomes('fruit.value', '<b>plum</b>');

    const frame = await shared.agent.evaluate(`document.querySelector('iframe').getBoundingClientRect().toJSON()`);
    await viewer.click({ x: frame.x + 50, y: frame.y + 50 });
    await keyboard.press('Alt+ArrowDown');
    await picker('Choose a time').fill('09:30');
    await keyboard.press('Enter');
    await becomes('changes.at(-1)', '09:30');
  });

  test('dropped files reach an input and a drop zone, open in no tab, and go when the tab closes', async () => {
    const lane = shared.agent.lane('drops');
    const html = `<body style="margin: 0"><input id=field type=file style="display: block; width: 600px; height: 200px">
      <div style="height: 200px" ondragover="return false"
        ondrop="event.preventDefault(); Promise.all([...event.dataTransfer.files].map((it) => it.text())).then((all) => window.zone = all)"></div>
      <div title=careless style="height: 200px" ondragover="return false" ondrop="event.stopPropagation()"></div>
      <script>drops = 0; addEventListener('drop', () => drops++, true)</script>`;
    const url = shared.site.url + shared.site.add(html);
    await lane.post('/navigate', { url });
    const viewer = await view({ scope: 'control', lane: 'drops' });
    const desktop = await viewer.page.context().newCDPSession(viewer.page);
    const stored = () => readdirSync(join(shared.agent.stateDir, 'attachments')).length;
    async function drop(point, ...texts) {
      const files = texts.map((text) => join(tempDir(), `${text}.txt`));
      for (const [n, file] of files.entries()) writeFileSync(file, texts[n]);
      const [x, y] = await viewer.at(point);
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await desktop.send('Input.dispatchDragEvent', {
          type,
          x,
          y,
          data: { items: [], files, dragOperationsMask: 1 },
        });
    }

    await drop({ x: 900, y: 800 }, 'astray');
    await viewer.sees('Nothing takes a file where you dropped it.');
    assert.equal(stored(), 0);
    for (const [n, y] of [500, 100].entries()) {
      await drop({ x: 100, y }, 'one');
      await eventually(() => lane.evaluate(`drops === ${n + 1}`));
      await viewer.page.getByText('Sending').waitFor({ state: 'detached' });
    }
    await drop({ x: 100, y: 300 }, 'two', 'three');
    assert.deepEqual(await eventually(() => lane.evaluate('window.zone')), ['two', 'three']);
    assert.equal(await lane.evaluate('field.files[0].text()'), 'one');
    const urls = (await shared.agent.get('/tabs')).tabs.map((tab) => tab.url);
    assert.ok(urls.includes(url) && !urls.some((each) => each.startsWith('file:')), `${urls}`);
    assert.deepEqual((await shared.agent.get('/files')).files, []);
    assert.equal(stored(), 4);
    await shared.agent.delete('/lanes/drops');
    await eventually(() => stored() === 0);
  });

  test('HTTP authentication asks, says when the password is wrong, and can be asked for again', async () => {
    const path = shared.site.add(({ headers }, response) =>
      headers.authorization === `Basic ${btoa('ada:hunter2')}`
        ? response.writeHead(200, { 'content-type': 'text/html' }).end(painted(GREEN))
        : response.writeHead(401, { 'www-authenticate': 'Basic realm="Staff"' }).end(),
    );
    const viewer = await view();
    await viewer.ready();
    const signIn = async (password) => {
      await viewer.page.getByLabel('User name').fill('ada');
      await viewer.page.getByLabel('Password').fill(password);
      await viewer.button('OK').click();
    };
    await viewer.page.getByLabel('Address').fill(shared.site.url + path);
    await viewer.page.keyboard.press('Enter');
    await signIn('wrong');
    await viewer.sees('The site did not accept that user name and password.');
    await viewer.button('Cancel').click();
    await viewer.sees('This page wants a sign-in');
    await viewer.button('Sign in').click();
    await signIn('hunter2');
    await viewer.shows(GREEN);
    await viewer.page.getByRole('alert').waitFor({ state: 'detached' });
  });

  test('an error says what a person can do, and goes with its page', async () => {
    await open(`<script>onclick = () => alert('Wait')</script>`);
    const viewer = await view();
    await viewer.click({ x: 50, y: 50 });
    await viewer.sees('Wait');
    await viewer.button('Reload').click();
    const error = viewer.page.getByRole('alert');
    assert.equal(await error.textContent(), "Answer the page's question first.");
    await viewer.button('OK').click();
    await error.waitFor({ state: 'detached' });

    await viewer.page.getByLabel('Address').fill(shared.site.url + shared.site.add(({ socket }) => socket.destroy()));
    await viewer.page.keyboard.press('Enter');
    assert.equal(await error.textContent(), 'The site did not answer. Check the address, or try again.');
    await open(painted(GREEN));
    await error.waitFor({ state: 'detached' });
  });

  test('a swipe on a magnified page moves the picture to its edge, and then scrolls the page', async () => {
    await open('<body style="height: 5000px">');
    const viewer = await view(undefined, PHONE);
    await viewer.ready();
    await viewer.button('Actual size').tap();
    const phone = await viewer.page.context().newCDPSession(viewer.page);
    for (const [step, type] of ['touchStart', 'touchMove', 'touchMove', 'touchMove'].entries())
      await phone.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: 200, y: 680 - 200 * step }] });
    await phone.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    const panned = await viewer.page.locator('.ph-stage').evaluate((stage) => stage.scrollTop);
    assert.ok(panned > 100);
    await becomes(`Math.abs(scrollY + ${panned} - 600) < 5`, true);
  });
});
