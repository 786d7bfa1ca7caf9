import { text } from 'node:stream/consumers';
import { startSite } from './site.js';

export const [USER, PASSWORD] = ['ada@shop.test', 'hunter2-&-more'];

/**
 * A site whose sign-in page is `page`. It takes USER and PASSWORD as the fields `a` and `b`, and then shows `second` if
 * there is one, which must send the field `c`. `heard` has the body of every POST.
 */
export async function startSignInSite() {
  const html = (response, body, status = 200) =>
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8' }).end(`<!doctype html>${body}`);
  const admit = (response) => response.writeHead(303, { location: site.landing, 'set-cookie': 'in=1; Path=/' }).end();
  const site = await startSite({
    '/account': (request, response) => html(response, request.headers.cookie?.includes('in=1') ? site.home : site.page),
    '/in': async (request, response) => {
      const form = new URLSearchParams(await text(request));
      site.heard.push(Object.fromEntries(form));
      if (form.has('c') || (form.get('b') === PASSWORD && !site.second)) return admit(response);
      if (form.get('b') === PASSWORD || !form.has('b')) return html(response, site.second);
      html(
        response,
        `<p class=form-error>Falsch: ${form.get('b')}</p>${site.page.replace('name=b', `name=b value="${form.get('b')}"`)}`,
      );
    },
  });
  return Object.assign(site, {
    reset(page, second) {
      Object.assign(site, {
        page,
        second,
        heard: [],
        landing: '/account',
        home: '<h1>Konto</h1><a href=/bye>Tschüss</a>',
      });
    },
  });
}
