import type { Order, Reply, View } from '../messages.js';
import { button, type Child, element, quiet, row } from './elements.js';
import { connection, loanQuestion, pairingForm, siteQuestion, sites, tabs } from './parts.js';

const content = element('main', {});
const alert = element('p', { role: 'alert' });
document.body.append(element('h1', {}, 'Porthole'), content, alert);

let shown = '';

function parts(view: View): Child[] {
  if (view.link === 'unpaired') return [pairingForm(view, send)];
  const connected = view.link === 'connected';
  // One site at a time, and the oldest, so that a new one cannot slip under the pointer.
  const [site, ...later] = view.requests.filter(({ framed, refused }) => !framed && !refused);
  return [
    connection(view, send),
    connected && site && siteQuestion(site, send),
    connected && later.length > 0 && quiet(`Next: ${later.map(({ host }) => host).join(', ')}`),
    connected && view.loan && loanQuestion(view.loan, send),
    connected && tabs(view, send),
    sites(view, send),
    row(button('Forget this pairing', () => send({ type: 'unpair' }))),
  ];
}

async function send(order: Order): Promise<void> {
  const { view, error }: Reply = await chrome.runtime.sendMessage(order);
  if (order.type !== 'look') alert.textContent = error ?? '';
  // What the person is typing stays, while nothing has changed.
  if (JSON.stringify(view) === shown) return;
  shown = JSON.stringify(view);
  content.replaceChildren(element('div', {}, ...parts(view)));
}

chrome.runtime.onMessage.addListener((message) => {
  if (message === 'changed') void send({ type: 'look' });
});
void send({ type: 'look' });
