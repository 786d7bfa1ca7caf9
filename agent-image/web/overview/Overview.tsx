import { type GatewaySessionInfo, PortholeError } from '@porthole/sdk';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useConfirm } from '../ui/confirm.js';
import { Header, isRefusal } from '../ui/Page.js';
import { Badge, Empty, Failure, Loaded } from '../ui/states.js';
import { idOf, needsPerson, SessionRows } from './SessionRows.js';
import type { SignedIn } from './SignIn.js';
import { type Target, Watch } from './Watch.js';

export function Overview({ gateway, onLeave }: SignedIn) {
  const [typed, setTyped] = useState('');
  const [target, setTarget] = useState<Target & { turn: number }>();
  const [dialog, ask] = useConfirm();
  const search = typed.trim().toLowerCase();
  const query = useQuery({
    queryKey: ['overview', search],
    queryFn: ({ signal }) => gateway.getOverview({ search: search || undefined, signal }),
    refetchInterval: 2000,
    // The tab's title tells a person who is elsewhere that they are needed.
    refetchIntervalInBackground: true,
    placeholderData: keepPreviousData,
  });
  const closing = useMutation({
    mutationFn: (close: () => Promise<unknown>) => close(),
    onSettled: () => query.refetch(),
  });
  const waiting = query.data?.rows.filter(needsPerson).length ?? 0;

  useEffect(() => {
    if (isRefusal(query.error)) onLeave(query.error);
  }, [query.error, onLeave]);

  useEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ''}Porthole overview`;
    return () => {
      document.title = 'Porthole overview';
    };
  }, [waiting]);

  function close(session: GatewaySessionInfo, lane?: string) {
    const own = gateway.in(session.namespace);
    async function run() {
      setTarget((now) =>
        now && idOf(now.session) === idOf(session) && (!lane || lane === now.lane) ? undefined : now,
      );
      await (lane
        ? own.runCommand({ action: 'close_session', profile: session.name, session: lane })
        : own.deleteSession(session.name)
      ).catch((error) => {
        if (!(error instanceof PortholeError && error.kind === 'not-found')) throw error;
      });
    }
    ask({
      title: lane ? `Close lane ${lane}?` : `Close ${idOf(session)}?`,
      detail: lane
        ? `Its tabs in ${idOf(session)} are closed, whatever their agent is doing.`
        : 'The session is deleted, with its tabs and every login that is not saved in a context.',
      verb: 'Close',
      run: () => closing.mutate(run),
    });
  }

  return (
    <div className="overview">
      <Header title="Overview">
        {waiting > 0 && <Badge tone="ask">{waiting} waiting</Badge>}
        <span className="clip grow muted user" title={query.data?.user}>
          {query.data?.user}
        </span>
        <button type="button" onClick={() => onLeave()}>
          Sign out
        </button>
      </Header>
      <main data-watching={!!target}>
        <section className="sessions" aria-label="Sessions">
          <input
            type="search"
            aria-label="Filter by namespace or name"
            placeholder="Filter by namespace or name"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Failure error={closing.error} />
          <Loaded query={query}>
            {({ rows, total, user }) => (
              <>
                <ul>
                  {rows.map((row) => (
                    <SessionRows
                      key={idOf(row.session)}
                      row={row}
                      now={query.dataUpdatedAt || Date.now()}
                      watched={target && idOf(target.session) === idOf(row.session) ? target : undefined}
                      onWatch={(lane) => setTarget({ session: row.session, lane, turn: (target?.turn ?? 0) + 1 })}
                      onClose={(lane) => close(row.session, lane)}
                    />
                  ))}
                </ul>
                {total === 0 && (
                  <Empty>
                    {search
                      ? 'No session matches the filter.'
                      : `There is no session that ${user} may list. One appears here as soon as there is.`}
                  </Empty>
                )}
                {total > rows.length && (
                  <Empty>
                    These are {rows.length} of {total} sessions. Use the filter to find the others.
                  </Empty>
                )}
              </>
            )}
          </Loaded>
        </section>
        <section className="watch" aria-label="Live view">
          {target ? (
            <Watch
              key={target.turn}
              gateway={gateway}
              target={target}
              onLane={(lane) => setTarget((now) => now && { ...now, lane })}
              onStop={() => setTarget(undefined)}
            />
          ) : (
            <Empty>
              {waiting
                ? 'An agent is waiting for a person. Press Take over to help it.'
                : 'Press Watch to see a browser here, live.'}
            </Empty>
          )}
        </section>
      </main>
      {dialog}
    </div>
  );
}
