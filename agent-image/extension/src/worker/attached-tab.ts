import { type Command, type Emit, gone, type Params, Refusal } from './cdp.js';
import { isPermitted, withoutCookies } from './permitted.js';
import { hostOf, isAllowed, requireAllowed } from './sites.js';

/** One tab under `chrome.debugger`, as the CDP sessions that the agent expects of it. */
export class AttachedTab {
  readonly sessionId = crypto.randomUUID();
  /** The agent keeps a tab drawing from a second session, and `chrome.debugger` has only one. */
  readonly secondSessionId = crypto.randomUUID();
  readonly hosts = new Set<string>();
  /** Of the page that is shown, which for Chrome's error page is not the one that failed. */
  url = '';
  readonly #children = new Set<string>();
  readonly #screencasts = new Map<string, Params>();
  #navigations = 0;
  #ended = false;

  /** @param lentHosts for a tab that reads lent storage, the only hosts that it may show */
  constructor(
    readonly tabId: number,
    readonly targetId: string,
    private readonly emit: Emit,
    readonly lentHosts?: string[],
  ) {}

  has(sessionId: string): boolean {
    return sessionId === this.sessionId || sessionId === this.secondSessionId || this.#children.has(sessionId);
  }

  mayShow(url = this.url): boolean {
    const host = hostOf(url);
    return this.lentHosts && host ? this.lentHosts.includes(host) : isAllowed(url);
  }

  /** Notes the page, and says whether its host is new to this tab. */
  shows(url: string): boolean {
    this.url = url;
    const host = hostOf(url);
    return host !== undefined && !this.hosts.has(host) && Boolean(this.hosts.add(host));
  }

  /** Waits for nothing before it passes a command on, unless for the person: commands must keep their order. */
  async run({ method, params, sessionId = '' }: Command): Promise<unknown> {
    if (!isPermitted(method, params)) {
      throw new Refusal('forbidden', `This needs ${method}, which is not served in the person's own Chrome.`);
    }
    if (method === 'Page.stopLoading' || method === 'Page.navigate') this.#navigations++;
    if (method === 'Page.navigate' && !this.mayShow(params.url)) await this.#awaitConsent(params.url);
    const answer = await (/^Page\.(start|stop)Screencast$/.test(method)
      ? this.#screencast(sessionId, method === 'Page.startScreencast' ? params : undefined)
      : this.#send(method, params, this.#children.has(sessionId) ? sessionId : undefined));
    // The answer may be of the page for which the tab was taken away.
    if (this.#ended) throw new Error('its tab is gone');
    return answer;
  }

  passOn(method: string, params: Params, childId?: string): void {
    if (method === 'Target.attachedToTarget') this.#children.add(params.sessionId);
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

  async #awaitConsent(url: string): Promise<void> {
    if (this.lentHosts) throw new Refusal('forbidden', 'The person has not agreed to lend that site.');
    const number = this.#navigations;
    await requireAllowed(url);
    // The caller has given up meanwhile, and would not expect the page to change now.
    if (number !== this.#navigations) throw new Error('the navigation was cancelled');
  }

  /** A live view's pictures keep the tab drawing too, so they win while both are wanted. */
  #screencast(sessionId: string, wanted?: Params): Promise<unknown> {
    const due = () => this.#screencasts.get(this.sessionId) ?? this.#screencasts.get(this.secondSessionId);
    const before = due();
    if (wanted) this.#screencasts.set(sessionId, wanted);
    else this.#screencasts.delete(sessionId);
    if (due() === before) return Promise.resolve({});
    const stopped = this.#send('Page.stopScreencast', {});
    return Promise.all([stopped, due() && this.#send('Page.startScreencast', due())]).then(() => ({}));
  }

  #send(method: string, params?: Params, sessionId?: string): Promise<unknown> {
    return chrome.debugger.sendCommand({ tabId: this.tabId, sessionId }, method, params);
  }
}
