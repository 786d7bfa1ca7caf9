import type { StreamEnding } from '@porthole/sdk';
import type { Live } from './use-stream.js';

export interface Notice {
  title: string;
  detail: string;
  /** A button that opens a page. */
  remedy?: { label: string; url: string };
  /** Set when the person may put it away, since a script may have filled the blank page under it. */
  dismissAs?: string;
}

const SIGN_IN_WANTED = 'net::ERR_INVALID_AUTH_CREDENTIALS';

export const ENDINGS: Record<StreamEnding, Notice> = {
  done: { title: 'Thank you', detail: 'The agent has the browser back. You can close this.' },
  declined: { title: 'Declined', detail: 'The agent has the browser back. You can close this.' },
  cancelled: { title: 'The hand-off was cancelled', detail: 'The agent no longer waits for you.' },
  expired: { title: 'The hand-off ran out of time', detail: 'The agent has the browser back, and can ask again.' },
};

const CLOSE = 'You can close this.';

/** For a hand-off that the person began themselves. */
const OWN_ENDINGS: Record<StreamEnding, Notice> = {
  done: { title: 'Done', detail: CLOSE },
  declined: { ...ENDINGS.declined, detail: CLOSE },
  cancelled: { ...ENDINGS.cancelled, detail: CLOSE },
  expired: { ...ENDINGS.expired, detail: `Start it again if you need more time. ${CLOSE}` },
};

const notice = (title: string, detail: string, remedy?: Notice['remedy']): Notice => ({ title, detail, remedy });

function whyEnded({ error }: Live): Notice {
  switch (error?.kind) {
    case 'unauthorized':
      return notice(
        'This link no longer works',
        'It has expired or been revoked, or its hand-off has ended. Ask for a new one.',
      );
    case 'forbidden':
      return notice(
        'This link cannot show the page',
        'Its token is for a program or another lane. Ask for a view link.',
      );
    case 'expired':
    case 'not-found':
      return notice('The session has ended', 'There is no browser to show.');
    default:
      return notice('The view has ended', `Reload this page to open it again. ${error?.message ?? ''}`);
  }
}

/**
 * Why there is no page to look at, if there is none.
 *
 * @param ending of the last hand-off that this viewer knows of
 * @param own whether the person began that hand-off themselves
 * @param dismissed the `dismissAs` of the notice that the person has put away
 */
export function noticeOf(
  live: Live,
  ending: StreamEnding | undefined,
  own: boolean,
  dismissed: string | undefined,
): Notice | undefined {
  const { connection, state, error } = live;
  const endings = own ? OWN_ENDINGS : ENDINGS;
  if (connection === 'ended') return ending && error?.kind === 'unauthorized' ? endings[ending] : whyEnded(live);
  if (connection === 'lost') return notice('No connection', 'Trying again…');
  if (!state) return notice('Connecting…', '');
  if (state.browser === 'starting') return notice('The browser is starting', 'Its page will appear here.');
  if (state.browser === 'failed')
    return notice('The browser has failed', 'Its page will appear here when it runs again.');
  if (state.browser !== 'active') return notice('The browser is stopped', 'Whoever runs this session can start it.');
  const tab = state.tabs.find(({ active }) => active);
  const url = state.lostUrl;
  if (url && url !== dismissed)
    return {
      ...notice('The browser was restarted', `That closed ${url}`, { label: 'Open it again', url }),
      dismissAs: url,
    };
  if (!tab) return notice('No page is open', `Lane ${state.lane} has no tab.`);
  if (tab.crashed) return notice('The page has crashed', state.canControl ? 'Reload it to go on.' : '');
  if (tab.failure === SIGN_IN_WANTED && !state.dialog)
    return notice('This page wants a sign-in', 'It needs a user name and a password.', {
      label: 'Sign in',
      url: tab.url,
    });
  return undefined;
}
