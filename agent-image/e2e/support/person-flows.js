// What a person must be able to do with a hand-off's link, in any browser and through any ingress.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, eventually, tempDir } from './agent.js';
import { launchBrowser } from './person-browsers.js';

const PASSWORD = 'open-sesame-42';
const PATIENCE = 15_000;

/** Gives the sample site's sign-in page to the person, with `markup` in place of its content if there is any. */
async function handOver({ owner, model, siteUrl, page, downloads }, markup) {
  await owner.post('/navigate', { url: `${siteUrl}/login` });
  if (markup) await owner.evaluate(`document.body.innerHTML = ${JSON.stringify(markup)}; 0`);
  const { id, viewUrl } = await owner.post('/handoffs', { instruction: 'Over to you' });
  await page.goto('about:blank');
  await page.goto(viewUrl);
  const picture = () =>
    page.$eval('.ph-input', (input) => ({
      ...input.getBoundingClientRect().toJSON(),
      fitted: document.querySelector('canvas').width === innerWidth,
    }));
  await eventually(async () => (await picture()).fitted, PATIENCE);

  const button = (name) => page.locator(`button::-p-text(${name})`).setTimeout(PATIENCE).click();
  const sees = (text) =>
    eventually(() => page.$eval('main', (main, wanted) => main.textContent.includes(wanted), text), PATIENCE);
  async function shortcut(key) {
    await page.keyboard.down('Control');
    await page.keyboard.press(key);
    await page.keyboard.up('Control');
  }
  /** Works in a field outside the viewer, as in another program. */
  async function elsewhere(text, work) {
    const field = await page.evaluateHandle((value) => {
      const area = document.body.appendChild(Object.assign(document.createElement('textarea'), { value }));
      area.focus({ preventScroll: true });
      area.select();
      return area;
    }, text);
    await work();
    return field.evaluate((area) => area.remove() ?? area.value);
  }

  return {
    owner,
    model,
    page,
    downloads,
    button,
    sees,
    shortcut,
    copies: (text) => elsewhere(text, () => shortcut('c')),
    clipboardBecomes: (text) =>
      eventually(async () => assert.equal(await elsewhere('', () => shortcut('v')), text) ?? true, PATIENCE),
    becomes: (expression, expected) =>
      eventually(async () => assert.deepEqual(await owner.evaluate(expression), expected) ?? true, PATIENCE),
    async click(selector) {
      const target = await owner.evaluate(`document.querySelector('${selector}').getBoundingClientRect().toJSON()`);
      const { x, y } = await picture();
      await page.mouse.click(x + target.x + Math.min(20, target.width / 2), y + target.y + target.height / 2);
    },
    async done() {
      await button('Done');
      assert.equal((await owner.get(`/handoffs/${id}`, { wait: PATIENCE })).state, 'done');
      await sees('Thank you');
    },
  };
}

const boxes = (id, onInput) =>
  `<p id=${id}>${`<input maxlength=1 style="width: 40px; padding: 4px; display: inline" ${onInput}>`.repeat(6)}</p>`;

export const FLOWS = {
  async 'signs in with a pasted password, which the agent cannot read or paste'(session) {
    const person = await handOver(session);
    await person.owner.evaluate(`password.onchange = () => console.log('leak', password.value); 0`);
    await person.copies(PASSWORD);
    await person.click('#user');
    await person.page.keyboard.type('ada');
    await person.page.keyboard.press('Tab');
    await person.shortcut('v');
    await person.page.keyboard.press('Enter');
    await person.done();

    assert.equal((await person.model.get('/markdown', { selector: '#status' })).markdown, 'Signed in as **ada**.');
    const log = JSON.stringify(await person.model.get('/console'));
    assert.ok(log.includes('leak ••••••••') && !log.includes(PASSWORD), log);
    await person.owner.evaluate(`document.body.innerHTML = '<input id=spy>'; spy.focus()`);
    await person.model.post('/press', { key: 'Control+v' });
    assert.equal(await person.owner.evaluate('spy.value'), '');
    await person.owner.delete('/cookies');
  },

  async 'pastes a code into six boxes, as a real paste'(session) {
    const person = await handOver(
      session,
      boxes('typed', 'oninput="this.nextElementSibling?.focus()"') + boxes('spread', ''),
    );
    await person.owner.evaluate(`pastes = [];
      document.onpaste = (event) => pastes.push(event.isTrusted);
      spread.onpaste = (event) => {
        event.preventDefault();
        [...event.clipboardData.getData('text')].forEach((each, n) => spread.children[n].value = each);
      }; 0`);
    for (const [row, text, code] of [
      ['typed', '123 456', '123456'],
      ['typed', '654321\n', '654321'],
      ['typed', 'A1B2C3', 'A1B2C3'],
      ['spread', '407 719', '407719'],
    ]) {
      await person.copies(text);
      await person.click(`#${row} input`);
      await person.shortcut('v');
      await person.becomes(`[...${row}.children].map((box) => box.value).join('')`, code);
    }
    await person.becomes('pastes', [true, true, true, true]);
    await person.owner.evaluate(`console.log('codes', 'A1B2C3', '407719')`);
    await person.done();
    assert.match(JSON.stringify(await person.model.get('/console')), /codes •{8} •{8}/);
  },

  async 'copies out of the page, and moves text with cut and paste'(session) {
    const person = await handOver(
      session,
      `<input id=from value="moved text"><input id=to><input id=key value="key-123" readonly>
      <button id=copy onclick="navigator.clipboard?.writeText(key.value) ?? (key.select(), document.execCommand('copy'))">Copy</button>`,
    );
    await person.copies('my own old secret');
    await person.click('#from');
    // A page that is slow over the cut makes sure that the paste is sent before the text has come back.
    await person.owner.evaluate('from.oncut = () => { for (const end = Date.now() + 400; Date.now() < end; ); }; 0');
    await person.shortcut('a');
    await person.shortcut('x');
    await person.page.keyboard.press('Tab');
    await person.shortcut('v');
    await person.becomes('[from.value, to.value]', ['', 'moved text']);
    await person.clipboardBecomes('moved text');

    await person.click('#copy');
    await person.clipboardBecomes('key-123');

    await person.click('#to');
    await person.page.keyboard.press('End');
    await person.page.keyboard.type('!');
    await person.shortcut('a');
    await person.shortcut('c');
    await person.clipboardBecomes('moved text!');
    await person.done();
  },

  async 'attaches a file that the agent cannot read, and saves a download'(session) {
    const person = await handOver(
      session,
      `<input id=upload type=file onchange="back.href = window.URL.createObjectURL(this.files[0])">
      <p><a id=back download=returned.bin>Download it</a>`,
    );
    const [path, bytes] = [join(tempDir(), 'résumé 1.bin'), randomBytes(500_000)];
    writeFileSync(path, bytes);
    const [chooser] = await Promise.all([
      person.page.waitForFileChooser({ timeout: PATIENCE }),
      person.click('#upload'),
    ]);
    await chooser.accept([path]);
    await person.becomes('[upload.files[0]?.name, upload.files[0]?.size]', ['résumé 1.bin', bytes.length]);

    await person.click('#back');
    await person.sees('The page sent returned.bin (500 kB).');
    assert.deepEqual(readdirSync(person.downloads), []);
    await person.button('Save');
    await eventually(() => readFileSync(join(person.downloads, 'returned.bin')).equals(bytes), PATIENCE);
    await person.done();

    assert.deepEqual(
      (await person.model.get('/files')).files.map(({ name }) => name),
      ['returned.bin'],
    );
    await person.model.delete('/files/returned.bin');
  },
};

/** A person with that browser, and a lane of their own in the session. Pass the result to each of the `FLOWS`. */
export async function startPerson(browser, { apiUrl, token, siteUrl }) {
  const owner = new Client(apiUrl, token).lane(browser.toLowerCase());
  const [made, person] = await Promise.all([
    owner.post('/tokens', { scope: 'agent', ttlSeconds: 600 }),
    launchBrowser(browser, new URL(apiUrl).hostname),
  ]);
  return { ...person, owner, model: owner.as(made.token), siteUrl };
}
