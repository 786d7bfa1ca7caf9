// Navigate, click, type, fill a form and take a screenshot, in a named lane, beside Playwright MCP and agent-browser.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { compare, inTurns, report } from '../measure.ts';
import { type Driver, eachDriver, withDrivers } from '../support/drivers.ts';
import { startTwin } from '../support/local.ts';
import { ORDER_FIELDS, startSite } from '../support/site.ts';

const TURNS = { rounds: 60, warmUp: 20 };
const site = await startSite();
const textOf = (round: number) => `Ada Lovelace no. ${100 + round}`;
const LAST_TEXT = new RegExp(textOf(TURNS.rounds + TURNS.warmUp - 1));

await withDrivers(async (drivers, agent) => {
  const measure = async (work: string, target: number, act: (driver: Driver, round: number) => Promise<unknown>) => {
    const contenders = eachDriver(drivers, (driver) => async (round: number) => void (await act(driver, round)));
    const { Porthole, ...peers } = await inTurns(contenders, TURNS);
    compare(work, Porthole, peers, target);
  };
  const open = async (page: string) => {
    for (const driver of Object.values(drivers)) await driver.navigate(`${site}/${page}`);
  };

  await measure('Navigate', 1, (driver, round) => driver.navigate(`${site}/tutorial/controlflow.html?${round}`));
  await measure('Screenshot', 1, async (driver) =>
    assert.equal(`${(await driver.screenshot()).subarray(1, 4)}`, 'PNG'),
  );
  await open('form.html');
  // Two of each in turn, so that the mouse and the focus must move every time.
  await measure('Click', 0.9, (driver, round) => driver.click(`#button${round % 2}`));
  await measure('Type 20 characters in a plain field', 0.9, (driver, round) =>
    driver.fill(`#field${round % 2}`, textOf(round)),
  );
  for (const driver of Object.values(drivers)) assert.match(await driver.snapshot(), LAST_TEXT);

  await open('order.html');
  const read = new Map<Driver, number>();
  await measure('A five-field form, with its result seen', 0.5, async (driver, round) => {
    const values = ORDER_FIELDS.map((name) => [`#${name}`, `${name} ${100 + round}`]);
    const seen = await driver.send(Object.fromEntries(values), '#send');
    assert.ok(seen.includes(`Sent to ${values.map(([, text]) => text)}`), seen);
    read.set(driver, seen.length);
  });
  const { Porthole: ours, ...theirs } = eachDriver(drivers, (driver) => read.get(driver) ?? Number.NaN);
  report({
    work: 'The characters of its answers',
    porthole: `${ours}`,
    against: Object.entries(theirs)
      .map((it) => it.join(' '))
      .join('; '),
    result: ours / Math.min(...Object.values(theirs)),
    target: 0.3,
  });

  // The peers send no keys, so these are against Playwright's own way to.
  const page = (await chromium.connectOverCDP(await startTwin(agent))).contexts()[0]?.pages()[0] ?? assert.fail();
  const listening = [
    ['listening-form.html', 'keys', 0.6],
    ['app-form.html', 'keys, input and focus', undefined],
  ] as const;
  for (const [path, heard, target] of listening) {
    await Promise.all([drivers.Porthole.navigate(`${site}/${path}`), page.goto(`${site}/${path}`)]);
    const { porthole, pressSequentially } = await inTurns(
      {
        porthole: async (round) => void (await drivers.Porthole.fill(`#field${round % 2}`, textOf(round))),
        pressSequentially: async (round) => {
          await page.locator(`#field${round % 2}`).clear();
          await page.locator(`#field${round % 2}`).pressSequentially(textOf(round));
        },
      },
      TURNS,
    );
    assert.match(await drivers.Porthole.snapshot(), LAST_TEXT);
    compare(`Type them on a page that listens for ${heard}`, porthole, { pressSequentially }, target);
  }
});
process.exit();
