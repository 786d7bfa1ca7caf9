import type { BrowserLaneInfo, GatewayOverviewRow, GatewaySessionInfo } from '@porthole/sdk';
import { ago, date } from '../ui/format.js';
import { IconButton } from '../ui/Icon.js';
import { Badge, type Tone } from '../ui/states.js';
import { hasView, idOf, waitingIn } from './rows.js';

const TONES: Record<GatewaySessionInfo['phase'], Tone> = {
  Pending: 'quiet',
  Ready: 'good',
  Suspended: 'quiet',
  Expired: 'quiet',
  Failed: 'bad',
};

interface Props {
  row: GatewayOverviewRow;
  now: number;
  watched: { lane?: string } | undefined;
  onWatch: (lane?: string) => void;
  onClose: (lane?: string) => void;
}

/** A session's row, and one for each of its lanes. */
export function SessionRows({ row, now, watched, onWatch, onClose }: Props) {
  const { session, lanes = [], mayConnect, mayWatch, mayDelete } = row;
  const { phase, reason, message, instruction } = session;
  const id = idOf(session);
  const needed = waitingIn(row) > 0;

  function watchButton(urgent: boolean, lane?: string) {
    const verb = urgent ? 'Take over' : reason === 'Idle' ? 'Wake' : 'Watch';
    return (
      <button
        type="button"
        className={urgent ? 'primary' : undefined}
        aria-label={`${verb} ${lane ? `lane ${lane} of ` : ''}${id}`}
        onClick={() => onWatch(lane)}
      >
        {verb}
      </button>
    );
  }

  const laneRow = ({ name, title, url, lastUsedAt, humanNeeded }: BrowserLaneInfo) => (
    <li key={name} className="row lane" data-needed={humanNeeded} aria-current={watched?.lane === name}>
      <div className="grow">
        <div className="row">
          <span className="clip" title={title}>
            {title || (url ? 'Untitled' : 'No tab')}
          </span>
          {humanNeeded && <Badge tone="ask">Needs you</Badge>}
        </div>
        <span className="clip muted" title={url}>
          {url}
        </span>
        <div className="row muted">
          <span className="clip">Lane {name}</span>
          <time dateTime={lastUsedAt} title={date(lastUsedAt)}>
            used {ago(lastUsedAt, now)}
          </time>
        </div>
      </div>
      {watchButton(humanNeeded, name)}
      {mayConnect && <IconButton icon="close" label={`Close lane ${name} of ${id}`} onClick={() => onClose(name)} />}
    </li>
  );

  return (
    <li className="session" data-needed={needed}>
      <div className="row head">
        <h2 className="clip" title={id}>
          <span className="muted">{session.namespace}/</span>
          {session.name}
        </h2>
        {needed && !lanes.length ? (
          <Badge tone="ask">{mayWatch ? 'Needs you' : 'Needs a person'}</Badge>
        ) : (
          <Badge tone={TONES[phase]}>{reason === 'Idle' ? reason : phase}</Badge>
        )}
        <span className="grow" />
        {hasView(row) && !lanes.length && watchButton(needed)}
        {mayDelete && <IconButton icon="delete" label={`Delete ${id}`} onClick={() => onClose()} />}
      </div>
      {needed && instruction && <p>{instruction}</p>}
      {phase !== 'Ready' && <p className="muted">{message ?? 'Waiting for the operator.'}</p>}
      {phase === 'Ready' && !mayWatch && (
        <p className="muted">
          To see its pages, you need the role <code>porthole-helper</code> or <code>porthole-connect</code>.
        </p>
      )}
      {phase === 'Ready' && mayWatch && !row.lanes && <p className="muted">Its lanes could not be read just now.</p>}
      {lanes.length > 0 && <ul aria-label={`Lanes of ${id}`}>{lanes.map(laneRow)}</ul>}
    </li>
  );
}
