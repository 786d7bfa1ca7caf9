import { BrowserViewer } from '@porthole/react';
import type { BrowserStatusResponse, Porthole } from '@porthole/sdk';
import { useIsMutating } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { setFragment, useFragment } from '../ui/fragment.js';
import { Header, useTheme, useTitle } from '../ui/Page.js';
import { Badge } from '../ui/states.js';
import { inPlainWords } from '../ui/wording.js';
import { Contexts } from './Contexts.js';
import { Diagnostics } from './Diagnostics.js';
import { Dock } from './Dock.js';
import { Runtime } from './Runtime.js';
import { LIFECYCLE, type Session, SessionContext } from './session.js';
import { useStartForm } from './start-form.js';
import { Tabs } from './Tabs.js';

const NAME = /^\/sessions\/([^/]+\/[^/]+)\//.exec(location.pathname)?.[1] ?? location.host;

interface Props {
  client: Porthole;
  status: BrowserStatusResponse;
  /** Why the status is not fresh. */
  lost: Error | null;
}

export function Inspector({ client, status, lost }: Props) {
  const remembered = useFragment().get('lane');
  const [watched, setWatched] = useState(() => (remembered ? client.lane(remembered) : client));
  const [laneName, setLaneName] = useState(watched.laneName);
  const lane = useMemo(() => (laneName ? client.lane(laneName) : client), [client, laneName]);
  const changing = useIsMutating({ mutationKey: LIFECYCLE }) > 0;
  const session: Session = {
    client,
    lane,
    status,
    changing,
    running: status.state === 'active' && !changing,
    reachable: !lost,
    startForm: useStartForm(status),
    showLane: (name) => name !== laneName && setWatched(client.lane(name)),
  };

  useTitle(`${status.humanNeeded ? 'Needs you · ' : ''}${NAME} · Porthole inspector`);

  function remember(name: string) {
    setLaneName(name);
    // Until a lane has been chosen, a reload still goes to one that needs a person.
    if (remembered || name !== 'default') setFragment({ lane: name });
  }

  return (
    <SessionContext value={session}>
      <div className="inspector">
        <div>
          <Header title="Inspector">
            <span className="clip mono muted">{NAME}</span>
            {status.humanNeeded && <Badge tone="ask">Needs you</Badge>}
          </Header>
          {lost && (
            <p className="failure" role="alert">
              {inPlainWords(lost)} What you see may be out of date. Trying again…
            </p>
          )}
        </div>
        <main>
          <div className="side first">
            <Runtime />
            <Diagnostics />
          </div>
          <div className="centre">
            <section className="live" aria-label="Live view">
              <BrowserViewer client={watched} height="100%" theme={useTheme()} onLaneChange={remember} />
            </section>
            <Dock />
          </div>
          <div className="side last">
            <Tabs />
            <Contexts />
          </div>
        </main>
      </div>
    </SessionContext>
  );
}
