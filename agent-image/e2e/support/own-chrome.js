import assert from 'node:assert/strict';

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { eventually, startAgent, tempDir } from './agent.js';

export const EXTENSION = 'chrome-extension://phlmmmhendmgdfpfjaabimlcgjkdppcm';

const running = new Set();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

function run(program, args, options) {
  const child = spawn(program, args, options);
  running.add(child);
  child.exited = once(child, 'exit').then(() => running.delete(child));
  return child;
}

/** CDP over a pipe, which stands for the person's hands. The agent cannot reach it, and Chrome has no port. */
function hands(chrome) {
  const pending = new Map();
  let rest = '';
  let ids = 0;
  chrome.stdio[3].on('error', () => {});
  chrome.stdio[4].on('error', () => {});
  chrome.stdio[4].setEncoding('utf8').on('data', (text) => {
    const messages = (rest + text).split('\0');
    rest = messages.pop();
    for (const message of messages.map(JSON.parse)) pending.get(message.id)?.(message);
  });
  const ended = chrome.exited.then(() => Promise.reject(new Error('Chrome has ended')));
  ended.catch(() => {});
  return (method, params, sessionId) =>
    new Promise((resolve, reject) => {
      pending.set(++ids, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      ended.catch(reject);
      chrome.stdio[3].write(`${JSON.stringify({ id: ids, method, params, sessionId })}\0`);
    });
}

/** A person at a Chromium with a window, with none of the agent's switches. `folder` is the extension's. */
export async function openChrome(folder, { profile = tempDir(), hosts = [] } = {}) {
  const screen = run('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp']);
  const display = `:${String((await once(screen.stdout, 'data'))[0]).trim()}`;
  const chrome = run(
    'chromium',
    [
      `--user-data-dir=${profile}`,
      `--load-extension=${folder}`,
      '--remote-debugging-pipe',
      '--no-sandbox',
      '--no-first-run',
      '--disable-gpu',
      '--password-store=basic',
      '--window-position=0,0',
      '--window-size=1280,900',
      `--host-resolver-rules=${[...hosts, 'MAP *.test 127.0.0.1', 'MAP *.localhost 127.0.0.1', 'MAP * ~NOTFOUND', 'EXCLUDE localhost', 'EXCLUDE 127.0.0.*']}`,
      'about:blank',
    ],
    { env: { ...process.env, DISPLAY: display, HOME: profile }, stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] },
  );
  const send = hands(chrome);
  let popup;

  async function attach(targetId) {
    const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
    const call = (method, params) => send(method, params, sessionId);
    const evaluate = async (expression) => {
      const answer = await call('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
      assert.ok(!answer.exceptionDetails, answer.exceptionDetails?.exception?.description);
      return answer.result.value;
    };
    return { targetId, call, evaluate, close: () => send('Target.closeTarget', { targetId }) };
  }

  async function openTab(url, background = false) {
    const tab = await attach((await send('Target.createTarget', { url, background })).targetId);
    await eventually(() => tab.evaluate(`location.href != 'about:blank' && document.readyState == 'complete'`));
    return tab;
  }

  const person = {
    profile,
    display,
    send,
    attach,
    openTab,
    targets: async (type = 'page') => (await send('Target.getTargets')).targetInfos.filter((it) => it.type === type),
    /** The popup's page, in a tab behind the others. */
    async popup() {
      // Chrome may not have loaded the extension yet.
      popup ??= await eventually(async () => {
        const tab = await openTab(`${EXTENSION}/popup.html`, true);
        return (await tab.evaluate('!!globalThis.chrome?.runtime?.id')) ? tab : void (await tab.close());
      });
      return popup;
    },
    async closePopup() {
      await popup?.close();
      popup = undefined;
    },
    reopenPopup: () => person.closePopup().then(person.popup),
    /** For Chrome's own bars, which CDP cannot reach. */
    clickAt: (x, y) =>
      execFileSync('xdotool', ['mousemove', x, y, 'click', '1'], { env: { ...process.env, DISPLAY: display } }),

    inPopup: async (expression) => (await person.popup()).evaluate(expression),
    sees: (pattern) =>
      eventually(async () => assert.match(await person.inPopup('document.body.innerText'), pattern) ?? true),
    /** Presses the button or the box with that label, once there is one beside the text. */
    press: (label, beside = '') =>
      eventually(() =>
        person.inPopup(`[...document.querySelectorAll('button, label')].some((it) =>
          it.textContent.trim() == ${JSON.stringify(label)} &&
          (it.closest('.question') ?? it.parentElement).textContent.includes(${JSON.stringify(beside)}) && (it.click(), true))`),
      ),
    async enter(code, name) {
      const fields = JSON.stringify({ code, name });
      await eventually(() =>
        person.inPopup(
          `Object.entries(${fields}).map(([name, text]) => document.forms[0].elements[name].value = text)`,
        ),
      );
      await person.press('Pair');
    },
    async pair(agent, name) {
      const before = codeOf(agent);
      await person.enter(before, name);
      await eventually(() => codeOf(agent) !== before);
      await person.sees(/Connected as/);
    },
    async allowAllSites() {
      await person.press('Allow all sites without asking');
      await eventually(() => person.inPopup('chrome.storage.local.get().then((it) => it.allSites)'));
    },
    async quit() {
      void send('Browser.close').catch(() => {});
      const patience = setTimeout(() => chrome.kill('SIGKILL'), 20_000);
      await chrome.exited;
      clearTimeout(patience);
      screen.kill();
      await screen.exited;
    },
  };
  return person;
}

/** The person signs in to the sample site in a tab of their own, and closes it. */
export async function signIn(person, { url, password }, user) {
  const tab = await person.openTab(`${url}/login`);
  await tab.evaluate(
    `fetch('/login', { method: 'POST', body: new URLSearchParams(${JSON.stringify({ user, password })}) }).then(() => {})`,
  );
  await tab.close();
}

export const codeOf = (agent) => [...agent.child.output.matchAll(/^Pairing code.*: (\S+)\n/gm)].at(-1)?.[1];

/** Gives the agent once it is set up. Otherwise it stops it, since the test has no way to, and could not end. */
async function orStop(agent, setUp) {
  try {
    await setUp();
    return agent;
  } catch (error) {
    await agent.stop();
    throw error;
  }
}

/** `serve --extension`, on a PATH with no browser and no Xvfb. `folder` is the one that it tells the person to load. */
export async function startExtensionAgent({ port, args = [], ...options } = {}) {
  const agent = await startAgent({ ...options, port, args: ['--extension', ...args], state: null, env: { PATH: '' } });
  return orStop(agent, async () => {
    await eventually(() => codeOf(agent));
    agent.folder = /Load unpacked, and choose (.*)/.exec(agent.child.output)[1];
    assert.equal(agent.folder, join(agent.stateDir, 'extension'));
  });
}

/** An agent in a person's Chrome that allows all sites. Its `stop` ends both. */
export async function startInOwnChrome(options) {
  const agent = await startExtensionAgent(options);
  return orStop(agent, async () => {
    const person = await openChrome(agent.folder);
    const stopAgent = agent.stop;
    Object.assign(agent, { person, stop: () => Promise.all([stopAgent(), person.quit()]) });
    await person.pair(agent, 'Chrome');
    await person.allowAllSites();
  });
}
