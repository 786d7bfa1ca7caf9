// Does what a proxy's limits on size and silence could break, and prints how each went. GENEROUS_URL is the session's
// address at a proxy with the limits that the chart asks for.
import { chromium } from 'playwright-core';
import { connectMcp } from '../../../../agent-image/e2e/support/mcp.js';

const { PORTHOLE_API_URL, PORTHOLE_CDP_URL, PORTHOLE_TOKEN, GENEROUS_URL } = process.env;
const statusOf = async (base, method, path, body) =>
  (await fetch(`${base}/v1/browser${path}`, { method, body, headers: { authorization: `Bearer ${PORTHOLE_TOKEN}` } }))
    .status;
const upload = (base) => statusOf(base, 'PUT', '/files/large.bin', new Uint8Array(1_200_000));
const longCall = (base, lane) => statusOf(base, 'POST', '/wait', JSON.stringify({ ms: 65_000, timeout: 90_000, lane }));

console.log(`an upload: ${await upload(PORTHOLE_API_URL)}, and with the chart's limits ${await upload(GENEROUS_URL)}`);

const browser = await chromium.connectOverCDP(PORTHOLE_CDP_URL);
const [page] = browser.contexts()[0].pages();
console.log(`a CDP message: ${(await page.evaluate((text) => text, 'x'.repeat(4_000_000))).length}`);

const mcp = await connectMcp(PORTHOLE_API_URL, PORTHOLE_TOKEN);
const [plain, generous, asked] = await Promise.all([
  longCall(PORTHOLE_API_URL, 'plain'),
  longCall(GENEROUS_URL, 'generous'),
  mcp.json('ask_human', { instruction: 'Nobody comes', wait: 50_000 }),
]);
console.log(`a call of 65 s: ${plain}, and with the chart's limits ${generous}`);
console.log(`ask_human: ${asked.state}`);
await statusOf(PORTHOLE_API_URL, 'DELETE', `/handoffs/${asked.id}`);
console.log(`a CDP socket that was quiet meanwhile: ${await page.evaluate('6 * 7')}`);
await mcp.end();
await browser.close();
