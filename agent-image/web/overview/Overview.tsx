import type { GatewayOverviewResponse, GatewayOverviewRow } from '@porthole/sdk';
import { useEffect, useState } from 'react';
import { useConfirm } from '../ui/confirm.js';
import { clock } from '../ui/format.js';
import { Header, isRefusal, useTitle } from '../ui/Page.js';
import { Badge, Empty, Failure, Loaded } from '../ui/states.js';
import { inPlainWords } from '../ui/wording.js';
import { Archived } from './Archived.js';
import { questionAbout, useClosing } from './closing.js';
import { Ended } from './Ended.js';
import { openEnded, type Target, useEnded, useWatched, watch } from './history.js';
import { hasView, idOf, useRows, waitingIn } from './rows.js';
import { SessionRows } from './SessionRows.js';
import type { SignedIn } from './SignIn.js';
import { Watch } from './Watch.js';

function whyNone({ user, mayList }: GatewayOverviewResponse, search: string): string {
  if (!mayList) {
    return `${user} has no role in any namespace that has sessions. If you expect one here, ask your cluster's administrator for the role porthole-helper.`;
  }
  return search ? 'No session matches the filter.' : 'There is no session yet. One appears here as soon as there is.';
}

/** Names only a button that this person has. */
function hint(rows: GatewayOverviewRow[]): string {
  if (rows.some((row) => waitingIn(row) && hasView(row)))
    return 'An agent is waiting for a person. Press Take over to help it.';
  if (rows.some((row) => waitingIn(row) && !row.mayWatch))
    return 'An agent is waiting for a person. To help it, you need the role porthole-helper.';
  if (rows.some((row) => hasView(row) && row.session.reason !== 'Idle'))
    return 'Press Watch to see a browser here, live.';
  return rows.some(hasView) ? 'Press Wake to see a browser here, live.' : 'There is no browser that you can watch.';
}

export function Overview({ gateway, onLeave }: SignedIn) {
  const [typed, setTyped] = useState('');
  const [turn, setTurn] = useState(0);
  const [dialog, ask] = useConfirm();
  const target = useWatched();
  const ended = useEnded();
  const search = typed.trim().toLowerCase();
  const { all, matches, rows, waiting, error } = useRows(gateway, search);
  const closing = useClosing(gateway);
  const listed = ({ session, lane }: Target) =>
    rows.some(
      (row) =>
        idOf(row.session) === idOf(session) && (!lane || !row.lanes || row.lanes.some(({ name }) => name === lane)),
    );
  const wasIn = all.data !== undefined;

  useTitle(`${waiting && `(${waiting}) `}${all.error ? 'Not updating · ' : ''}Porthole overview`);
  useEffect(() => {
    if (isRefusal(error)) onLeave(error, wasIn ? { waiting } : undefined);
  }, [error, wasIn, waiting, onLeave]);

  function close(row: GatewayOverviewRow, lane?: string) {
    const { session } = row;
    const waits = lane ? row.lanes?.some(({ name, humanNeeded }) => name === lane && humanNeeded) : waitingIn(row);
    ask({
      ...questionAbout({ session, lane }, !!waits),
      run() {
        if (target && idOf(target.session) === idOf(session) && (!lane || lane === target.lane)) watch(undefined);
        closing.run({ session, lane });
      },
    });
  }

  function show({ session: { namespace, name } }: GatewayOverviewRow, lane?: string) {
    setTurn(turn + 1);
    watch({ session: { namespace, name }, lane });
  }

  return (
    <div className="overview">
      <div>
        <Header title="Overview">
          {waiting && <Badge tone="ask">{waiting} waiting</Badge>}
          <span className="clip grow muted user" title={all.data?.user}>
            {all.data?.user}
          </span>
          <button type="button" onClick={() => onLeave()}>
            Sign out
          </button>
        </Header>
        {error && (
          <p className="failure" role="alert">
            {inPlainWords(error)} {all.error && wasIn && `The list is from ${clock(all.dataUpdatedAt)}. `}Trying again…
          </p>
        )}
        {closing.target && listed(closing.target) && (
          <Failure error={closing.error} act={closing.act} onDismiss={closing.reset} />
        )}
      </div>
      <main data-watching={!!(target ?? ended)}>
        <section className="sessions" aria-label="Sessions">
          <input
            type="search"
            aria-label="Filter by namespace or name"
            placeholder="Filter by namespace or name"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Loaded query={{ data: matches, error: null }}>
            {(answer) => (
              <>
                <ul>
                  {rows.map((row) => (
                    <SessionRows
                      key={idOf(row.session)}
                      row={row}
                      now={all.dataUpdatedAt}
                      watched={target && idOf(target.session) === idOf(row.session) ? target : undefined}
                      onWatch={(lane) => show(row, lane)}
                      onClose={(lane) => close(row, lane)}
                    />
                  ))}
                </ul>
                {answer.total === 0 && <Empty>{whyNone(answer, search)}</Empty>}
                {answer.total > answer.rows.length && (
                  <Empty>
                    These are {answer.rows.length} of {answer.total} sessions. Use the filter to find the others.
                  </Empty>
                )}
              </>
            )}
          </Loaded>
          {wasIn && <Ended gateway={gateway} search={search} opened={ended} onOpen={openEnded} />}
        </section>
        <section className="watch" aria-label={ended ? 'Archive' : 'Live view'}>
          {ended && <Archived key={ended.uid} gateway={gateway} session={ended} onClose={() => watch(undefined)} />}
          {target ? (
            <Watch
              key={turn}
              gateway={gateway}
              target={target}
              onLane={(lane) => watch({ ...target, lane })}
              onStop={() => watch(undefined)}
            />
          ) : (
            wasIn && !ended && <Empty>{hint(rows)}</Empty>
          )}
        </section>
      </main>
      {dialog}
    </div>
  );
}
