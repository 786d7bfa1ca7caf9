import type { SiteRequest } from '../messages.js';
import { changed } from './changes.js';

export interface Pairing {
  port: number;
  key: string;
  name: string;
}

export interface GivenTab {
  tabId: number;
  lane: string;
  shared: boolean;
}

/** What outlasts a restart of Chrome. */
export const lasting = {
  profileId: crypto.randomUUID() as string,
  pairing: null as Pairing | null,
  stopped: false,
  always: [] as string[],
  allSites: false,
};

/** What outlasts the service worker's sleep, and ends with one run of the agent or of Chrome. */
export const passing = {
  run: '',
  once: [] as string[],
  requests: [] as SiteRequest[],
  /** Each lane's current tab comes after its others. */
  tabs: [] as GivenTab[],
};

export async function recall(): Promise<void> {
  Object.assign(lasting, await chrome.storage.local.get());
  Object.assign(passing, await chrome.storage.session.get());
}

export async function remember(): Promise<void> {
  changed();
  await Promise.all([chrome.storage.local.set(lasting), chrome.storage.session.set(passing)]);
}
