// An MCP host signs in by OAuth and asks for a person. People open its link. It prints what each of them met.
import dns from 'node:dns';
import { auth } from '@modelcontextprotocol/sdk/client/auth.js';
import { audit } from '../../../../agent-image/e2e/support/audit.js';
import { connectStateless } from '../../../../agent-image/e2e/support/mcp.js';
import { launchPerson, viewerIn } from '../../../../agent-image/e2e/support/person.js';

const { ISSUER, GATEWAY, NAMESPACE, PICTURES } = process.env;
const base = `${GATEWAY}/v1/namespaces/${NAMESPACE}`;
// The provider has the name of its Service, and is forwarded to this machine.
const { hostname } = new URL(ISSUER);
const { lookup } = dns;
dns.lookup = (name, ...rest) => lookup(name === hostname ? '127.0.0.1' : name, ...rest);
const browser = await launchPerson([`--host-resolver-rules=MAP ${hostname} 127.0.0.1`]);

async function open(url) {
  const context = await browser.newContext({ ignoreHTTPSErrors: true, viewport: { width: 1100, height: 760 } });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  await page.goto(url);
  return { ...viewerIn(page), picture: (name) => page.screenshot({ path: `${PICTURES}/${name}.png` }) };
}

async function signInAs({ page, button }, name) {
  await page.locator('[name=login]').fill(name);
  await page.locator('[name=password]').fill('any');
  await button('Sign-in').click();
  await button('Continue').click();
}

/** The official client finds the provider by itself, from the gateway's metadata. */
async function hostToken() {
  const kept = {};
  const host = {
    redirectUrl: `${ISSUER}/back`,
    clientMetadata: { redirect_uris: [`${ISSUER}/back`], scope: 'browse' },
    clientInformation: () => ({ client_id: 'host' }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => Object.assign(kept, { tokens }),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => Object.assign(kept, { verifier }),
    redirectToAuthorization: (url) => Object.assign(kept, { url }),
  };
  const challenge = (await fetch(`${base}/mcp`, { method: 'POST' })).headers.get('www-authenticate');
  const options = {
    serverUrl: `${base}/mcp`,
    resourceMetadataUrl: new URL(/resource_metadata="(.*)"/.exec(challenge)[1]),
  };
  await auth(host, options);
  const owner = await open(kept.url.href);
  await signInAs(owner, 'olga');
  await owner.page.waitForURL(/\/back\?/);
  await auth(host, { ...options, authorizationCode: new URL(owner.page.url()).searchParams.get('code') });
  return kept.tokens.access_token;
}

const signInLink = ({ page }) => page.getByRole('link', { name: 'Sign in' });

try {
  const token = await hostToken();
  const mcp = await connectStateless(`${base}/mcp?wait=120`, token);
  await mcp.text('browser_navigate', { url: 'http://sample-site.default.svc/login' });
  await mcp.text('browser_click', { name: 'User' });
  const { id, viewUrl } = await mcp.json('ask_human', { instruction: 'Sign in to the shop', wait: 0 });
  const session = `${base}/sessions/${new URL(viewUrl).pathname.split('/').pop()}`;
  console.log(`link: ${viewUrl.replace(/mcp-default-\w+/, 'NAME')}`);
  const statusOf = async (url, method) =>
    (await fetch(url, { method, headers: { authorization: `Bearer ${token}` } })).status;
  console.log(
    `the host's token elsewhere: ${await statusOf(session, 'GET')} ${await statusOf(`${GATEWAY}/v1/namespaces/default/mcp`, 'POST')}`,
  );

  const model = await open(viewUrl);
  await model.page.getByText('Use a Kubernetes token instead').click();
  await model.page.getByLabel('Token').fill(token);
  await model.picture('sign-in');
  await model.button('Open').click();
  await model.sees('Kubernetes does not accept this token');

  const stranger = await open(viewUrl);
  await signInLink(stranger).click();
  await stranger.page.getByText('Cancel').click();
  await stranger.sees('The identity provider did not sign you in');
  await signInLink(stranger).click();
  await signInAs(stranger, 'sam');
  await stranger.sees('You may not take over this browser');
  await stranger.picture('refused');

  const helper = await open(viewUrl);
  await audit(helper.page);
  await signInLink(helper).click();
  await signInAs(helper, 'hal');
  await helper.sees('Sign in to the shop');
  await helper.page.reload();
  await helper.ready();
  await audit(helper.page);
  const given = await helper.page.evaluate(async (url) => (await fetch(url)).json(), session);
  console.log(`the helper gets: ${['token', 'agentToken', 'cdpUrl', 'viewUrl'].filter((field) => field in given)}`);
  const cookies = await helper.page.context().cookies(GATEWAY.replace('http:', 'https:'));
  console.log(`cookies: ${cookies.map(({ name, httpOnly, secure }) => `${name} ${httpOnly && secure}`)}`);
  await helper.page.getByLabel('Type in the remote page').focus();
  await helper.page.keyboard.type('ada');
  await helper.page.keyboard.press('Tab');
  await helper.page.keyboard.type('open-sesame-42\n');
  await helper.sees('Porthole sample site');
  await helper.picture('takeover');
  await helper.button('Done').click();
  console.log(`hand-off: ${(await mcp.json('ask_human', { id })).state}`);
  console.log(`page: ${/Signed in.*/.exec(await mcp.text('browser_markdown'))}`);

  await helper.page.getByRole('link', { name: 'Overview' }).click();
  await helper.page.getByRole('button', { name: /^Watch lane default/ }).click();
  await helper.ready();
  await helper.picture('overview');
  console.log(`the helper may close: ${await helper.page.getByRole('button', { name: /^(Close|Delete)/ }).count()}`);
  await helper.button('Sign out').click();
  await signInLink(helper).waitFor();
  await helper.page.reload();
  await signInLink(helper).waitFor();
  await mcp.end();
} finally {
  await browser.close();
}
