// Takes a warm browser that is signed in already. This program never has the password.
import { chromium } from 'playwright-core';

const { GATEWAY = 'ws://localhost:18080', NAMESPACE = 'default', TOKEN } = process.env;
const url = `${GATEWAY}/v1/namespaces/${NAMESPACE}/connect?pool=shop&context=shop&token=${TOKEN}`;

const browser = await chromium.connectOverCDP(url, { timeout: 120_000 });
const [page] = browser.contexts()[0].pages();
await page.goto('http://sample-site.default.svc/');
console.log(await page.locator('#status').innerText());
await browser.close();
