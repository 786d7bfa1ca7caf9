// A small site with a login, for trying Porthole without the internet. PORT=0 picks a free port.
import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { needsCode, takeCode } from './codes.mjs';
import { appPage, codePage, homePage, loginPage, problemPage } from './pages.mjs';

const PASSWORD = process.env.SITE_PASSWORD ?? 'open-sesame-42';
const MAX_FORM_BYTES = 4096;
const COOKIE_FLAGS = 'Path=/; HttpOnly; SameSite=Lax';
const stylesheet = readFileSync(new URL('style.css', import.meta.url));

/** How often each user has signed out everywhere. */
const generations = new Map();

// The cookie carries the whole login, so a restart of the site signs nobody out.
function cookieFor(user, kind = 'session') {
  const name = Buffer.from(user).toString('base64url');
  const proof = createHmac('sha256', PASSWORD).update(`${kind} ${name} ${generations.get(user) ?? 0}`);
  return `${kind}=${name}.${proof.digest('base64url')}`;
}

/** The kind `halfway` is of a user who has given the password, and not yet the code. */
function signedInUser(request, kind = 'session') {
  const cookie = new RegExp(`(?:^|; )(${kind}=([^;.]*)[^;]*)`).exec(request.headers.cookie ?? '');
  const user = Buffer.from(cookie?.[2] ?? '', 'base64url').toString();
  return cookie?.[1] === cookieFor(user, kind) ? user : undefined;
}

const page = (status, body) => ({ status, body, headers: { 'content-type': 'text/html; charset=utf-8' } });
const goTo = (location, cookie) => ({
  status: 303,
  headers: { location, ...(cookie && { 'set-cookie': `${cookie}; ${COOKIE_FLAGS}` }) },
});
const signOut = () => goTo('/', 'session=; Max-Age=0');

const withForm = (handle) => async (request) => {
  let body = '';
  for await (const chunk of request) {
    if (body.length <= MAX_FORM_BYTES) body += chunk;
  }
  return body.length > MAX_FORM_BYTES
    ? page(413, problemPage('That form is too large'))
    : handle(new URLSearchParams(body), request);
};

function signIn(form) {
  const user = form.get('user')?.trim() ?? '';
  if (!user || user.length > 64) return page(400, loginPage('', 'Enter a user name of up to 64 characters.'));
  if (form.get('password') !== PASSWORD) {
    console.log(`A wrong password for ${JSON.stringify(user)}`);
    return page(403, loginPage(user, 'That password is wrong.'));
  }
  return needsCode(user) ? goTo('/code', cookieFor(user, 'halfway')) : goTo('/', cookieFor(user));
}

function checkCode(form, request) {
  const user = signedInUser(request, 'halfway');
  if (!user) return goTo('/login');
  return takeCode(user, form.get('code'))
    ? goTo('/', cookieFor(user))
    : page(403, codePage('That code is wrong, or has been used.'));
}

function signOutEverywhere(request) {
  const user = signedInUser(request);
  if (user) generations.set(user, (generations.get(user) ?? 0) + 1);
  return signOut();
}

const routes = new Map([
  ['GET /', (request) => page(200, homePage(signedInUser(request)))],
  ['GET /app', (request) => page(200, appPage(signedInUser(request)))],
  ['GET /login', () => page(200, loginPage())],
  ['POST /login', withForm(signIn)],
  ['GET /code', () => page(200, codePage())],
  ['POST /code', withForm(checkCode)],
  ['GET /account', (request) => (signedInUser(request) ? page(200, homePage(signedInUser(request))) : goTo('/login'))],
  ['POST /logout-everywhere', signOutEverywhere],
  ['GET /logout', signOut],
  ['POST /logout', signOut],
  ['GET /style.css', () => ({ status: 200, body: stylesheet, headers: { 'content-type': 'text/css' } })],
]);

const server = createServer(async (request, response) => {
  const route = routes.get(`${request.method} ${request.url.split('?')[0]}`);
  try {
    const { status, headers, body } = route ? await route(request) : page(404, problemPage('There is no such page'));
    response.writeHead(status, { ...headers, 'cache-control': 'no-store' }).end(body);
  } catch (error) {
    response.destroy(error);
  }
});

server.listen(Number(process.env.PORT ?? 8080), process.env.HOST ?? '127.0.0.1', () => {
  const { address, port } = server.address();
  console.log(`Listening on http://${address}:${port}`);
});

// As PID 1 of a container, Node ignores SIGTERM unless it is handled.
process.on('SIGTERM', () => process.exit(0));
