import type { Order, Reply, View } from '../messages.js';
import { wordsOf } from './cdp.js';
import { emailOfProfile, type Link } from './link.js';
import { lasting, passing, remember } from './memory.js';
import type { Relay } from './relay.js';
import { answer, hostOf, isAllowed } from './sites.js';

/** Does what the person asks for in the popup, and tells the popup what to show. */
export class Orders {
  constructor(
    private readonly link: Link,
    private readonly relay: Relay,
  ) {}

  async take(order: Order): Promise<Reply> {
    const error = await this.#carryOut(order).then(() => undefined, wordsOf);
    if (order.type !== 'look') await remember();
    return { view: await this.#view(), error };
  }

  /** Ends all that was given for one run of the agent. */
  async takeAllBack(): Promise<void> {
    passing.once = [];
    passing.requests = [];
    await this.relay.tabs.releaseAll();
  }

  openQuestions = () =>
    passing.requests.filter((it) => !it.framed && !it.refused).length + Number(!!this.relay.loans.asked);

  async #carryOut(order: Order): Promise<void> {
    switch (order.type) {
      case 'look':
        return;
      case 'pair':
        return this.link.pair(order.code, order.name);
      case 'unpair':
        Object.assign(lasting, { pairing: null, always: [], allSites: false });
        await this.link.hangUp('unpaired');
        return this.takeAllBack();
      case 'stop':
        lasting.stopped = true;
        await this.link.hangUp('stopped');
        return this.takeAllBack();
      case 'resume':
        lasting.stopped = false;
        return this.link.keepUp();
      case 'share':
        if (!isAllowed(`https://${order.host}`)) answer(order.host, 'once');
        return this.relay.tabs.share(order.tabId, order.lane);
      case 'takeBack':
        return this.relay.tabs.release(order.tabId);
      case 'site':
        answer(order.host, order.answer);
        return this.relay.enforce();
      case 'allSites':
        lasting.allSites = order.allowed;
        passing.requests = [];
        return this.relay.enforce();
      case 'loan':
        return this.relay.loans.answer(order.id, order.agreed);
    }
  }

  async #view(): Promise<View> {
    const { tabs, loans } = this.relay;
    const pages = (await chrome.debugger.getTargets()).filter(({ type }) => type === 'page');
    const [{ id: frontId } = { id: undefined }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    const host = hostOf(pages.find(({ tabId }) => tabId === frontId)?.url ?? '');
    const frames =
      (host && frontId !== undefined && (await chrome.webNavigation.getAllFrames({ tabId: frontId }))) || [];
    const framed = new Set(
      frames.flatMap(({ url, errorOccurred }) => (errorOccurred || isAllowed(url) ? [] : (hostOf(url) ?? []))),
    );
    framed.delete(host ?? '');
    return {
      link: this.link.state,
      name: lasting.pairing?.name ?? ((await emailOfProfile()) || 'Chrome'),
      port: lasting.pairing?.port,
      trouble: this.link.trouble,
      tabs: passing.tabs
        .filter(({ tabId, lane }) => lane && tabs.withId(tabId))
        .toSorted((one, other) => one.tabId - other.tabId)
        .map((tab) => ({ ...tab, title: pages.find(({ tabId }) => tabId === tab.tabId)?.title ?? '' })),
      lanes: [...new Set(['default', ...tabs.lanes])],
      front:
        frontId !== undefined && host && !tabs.withId(frontId)
          ? { tabId: frontId, host, framed: [...framed] }
          : undefined,
      requests: passing.requests,
      loan: loans.asked?.agreed === undefined ? loans.asked : undefined,
      always: lasting.always,
      once: passing.once,
      allSites: lasting.allSites,
    };
  }
}
