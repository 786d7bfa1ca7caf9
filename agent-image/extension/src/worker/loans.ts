import type { LoanRequest } from '../messages.js';
import { type Params, Refusal } from './cdp.js';
import { callPerson, changed, until } from './changes.js';
import { hostOf } from './sites.js';
import { closeTab, openInBackground } from './windows.js';

/** Those that the browser would send to the host, from any of its paths. */
function belongsTo(host: string, { domain, partitionKey }: Params): boolean {
  const within = (parent: string) => `.${host}`.endsWith(`.${parent}`);
  const ownPartition = !partitionKey || within(hostOf(partitionKey.topLevelSite) ?? '');
  return ownPartition && (domain.startsWith('.') ? within(domain.slice(1)) : domain === host);
}

async function cookiesOf(hosts: string[]): Promise<Params[]> {
  const tabId = await openInBackground();
  try {
    await chrome.debugger.attach({ tabId }, '1.3');
    const { cookies }: Params = Object(await chrome.debugger.sendCommand({ tabId }, 'Network.getAllCookies'));
    return cookies.filter((cookie: Params) => hosts.some((host) => belongsTo(host, cookie)));
  } finally {
    await closeTab(tabId);
  }
}

/** Gives the agent the logins of some sites, once, after the person has agreed. */
export class Loans {
  asked?: LoanRequest & { agreed?: boolean };
  /** The hosts whose storage the agent may read, until it is done. */
  lentHosts?: string[];

  async lend({ hosts, destination, waitMillis }: Params): Promise<Params> {
    const request: Loans['asked'] = { id: crypto.randomUUID(), hosts, destination };
    this.asked = request;
    changed();
    callPerson();
    await until(() => request.agreed !== undefined || this.asked !== request, waitMillis);
    if (this.asked === request) this.end();
    if (request.agreed === undefined) {
      throw new Refusal('timeout', "The person did not answer in Chrome's Porthole extension. Nothing was copied.");
    }
    if (!request.agreed) throw new Refusal('forbidden', 'The person did not agree. Nothing was copied.');
    this.lentHosts = hosts;
    // A host's open tabs show which ports it uses.
    const open = (await chrome.debugger.getTargets()).filter(({ url }) => hosts.includes(hostOf(url)));
    return { cookies: await cookiesOf(hosts), origins: open.map(({ url }) => new URL(url).origin) };
  }

  answer(id: string, agreed: boolean): void {
    if (this.asked?.id === id) this.asked.agreed = agreed;
    changed();
  }

  end(): void {
    this.asked = undefined;
    this.lentHosts = undefined;
    changed();
  }
}
