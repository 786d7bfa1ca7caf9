import assert from 'node:assert/strict';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import WebSocket, { WebSocketServer } from 'ws';
import { eventually, runJar, startAgent, tempDir } from './support/agent.js';
import { upgradeStatus } from './support/cdp.js';
import { codeOf, EXTENSION, openChrome, startExtensionAgent } from './support/own-chrome.js';
import { startSite } from './support/site.js';

async function doctor(stateDir) {
  const child = runJar(['doctor', '--extension', `--state-dir=${stateDir}`]);
  return { code: await child.exited, output: child.output };
}

describe('pairing, and several profiles', () => {
  let agent;
  let site;
  let work;
  let home;
  const socketUrl = () => `${agent.base.replace('http', 'ws')}/extension`;
  const command = async (profile, session, action, args) =>
    (await agent.request('POST', '//command', { profile, session, action, args })).body;

  before(async () => {
    site = await startSite({ '/': '<title>Home</title>' });
    agent = await startExtensionAgent();
    work = await openChrome(agent.folder);
    home = await openChrome(agent.folder);
  });
  after(async () => {
    site?.close();
    await Promise.all([agent?.stop(), work?.quit(), home?.quit()]);
  });

  test('before pairing, requests and doctor say which step is missing', async () => {
    assert.match(await agent.refuses('not-active', 'GET /tabs'), /No Chrome profile is paired/);
    assert.deepEqual((await agent.get('/status')).missingDependencies, []);
    const [unstarted, unpaired] = await Promise.all([doctor(tempDir()), doctor(agent.stateDir)]);
    assert.match(unstarted.output, /fail +Agent +not running/);
    assert.match(unpaired.output, /fail +Pairing +no profile is paired: load .*extension at chrome:/);
    assert.deepEqual([unstarted.code, unpaired.code], [1, 1]);
  });

  test('a page, another extension and a program without the key are not let in', async () => {
    for (const origin of [undefined, site.url, `chrome-extension://${'a'.repeat(32)}`]) {
      assert.equal(await upgradeStatus(socketUrl(), { origin }), 403);
    }
    for (const pairing of [true, false]) {
      const socket = new WebSocket(socketUrl(), { origin: EXTENSION });
      const heard = [];
      socket.on('message', (data) => {
        const { id, method } = JSON.parse(data);
        heard.push(method);
        socket.send(
          JSON.stringify({ id, result: { protocol: 1, id: 'x', name: 'x', pairing, nonce: 'n', proof: '00' } }),
        );
      });
      assert.equal((await once(socket, 'close'))[0], 1008);
      assert.deepEqual(heard, ['Porthole.hello']);
    }
    assert.deepEqual(await agent.get('/profiles'), { profiles: [] });
  });

  test('the extension serves no program that does not know the code', async () => {
    const fake = await startSite();
    new WebSocketServer({ server: fake.server }).on('connection', (socket) => {
      socket.send(JSON.stringify({ id: 1, method: 'Porthole.hello', params: { nonce: 'n' } }));
      socket.once('message', () =>
        socket.send(JSON.stringify({ id: 2, method: 'Porthole.welcome', params: { proof: '00' } })),
      );
    });
    await work.enter(`${fake.port}-AAAA-AAAA-AAAA`, 'Work');
    await work.sees(/is not the agent/);
    fake.close();
  });

  test('a code pairs one profile, however it is typed, and a name belongs to one', async () => {
    const code = codeOf(agent);
    await work.enter(` ${code.toLowerCase().replaceAll('-', ' ')} `, 'Work');
    await work.sees(/Connected as Work/);
    await eventually(() => codeOf(agent) !== code);
    await home.enter(code, 'Home');
    await home.sees(/That code is wrong or used/);
    await home.enter(codeOf(agent), 'work');
    await home.sees(/Another profile has that name/);
    await home.pair(agent, 'Zuhause ü');
    assert.equal(statSync(join(agent.stateDir, 'pairings.json')).mode & 0o777, 0o600);
    assert.deepEqual((await agent.get('/profiles')).profiles, [
      { name: 'Work', state: 'connected' },
      { name: 'Zuhause ü', state: 'connected' },
    ]);
    assert.equal((await doctor(agent.stateDir)).code, 0);
    await Promise.all([work.allowAllSites(), home.allowAllSites()]);
  });

  test('a request that names no profile, or an unknown one, is told them all', async () => {
    assert.match(await agent.refuses('invalid-request', 'GET /tabs'), /Several profiles.*'Work', 'Zuhause ü'/);
    assert.match((await command('Play', 'a', 'list_tabs')).error.detail, /no profile 'Play'.*'Work', 'Zuhause ü'/);
  });

  test('each profile has its own logins, tabs and logs, in lanes of the same name', async () => {
    for (const profile of ['work', 'Zuhause ü']) {
      await agent.post('/navigate', { profile, url: `${site.url}/?${profile[0]}` });
      await agent.evaluate(`console.log(document.cookie += '${profile[0]}')`, { profile });
    }
    assert.equal((await command('WORK', 'default', 'evaluate', { expression: 'document.cookie' })).data.result, 'w');
    const query = { profile: 'Zuhause ü' };
    assert.deepEqual(
      (await agent.get('/tabs', query)).tabs.map((it) => it.url),
      [`${site.url}/?Z`],
    );
    assert.deepEqual(
      (await agent.get('/console', { ...query, level: 'log' })).messages.map((it) => it.text),
      ['Z'],
    );
    assert.equal((await agent.get('/status', query)).url, `${site.url}/?Z`);
  });

  test('eight tabs of two profiles run their scripts at once', async (context) => {
    const held = [];
    const together = site.add((_, response) => held.push(response) === 8 && held.map((it) => it.end()));
    const places = ['Work', 'Zuhause ü'].flatMap((profile) => ['a', 'b', 'c', 'd'].map((lane) => [profile, lane]));
    const everywhere = (action, args) => Promise.all(places.map((place, i) => command(...place, action, args(i))));
    await everywhere('navigate', () => ({ url: site.url }));
    const started = performance.now();
    // None of them can end before all have begun.
    const answers = await everywhere('evaluate', (i) => ({
      expression: `Promise.all([fetch('${together}?${i}'), new Promise((done) => setTimeout(done, 1000))]).then(() => ${i})`,
    }));
    context.diagnostic(`eight scripts of 1 s took ${Math.round(performance.now() - started)} ms`);
    assert.deepEqual(
      answers.map((it) => it.data?.result),
      [...places.keys()],
    );
  });

  test('either side can end a pairing', async () => {
    await home.press('Forget this pairing');
    await eventually(async () => (await agent.get('/profiles')).profiles.length === 1);
    await agent.get('/tabs');
    await agent.delete('/profiles/work');
    await work.sees(/The agent does not know this profile/);
  });
});

test('an agent with a browser of its own has no profiles, and --extension refuses what it cannot honour', async () => {
  const agent = await startAgent({ args: ['--no-start'], state: null });
  assert.deepEqual(await agent.get('/profiles'), { profiles: [] });
  assert.match(await agent.refuses('invalid-request', 'GET /tabs', { profile: 'Work' }), /--extension/);
  await agent.stop();
  for (const flag of ['--host=0.0.0.0', '--cdp-url=http://127.0.0.1:1']) {
    const child = runJar(['serve', '--extension', flag, `--state-dir=${tempDir()}`]);
    assert.equal(await child.exited, 1);
    assert.match(child.output, /With --extension/);
  }
});
