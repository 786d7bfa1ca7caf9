// Navigate, click, type and screenshot, beside Playwright MCP and agent-browser.
import assert from 'node:assert/strict';
import { compare, inTurns } from '../measure.ts';
import { type Driver, eachDriver, withDrivers } from '../support/drivers.ts';
import { startSite } from '../support/site.ts';

const TURNS = { rounds: 60, warmUp: 20 };
const site = await startSite();

await withDrivers(async (drivers) => {
  const measure = async (work: string, act: (driver: Driver, round: number) => Promise<unknown>) => {
    const contenders = eachDriver(drivers, (driver) => async (round: number) => void (await act(driver, round)));
    const { Porthole, ...peers } = await inTurns(contenders, TURNS);
    compare(work, Porthole, peers, 1);
  };

  await measure('Navigate', (driver, round) => driver.navigate(`${site}/tutorial/controlflow.html?${round}`));
  await measure('Screenshot', async (driver) => assert.equal(`${(await driver.screenshot()).subarray(1, 4)}`, 'PNG'));
  for (const driver of Object.values(drivers)) await driver.navigate(`${site}/form.html`);
  // Two of each in turn, so that the mouse and the focus must move every time.
  await measure('Click', (driver, round) => driver.click(`#button${round % 2}`));
  const fields = { 'form.html': 'a plain field', 'listening-form.html': 'a page that listens for keys' };
  for (const [page, kind] of Object.entries(fields)) {
    for (const driver of Object.values(drivers)) await driver.navigate(`${site}/${page}`);
    await measure(`Type 20 characters in ${kind}`, (driver, round) =>
      driver.fill(`#field${round % 2}`, `Ada Lovelace no. ${100 + round}`),
    );
    for (const driver of Object.values(drivers)) {
      assert.match(await driver.snapshot(), new RegExp(`Ada Lovelace no. ${99 + TURNS.rounds + TURNS.warmUp}`));
    }
  }
});
process.exit();
