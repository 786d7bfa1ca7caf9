// A person sees the page in the live view, and clicks it. It knows only the session's Secret, as environment variables.
import { Client } from '../../../../agent-image/e2e/support/agent.js';
import { launchPerson, openViewer } from '../../../../agent-image/e2e/support/person.js';

const { PORTHOLE_API_URL, PORTHOLE_TOKEN, PORTHOLE_VIEW_URL } = process.env;
await new Client(PORTHOLE_API_URL, PORTHOLE_TOKEN).evaluate(`
  document.documentElement.innerHTML = '<body style="background: blue; height: 100vh">';
  document.body.onclick = () => document.body.style.background = 'lime'; 0`);
const person = await launchPerson();
try {
  // Node has checked the certificate, and Chromium takes no authority from a variable.
  const viewer = await openViewer(person, 'about:blank', { ignoreHTTPSErrors: true });
  viewer.page.once('websocket', (socket) => console.log(new URL(socket.url()).protocol));
  await viewer.page.goto(PORTHOLE_VIEW_URL);
  await viewer.shows([0, 0, 255], { x: 50, y: 50 });
  await viewer.click({ x: 50, y: 50 });
  await viewer.shows([0, 255, 0], { x: 50, y: 50 });
  console.log('the click changed the page');
} finally {
  await person.close();
}
