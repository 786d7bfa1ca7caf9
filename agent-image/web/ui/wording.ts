import { PortholeError } from '@porthole/sdk';

const ROUTE = /(?:GET|POST|PUT|DELETE) \/[\w/{}-]*/.source;

/** The servers advise programs. Each of these turns such advice into what a person can do here, or drops it. */
const REWRITES: [RegExp, string][] = [
  [/The tab is held up by a dialog .*/s, 'The page is showing a dialog. Answer it in the live view.'],
  [/Timed out after \d+ ms waiting for .*/s, 'The browser took too long. Try again, or reload or close the tab.'],
  [/Start it with POST \S+/, 'Press Start in the inspector.'],
  [/Answer its auth dialog, or ask a person to/, 'Sign in to it in the live view'],
  [/Take a snapshot to see what is there/, 'Look for the element under Content, in the HTML'],
  [/Take it in bands.*/s, 'Capture the viewport or one element.'],
  [/Set its spec\.suspend to false/, 'Ask its owner to resume it'],
  [/Make a new one/, 'Its browser is gone'],
  [/Send a Kubernetes token as .*/s, 'You are not signed in.'],
  [/may not \w+ browsersessions\S* in namespace \S+/, "$& Ask your cluster's administrator for a role that may."],
  [/net::ERR_(NAME_NOT_RESOLVED|CONNECTION_REFUSED|UNSAFE_PORT)\./, '$& Check the address.'],
  [/Tab '\w+' is open/, 'The tab is open'],
  [/Field 'url'/, 'The address'],
  [/Field '(\w+)'/, 'The $1'],
  [new RegExp(` with ${ROUTE}`, 'g'), ''],
  [new RegExp(`(?<=\\.) [^.]*${ROUTE}[^.]*\\.`, 'g'), ''],
];

/** What went wrong, for a person who has only this page. */
export function inPlainWords(error: Error): string {
  if (!(error instanceof PortholeError)) return error.message;
  return REWRITES.reduce((text, [advice, instead]) => text.replace(advice, instead), error.message);
}
