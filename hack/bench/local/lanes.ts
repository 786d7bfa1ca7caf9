// A click in a named lane, as every MCP client makes it, beside one in the default lane of the same browser.
import { compare, inTurns } from '../measure.ts';
import { porthole } from '../support/drivers.ts';
import { startAgent } from '../support/local.ts';
import { startSite } from '../support/site.ts';

const [site, { rest }] = [await startSite(), await startAgent()];

async function clicking(lane: string) {
  const driver = porthole(rest, lane);
  await driver.navigate(`${site}/form.html`);
  return async (round: number) => void (await driver.click(`#button${round % 2}`));
}

const contenders = { 'The default lane': await clicking('default'), named: await clicking('named') };
const { named, ...others } = await inTurns(contenders, { rounds: 200, warmUp: 40 });
compare('Click in a named lane', named, others, 1.1);
process.exit();
