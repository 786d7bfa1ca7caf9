import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, describe, test } from 'node:test';
import { eventually, runJar, startAgent, tempDir } from './support/agent.js';
import { credentialFolder } from './support/credentials.js';
import { PASSWORD, startSignInSite, USER } from './support/sign-in-site.js';
import { mint } from './support/tokens.js';

const form = (fields, more = '') => `<form method=post action=/in ${more}>${fields}<p><button>Weiter</button></form>`;
const [NAME, SECRET] = ['<p><input name=a>', '<p><input name=b type=password>'];
const PLAIN = form(NAME + SECRET);
const LEAVE = '<a href=/logout>Ade</a>';
const SENT = [{ a: USER, b: PASSWORD }];
const POST = `fetch('/in', { method: 'POST', body: new URLSearchParams({ a: a.value, b: b.value }) })`;

describe('POST /sign-in', () => {
  const credentials = credentialFolder();
  let root;
  let model;
  let site;
  let revision = 0;
  before(async () => {
    [root, site] = await Promise.all([startAgent({ args: credentials.args }), startSignInSite()]);
    model = root.as(mint({ scope: 'agent' }));
  });
  after(() => Promise.all([root.stop(), site.close()]));

  /** Each test's credential has a name of its own, and so no rejections. */
  async function prepare(page, { second, ...files } = {}) {
    await root.delete('/cookies');
    site.reset(page, second);
    credentials.only({
      [`robot${++revision}`]: { origins: site.url, username: USER, password: `${PASSWORD}\r\n`, ...files },
    });
  }
  const signIn = (more) => model.post('/sign-in', { url: `${site.url}/account`, signedInText: 'Tschüss', ...more });
  async function assertSignsIn(sent = SENT, more = {}) {
    const { outcome, detail } = await signIn(more);
    assert.equal(outcome, 'signed-in', detail);
    assert.deepEqual(site.heard, sent);
  }
  const values = () =>
    root.evaluate(`[...document.querySelectorAll('input')].map((it) => it.value + (it.getAttribute('value') ?? ''))`);

  const found = {
    'a plain form, in another language': () => PLAIN,
    'a form beside a search box, a sign-up form and a newsletter': () =>
      `<form role=search><input name=x></form>${form('<input name=n><input type=password autocomplete=new-password>')}${PLAIN}<footer><form><input type=email></form></footer>`,
    'a form in a frame': () => `<iframe src=${site.add(form(NAME + SECRET, 'target=_top'))}></iframe>`,
    'a form in a closed shadow root': () => `<x-login><template shadowrootmode=closed>${PLAIN}</template></x-login>`,
    'a form under a cookie banner': () => `${PLAIN}<div style="position: fixed; inset: 0; background: #0008"></div>`,
    'a form that a script draws late': () =>
      `<script>setTimeout(() => (document.body.innerHTML = '${PLAIN}'), 600)</script><body>`,
    'a form that asks for a new password to keep browsers from filling it': () =>
      PLAIN.replace('type=', 'autocomplete=new-password type=').replace('Weiter', 'Anmelden'),
    'a form behind a link': () => `<a href=${site.add(PLAIN)}>Log in</a>`,
    'fields with no form, and a button that wakes when a key is let go': () =>
      `<div onkeyup="go.disabled = !b.value"><p><input id=a><p><input id=b type=password><button onclick="b.type = 'text'">👁</button>
       <p><button id=go disabled onclick="${POST}.then(() => location.reload())">→</button></div>`,
    'a form in a popup': () => {
      const popup = site.add(
        `<p><input id=a><p><input id=b type=password><p><button onclick="${POST}.then(() => { opener.location.reload(); window.close() })">→</button>`,
      );
      return `<button onclick="window.open('${popup}', 'login', 'width=400,height=400')">Sign in</button>`;
    },
  };
  for (const [what, page] of Object.entries(found)) {
    test(`signs in by ${what}`, async () => {
      await prepare(page());
      await assertSignsIn();
    });
  }

  test('leaves every honeypot empty', async () => {
    const traps = [
      'style="display:none"',
      'style="position:absolute;left:-9999px"',
      'style="opacity:0"',
      'aria-hidden=true',
    ];
    await prepare(
      form(
        `${traps.map((how, i) => `<input name=t${i} type=${i % 2 ? 'password' : 'email'} ${how}>`).join('')}${NAME}${SECRET}`,
      ),
    );
    await assertSignsIn([{ t0: '', t1: '', t2: '', t3: '', ...SENT[0] }]);
  });

  test('gives the name and the password in two steps', async () => {
    await prepare(form('<input name=a autocomplete=username>'), {
      second: form(`${SECRET}<input type=hidden name=c>`),
    });
    await assertSignsIn([{ a: USER }, { b: PASSWORD, c: '' }]);
  });

  test('fills a frame on another origin only if that is listed too', async () => {
    const inner = `<p><input id=a><p><input id=b type=password><p><button onclick="parent.postMessage([a.value, b.value], '*')">→</button>`;
    const page = `<iframe src=${site.crossSite}${site.add(inner)} height=300></iframe>
      <script>onmessage = ({ data }) => { const [a, b] = data.map((value) => ({ value })); ${POST}.then(() => location.reload()) }</script>`;
    await prepare(page);
    assert.match(
      await model.refuses('forbidden', 'POST /sign-in', { url: `${site.url}/account` }),
      /in a frame of http:\/\/localhost/,
    );
    await prepare(page, { origins: `${site.url} ${site.crossSite}` });
    await assertSignsIn();
  });

  test('types a code into six boxes that send themselves, and never the same code twice', async () => {
    const boxes = `<form method=post action=/in><input type=hidden name=c>${'<input maxlength=1 size=1>'.repeat(6)}</form>
      <script>const [form] = document.forms; form.oninput = ({ target }) => {
        form.c.value = [...form.elements].slice(1).map((it) => it.value).join('');
        form.c.value.length === 6 ? form.submit() : target.nextElementSibling.focus() }</script>`;
    await prepare(PLAIN, { second: boxes, totp: 'otpauth://totp/x?secret=gezdgnbvgy3tqojq&period=4' });
    for (const _ of [1, 2]) {
      await root.delete('/cookies');
      assert.equal((await signIn()).outcome, 'signed-in');
    }
    const codes = site.heard.flatMap(({ c }) => c ?? []);
    assert.match(codes.join(), /^\d{6},\d{6}$/);
    assert.notEqual(codes[0], codes[1]);
  });

  test("takes the owner's word for a form that is not found", async () => {
    const odd = form(
      `<input name=tenant value=acme>${NAME}${SECRET.replace('type=', 'autocomplete=new-password type=')}`,
    );
    await prepare(odd);
    assert.equal((await signIn()).outcome, 'no-form');
    await prepare(odd, { fields: { username: '[name=a]', password: '[name=b]' } });
    await assertSignsIn([{ tenant: 'acme', ...SENT[0] }]);
  });

  test('enters nothing when it is signed in already, and says what a judgement with no proof rests on', async () => {
    await prepare(PLAIN);
    site.home += LEAVE;
    assert.match((await signIn({ signedInText: undefined })).detail, /rests on .* offering to sign out/);
    assert.match((await signIn()).detail, /already/);
    assert.deepEqual(site.heard, SENT);
  });

  test('a field for a voucher on the page that follows gets no code', async () => {
    await prepare(PLAIN, { totp: 'GEZDGNBVGY3TQOJQ' });
    site.home += form('<input name=code>');
    await assertSignsIn();
  });

  test("half a login is none, though its page has the caller's text", async () => {
    await prepare(`${form('<input name=c autocomplete=one-time-code>')}Tschüss`);
    assert.equal((await signIn()).outcome, 'needs-person');
  });

  test("the owner's fields get nothing in another form", async () => {
    const fields = { username: '[name=a]', password: '[name=b]' };
    for (const page of [form(SECRET), PLAIN + LEAVE, PLAIN.replace('Weiter', 'Sign up')]) {
      await prepare(page, { fields });
      assert.deepEqual([(await signIn()).outcome, site.heard], ['no-form', []]);
    }
  });

  const nothing = {
    'a sign-up form that only its button gives away': PLAIN.replace('Weiter', 'Registrieren'),
    'a form that deletes the account': form(`<input hidden autocomplete=username value=${USER}>${SECRET}`) + LEAVE,
    "a mail server's settings": PLAIN + LEAVE,
    'a form to change the name': form('<input name=a autocomplete=username>') + LEAVE,
    "a share link's password": form(SECRET),
    'a sign-up form': form(`${NAME}<p><input name=mail>${SECRET}`),
    'a short sign-up form': PLAIN.replace('/in', '/in/../users/register'),
    'a form to change the password': form(`${NAME}${SECRET}${SECRET}`),
    'a newsletter': form('<input name=a type=email>'),
  };
  for (const [what, page] of Object.entries(nothing)) {
    test(`${what} gets nothing`, async () => {
      await prepare(page);
      assert.equal((await signIn()).outcome, 'no-form');
      assert.deepEqual(site.heard, []);
      assert.doesNotMatch((await values()).join(), /hunter2/);
    });
  }

  test('a page on an unlisted origin, and a form that leads to one, get nothing', async () => {
    const away = `${site.crossSite}/in`;
    const redirect = site.add((_, response) =>
      response.writeHead(302, { location: `${site.crossSite}/account` }).end(),
    );
    for (const [page, url] of [
      [PLAIN, `${site.crossSite}/account`],
      [PLAIN, site.url + redirect],
      [PLAIN.replace('/in', away).replace('<p>', '<input type=hidden name=action><p>')],
      [PLAIN.replace('<button', `<button formaction=${away}`)],
      [`<base href=${site.crossSite}>${PLAIN}`],
    ]) {
      await prepare(page);
      const request = { credential: `robot${revision}`, url: url ?? `${site.url}/account` };
      assert.match(await model.refuses('forbidden', 'POST /sign-in', request), /localhost/);
      assert.deepEqual([site.heard, (await values()).join('')], [[], '']);
    }
    await prepare(PLAIN, { origins: new URL(site.url).host });
    assert.match(
      await model.refuses('not-found', 'POST /sign-in', { url: site.url }),
      /No credential lists http:.*https:/,
    );
  });

  test('a password is stopped on its way to an unlisted origin, or into an address', async () => {
    const onward = site.add((_, response) => response.writeHead(307, { location: `${site.crossSite}/in` }).end());
    for (const [page, cause] of [
      [PLAIN.replace('/in', onward), /passes the password on to http:..localhost/],
      [PLAIN.replace('post', 'get'), /into an address/],
    ]) {
      await prepare(page);
      assert.match(await model.refuses('forbidden', 'POST /sign-in', { url: `${site.url}/account` }), cause);
      assert.deepEqual(site.heard, []);
    }
  });

  for (const status of [200, 500]) {
    test(`a refusal in plain words, with status ${status}, counts`, async () => {
      const refuse = site.add((_, response) => {
        site.heard.push('sent');
        site.page = status === 200 && site.heard.length === 2 ? 'Gesperrt' : site.page;
        response.writeHead(status, { 'content-type': 'text/html' }).end('Nein danke');
      });
      const page = PLAIN.replace('/in', refuse);
      await prepare(page);
      for (const _ of [1, 2]) {
        const said = await signIn({ signedInText: undefined }).then((it) => `${it.outcome} ${it.detail}`, String);
        assert.match(said, /^needs-person.*Nein danke|HTTP 500/);
      }
      site.page = page;
      assert.match((await signIn()).detail, /2 times in a row/);
      assert.equal(site.heard.length, 2);
    });
  }

  test('a step that follows the password is no rejection', async () => {
    await prepare(PLAIN, { second: '<h2>Approve this</h2><p role=alert class="alert alert-info">Sent' });
    for (const _ of [1, 2, 3]) assert.match((await signIn()).detail, /another step/);
  });

  test('a wrong password is sent twice and no more, is never shown, and a corrected file mends it', async () => {
    await prepare(PLAIN, { password: 'wrong-guess' });
    for (const _ of [1, 2]) {
      const { outcome, detail } = await signIn();
      assert.deepEqual(
        [outcome, detail],
        ['rejected', 'The site asks for the password again. It says: Falsch: ••••••••'],
      );
      assert.equal((await values()).join(''), '');
      await model.post('/reload');
      assert.equal((await model.post('/back')).navigated, false);
    }
    assert.match((await signIn()).detail, /2 times in a row/);
    assert.equal(site.heard.length, 2);

    site.heard = [];
    credentials.only({ [`robot${revision}`]: { origins: site.url, username: USER, password: PASSWORD } });
    await assertSignsIn();
  });

  test("an app's own message, and its alert, are a rejection", async () => {
    for (const tell of [`note.textContent = 'Nein danke'`, `alert('Nein danke')`]) {
      await prepare(
        `<p><input id=a><p><input id=b type=password><p><button onclick="${POST}.then(() => { ${tell} })">→</button><p id=note role=alert>`,
        { password: 'wrong-guess' },
      );
      const { outcome, detail } = await signIn();
      assert.equal(outcome, 'rejected');
      assert.match(detail, /It says: Nein danke$/);
    }
  });

  const forPerson = {
    'a CAPTCHA': [form(`${NAME}${SECRET}<div class=g-recaptcha style="height: 70px"></div>`), undefined, /CAPTCHA/],
    'a code that the credential lacks': [PLAIN, form('<input name=c inputmode=numeric>'), /no totp/],
    'an approval on a phone': [PLAIN, '<p>Öffnen Sie die App auf Ihrem Telefon.', /nothing shows a login/],
    'a password that has expired': [PLAIN, form(SECRET + SECRET) + LEAVE, /nothing shows a login/],
    'a form that is not sent': [form(NAME + SECRET, 'onsubmit="return false"'), undefined, /did not send/],
  };
  for (const [what, [page, second, cause]] of Object.entries(forPerson)) {
    test(`${what} needs a person, who finds no password in the page`, async () => {
      await prepare(page, { second });
      const { outcome, detail } = await signIn({ signedInText: undefined });
      assert.equal(outcome, 'needs-person');
      assert.match(detail, cause);
      assert.doesNotMatch((await values()).join(), /hunter2/);
    });
  }

  test('no model has the lane while the password is in the page, and a call that runs out of time clears it', async () => {
    await prepare(
      `<p><input id=a><p><input id=b type=password><p><button onclick="fetch('${site.add(() => site.heard.push('sent'))}')">→</button>`,
    );
    const signing = model.refuses('timeout', 'POST /sign-in', { url: `${site.url}/account`, timeout: 5000 });
    await eventually(() => site.heard.length);
    assert.match(await model.refuses('human-in-control', 'GET /screenshot'), /A sign-in has lane/);
    await signing;
    assert.deepEqual(await values(), [USER, '']);
  });

  test('secrets are listed by kind, masked before any use, and in no file or log', async () => {
    await prepare('<p>Leaked: never-typed-1', { password: 'never-typed-1', totp: 'GEZDGNBVGY3TQOJQ' });
    assert.deepEqual((await model.get('/credentials')).credentials, [
      { name: `robot${revision}`, origins: [site.url], username: USER, has: ['password', 'totp'] },
    ]);
    await model.post('/navigate', { url: `${site.url}/account` });
    assert.equal((await model.get('/markdown')).markdown, 'Leaked: ••••••••');

    await prepare(PLAIN, { password: 'hunter2-wrong' });
    assert.equal((await signIn()).outcome, 'rejected');
    await prepare(PLAIN);
    await assertSignsIn();
    await root.post('/stop');
    const holding = execFileSync('sh', [
      '-c',
      'grep -rlaP "h\\x00?u\\x00?n\\x00?t\\x00?e\\x00?r\\x00?2" "$0" || true',
      root.stateDir,
    ]);
    assert.equal(`${holding}`, '');
    assert.doesNotMatch(root.child.output, /hunter2/);
    await root.post('/start');
  });

  test('a folder that is half made keeps no other credential from working', async () => {
    await prepare(PLAIN);
    credentials.only({ half: { password: 'x' }, whole: { origins: site.url, username: USER, password: PASSWORD } });
    await assertSignsIn();
    const request = { credential: 'half', url: site.url };
    assert.match(await model.refuses('invalid-request', 'POST /sign-in', request), /half.origins is missing/);
  });

  test('a malformed file is named at the start', async () => {
    const own = credentialFolder();
    own.only({ shop: { origins: site.url, password: PASSWORD, totp: '123 456' } });
    const child = runJar(['serve', '--port=0', `--state-dir=${tempDir()}`, ...own.args]);
    assert.notEqual(await child.exited, 0);
    assert.match(child.output, /shop\/totp must be the seed/);
  });
});
