import type { LoanRequest, SiteRequest, View } from '../messages.js';
import { button, type Child, element, growing, quiet, row, type Send, section } from './elements.js';

export function pairingForm(view: View, send: Send): Child {
  const code = element('input', { name: 'code', required: true, autocomplete: 'off', spellcheck: false });
  const name = element('input', { name: 'name', required: true, maxLength: 64, value: view.name });
  const onsubmit = (event: Event) => {
    event.preventDefault();
    send({ type: 'pair', code: code.value, name: name.value });
  };
  return element(
    'form',
    { onsubmit },
    element('p', {}, 'Start the agent with serve --extension, and enter the code that it prints.'),
    element('label', {}, 'Pairing code', code),
    element('label', {}, 'A name for this profile', name),
    element('button', { className: 'main' }, 'Pair'),
  );
}

export function connection(view: View, send: Send): Child {
  if (view.link === 'stopped') {
    return row(
      growing('Stopped. The agent can do nothing here.'),
      button('Resume', () => send({ type: 'resume' }), 'main'),
    );
  }
  const words =
    view.link === 'connected'
      ? `Connected as ${view.name} to the agent on port ${view.port}.`
      : `Not connected. ${view.trouble ?? ''}`;
  return row(
    growing(words),
    button('Stop', () => send({ type: 'stop' }), 'stop'),
  );
}

const question = (...children: Child[]) => element('div', { className: 'question' }, ...children);
const strong = (text: string) => element('strong', {}, text);

export function siteQuestion({ host }: SiteRequest, send: Send): Child {
  return question(
    element('p', {}, 'Let the agent open and read ', strong(host), ', with your logins?'),
    row(
      button('Once', () => send({ type: 'site', host, answer: 'once' }), 'main'),
      button('Always', () => send({ type: 'site', host, answer: 'always' })),
      button('No', () => send({ type: 'site', host, answer: 'no' })),
    ),
  );
}

export function loanQuestion({ id, hosts, destination }: LoanRequest, send: Send): Child {
  return question(
    element('p', {}, 'Copy your logins for ', strong(hosts.join(', ')), ' to ', strong(destination), '?'),
    quiet('Whoever uses the copy is signed in as you. Agree only if you asked for this.'),
    row(
      button('Copy logins', () => send({ type: 'loan', id, agreed: true }), 'main'),
      button('Do not copy', () => send({ type: 'loan', id, agreed: false })),
    ),
  );
}

export function tabs({ tabs, front, lanes }: View, send: Send): Child {
  const lane = element('select', { ariaLabel: 'Lane' }, ...lanes.map((name) => new Option(name)));
  return section(
    'Tabs that the agent has',
    !tabs.length && quiet('None. It cannot see your other tabs.'),
    ...tabs.map(({ tabId, title, lane, shared }) =>
      row(
        growing(
          element('div', { className: 'one-line', title }, title),
          element('div', { className: 'one-line quiet' }, `${shared ? 'Shared by you' : 'Opened by it'}, lane ${lane}`),
        ),
        button('Take back', () => send({ type: 'takeBack', tabId })),
      ),
    ),
    front &&
      row(
        growing(
          front.host,
          front.framed.length > 0 && quiet(`The agent would also get its frames of ${front.framed.join(', ')}.`),
        ),
        lanes.length > 1 && lane,
        button('Share this tab', () => send({ type: 'share', tabId: front.tabId, host: front.host, lane: lane.value })),
      ),
  );
}

export function sites({ always, once, allSites, requests }: View, send: Send): Child {
  const all = element('input', { type: 'checkbox', checked: allSites });
  all.onchange = () => send({ type: 'allSites', allowed: all.checked });
  const site = (host: string, note: string, label: string, answer: 'once' | 'forget') =>
    row(
      growing(host, element('span', { className: 'quiet' }, ` ${note}`)),
      button(label, () => send({ type: 'site', host, answer })),
    );
  return section(
    'Sites',
    ...always.map((host) => site(host, 'always', 'Remove', 'forget')),
    ...once.map((host) => site(host, 'until the agent stops', 'Remove', 'forget')),
    ...requests
      .filter(({ framed, refused }) => framed || refused)
      .map(({ host, refused }) => site(host, refused ? 'refused' : 'blocked in a frame', 'Allow once', 'once')),
    element('label', {}, all, ' Allow all sites without asking'),
  );
}
