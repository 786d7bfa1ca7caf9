// A person opens the overview, takes over a hand-off, and closes its lane and its session. It prints what followed.
import assert from 'node:assert/strict';
import { Client, eventually } from '../../../../agent-image/e2e/support/agent.js';
import { audit, watchFaults } from '../../../../agent-image/e2e/support/audit.js';
import { launchPerson, viewerIn } from '../../../../agent-image/e2e/support/person.js';

const { PORTHOLE_API_URL, PORTHOLE_TOKEN, GATEWAY, NAMESPACE, TOKEN } = process.env;
const MARKUP = '<img src=x onerror=alert(1)>';
const owner = new Client(PORTHOLE_API_URL, PORTHOLE_TOKEN);
const agent = owner.lane('billing');
const shop = `${NAMESPACE}/shop`;

const browser = await launchPerson();
try {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const faults = watchFaults(page, [GATEWAY, new URL(PORTHOLE_API_URL).origin]);
  const viewer = viewerIn(page);
  const signIn = async (token) => {
    await page.getByLabel('Token').fill(token);
    await viewer.button('Open').click();
  };
  const close = async (what, verb) => {
    await viewer.button(what).click();
    await viewer.button(verb).click();
    await viewer.button(what).waitFor({ state: 'detached' });
  };
  const first = page.getByRole('heading', { level: 2 }).first();

  await page.goto(GATEWAY);
  await signIn('wrong');
  await viewer.sees('Kubernetes does not accept this token');
  assert.match(await eventually(() => faults.pop()), /status of 401/);
  await signIn(TOKEN);
  await first.getByText('newer').waitFor();

  await agent.post('/navigate', { url: 'http://sample-site.default.svc/login' });
  const field = await agent.evaluate(`document.title = '${MARKUP}';
    (({ x, y }) => ({ x: x + 20, y: y + 20 }))(user.getBoundingClientRect())`);
  const { id } = await agent.post('/handoffs', { instruction: 'Sign in to the shop' });
  await first.getByText('shop').waitFor();
  await page.getByRole('listitem').getByText(MARKUP).waitFor();
  assert.equal(await page.title(), '(1) Porthole overview');

  await viewer.button(`Take over lane billing of ${shop}`).click();
  await viewer.ready();
  await audit(page);
  assert.equal(page.url(), `${GATEWAY}/`);
  await viewer.click(field);
  await page.keyboard.type('ada');
  await page.keyboard.press('Tab');
  await page.keyboard.type('open-sesame-42\n');
  await page.getByRole('region', { name: 'Live view' }).getByText('Porthole sample site').waitFor();
  await viewer.button('Done').click();
  console.log(`hand-off: ${(await agent.get(`/handoffs/${id}`, { wait: 60_000 })).state}`);
  console.log(`page: ${(await agent.get('/markdown', { selector: '#status' })).markdown}`);

  const [inspector] = await Promise.all([
    context.waitForEvent('page'),
    page.getByRole('link', { name: 'Inspector' }).click(),
  ]);
  await inspector.getByRole('list', { name: 'Lane billing' }).waitFor();
  await viewerIn(inspector).ready();
  await inspector.close();

  await page.setViewportSize({ width: 390, height: 780 });
  await viewer.button('Use the dark theme').click();
  await viewer.button('Stop watching').click();
  await audit(page);
  await close(`Close lane billing of ${shop}`, 'Close lane');
  console.log(`lanes: ${(await owner.get('/lanes')).lanes.map(({ name }) => name)}`);
  await close(`Delete ${shop}`, 'Delete session');
  await page.reload();
  await viewer.sees('Sign in with a Kubernetes token');
  console.log(`faults: ${JSON.stringify(faults)}`);
} finally {
  await browser.close();
}
