import { Attachment } from './attachment.js';
import { blockingUpdated } from './blocking.js';
import { type Command, type Emit, gone, notServed, type Params, Refusal } from './cdp.js';
import { lasting } from './memory.js';
import { isPermitted, withoutCookies } from './permitted.js';
import { hostOf, isAllowed, requireAllowed } from './sites.js';

/** Chrome lets a page open a popup for 5 s after input. */
const GESTURE_MILLIS = 6_000;

/** One tab under `chrome.debugger`, as the CDP sessions that the agent expects of it. */
export class AttachedTab {
  readonly sessionId = crypto.randomUUID();
  /** The agent keeps a tab drawing from a second session, and `chrome.debugger` has only one. */
  readonly secondSessionId = crypto.randomUUID();
  /** Of its page and that page's frames. */
  readonly hosts = new Set<string>();
  /** Of the page that is shown, which for Chrome's error page is not the one that failed. */
  url = '';
  readonly #children = new Set<string>();
  readonly #screencasts = new Map<string, Params>();
  #navigations = 0;
  #ended = false;
  #gesture?: ReturnType<typeof setTimeout>;
  readonly #attachment: Attachment;

  /** @param lentHosts for a tab that reads lent storage, the only hosts that it may show */
  constructor(
    readonly tabId: number,
    readonly targetId: string,
    private readonly emit: Emit,
    private readonly guard: () => Promise<void>,
    readonly lentHosts?: string[],
  ) {
    this.#attachment = new Attachment(tabId);
  }

  /** Whether its page may open a popup now. */
  get hasGesture(): boolean {
    return this.#gesture !== undefined;
  }

  /** A service worker would answer for its site without a request that could be blocked. */
  async skipServiceWorkers(sessionId?: string): Promise<void> {
    if (this.lentHosts) return;
    await Promise.all([
      this.#send('Network.enable', { maxTotalBufferSize: 0 }, sessionId),
      this.#send('Network.setBypassServiceWorker', { bypass: !lasting.allSites }, sessionId),
    ]).catch(gone);
  }

  async renew(): Promise<void> {
    for (const sessionId of this.#children) this.emit('Target.detachedFromTarget', { sessionId }, this.sessionId);
    this.#children.clear();
    await this.#attachment.renew();
    if (this.#dueScreencast()) this.#send('Page.startScreencast', this.#dueScreencast()).catch(gone);
  }

  has(sessionId: string): boolean {
    return sessionId === this.sessionId || sessionId === this.secondSessionId || this.#children.has(sessionId);
  }

  mayShow(url = this.url): boolean {
    const host = hostOf(url);
    return this.lentHosts && host ? this.lentHosts.includes(host) : isAllowed(url);
  }

  /** Notes a frame's new document. What the last page was given does not let the next open a popup. */
  shows({ id, url }: Params): void {
    if (id === this.targetId) {
      this.url = url;
      this.hosts.clear();
      this.#endGesture();
    }
    const host = hostOf(url);
    if (host && this.mayShow(url)) this.hosts.add(host);
  }

  /** Waits for nothing before it passes a command on, unless for the person: commands must keep their order. */
  async run({ method, params, sessionId = '' }: Command): Promise<unknown> {
    if (!isPermitted(method, params)) throw notServed(method);
    if (method === 'Page.stopLoading' || method === 'Page.navigate') this.#navigations++;
    if (method === 'Page.navigate' && !this.mayShow(params.url)) await this.#awaitConsent(params.url);
    // A site counts as allowed a moment before Chrome's rules say so.
    if (method === 'Page.navigate') this.#attachment.first(blockingUpdated).catch(gone);
    if (method.startsWith('Input.') || params.userGesture) this.#noteGesture();
    const answer = await (/^Page\.(start|stop)Screencast$/.test(method)
      ? this.#screencast(sessionId, method === 'Page.startScreencast' ? params : undefined)
      : this.#send(method, params, this.#children.has(sessionId) ? sessionId : undefined));
    // The answer may be of the page for which the tab was taken away.
    if (this.#ended) throw new Error('its tab is gone');
    return method === 'Page.getNavigationHistory' ? this.#allowedPartOf(Object(answer)) : answer;
  }

  passOn(method: string, params: Params, childId?: string): void {
    if (method === 'Target.attachedToTarget') {
      this.#children.add(params.sessionId);
      if (params.targetInfo.type === 'iframe') void this.skipServiceWorkers(params.sessionId);
    }
    if (method === 'Target.detachedFromTarget') this.#children.delete(params.sessionId);
    if (method === 'Page.screencastFrame' && !this.#screencasts.has(this.sessionId)) {
      this.#send('Page.screencastFrameAck', { sessionId: params.sessionId }).catch(gone);
    } else {
      this.emit(method, withoutCookies(method, params), childId ?? this.sessionId);
    }
  }

  async end(): Promise<void> {
    this.#ended = true;
    for (const sessionId of [...this.#children, this.secondSessionId, this.sessionId]) {
      this.emit('Target.detachedFromTarget', { sessionId });
    }
    await chrome.debugger.detach({ tabId: this.tabId }).catch(gone);
  }

  #noteGesture(): void {
    const isNew = !this.hasGesture;
    clearTimeout(this.#gesture);
    this.#gesture = setTimeout(() => this.#endGesture(), GESTURE_MILLIS);
    if (isNew) this.#attachment.first(this.guard).catch(gone);
  }

  #endGesture(): void {
    if (!this.hasGesture) return;
    clearTimeout(this.#gesture);
    this.#gesture = undefined;
    void this.guard();
  }

  /** A shared tab has the person's earlier pages behind it. */
  #allowedPartOf({ entries, currentIndex }: Params): Params {
    const kept = entries.filter((entry: Params, index: number) => index === currentIndex || this.mayShow(entry.url));
    return { entries: kept, currentIndex: kept.indexOf(entries[currentIndex]) };
  }

  async #awaitConsent(url: string): Promise<void> {
    if (this.lentHosts) throw new Refusal('forbidden', 'The person has not agreed to lend that site.');
    const number = this.#navigations;
    await requireAllowed(url);
    // The caller has given up meanwhile, and would not expect the page to change now.
    if (number !== this.#navigations) throw new Error('the navigation was cancelled');
  }

  /** A live view's pictures keep the tab drawing too, so they win while both are wanted. */
  #dueScreencast = () => this.#screencasts.get(this.sessionId) ?? this.#screencasts.get(this.secondSessionId);

  #screencast(sessionId: string, wanted?: Params): Promise<unknown> {
    const due = this.#dueScreencast;
    const before = due();
    if (wanted) this.#screencasts.set(sessionId, wanted);
    else this.#screencasts.delete(sessionId);
    if (due() === before) return Promise.resolve({});
    const stopped = this.#send('Page.stopScreencast', {});
    return Promise.all([stopped, due() && this.#send('Page.startScreencast', due())]).then(() => ({}));
  }

  #send(method: string, params?: Params, sessionId?: string): Promise<unknown> {
    return this.#attachment.send(method, params, sessionId);
  }
}
