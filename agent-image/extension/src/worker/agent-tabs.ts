import { AttachedTab } from './attached-tab.js';
import { updateBlocking } from './blocking.js';
import { type Emit, gone, type Params } from './cdp.js';
import { type GivenTab, passing, remember } from './memory.js';
import { ask, hostOf } from './sites.js';
import { closeTab, giveFrontBack, openInBackground, putInGroup } from './windows.js';

/** A lane's tabs as the agent reports them, with its current one last. */
export interface Lane {
  name: string;
  targetIds: string[];
}

/** The tabs that the agent has: those that it opened, their popups, and those that the person shared. */
export class AgentTabs {
  lanes: string[] = [];
  readonly #attached = new Map<number, AttachedTab>();
  /** Those that are blocked from other sites, which begins before the agent gets them. */
  readonly #guarded = new Set<number>();
  #grouping: Promise<unknown> = Promise.resolve();

  constructor(private readonly emit: Emit) {}

  all = (): AttachedTab[] => [...this.#attached.values()];
  withId = (tabId?: number) => this.#attached.get(tabId ?? -1);
  guards = (tabId: number): boolean => this.#guarded.has(tabId);

  withTarget(targetId: string): AttachedTab {
    const tab = this.all().find((it) => it.targetId === targetId);
    if (!tab) throw new Error('its tab is gone');
    return tab;
  }

  guard(): Promise<void> {
    return updateBlocking(() => ({
      tabIds: [...this.#guarded],
      hosts: [...new Set(this.all().flatMap((tab) => (tab.hasGesture ? [...tab.hosts] : [])))],
    }));
  }

  async open(lentHosts?: string[]): Promise<AttachedTab> {
    const tabId = await openInBackground();
    try {
      return await this.#attach({ tabId, lane: '', shared: false }, {}, lentHosts);
    } catch (error) {
      await closeTab(tabId);
      throw error;
    }
  }

  async adopt(tabId: number, opener: AttachedTab): Promise<void> {
    giveFrontBack(tabId, opener.tabId).catch(gone);
    await this.#attach({ tabId, lane: '', shared: false }, { openerId: opener.targetId });
  }

  async share(tabId: number, lane: string): Promise<void> {
    await this.#attach({ tabId, lane, shared: true }, { lane });
    await putInGroup(tabId, lane).catch(gone);
  }

  /** Gives the agent the tabs that it had before the connection was lost. */
  async giveAgain(): Promise<void> {
    for (const given of [...passing.tabs]) await this.#regain(given);
  }

  async #regain(given: GivenTab): Promise<void> {
    await chrome.debugger.detach({ tabId: given.tabId }).catch(gone);
    if (given.lane) await this.#attach(given, { lane: given.lane }).catch(gone);
    else await this.close(given.tabId);
  }

  async #attach(given: GivenTab, about: Params, lentHosts?: string[]): Promise<AttachedTab> {
    const { tabId } = given;
    passing.tabs = [...passing.tabs.filter((it) => it.tabId !== tabId), given];
    if (!lentHosts) this.#guarded.add(tabId);
    try {
      await Promise.all([chrome.debugger.attach({ tabId }, '1.3'), this.guard(), remember()]);
      const ask = (method: string): Promise<Params> => chrome.debugger.sendCommand({ tabId }, method).then(Object);
      const [{ targetInfo }, { frameTree }] = await Promise.all([
        ask('Target.getTargetInfo'),
        ask('Page.getFrameTree'),
      ]);
      const tab = new AttachedTab(tabId, targetInfo.targetId, this.emit, () => this.guard(), lentHosts);
      for (const { frame } of [frameTree, ...(frameTree.childFrames ?? [])]) tab.shows(frame);
      void tab.skipServiceWorkers();
      if (!tab.mayShow()) {
        // A popup can get its first page from a service worker, before it is attached.
        if (about.openerId) await this.turnAway(tabId, tab.url);
        throw new Error('The tab shows a site that is not allowed.');
      }
      if (!passing.tabs.includes(given)) throw new Error('The tab was taken back.');
      this.#attached.set(tabId, tab);
      const { targetId, type, url, title } = targetInfo;
      const announced = { sessionId: tab.sessionId, targetInfo: { targetId, type, url, title, ...about } };
      if (!lentHosts) this.emit('Target.attachedToTarget', announced);

      return tab;
    } catch (error) {
      await this.release(tabId);
      await chrome.debugger.detach({ tabId }).catch(gone);
      throw error;
    }
  }

  /** For a page that has arrived though its site is not allowed. */
  async turnAway(tabId: number, url: string): Promise<void> {
    const host = hostOf(url);
    if (host) ask(host, false);
    await Promise.all([this.pause(tabId), this.close(tabId)]);
  }

  /** A tab that the person shared stays open. */
  async close(tabId: number): Promise<void> {
    if (!passing.tabs.some((it) => it.tabId === tabId && it.shared)) await closeTab(tabId);
    await this.release(tabId);
  }

  /** The tab is the person's from now on. */
  async release(tabId: number): Promise<void> {
    passing.tabs = passing.tabs.filter((it) => it.tabId !== tabId);
    await Promise.all([this.pause(tabId), remember(), chrome.tabs.ungroup(tabId).catch(gone)]);
  }

  async releaseAll(): Promise<void> {
    await Promise.all(passing.tabs.map(({ tabId }) => this.release(tabId)));
  }

  /** Lets go of the tab, and remembers that the agent had it. */
  async pause(tabId: number): Promise<void> {
    const tab = this.#attached.get(tabId);
    this.#attached.delete(tabId);
    this.#guarded.delete(tabId);
    await Promise.all([tab?.end(), this.guard()]);
  }

  arrange(lanes: Lane[]): void {
    this.lanes = lanes.map((lane) => lane.name);
    for (const { name, targetIds } of lanes) {
      for (const targetId of targetIds) {
        const tabId = this.all().find((it) => it.targetId === targetId)?.tabId;
        const given = passing.tabs.find((it) => it.tabId === tabId);
        if (!given) continue;
        passing.tabs = [...passing.tabs.filter((it) => it !== given), given];
        if (given.lane === name) continue;
        given.lane = name;
        // In turn, or two tabs of a new lane would each make a group.
        this.#grouping = this.#grouping.then(() => putInGroup(given.tabId, name)).catch(gone);
      }
    }
    void remember();
  }
}
