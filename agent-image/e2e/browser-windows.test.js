import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { test } from 'node:test';
import { tempDir } from './support/agent.js';
import { describeInEachSetting, usePages } from './support/pages.js';

const NEXT = '<button onclick="document.title = `alive`">Next</button>';

describeInEachSetting("no window of the browser's own blocks a tab unseen", (setting) => {
  const t = usePages(
    { '/private': (_, response) => response.writeHead(401, { 'www-authenticate': 'Basic realm="Staff"' }).end() },
    setting,
  );
  const post = (path, body) => t.agent.post(path, body);
  const goesOn = async () => {
    const answer = await post('/click', { name: 'Next' });
    assert.equal(await t.agent.evaluate('document.title'), 'alive');
    return answer;
  };

  const asks = {
    'a print': 'print()',
    "a frame's print": 'frames[0].print()',
    'a place': 'navigator.geolocation.getCurrentPosition(Object)',
    notifications: 'Notification.requestPermission()',
    'a screen to share': 'navigator.mediaDevices.getDisplayMedia()',
    'a USB device': 'navigator.usb.requestDevice({ filters: [] })',
    'a folder': 'showDirectoryPicker()',
    'a place to save': 'showSaveFilePicker()',
    'a passkey': 'navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })',
    'a colour': 'new EyeDropper().open()',
  };
  for (const [what, script] of Object.entries(asks)) {
    test(`the tab goes on after its page has asked for ${what}`, async () => {
      const path = t.site.add(`<button onclick="${script}">Ask</button>${NEXT}<iframe srcdoc=Inner></iframe>`);
      await post('/navigate', { url: t.site.crossSite + path });
      await post('/click', { name: 'Ask' });
      await goesOn();
    });
  }

  for (const target of ['_self', '_blank']) {
    test(`a link for another program, with target ${target}, is reported`, async () => {
      await t.open(`<a href="someapp://open?id=7" target=${target}>Open</a>${NEXT}`);
      const answer = await post('/click', { name: 'Open' });
      assert.match(answer.note, /asked to open someapp:\/\/open\?id=7 in another program/);
      await goesOn();
    });
  }

  test('a page behind HTTP authentication says that it wants a sign-in', async () => {
    await t.open('<a href="/private">Staff</a>');
    assert.match((await post('/click', { name: 'Staff' })).navigated.error, /sign-in/);
    assert.match((await t.agent.get('/snapshot')).note, /sign-in/);
    await t.open(NEXT);
    await goesOn();
  });

  test("the prompt that a page's own request brings up is declined", async () => {
    await t.open(`<button onclick="fetch('/private')">Load</button>${NEXT}`);
    await post('/click', { name: 'Load', observe: 'changes' });
    await goesOn();
  });

  test('a bad certificate names its cure', async (context) => {
    const pem = join(tempDir(), 'site.pem');
    const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout ${pem}.key -out ${pem}`;
    execFileSync('openssl', request.split(' '), { stdio: 'ignore' });
    const server = createServer({ key: readFileSync(`${pem}.key`), cert: readFileSync(pem) });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    context.after(() => server.close());
    const url = `https://127.0.0.1:${server.address().port}/`;
    const cure = /ERR_CERT.*trust/;
    assert.match(await t.agent.refuses('navigation-failed', 'POST /navigate', { url }), cure);
    await t.open(`<a href="${url}">Secure</a>`);
    assert.match((await post('/click', { name: 'Secure' })).navigated.error, cure);
  });

  test('a file is given to the chooser that a click has opened, and refused plainly to a picker', async () => {
    await post('/files', { name: 'a.txt', text: 'one' });
    await t.open(`<input type=file id=file hidden><button onclick="file.click()">Attach</button>
      <button onclick="showOpenFilePicker()">Pick</button>${NEXT}`);
    assert.equal((await post('/click', { name: 'Attach' })).fileChooser, true);
    await post('/upload', { path: 'a.txt' });
    assert.equal(await t.agent.evaluate('file.files[0].text()'), 'one');
    assert.match((await post('/click', { name: 'Pick' })).note, /File System Access/);
    const refusal = await t.agent.refuses('not-actionable', 'POST /upload', { name: 'Pick', path: 'a.txt' });
    assert.match(refusal, /File System Access/);
    await goesOn();
  });
});
