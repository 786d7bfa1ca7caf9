import type { BrowserConsoleMessage } from '@porthole/sdk';
import { useState } from 'react';
import { clock } from '../ui/format.js';
import { Empty } from '../ui/states.js';
import { ActFailure } from './ActFailure.js';
import { useChange, usePoll, useSession } from './session.js';
import { Tail } from './Tail.js';

type Level = BrowserConsoleMessage['level'];
const LEVELS: Level[] = ['error', 'warning', 'info', 'log', 'debug'];

function Line({ message: { level, text, url, line, timestamp } }: { message: BrowserConsoleMessage }) {
  return (
    <li data-level={level}>
      <time dateTime={timestamp}>{clock(timestamp)}</time>
      <span className="level">{level}</span>
      <pre>{text}</pre>
      {url && (
        <span className="clip muted" title={url}>
          {url.replace(/[?#].*/, '').replace(/^\w+:\/\/[^/]*/, '')}
          {line && `:${line}`}
        </span>
      )}
    </li>
  );
}

export function Console({ shown }: { shown: boolean }) {
  const { lane, running } = useSession();
  const [level, setLevel] = useState<Level>();
  const [clearings, setClearings] = useState(0);
  const query = usePoll(
    ['page', 'console', lane.laneName, level],
    (signal) => lane.getBrowserConsole({ level, limit: 1000, signal }),
    1000,
    shown && running,
  );
  const change = useChange('page');
  const clear = () => lane.clearBrowserConsole().then(() => setClearings(clearings + 1));
  return (
    <>
      <div className="toolbar">
        <label>
          Level
          <select value={level ?? ''} onChange={({ target }) => setLevel(LEVELS.find((each) => each === target.value))}>
            <option value="">All</option>
            {LEVELS.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
        <button type="button" disabled={!running} onClick={() => change.run('clear the console', clear)}>
          Clear
        </button>
      </div>
      <ActFailure of={change} />
      <Tail key={`${lane.laneName} ${level} ${clearings}`} label="Messages" query={query}>
        {({ messages }) =>
          messages.length ? (
            <ol className="messages">
              {messages.map((message, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a message has no id, and a line no state.
                <Line key={index} message={message} />
              ))}
            </ol>
          ) : (
            <Empty>{level ? `No message has the level ${level}.` : "What this lane's pages log appears here."}</Empty>
          )
        }
      </Tail>
    </>
  );
}
