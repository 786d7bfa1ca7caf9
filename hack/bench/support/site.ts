import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

export const PYTHON_DOC = '/usr/share/doc/python3/html';
export const LARGE_PAGES = ['/library/stdtypes.html', '/library/os.html', '/library/multiprocessing.html'];

const FORM = `<!doctype html><title>0</title><h1>Order</h1>
<label>Name <input id="field0"></label> <label>Town <input id="field1"></label>
<button id="button0" onclick="document.title++">Save</button> <button id="button1" onclick="document.title++">Send</button>`;

export const ORDER_FIELDS = ['name', 'street', 'town', 'email', 'phone'];

/** It answers in the page, and has the menu that a site has around a form. */
const ORDER = `<!doctype html><title>Order</title><nav>${['Home', 'Shop', 'Offers', 'Help', 'Account'].map((it) => `<a href="/${it}">${it}</a>`).join(' ')}</nav>
<h1>Order</h1><form onsubmit="event.preventDefault(); result.textContent = 'Sent to ' + [...new FormData(this).values()].join()">
${ORDER_FIELDS.map((it) => `<p><label>${it} <input id="${it}" name="${it}"></label>`).join('')}<p><button id="send">Send</button></form><p id="result">`;

/** Each key turns it another colour. */
const COLOURS = `<!doctype html><h1>Keys</h1>
<script>let hue = 0; onkeydown = () => document.body.style.background = 'hsl(' + (hue += 67) + ' 80% 70%)'</script>`;

export const PAGES: Record<string, string> = {
  '/form.html': FORM,
  '/listening-form.html': `${FORM}<script>let keys = 0; onkeydown = () => { keys++ }</script>`,
  '/app-form.html': `${FORM}<script>let heard = 0; for (const type of ['keydown', 'input', 'focusin', 'selectionchange']) document.addEventListener(type, () => heard++)</script>`,
  '/order.html': ORDER,
  '/colours.html': COLOURS,
};

const TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

const rows = (count: number) =>
  `<!doctype html><table>${Array.from(
    { length: count },
    (_, i) => `<tr><td>Row ${i}<td><a href="/${i}">Open ${i}</a><td><button id="b${i}">Pick ${i}</button>`,
  ).join('')}</table>`;

/** Serves the Python manual, the pages above, and `/rows/N`: a table of N rows. It gives its URL. */
export async function startSite(host = '127.0.0.1', port = 0): Promise<string> {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? '', 'http://site').pathname;
    const body =
      PAGES[path] ??
      (path.startsWith('/rows/')
        ? rows(Number(path.slice('/rows/'.length)))
        : await readFile(join(PYTHON_DOC, path)).catch(() => undefined));
    const type = TYPES[extname(path)];
    const headers = { 'content-type': type ?? 'text/html', 'cache-control': type ? 'max-age=600' : 'no-store' };
    response.writeHead(body ? 200 : 404, headers).end(body ?? 'Not found');
  });
  await once(server.listen(port, host), 'listening');
  return `http://${host}:${(server.address() as AddressInfo).port}`;
}
