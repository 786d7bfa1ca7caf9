// A person who is signed in to two sites in their own Chrome pushes one of them into CONTEXT. It prints what the command says.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { eventually } from '../../../../agent-image/e2e/support/agent.js';
import { openChrome, signIn, startExtensionAgent } from '../../../../agent-image/e2e/support/own-chrome.js';
import { startSampleSite } from '../../../../agent-image/e2e/support/sample-site.js';

const SITE = 'sample-site.default.svc';

const [agent, sample] = await Promise.all([startExtensionAgent(), startSampleSite()]);
const hosts = [SITE, 'bank.test'].map((host) => `MAP ${host} ${new URL(sample.url).host}`);
const person = await openChrome(agent.folder, { hosts });
try {
  await signIn(person, { ...sample, url: `http://${SITE}` }, 'ada');
  await signIn(person, { ...sample, url: 'http://bank.test' }, 'banker');
  const app = await person.openTab(`http://${SITE}/app`);
  await eventually(() => app.evaluate("keep.click(), indexed.textContent == 'ada'"));
  await app.close();
  await person.pair(agent, 'Work');

  const env = { ...process.env, PORTHOLE_API_URL: agent.base, PORTHOLE_TOKEN: agent.token };
  const [{ stdout }] = await Promise.all([
    promisify(execFile)('porthole', ['logins', 'push', process.env.CONTEXT, '--site', SITE, '--profile', 'work'], {
      env,
    }),
    person.press('Copy logins', `${SITE} to the context ${process.env.CONTEXT} in the namespace`),
  ]);
  console.log(stdout);
} finally {
  sample.close();
  await Promise.all([agent.stop(), person.quit()]);
}
