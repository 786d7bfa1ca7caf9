import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { chromium } from 'playwright-core';
import { startAgent } from './support/agent.js';
import { outsidePages, servePages } from './support/outside.js';
import { sample, sweepPage } from './support/sweep.js';

const SEED = process.env.SWEEP_SEED ?? '1';
const ONLY = new RegExp(process.env.SWEEP_ONLY ?? '');
/** Pages of each source, and controls of each page. */
const [PAGES, CONTROLS] = process.env.SWEEP_ALL ? [{}, 12] : [{ miniwob: 16, python: 2, git: 1, demos: 4 }, 5];

/** A task's page is empty until its episode starts, and ends it after ten seconds. */
function startEpisode(seed) {
  Math.seedrandom(seed);
  core.EPISODE_MAX_TIME = 3_600_000;
  core.startEpisodeReal();
}

describe('on pages that others wrote, what Playwright can click has a ref, its name and our click', () => {
  const sources = outsidePages();
  let root, agent, site, browser, page, cdp;
  before(async () => {
    [root, site] = await Promise.all([startAgent(), servePages(sources)]);
    agent = root.lane('sweep');
    await agent.post('/navigate', { url: `${site.url}/none` });
    browser = await chromium.connectOverCDP(root.cdpUrl);
    const [context] = browser.contexts();
    page = context.pages().find((each) => each.url() !== 'about:blank');
    cdp = await context.newCDPSession(page);
  });
  after(async () => {
    await browser.close();
    site.close();
    await root.stop();
  });

  for (const [source, { pages }] of Object.entries(sources)) {
    for (const mode of ['standards', 'quirks']) {
      test(`${source}, in ${mode} mode`, async (context) => {
        const tally = { controls: 0, names: 0, faults: [] };
        const chosen = sample(pages, PAGES[source] ?? pages.length, SEED).filter((path) => ONLY.test(path));
        if (process.env.SWEEP_ONLY && !chosen.length) return context.skip('no page matches SWEEP_ONLY');
        for (const path of chosen) {
          await page.goto(`${site.url}/${mode}/${source}/${path}`);
          assert.equal(await page.evaluate('document.compatMode'), mode === 'quirks' ? 'BackCompat' : 'CSS1Compat');
          if (source === 'miniwob') await page.evaluate(startEpisode, SEED);
          await sweepPage({ agent, page, cdp, label: `${SEED} ${path}`, most: CONTROLS, tally });
        }
        context.diagnostic(`${chosen.length} pages, ${tally.controls} controls, ${tally.names} names`);
        assert.deepEqual(tally.faults, []);
        assert.ok(tally.controls > 0);
      });
    }
  }
});
