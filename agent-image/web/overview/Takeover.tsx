import { BrowserViewer } from '@porthole/react';
import { PortholeError } from '@porthole/sdk';
import { type MouseEvent, useEffect } from 'react';
import { Header, useTheme, useTitle } from '../ui/Page.js';
import { Failure, Loaded } from '../ui/states.js';
import { type SessionName, useAccess } from './access.js';
import { goTo } from './history.js';
import type { SignedIn } from './SignIn.js';

function toOverview(event: MouseEvent) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo('/');
}

/** What a hand-off's link opens: one lane of one session. */
export function Takeover({ gateway, onLeave, session, lane }: SignedIn & { session: SessionName; lane?: string }) {
  const theme = useTheme();
  const { query, onError } = useAccess(gateway, session, lane);
  const kind = query.error instanceof PortholeError ? query.error.kind : undefined;

  useTitle('Porthole hand-off');
  useEffect(() => {
    if (kind === 'unauthorized' && query.error) onLeave(query.error);
  }, [kind, query.error, onLeave]);

  return (
    <div className="takeover">
      <Header title="Hand-off">
        <a className="button" href="/" onClick={toOverview}>
          Overview
        </a>
        <button type="button" onClick={() => onLeave()}>
          Sign out
        </button>
      </Header>
      <main>
        {kind === 'forbidden' ? (
          <div className="card">
            <h2>You may not take over this browser</h2>
            <p>
              Ask for the role <code>porthole-helper</code> in namespace <code>{session.namespace}</code>.
            </p>
            <Failure error={query.error} />
          </div>
        ) : (
          <Loaded query={query}>
            {({ viewer }) => (
              <BrowserViewer client={viewer} className="grow" height="auto" theme={theme} onError={onError} />
            )}
          </Loaded>
        )}
      </main>
    </div>
  );
}
