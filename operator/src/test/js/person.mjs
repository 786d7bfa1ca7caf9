// A person does all that a sign-in may take, in the browser BROWSER. It knows only the session's Secret, as environment variables.
import { FLOWS, startPerson } from '../../../../agent-image/e2e/support/person-flows.js';

const { PORTHOLE_API_URL, PORTHOLE_TOKEN, BROWSER } = process.env;
const session = await startPerson(BROWSER, {
  apiUrl: PORTHOLE_API_URL,
  token: PORTHOLE_TOKEN,
  siteUrl: 'http://sample-site.default.svc',
});
try {
  for (const [name, flow] of Object.entries(FLOWS)) {
    await flow(session);
    console.log(name);
  }
} finally {
  await session.close();
}
