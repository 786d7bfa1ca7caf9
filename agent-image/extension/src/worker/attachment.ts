import { gone, type Params, wordsOf } from './cdp.js';
import { isSetting } from './permitted.js';

/** More than any tab's setup. A live view's sizes would otherwise pile up. */
const MAX_SETTINGS = 500;

/**
 * The debugger's hold on one tab. Chrome ends it when another extension's frame loads there, as its own PDF viewer's does.
 * It is then renewed with the same settings, so that the agent keeps its tab.
 */
export class Attachment {
  #settings: [method: string, params?: Params][] = [];
  /** Every command waits for this same promise, and so they keep their order. */
  #ready: Promise<unknown> = Promise.resolve();

  constructor(private readonly tabId: number) {}

  /** Later commands wait for the work. */
  first(work: () => Promise<unknown>): Promise<unknown> {
    const done = this.#ready.then(work);
    this.#ready = done.catch(gone);
    return done;
  }

  async send(method: string, params?: Params, sessionId?: string, tries = 3): Promise<unknown> {
    await this.#ready;
    if (!sessionId && isSetting(method)) this.#note(method, params);
    try {
      return await chrome.debugger.sendCommand({ tabId: this.tabId, sessionId }, method, params);
    } catch (error) {
      // Only a command that did not run is sent again.
      if (!tries || !/Debugger is not attached/.test(wordsOf(error))) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20));
      return this.send(method, params, sessionId, tries - 1);
    }
  }

  renew(): Promise<unknown> {
    const target = { tabId: this.tabId };
    return this.first(async () => {
      await chrome.debugger.attach(target, '1.3');
      for (const [method, params] of this.#settings) chrome.debugger.sendCommand(target, method, params).catch(gone);
    });
  }

  #note(method: string, params?: Params): void {
    const others = this.#settings.filter(([earlier]) => earlier !== method || /\.(add|remove)/.test(method));
    this.#settings = [...others.slice(-MAX_SETTINGS), [method, params]];
  }
}
