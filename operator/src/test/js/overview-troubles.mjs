// Two agents wait while the overview meets a filter, a dead connection, clumsy fingers and people with fewer rights.
import assert from 'node:assert/strict';
import { Client, eventually } from '../../../../agent-image/e2e/support/agent.js';
import { launchPerson, viewerIn } from '../../../../agent-image/e2e/support/person.js';

const { PORTHOLE_API_URL, PORTHOLE_TOKEN, GATEWAY, NAMESPACE, TOKEN, VIEWER, NOBODY, PICTURES } = process.env;
const owner = new Client(PORTHOLE_API_URL, PORTHOLE_TOKEN);
const shop = `${NAMESPACE}/shop`;
const POLL = '**/v1/overview*';

const browser = await launchPerson();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(60_000);
  await page.clock.install();
  const { button, sees, ready, click } = viewerIn(page);
  const picture = (name) => PICTURES && page.screenshot({ path: `${PICTURES}/overview-${name}.png` });
  const titled = (title) => eventually(async () => assert.equal(await page.title(), title) ?? true);
  const takeOver = (lane) => button(`Take over lane ${lane} of ${shop}`);
  const closeLane = (lane) => button(`Close lane ${lane} of ${shop}`).click();
  const refuse = (status, kind, detail) => (route) =>
    route.fulfill({ status, json: { type: `tag:sandboxagent.dev,2025:browser/${kind}`, detail } });
  async function signIn(token) {
    await page.getByLabel('Token').fill(token);
    await button('Open').click();
  }
  /** From the next poll on, that handler answers. */
  const answerPolls = (handler) => new Promise((met) => page.route(POLL, (route) => met(handler(route))));

  await owner.lane('one').evaluate('presses = []; onmousedown = (event) => presses.push(event.clientX); 0');
  const [one, two] = await Promise.all(
    ['one', 'two'].map((lane) => owner.lane(lane).post('/handoffs', { instruction: `Sign in for ${lane}` })),
  );

  // People with fewer rights are told what they lack, and of no button that they do not have.
  await page.goto(GATEWAY);
  await signIn(NOBODY);
  await sees('has no role in any namespace that has sessions');
  await button('Sign out').click();
  await signIn(VIEWER);
  for (const text of ['2 waiting', 'Needs a person', 'To help it, you need the role']) await sees(text);
  assert.equal(await page.getByText(/Press (Watch|Take over)/).count(), 0);
  await picture('viewer');
  await button('Sign out').click();

  // A hand-off's link leads on to the overview, with no second sign-in.
  await page.goto(`${GATEWAY}/takeover/${shop}?lane=one`);
  await signIn(TOKEN);
  await sees('Sign in for one');
  await picture('takeover');
  await page.getByRole('link', { name: 'Overview' }).click();

  // Nobody who waits is hidden: not by a filter, a poll that hangs, or the end of the sign-in.
  await page.getByRole('searchbox').fill('no-such-session');
  await sees('No session matches the filter');
  await takeOver('two').waitFor();
  await titled('(2) Porthole overview');
  await page.getByRole('searchbox').clear();
  await answerPolls(() => {});
  await page.clock.fastForward(10_000);
  await sees(/did not answer within 10 s. The list is from/);
  await titled('(2) Not updating · Porthole overview');
  await picture('stale');
  await Promise.all([
    answerPolls(refuse(401, 'unauthorized', 'Kubernetes does not accept this token.')),
    page.clock.fastForward(10_000),
  ]);
  await sees('2 agents were still waiting');
  await titled('(2) Signed out · Porthole overview');
  await picture('signed-out');
  await page.unroute(POLL);
  await signIn(TOKEN);

  // On a phone, Back leads from the view to the list.
  await page.setViewportSize({ width: 390, height: 780 });
  await takeOver('one').click();
  await ready();
  await page.goBack();
  await takeOver('one').waitFor();

  // A failure names its act, in a person's words, until it is dismissed.
  await page.route('**/command', refuse(409, 'not-active', 'It is stopped. Start it with POST /v1/browser/start.'), {
    times: 1,
  });
  await closeLane('two');
  await button('Close lane').click();
  await sees(`Could not close lane two of ${shop}. It is stopped. Press Start in the inspector.`);
  await picture('failure');
  await button('Dismiss').click();
  await page.getByRole('alert').waitFor({ state: 'detached' });

  // The dialog is over the watched page, which gets no part of a double click on it.
  await page.setViewportSize({ width: 1280, height: 800 });
  await takeOver('one').click();
  await ready();
  await closeLane('two');
  await sees('Its hand-off is cancelled');
  await picture('closing');
  const { x, y } = await button('Close lane').boundingBox();
  const under = await page.locator('.ph-input').boundingBox();
  assert.ok(x > under.x && x < under.x + under.width && y > under.y && y < under.y + under.height);
  await button('Close lane').dblclick();
  console.log(`closed lane's hand-off: ${(await owner.get(`/handoffs/${two.id}`, { wait: 30_000 })).state}`);
  await click({ x: 5, y: 5 });
  const presses = () => owner.lane('one').evaluate('presses');
  await eventually(async () => (await presses()).some((left) => left < 20));
  console.log(`presses on the page: ${(await presses()).length}`);

  await owner.delete('/lanes/one');
  assert.equal((await owner.get(`/handoffs/${one.id}`)).state, 'cancelled');
} finally {
  await browser.close();
}
