import { Refusal } from './cdp.js';
import { callPerson, until } from './changes.js';
import { lasting, passing, remember } from './memory.js';

/** Under the 30 s that a request has by default, so that its caller learns why it failed. */
const ANSWER_MILLIS = 20_000;
const MAX_REQUESTS = 30;
/** Pages that hold nothing of any site. */
const NO_SITE = /^(about:(blank|srcdoc)|data:|chrome-error:|blob:null\/|:?$)/;

/** A site is one host name, with any port. There is none for a page that is not from the web. */
export function hostOf(url: string): string | undefined {
  const parsed = URL.parse(url.replace(/^blob:/, ''));
  return parsed && /^https?:$/.test(parsed.protocol) ? parsed.hostname : undefined;
}

export const allowedHosts = () => [...lasting.always, ...passing.once];

export function isAllowed(url: string): boolean {
  const host = hostOf(url);
  return host === undefined ? NO_SITE.test(url) : lasting.allSites || allowedHosts().includes(host);
}

const requestFor = (host: string) => passing.requests.find((it) => it.host === host);

/** Puts the question in the popup. A frame's question is asked quietly, since most frames are advertisements. */
export function ask(host: string, framed: boolean): void {
  const asked = requestFor(host);
  if (asked && (framed || !asked.framed)) return;
  const refused = asked?.refused ?? false;
  const others = passing.requests.filter((it) => it !== asked);
  // The oldest frame makes way first.
  if (others.length >= MAX_REQUESTS)
    others.splice(
      Math.max(
        0,
        others.findIndex((it) => it.framed),
      ),
      1,
    );
  passing.requests = [...others, { host, framed, refused }];
  void remember();
  if (!framed && !refused) callPerson();
}

/** Returns once the person has allowed the page's site, and throws if they do not. */
export async function requireAllowed(url: string): Promise<void> {
  const host = hostOf(url);
  if (host === undefined) throw new Refusal('egress-denied', "Only web pages are opened in the person's own Chrome.");
  ask(host, false);
  await until(() => isAllowed(url) || requestFor(host)?.refused !== false, ANSWER_MILLIS);
  if (isAllowed(url)) return;
  throw new Refusal(
    'egress-denied',
    requestFor(host)?.refused === false
      ? `The person has not allowed ${host} yet. Ask them to answer the question in Chrome's Porthole extension, and try again.`
      : `The person has refused ${host} in Chrome's Porthole extension.`,
  );
}

export function answer(host: string, given: 'once' | 'always' | 'no' | 'forget'): void {
  const others = (hosts: string[]) => hosts.filter((it) => it !== host);
  lasting.always = [...others(lasting.always), ...(given === 'always' ? [host] : [])];
  passing.once = [...others(passing.once), ...(given === 'once' ? [host] : [])];
  passing.requests = passing.requests.filter((it) => it.host !== host);
  if (given === 'no') passing.requests.push({ host, framed: false, refused: true });
}
