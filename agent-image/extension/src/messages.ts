/** What the service worker and the popup say to each other. */

export type LinkState = 'unpaired' | 'waiting' | 'connected' | 'stopped';

export interface TabView {
  tabId: number;
  title: string;
  lane: string;
  /** Whether it is the person's own, and not one that the agent opened. */
  shared: boolean;
}

export interface SiteRequest {
  host: string;
  /** Whether only a frame of another page wants it. */
  framed: boolean;
  refused: boolean;
}

export interface LoanRequest {
  id: string;
  hosts: string[];
  destination: string;
}

export interface View {
  link: LinkState;
  /** The profile's name, or the one to suggest for it. */
  name: string;
  port?: number;
  /** Why the last try to connect failed. */
  trouble?: string;
  tabs: TabView[];
  lanes: string[];
  /** The person's tab in front, if it can be shared, and the sites in its frames that are not allowed. */
  front?: { tabId: number; host: string; framed: string[] };
  requests: SiteRequest[];
  loan?: LoanRequest;
  always: string[];
  once: string[];
  allSites: boolean;
}

export type Order =
  | { type: 'look' }
  | { type: 'pair'; code: string; name: string }
  | { type: 'unpair' }
  | { type: 'stop' }
  | { type: 'resume' }
  | { type: 'share'; tabId: number; host: string; lane: string }
  | { type: 'takeBack'; tabId: number }
  | { type: 'site'; host: string; answer: 'once' | 'always' | 'no' | 'forget' }
  | { type: 'allSites'; allowed: boolean }
  | { type: 'loan'; id: string; agreed: boolean };

export interface Reply {
  view: View;
  error?: string;
}
