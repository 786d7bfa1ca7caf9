/** The service worker. Chrome wakes it only for listeners that it adds at once, before anything is awaited. */
import type { Order } from '../messages.js';
import { gone } from './cdp.js';
import { onChange } from './changes.js';
import { Link } from './link.js';
import { passing, recall } from './memory.js';
import { Orders } from './orders.js';
import { Relay } from './relay.js';
import { noteAllFronts, noteFront } from './windows.js';

const RETRY_MILLIS = 1_000;
/** Chrome ends a worker whose socket has been silent for 30 s. */
const BEAT_MILLIS = 20_000;
/** An unpacked extension's alarms may be this close together. */
const WAKE_MINUTES = 5 / 60;

const relay: Relay = new Relay((method, params, sessionId) => link.emit(method, params, sessionId));
const link = new Link({
  run: (command) => relay.run(command),
  async connected(run) {
    if (run !== passing.run) await orders.takeAllBack();
    passing.run = run;
  },
  disconnected: () => relay.disconnected(),
});
const orders = new Orders(link, relay);

async function start(): Promise<void> {
  await Promise.all([recall(), noteAllFronts()]);
  // What an earlier worker held is the person's, until the agent is back.
  await Promise.all([
    relay.tabs.guard(),
    ...passing.tabs.map(({ tabId }) => chrome.debugger.detach({ tabId }).catch(gone)),
  ]);
  show();
  setInterval(() => link.emit('Porthole.beat', {}), BEAT_MILLIS);
  void keepTrying();
}

async function keepTrying(): Promise<void> {
  await link.keepUp();
  setTimeout(keepTrying, RETRY_MILLIS);
}

function show(): void {
  const questions = orders.openQuestions();
  void chrome.action.setBadgeText({ text: questions ? '?' : link.state === 'connected' ? 'on' : '' });
  void chrome.action.setBadgeBackgroundColor({ color: questions ? '#b3261e' : '#0b5cad' });
  const due = link.state === 'waiting' || link.state === 'connected';
  void (due ? chrome.alarms.create('wake', { periodInMinutes: WAKE_MINUTES }) : chrome.alarms.clear('wake'));
  // It fails when the popup is closed.
  chrome.runtime.sendMessage('changed').catch(gone);
}

const started = start();
onChange(show);

// These two are there only to start the worker.
chrome.alarms.onAlarm.addListener(() => {});
chrome.runtime.onStartup.addListener(() => {});

chrome.runtime.onMessage.addListener((order: Order, sender, reply) => {
  if (sender.origin !== location.origin) return false;
  void started.then(() => orders.take(order)).then(reply);
  return true;
});

chrome.debugger.onEvent.addListener((source, method, params) => relay.heard(source, method, params ?? {}));
chrome.debugger.onDetach.addListener(({ tabId = -1 }, reason) => void relay.detached(tabId, reason));
chrome.tabs.onCreated.addListener(({ id = -1 }) => relay.tabCreated(id));
chrome.tabs.onActivated.addListener(noteFront);
chrome.webNavigation.onCreatedNavigationTarget.addListener((details) => relay.popupOpened(details));
chrome.webNavigation.onCommitted.addListener((details) => relay.committed(details));
chrome.webNavigation.onErrorOccurred.addListener((details) => void relay.failed(details));
chrome.downloads.onChanged.addListener(() => void relay.downloads.look());
