import { PortholeError, type ProblemKind } from '@porthole/sdk';

const NO_ANSWER = 'The session did not answer. Try again.';

/** The API's own messages tell a program what to call. These tell a person what they can do here. */
const BY_KIND: Partial<Record<ProblemKind, string>> = {
  'dialog-open': "Answer the page's question first.",
  'egress-denied': 'This browser is not allowed to open that address.',
  'invalid-request': 'That was not accepted. Check what you typed.',
  'not-active': 'The browser is not running. Whoever runs this session can start it.',
  'not-found': 'That is no longer there.',
  'cdp-error': 'The page has stopped working. Reload it.',
  timeout: 'The page is taking a long time. Wait, or reload it.',
  forbidden: 'This link may open only http and https addresses.',
  unauthorized: 'This link no longer works. Ask for a new one.',
  suspended: 'The session is suspended. Whoever runs it can resume it.',
  expired: 'The session has ended.',
  unavailable: NO_ANSWER,
  unreachable: NO_ANSWER,
};

const BY_NETWORK_ERROR: [RegExp, string][] = [
  [/NAME_NOT_RESOLVED/, 'No site has that name. Check the address.'],
  [/ERR_(CERT|SSL)_/, "The site's certificate is not trusted, so the page was not opened."],
  [/TOO_MANY_REDIRECTS/, 'The site sends the browser in circles.'],
  [/CONNECTION|UNREACHABLE|EMPTY_RESPONSE|TIMED_OUT/, 'The site did not answer. Check the address, or try again.'],
];

export function explain(error: unknown): string {
  const { kind, message } = error instanceof PortholeError ? error : { kind: 'internal' as const, message: '' };
  if (kind !== 'navigation-failed') return BY_KIND[kind] ?? 'That did not work. Try again.';
  return BY_NETWORK_ERROR.find(([code]) => code.test(message))?.[1] ?? 'That page could not be opened.';
}
