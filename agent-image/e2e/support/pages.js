import assert from 'node:assert/strict';
import { after, before, describe } from 'node:test';
import { startAgent } from './agent.js';
import { startInOwnChrome } from './own-chrome.js';
import { startSite } from './site.js';

/** What differs between real pages and callers, and once hid faults. */
export const SETTINGS = {
  'in standards mode and the default lane': {},
  'in quirks mode and a named lane': { doctype: '', lane: 'named' },
};

export const OWN_CHROME = { "in a person's own Chrome": { ownChrome: true } };

/** A `describe` for each of the settings, which its body passes to `usePages`. */
export function describeInEachSetting(name, body, more = {}) {
  for (const [label, setting] of Object.entries({ ...SETTINGS, ...more }))
    describe(`${name}, ${label}`, () => body(setting));
}

/** Call in a `describe`: one agent and one site for its tests, with short ways to open a page and to find refs. */
export function usePages(routes, { doctype, lane, ownChrome, ...options } = {}) {
  const shared = {
    async open(html) {
      await shared.agent.post('/navigate', { url: shared.site.url + shared.site.add(html) });
    },
    snapshot: async (query) => (await shared.agent.get('/snapshot', { maxChars: 0, ...query })).snapshot,
    /** The ref on the first line of a new snapshot that has the text, or matches the pattern. */
    async ref(wanted) {
      const snapshot = await shared.snapshot();
      const fits = (line) => (typeof wanted === 'string' ? line.includes(wanted) : wanted.test(line));
      const line = snapshot.split('\n').find((each) => fits(each) && each.includes('[ref='));
      assert.ok(line, `no ref for ${wanted} in:\n${snapshot.slice(0, 3000)}`);
      return /\[ref=(e\d+)\]/.exec(line)[1];
    },
  };
  before(async () => {
    shared.site = await startSite(routes, undefined, doctype);
    shared.root = await (ownChrome ? startInOwnChrome : startAgent)(options);
    shared.agent = lane ? shared.root.lane(lane) : shared.root;
  });
  after(async () => {
    shared.site?.close();
    await shared.root?.stop();
  });
  return shared;
}
