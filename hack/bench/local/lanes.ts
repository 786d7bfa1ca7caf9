// A click in a named lane, as every MCP client makes it, beside one in the default lane of the same browser.
import { compare, inTurns } from '../measure.ts';
import { porthole } from '../support/drivers.ts';
import { startAgent } from '../support/local.ts';
import type { Rest } from '../support/rest.ts';
import { startSite } from '../support/site.ts';

const [site, shared, lone] = [await startSite(), await startAgent(), await startAgent()];

async function clicking(rest: Rest, lane: string) {
  const driver = porthole(rest, lane);
  await driver.navigate(`${site}/form.html`);
  return async (round: number) => void (await driver.click(`#button${round % 2}`));
}

const contenders = {
  first: await clicking(shared.rest, 'default'),
  named: await clicking(shared.rest, 'named'),
  only: await clicking(lone.rest, 'default'),
};
const { first, named, only } = await inTurns(contenders, { rounds: 200, warmUp: 40 });
compare('Click in a named lane', named, { 'The default lane': first }, 1.1);
compare('The same', named, { "A browser's only tab": only });
process.exit();
