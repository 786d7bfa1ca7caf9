import { AgentTabs } from './agent-tabs.js';
import { type Command, type Emit, gone, notServed, type Params } from './cdp.js';
import { Downloads } from './downloads.js';
import { Loans } from './loans.js';

import { ask, hostOf, isAllowed } from './sites.js';

type Navigation = { tabId: number; url: string; frameId: number };

/** Looks to the agent like a browser that has only the agent's tabs. */
export class Relay {
  readonly tabs: AgentTabs;
  readonly loans = new Loans();
  readonly downloads: Downloads;
  /** The person's new tabs, which the rule for the agent's popups may have caught. */
  readonly #bystanders = new Set<number>();

  constructor(emit: Emit) {
    this.tabs = new AgentTabs(emit);
    this.downloads = new Downloads(emit);
  }

  async run(command: Command): Promise<unknown> {
    const { sessionId, method, params } = command;
    if (!sessionId) return this.#runOnBrowser(method, params);
    const tab = this.tabs.all().find((it) => it.has(sessionId));
    if (!tab) throw new Error('its tab or frame is gone');
    return tab.run(command);
  }

  async #runOnBrowser(method: string, params: Params): Promise<unknown> {
    switch (method) {
      case 'Target.setDiscoverTargets':
        return this.tabs.giveAgain();
      case 'Target.createTarget':
        if (params.hidden && !this.loans.lentHosts) break;
        return { targetId: (await this.tabs.open(params.hidden && this.loans.lentHosts)).targetId };
      case 'Target.attachToTarget': {
        const tab = this.tabs.withTarget(params.targetId);
        return { sessionId: tab.lentHosts ? tab.sessionId : tab.secondSessionId };
      }
      case 'Target.closeTarget':
        return this.tabs.close(this.tabs.withTarget(params.targetId).tabId);
      case 'Target.activateTarget':
        return void (await chrome.tabs.update(this.tabs.withTarget(params.targetId).tabId, { active: true }));
      case 'Target.getBrowserContexts':
      case 'Browser.setDownloadBehavior':
        return {};
      case 'Browser.cancelDownload':
        return this.downloads.cancel(params.guid);
      case 'Porthole.showLanes':
        return this.tabs.arrange(params.lanes);
      case 'Porthole.borrowLogins':
        return this.loans.lend(params);
      case 'Porthole.endLoan':
        return this.endLoan();
    }
    throw notServed(method);
  }

  async endLoan(): Promise<void> {
    this.loans.end();
    await Promise.all(this.tabs.all().map((tab) => tab.lentHosts && this.tabs.close(tab.tabId)));
  }

  /** Takes away the tabs whose site is no longer allowed, and blocks what is not. */
  async enforce(): Promise<void> {
    await Promise.all([
      ...this.tabs.all().map((tab) => (tab.mayShow() ? tab.skipServiceWorkers() : this.tabs.release(tab.tabId))),
      // At once, since a navigation waits only for the updates that have been asked for.
      this.tabs.guard(),
    ]);
  }

  heard({ tabId, sessionId }: chrome.debugger.DebuggerSession, method: string, params: Params): void {
    const tab = this.tabs.withId(tabId);
    if (!tab) return;
    if (method === 'Page.frameNavigated') tab.shows(params.frame);
    // The cache of Back can show a page without a request to block.
    if (!tab.mayShow()) return void this.tabs.turnAway(tab.tabId, tab.url);
    if (method === 'Page.downloadWillBegin') this.downloads.began(params);
    else if (method === 'Page.downloadProgress') void this.downloads.look();
    else tab.passOn(method, params, sessionId);
  }

  committed({ tabId, url, frameId }: Navigation): void {
    if (frameId !== 0) return;
    this.#bystanders.delete(tabId);
    if (this.tabs.guards(tabId) && hostOf(url)) this.downloads.popupLoaded();
    // The agent hears of pages only while it has asked to, so that cannot be all that the check rests on.
    if (this.tabs.withId(tabId)?.mayShow(url) === false) void this.tabs.turnAway(tabId, url);
  }

  async failed({ tabId, url, frameId, error }: Navigation & { error: string }): Promise<void> {
    const host = hostOf(url);
    if (error !== 'net::ERR_BLOCKED_BY_CLIENT' || !host || isAllowed(url)) return;
    if (this.tabs.guards(tabId)) ask(host, frameId !== 0);
    else if (frameId === 0 && this.#bystanders.delete(tabId)) {
      await this.tabs.guard();
      await chrome.tabs.reload(tabId).catch(gone);
    }
  }

  popupOpened({ sourceTabId, tabId, url }: { sourceTabId: number; tabId: number; url: string }): void {
    const opener = this.tabs.withId(sourceTabId);
    if (!opener) return;
    this.#bystanders.delete(tabId);
    this.downloads.popupOpened(url, opener.targetId);
    this.tabs.adopt(tabId, opener).catch(gone);
  }

  tabCreated(tabId: number): void {
    if (!this.tabs.all().length) return;
    this.#bystanders.add(tabId);
    // Not at once: a popup of the agent's must be known as one first.
    setTimeout(() => void this.tabs.guard(), 500);
  }

  async detached(tabId: number, reason: string): Promise<void> {
    const tab = this.tabs.withId(tabId);
    if (reason === 'canceled_by_user') return tab && this.tabs.release(tabId);
    await tab?.renew().catch(() => this.tabs.release(tabId));
  }

  async disconnected(): Promise<void> {
    await this.endLoan();
    await Promise.all(this.tabs.all().map((tab) => this.tabs.pause(tab.tabId)));
  }
}
