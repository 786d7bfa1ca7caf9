// Signing in to applications that others wrote.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import Provider from 'oidc-provider';
import { startAgent } from './support/agent.js';
import { startDjango, startJupyter } from './support/apps.js';
import { credentialFolder } from './support/credentials.js';
import { connectMcp } from './support/mcp.js';
import { launchPerson } from './support/person.js';
import { startSite } from './support/site.js';
import { mint } from './support/tokens.js';

const PASSWORD = 'correct horse 7';
const SEED = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

describe('signing in to real applications', () => {
  const credentials = credentialFolder();
  let agent;
  let django;
  let site;
  before(async () => {
    [agent, django] = await Promise.all([startAgent({ args: credentials.args }), startDjango(PASSWORD, 'accounts')]);
    // A passkey needs a host name.
    site = django.url.replace('127.0.0.1', 'localhost');
    django.python(`
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.auth.models import User
User.objects.get(username="ada").totpdevice_set.create(key=b"12345678901234567890".hex(), digits=8, step=10)
TOTP.activate(User.objects.create_user("bob", password="${PASSWORD}"), "${SEED}")
User.objects.create_user("cyd", password="${PASSWORD}")`);
  });
  after(() => Promise.all([agent.stop(), django.stop()]));

  async function signIn(credential, request) {
    await agent.delete('/cookies');
    credentials.only({ robot: credential });
    return agent.as(mint({ scope: 'agent' })).post('/sign-in', request);
  }
  const shown = async () => (await agent.get('/markdown')).markdown;

  test("Django's admin with django-otp, twice in a row, though it takes no code twice", async () => {
    const totp = `otpauth://totp/Shop:ada?secret=${SEED}&digits=8&period=10`;
    for (const proof of [{ signedInText: 'Log out' }, {}]) {
      const answer = await signIn(
        { origins: site, username: 'ada', password: PASSWORD, totp },
        { url: `${site}/admin/`, ...proof },
      );
      assert.equal(answer.outcome, 'signed-in', answer.detail);
      assert.match(await shown(), /Site administration/);
    }
  });

  test("Django's admin rejects a wrong password in its own words", async () => {
    const answer = await signIn(
      { origins: site, username: 'ada', password: 'wrong one', totp: SEED },
      { url: `${site}/admin/` },
    );
    assert.equal(answer.outcome, 'rejected');
    assert.match(answer.detail, /Please enter the correct username and password/);
  });

  test('django-allauth with a code, over MCP', async () => {
    await agent.delete('/cookies');
    credentials.only({ robot: { origins: site, username: 'bob', password: PASSWORD, totp: SEED } });
    const mcp = await connectMcp(agent.base, mint({ scope: 'agent' }));
    const answer = await mcp.json('browser_sign_in', { url: `${site}/accounts/email/` });
    assert.equal(answer.outcome, 'signed-in', answer.detail);
    assert.match(answer.detail, /rests on/);
    assert.match(await mcp.text('browser_markdown'), /Successfully signed in as bob/);
    await mcp.end();
  });

  test("django-allauth's form to change a password gets nothing, and its sign-up page leads to the sign-in", async () => {
    const answer = await agent.post('/sign-in', { url: `${site}/accounts/password/change/` });
    assert.equal(answer.outcome, 'no-form');
    assert.match(answer.detail, /sets a new password/);

    const robot = { origins: site, username: 'cyd', password: PASSWORD };
    const { outcome, detail } = await signIn(robot, { url: `${site}/accounts/signup/` });
    assert.equal(outcome, 'signed-in', detail);
    assert.match(await shown(), /Successfully signed in as cyd/);
  });

  test('django-allauth with a passkey that Playwright has enrolled', async (t) => {
    const person = await launchPerson();
    t.after(() => person.close());
    const context = await person.newContext();
    await context.credentials.install();
    const page = await context.newPage();
    await page.goto(`${site}/accounts/2fa/webauthn/add/`);
    await page.getByLabel('Username').fill('cyd');
    await page.getByLabel('Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.waitForURL(/reauthenticate/);
    await page.getByLabel('Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByLabel('Passwordless').check();
    await page.getByRole('button', { name: 'Add' }).click();
    await page.getByText('Security key added').waitFor();
    const [passkey] = await context.credentials.get();

    for (const _ of [1, 2]) {
      const answer = await signIn(
        { origins: site, passkey },
        { url: `${site}/accounts/email/`, signedInText: 'Sign Out' },
      );
      assert.equal(answer.outcome, 'signed-in', answer.detail);
      assert.match(await shown(), /Successfully signed in as cyd/);
    }
    assert.equal((await agent.get('/storage-state')).credentials, undefined);

    const byHand = async () => {
      await agent.delete('/cookies');
      await agent.post('/navigate', { url: `${site}/accounts/login/` });
      return agent.evaluate(
        `navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } }).then((it) => it.id, (it) => it.name)`,
        { awaitPromise: true },
      );
    };
    assert.equal(await byHand(), 'NotAllowedError', "outside /sign-in, the Secret's passkey answers nothing");

    await agent.put('/storage-state', { cookies: [], origins: [], credentials: [passkey] });
    await agent.post('/stop');
    await agent.post('/start');
    assert.equal(await byHand(), passkey.id, 'an imported passkey outlasts the browser');
    const [exported] = (await agent.get('/storage-state')).credentials;
    assert.deepEqual(exported, { ...passkey, signCount: passkey.signCount + 1 });
    await agent.put('/storage-state', { cookies: [], origins: [], credentials: [] });
  });

  test('JupyterLab, which asks for no name', async (t) => {
    const jupyter = await startJupyter(PASSWORD.replaceAll(' ', '-'));
    t.after(jupyter.stop);
    const answer = await signIn(
      { origins: jupyter.url, password: PASSWORD.replaceAll(' ', '-') },
      { url: `${jupyter.url}/lab`, signedInSelector: '#jp-main-dock-panel' },
    );
    assert.equal(answer.outcome, 'signed-in', answer.detail);
  });

  test("an OpenID provider's redirect flow, and its consent page, which is a person's to answer", async (t) => {
    const provider = await startSite();
    const app = await startSite({
      '/': (request, response) => {
        if (request.headers.cookie?.includes('app=in')) return response.end('Your orders');
        const query = `client_id=shop&response_type=code&scope=openid&redirect_uri=${app.url}/back`;
        response.writeHead(302, { location: `${provider.crossSite}/auth?${query}` }).end();
      },
      '/back': async (request, response) => {
        const code = new URL(request.url, app.url).searchParams.get('code');
        const { ok } = await fetch(`${provider.url}/token`, {
          method: 'POST',
          headers: { authorization: `Basic ${btoa('shop:secret')}` },
          body: new URLSearchParams({ grant_type: 'authorization_code', code, redirect_uri: `${app.url}/back` }),
        });
        response.writeHead(302, { location: '/', 'set-cookie': `app=${ok ? 'in' : 'out'}` }).end();
      },
    });
    t.after(() => [provider.close(), app.close()]);
    let trusted = true;
    const oidc = new Provider(provider.crossSite, {
      clients: [{ client_id: 'shop', client_secret: 'secret', redirect_uris: [`${app.url}/back`] }],
      pkce: { required: () => false },
      async loadExistingGrant({ oidc: { session } }) {
        if (!trusted) return undefined;
        const grant = new oidc.Grant({ clientId: 'shop', accountId: session.accountId });
        grant.addOIDCScope('openid');
        await grant.save();
        return grant;
      },
    });
    const serve = oidc.callback();
    // Its pages would load a font from the internet.
    provider.server.removeAllListeners('request').on('request', (request, response) => {
      serve(request, response.setHeader('content-security-policy', "style-src 'unsafe-inline'"));
    });
    const robot = { origins: `${app.url}, ${provider.crossSite}`, username: 'ada', password: PASSWORD };

    for (const proof of [{ signedInText: 'Your orders' }, {}]) {
      const answer = await signIn(robot, { url: app.url, ...proof });
      assert.deepEqual([answer.outcome, answer.url], ['signed-in', `${app.url}/`], answer.detail);
    }
    trusted = false;
    assert.equal((await signIn(robot, { url: app.url })).outcome, 'needs-person');
    await assert.rejects(signIn({ ...robot, origins: app.url }, { url: app.url }), /403.*localhost.*does not list/);
  });
});
