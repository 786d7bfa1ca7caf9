// An application in Node, without the DOM's types, that calls every method of the installed SDK.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { inspect } from 'node:util';
import {
  type BrowserCookie,
  type BrowserNavigateRequest,
  type BrowserPageInfo,
  type BrowserStartRequest,
  type BrowserStatusResponse,
  type BrowserTabInfo,
  HandoffError,
  Porthole,
  PortholeError,
  type ProblemKind,
  type StreamFrame,
} from '@porthole/sdk';
import { watchCalls } from './coverage.js';

const WebSocket = createRequire(import.meta.url)('ws');
const site = process.env.SITE ?? '';
const uncalled = watchCalls(Porthole.prototype, Object.getPrototypeOf(Porthole.prototype));
const client = Porthole.fromEnv();
const value = async (expression: string) => (await client.executeBrowserScript({ expression })).result;
const start = (bytes: Uint8Array, length: number) => Buffer.from(bytes.subarray(0, length)).toString('latin1');
const fails = (call: Promise<unknown>, kind: ProblemKind, status: number, message = /./) =>
  assert.rejects(call, (error) => {
    assert.ok(error instanceof PortholeError);
    assert.deepEqual([error.kind, error.status], [kind, status]);
    assert.match(error.message, message);
    return true;
  });

async function lifecycle() {
  await fails(client.getBrowserTabs(), 'not-active', 409);
  assert.deepEqual((await client.getBrowserProfiles()).profiles, []);
  await fails(client.unpairBrowserProfile('Work'), 'not-found', 404);
  await fails(client.borrowBrowserLogins({ sites: ['a.test'], destination: 'here' }), 'not-found', 404);
  const spare = await client.createBrowserContext({ name: 'Spare' });
  await client.deleteBrowserContext(spare.id);
  const { id } = await client.createBrowserContext({ name: 'Tour' });
  const names = (await client.getBrowserContexts()).contexts.map(({ name }) => name);
  assert.ok(names.includes('Tour') && !names.includes('Spare'));
  const request: BrowserStartRequest = { width: 800, height: 600, contextId: id };
  await client.startBrowser(request);
  const status: BrowserStatusResponse = await client.getBrowserStatus();
  assert.deepEqual([status.state, status.resolution?.width, status.contextId], ['active', 800, id]);
  assert.equal(client.getBrowserCdpUrl(), status.cdpUrl);
}

async function navigation() {
  const request: BrowserNavigateRequest = { url: `${site}/other` };
  assert.equal((await client.browserNavigate(request)).status, 200);
  await client.browserNavigate({ url: `${site}/form` });
  const back: BrowserPageInfo = await client.browserBack();
  assert.equal(back.title, 'Other');
  assert.equal((await client.browserForward()).title, 'Form');
  assert.equal((await client.browserReload({ ignoreCache: true })).title, 'Form');
  assert.ok((await client.browserWait({ text: 'Hello' })).found);
}

async function tabsAndLanes() {
  const side = client.lane('side');
  const first: BrowserTabInfo = await side.createBrowserTab({ url: `${site}/other` });
  const second = await side.createBrowserTab();
  assert.ok((await side.activateBrowserTab(first.id)).active);
  await side.closeBrowserTab(second.id);
  assert.deepEqual(
    (await side.getBrowserTabs({ lane: undefined })).tabs.map(({ id }) => id),
    [first.id],
  );
  assert.match(JSON.stringify((await side.runCommand({ action: 'snapshot' })).data), /Other/);
  // A lane's client may call what knows no lanes.
  assert.ok((await side.getBrowserContexts()).contexts.length);
  await client.closeBrowserLane('side');
  assert.deepEqual(
    (await client.getBrowserLanes()).lanes.map(({ name }) => name),
    ['default'],
  );
}

async function reading() {
  assert.equal(start(await client.takeBrowserScreenshot(), 4), '\x89PNG');
  assert.equal(start(await client.getBrowserPdf({ landscape: true }), 4), '%PDF');
  assert.match((await client.getBrowserContent({ selector: 'h1' })).html, /Hello/);
  assert.match((await client.getBrowserMarkdown()).markdown, /# Hello/);
  assert.match((await client.getBrowserSnapshot({ interactive: true })).snapshot, /textbox "Name"/);
  assert.deepEqual((await client.getBrowserTables()).tables, []);
  assert.equal((await client.getBrowserLinks()).links[0]?.href, `${site}/other`);
  assert.deepEqual((await client.scrapeBrowser({ selectors: { heading: 'h1' } })).data, { heading: ['Hello'] });
  assert.equal((await client.crawlBrowser({ url: `${site}/form` })).totalPages, 2);
  assert.equal((await client.getBrowserConsole({ level: 'info' })).messages[0]?.text, 'loaded');
  await client.clearBrowserConsole();
  assert.deepEqual((await client.getBrowserConsole()).messages, []);
  assert.equal((await client.getBrowserNetwork({ urlPattern: '/form' })).requests[0]?.status, 200);
  assert.match(JSON.stringify((await client.getBrowserHar()).log), /\/form/);
  const [first] = (await client.getBrowserTimeline({ limit: 1 })).entries;
  await assert.rejects(client.getBrowserTimelineScreenshot(first?.seq ?? 0), /timeline-screenshots/);
}

async function acting() {
  assert.equal((await client.browserType({ name: 'Name', text: 'Ada!' })).value, 'Ada!');
  await client.browserPress({ key: 'Backspace' });
  await client.browserSelect({ selector: 'select', value: ['Two'] });
  await client.browserHover({ selector: 'h1' });
  assert.deepEqual(await value('[who.value, pick.value, !!document.querySelector("h1:hover")]'), ['Ada', 'Two', true]);
  const seen = await client.browserComputer({ anthropic: { action: 'cursor_position' } });
  assert.deepEqual([seen.screenshot.slice(0, 5), seen.output], ['iVBOR', 'X=0,Y=0']);
  await client.browserDrag({ from: { selector: '#from' }, to: { selector: '#to' } });
  assert.equal(await value('to.textContent'), 'Dropped');
  assert.equal((await client.browserClick({ name: 'Ask' })).dialog?.message, 'Sure?');
  await client.browserDialog({ accept: true });
  const batch = await client.browserBatch({ steps: [{ action: 'type', name: 'Name', text: 'm' }], observe: 'changes' });
  assert.match(batch.changes ?? '', /^\+ textbox "Name".*: Adam$/m);

  const [name, bytes] = ['résumé #1.bin', new Uint8Array([0, 255, 7])];
  await client.putBrowserFile(name, bytes);
  assert.deepEqual(await client.getBrowserFile(name), bytes);
  await client.browserUpload({ selector: '#file', path: name });
  assert.equal(await value('file.files[0].size'), 3);
  await client.writeBrowserFile({ name, text: 'né' });
  assert.equal((await client.getBrowserFileText(name)).text, 'né');
  await client.deleteBrowserFile(name);
  assert.deepEqual((await client.getBrowserFiles()).files, []);
  assert.ok((await client.browserScroll({ direction: 'bottom' })).atEnd);
}

async function logins() {
  await client.setBrowserCookies({ cookies: [{ name: 'a', value: '1', url: site }] });
  const cookies: BrowserCookie[] = (await client.getBrowserCookies({ url: site })).cookies;
  assert.equal(cookies[0]?.value, '1');
  const state = await client.getBrowserStorageState();
  await client.deleteBrowserCookies({ name: 'a' });
  assert.equal(await value('document.cookie'), '');
  await client.setBrowserStorageState(state);
  assert.equal(await value('document.cookie'), 'a=1');
  assert.deepEqual((await client.getBrowserCredentials()).credentials, []);
  await fails(client.browserSignIn({ url: site }), 'not-found', 404);
}

async function people() {
  const leaver = await client.createBrowserToken({ scope: 'view', ttlSeconds: 600, name: 'leaver' });
  await client.revokeBrowserToken(leaver.id);
  await fails(new Porthole({ baseUrl: client.baseUrl, token: leaver.token }).getBrowserStatus(), 'unauthorized', 401);
  const { token } = await client.createBrowserToken({ scope: 'control', ttlSeconds: 600 });
  const person = new Porthole({ baseUrl: `${client.baseUrl}/`, token: `${token}\n` });
  await fails(person.getBrowserCookies(), 'forbidden', 403);
  const answer = (declined: boolean) => ({
    async onPending({ id, expiresAt }: { id: string; expiresAt: string }) {
      assert.ok((await person.extendBrowserHandoff(id)).expiresAt > expiresAt);
      await person.finishBrowserHandoff(id, { declined, note: 'Noted' });
    },
  });
  assert.equal((await client.askHuman('Sign in', answer(false))).note, 'Noted');
  await assert.rejects(client.askHuman('Sign in', answer(true)), HandoffError);
  const early = new AbortController();
  const unsent = client.askHuman('Early', { signal: early.signal, onPending: () => assert.fail('sent a dead link') });
  early.abort();
  await assert.rejects(unsent, { name: 'AbortError' });
  const asking = new AbortController();
  const onPending = () => new Promise<void>(() => asking.abort());
  await assert.rejects(client.askHuman('Never', { signal: asking.signal, onPending }), { name: 'AbortError' });
  assert.equal(
    (await client.getBrowserHandoffs()).handoffs.find(({ instruction }) => instruction === 'Never')?.state,
    'cancelled',
  );

  const watching = new AbortController();
  const frame = await new Promise<StreamFrame>((onFrame, onError) =>
    person.connectDesktopStream({ WebSocket, onFrame, onError, signal: watching.signal }),
  );
  watching.abort();
  assert.equal(frame.width, 800);
  for (const url of [person.lane('a').getViewUrl(), client.getInspectorUrl()]) {
    assert.match(await (await fetch(url)).text(), /<title>Porthole (live view|inspector)/);
    assert.match(url, /#token=[^&]+(&lane=a)?$/);
  }
}

async function recordings() {
  const { id } = await client.startBrowserRecording({ fps: 5 });
  assert.equal((await client.stopBrowserRecording(id)).state, 'finished');
  assert.equal(start(await client.getBrowserRecording(id), 4), '\x1aE\xdf\xa3');
  await client.deleteBrowserRecording(id);
  assert.deepEqual((await client.getBrowserRecordings()).recordings, []);
}

async function otherRoutes() {
  assert.match((await client.getCdpVersion()).Browser, /Chrom/);
  assert.ok((await client.getCdpTargets()).some(({ title }) => title === 'Form'));
  assert.match(String((await client.getOpenApi()).openapi), /^3\.1/);
  assert.match(await client.getMetrics(), /porthole_agent_operation/);
  assert.ok((await client.getHealth()) && (await client.getReadiness()));
  const { url, headers } = client.getMcpServer();
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'tour', version: '1' } };
  const initialized = await fetch(url, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params }),
  });
  assert.match(await initialized.text(), /serverInfo/);
}

async function failures() {
  await fails(client.browserClick({ selector: '>>' }), 'invalid-selector', 400);
  await fails(client.runCommand({ action: 'evaluate', args: { expression: 'nothing.here' } }), 'script-error', 422);
  // @ts-expect-error The types refuse what the agent refuses.
  await fails(client.browserNavigate({ url: site, waitUntil: 'soon' }), 'invalid-request', 400, /waitUntil/);
  for (const id of ['', '..']) await fails(client.closeBrowserTab(id), 'invalid-request', 0, /not a valid id/);
  await fails(new Porthole({ baseUrl: client.baseUrl, token: 'wrong' }).getBrowserStatus(), 'unauthorized', 401);
  const at = (path: string) => new Porthole({ baseUrl: site + path, token: 't' }).getBrowserStatus();
  await fails(at('/absent'), 'unavailable', 404);
  await fails(at('/html'), 'unavailable', 200, /not as Porthole/);
  await fails(at('/cut'), 'unreachable', 0);
  await assert.rejects(client.browserWait({ text: 'Never', signal: AbortSignal.timeout(50) }), {
    name: 'TimeoutError',
  });
  for (const baseUrl of ['localhost:2468', 'http://localhost:port', 'http://ada:secret@localhost'])
    assert.throws(() => new Porthole({ baseUrl, token: 't' }), /http or https/);
  assert.ok(!inspect(client, { showHidden: true }).includes(process.env.PORTHOLE_TOKEN ?? ''));
}

for (const step of [
  lifecycle,
  navigation,
  tabsAndLanes,
  reading,
  acting,
  logins,
  people,
  recordings,
  otherRoutes,
  failures,
]) {
  await step();
}
assert.equal((await client.stopBrowser()).state, 'inactive');
console.log(JSON.stringify({ uncalled: uncalled() }));
