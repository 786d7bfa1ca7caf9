// A person opens a webhook's link, signs in to the sample site and presses Done.
import { launchPerson, openViewer } from '../../../../agent-image/e2e/support/person.js';

const { LINK, TOKEN, PASSWORD } = process.env;
const browser = await launchPerson();
try {
  const { page, button, sees } = await openViewer(browser, LINK, { viewport: { width: 1100, height: 800 } });
  page.setDefaultTimeout(90_000);
  await page.getByLabel('Token').fill(TOKEN);
  await button('Open').click();
  await page.getByLabel('Type in the remote page').focus();
  await page.keyboard.type('ada');
  await page.keyboard.press('Tab');
  await page.keyboard.type(`${PASSWORD}\n`);
  await sees('Porthole sample site');
  await button('Done').click();
  await button('Done').waitFor({ state: 'detached' });
} finally {
  await browser.close();
}
