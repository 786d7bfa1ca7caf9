// A person opens an ended session in the overview, and it prints what they got.
import { buffer } from 'node:stream/consumers';
import { audit, watchFaults } from '../../../../agent-image/e2e/support/audit.js';
import { launchPerson } from '../../../../agent-image/e2e/support/person.js';

const { GATEWAY, NAMESPACE, TOKEN, FILE } = process.env;
const browser = await launchPerson();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(60_000);
  const faults = watchFaults(page, [GATEWAY]);
  const press = (name) => page.getByRole('button', { name }).first().click();
  async function saved(name) {
    const [download] = await Promise.all([page.waitForEvent('download'), press(name)]);
    return buffer(await download.createReadStream());
  }

  await page.goto(GATEWAY);
  await page.getByLabel('Token').fill(TOKEN);
  await press('Open');
  await page.getByRole('region', { name: 'Ended sessions' }).getByText(`${NAMESPACE}/shop`).click();
  const steps = page.getByRole('region', { name: 'Steps' }).getByRole('listitem');
  console.log(`finished by: ${await steps.filter({ hasText: 'Finished the hand-off' }).locator('.who').innerText()}`);
  console.log(`the last action: ${/key: (\w+)/.exec(await steps.last().innerText())?.[1]}`);
  await steps.last().getByRole('button').click();
  await page.getByRole('img', { name: 'The page after this step' }).scrollIntoViewIfNeeded();
  await audit(page);
  await page.screenshot({ path: 'target/pictures/archive.png' });
  await page.setViewportSize({ width: 390, height: 780 });
  await page.screenshot({ path: 'target/pictures/archive-phone.png' });
  console.log(`file: ${await saved(FILE)}`);
  console.log(`video: ${(await saved(/^video-/)).toString('hex', 0, 4)}`);
  console.log(`faults: ${JSON.stringify(faults)}`);
} finally {
  await browser.close();
}
