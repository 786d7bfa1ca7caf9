// A person watches a session for longer than one token lasts, and then loses the role. It prints what followed.
import { execFileSync } from 'node:child_process';
import { eventually } from '../../../../agent-image/e2e/support/agent.js';
import { launchPerson, viewerIn } from '../../../../agent-image/e2e/support/person.js';

const { GATEWAY, NAMESPACE, TOKEN, BINDING } = process.env;

const browser = await launchPerson();
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  const viewer = viewerIn(page);
  const sockets = [];
  const ends = [];
  page.on('websocket', (socket) => sockets.push(socket));
  page.on('response', async (response) => {
    if (response.url().includes('ttlSeconds')) ends.push(Date.parse((await response.json()).tokenExpiresAt));
  });
  await page.goto(GATEWAY);
  await page.getByLabel('Token').fill(TOKEN);
  await viewer.button('Open').click();
  await page
    .getByRole('button', { name: new RegExp(`^Watch .*${NAMESPACE}/shop`) })
    .first()
    .click();
  await viewer.ready();

  await eventually(() => Date.now() > ends[0] + 2_000, 90_000);
  console.log(`open sockets: ${sockets.map((socket) => !socket.isClosed())}`);

  execFileSync('kubectl', ['-n', NAMESPACE, 'delete', 'rolebinding', BINDING]);
  const lost = Date.now();
  await page.getByText('To see its pages, you need the role').waitFor();
  await eventually(() => sockets.every((socket) => socket.isClosed()));
  console.log(`last token ends within a minute: ${Math.max(...ends.filter(Boolean)) - lost < 60_000}`);
} finally {
  await browser.close();
}
