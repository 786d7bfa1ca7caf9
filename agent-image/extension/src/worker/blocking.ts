/**
 * Has Chrome block the agent's tabs from sites that are not allowed, before a request leaves. A page can lead there by
 * a link, a redirect or a script, none of which the extension would hear of in time.
 */
import { lasting } from './memory.js';
import { allowedHosts } from './sites.js';

type Rule = Omit<chrome.declarativeNetRequest.Rule, 'id'>;

export interface Guarded {
  tabIds: number[];
  /** The hosts of those tabs that have just had input, and so may open further tabs. */
  hosts: string[];
}

const DOCUMENTS: Rule['condition']['resourceTypes'] = ['main_frame', 'sub_frame'];

let updating = Promise.resolve();

/** `requestDomains` alone would allow subdomains too. */
const allowing = (host: string): Rule[] =>
  ['http', 'https'].map((scheme) => ({
    priority: 2,
    action: { type: 'allow' },
    condition: { urlFilter: `|${scheme}://${host}^`, requestDomains: [host], resourceTypes: DOCUMENTS },
  }));

async function rulesFor({ tabIds, hosts }: Guarded): Promise<Rule[]> {
  if (lasting.allSites || !tabIds.length) return [];
  const block = (condition: Rule['condition']): Rule => ({
    action: { type: 'block' },
    condition: { urlFilter: '|http', ...condition },
  });
  const rules = [block({ tabIds, resourceTypes: DOCUMENTS }), ...allowedHosts().flatMap(allowing)];
  if (!hosts.length) return rules;
  // A popup's first request leaves before its tab is known, so tabs that are not known yet are blocked too.
  const known = (await chrome.tabs.query({})).flatMap((tab) => tab.id ?? []);
  const excludedTabIds = [chrome.tabs.TAB_ID_NONE, ...known];
  return [...rules, block({ excludedTabIds, initiatorDomains: hosts, resourceTypes: ['main_frame'] })];
}

/** Resolves when the rules hold. Updates run in order, each with the tabs of its own moment. */
export function updateBlocking(guarded: () => Guarded): Promise<void> {
  const update = async () => {
    const [old, rules] = await Promise.all([chrome.declarativeNetRequest.getSessionRules(), rulesFor(guarded())]);
    await chrome.declarativeNetRequest.updateSessionRules({
      removeRuleIds: old.map((rule) => rule.id),
      addRules: rules.map((rule, index) => ({ ...rule, id: index + 1 })),
    });
  };
  updating = updating.then(update, update);
  return updating;
}

/** Settles when every update that has been asked for so far has ended. */
export const blockingUpdated = (): Promise<void> => updating;
