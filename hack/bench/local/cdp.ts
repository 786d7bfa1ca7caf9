// CDP through the agent, beside the same browser's own port and beside browserless.
import assert from 'node:assert/strict';
import { type Contender, compare, inTurns } from '../measure.ts';
import { startBrowserless } from '../support/browserless.ts';
import { CdpTab } from '../support/cdp.ts';
import { startAgent } from '../support/local.ts';

const LARGE = 8_000_000;

const agent = await startAgent();
const tabs = {
  porthole: await CdpTab.open(agent.rest.socketUrl('cdp')),
  direct: await CdpTab.open(agent.directUrl),
  browserless: await CdpTab.open(await startBrowserless(agent.chromium)),
};

async function measure(work: string, call: (tab: CdpTab) => Contender, rounds: number, target: number) {
  const { porthole, direct, browserless } = await inTurns(
    { porthole: call(tabs.porthole), direct: call(tabs.direct), browserless: call(tabs.browserless) },
    { rounds, warmUp: rounds / 2 },
  );
  compare(work, porthole, { 'Direct CDP': direct }, target);
  compare(work, porthole, { browserless }, 1);
}

await measure('CDP, a small call', (tab) => async () => assert.equal(await tab.evaluate('1 + 1'), 2), 4000, 1.2);
await measure(
  'CDP, an 8 MB reply',
  (tab) => async () => assert.equal((await tab.evaluate<string>(`'x'.repeat(${LARGE})`)).length, LARGE),
  30,
  1.1,
);
for (const tab of Object.values(tabs)) tab.close();
process.exit();
