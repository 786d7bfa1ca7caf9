import { after, afterEach, before, describe, test } from 'node:test';
import { startAgent, TOKEN } from './support/agent.js';
import { BROWSERS } from './support/person-browsers.js';
import { FLOWS, startPerson } from './support/person-flows.js';
import { startSampleSite } from './support/sample-site.js';
import { unlessInstalled } from './support/tools.js';

describe("a person with a hand-off's link", () => {
  let agent, site;
  before(async () => {
    [agent, site] = await Promise.all([startAgent(), startSampleSite()]);
  });
  after(() => {
    site.close();
    return agent.stop();
  });

  for (const [browser, program] of Object.entries(BROWSERS)) {
    describe(`in ${browser}`, { skip: unlessInstalled(program) }, () => {
      let session;
      before(async () => {
        session = await startPerson(browser, { apiUrl: agent.base, token: TOKEN, siteUrl: site.url });
      });
      // One that a failed flow has left pending would fail the next.
      afterEach(async () => {
        for (const { id } of (await agent.get('/handoffs')).handoffs) await agent.delete(`/handoffs/${id}`);
      });
      after(() => session.close());
      for (const [name, flow] of Object.entries(FLOWS)) test(name, () => flow(session));
    });
  }
});
