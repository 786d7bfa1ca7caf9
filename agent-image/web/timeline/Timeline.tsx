import type { BrowserTimelineEntry as Entry } from '@porthole/sdk';
import { useEffect, useMemo, useRef, useState } from 'react';
import { clock } from '../ui/format.js';
import { Badge, Empty, Loaded } from '../ui/states.js';
import { hasFailed, MAX_ENTRIES, type Source, useEntries, wordsOf } from './entries.js';
import { StepDetails } from './StepDetails.js';

/** How many steps are drawn at a time. */
const PAGE = 200;

const textOf = (entry: Entry) =>
  [entry.by, entry.lane, entry.kind, entry.outcome, entry.url, ...wordsOf(entry)].join(' ').toLowerCase();

interface Props {
  source: Source;
  shown?: boolean;
  /** For a session that runs. */
  pollMillis?: number;
}

/** Who did what and how it went, oldest first. A step opens to its details and its picture. */
export function Timeline({ source, shown = true, pollMillis }: Props) {
  const query = useEntries(source, shown, pollMillis);
  const [filter, setFilter] = useState('');
  const [opened, setOpened] = useState<number>();
  /** The first step that is drawn. Without one, the latest are. */
  const [from, setFrom] = useState<number>();
  const [jumps, setJumps] = useState(0);
  const list = useRef<HTMLOListElement>(null);

  const all = query.data;
  const matching = useMemo(() => {
    const words = filter.toLowerCase().split(' ').filter(Boolean);
    return (words.length ? all?.filter((entry) => words.every((word) => textOf(entry).includes(word))) : all) ?? [];
  }, [all, filter]);
  const failure = matching.findIndex(hasFailed);
  const start = Math.max(0, from === undefined ? matching.length - PAGE : matching.findIndex(({ seq }) => seq >= from));
  const drawFrom = (index: number) => setFrom(matching[Math.max(0, index)]?.seq);

  useEffect(() => {
    const step = jumps ? list.current?.querySelector<HTMLElement>('[aria-expanded="true"]') : undefined;
    step?.focus();
    step?.scrollIntoView({ block: 'start' });
  }, [jumps]);

  function jump() {
    drawFrom(failure - 3);
    setOpened(matching[failure]?.seq);
    setJumps(jumps + 1);
  }

  function step(entry: Entry) {
    const [what, to] = wordsOf(entry);
    const open = entry.seq === opened;
    return (
      <li key={entry.seq} data-failed={hasFailed(entry)}>
        <button type="button" aria-expanded={open} onClick={() => setOpened(open ? undefined : entry.seq)}>
          <time className="muted mono" dateTime={entry.at}>
            {clock(entry.at)}
          </time>
          <span className="clip who" title={entry.by}>
            {entry.by.replace(/^system:serviceaccount:/, '')}
          </span>
          <span className="clip what">
            <strong>{what}</strong> <span className="muted">{to}</span>
          </span>
          <Badge tone={hasFailed(entry) ? 'bad' : entry.outcome === 'pending' ? 'ask' : 'quiet'}>{entry.outcome}</Badge>
        </button>
        {open && <StepDetails source={source} entry={entry} />}
      </li>
    );
  }

  const more = (label: string, index: number) => (
    <button type="button" className="more" onClick={() => drawFrom(index)}>
      {label}
    </button>
  );

  return (
    <div className="timeline">
      <div className="row">
        <input
          type="search"
          className="grow"
          aria-label="Filter the steps"
          placeholder="Filter by who, what or outcome"
          value={filter}
          onChange={(event) => {
            setFilter(event.target.value);
            setFrom(undefined);
          }}
        />
        <button type="button" disabled={failure < 0} onClick={jump}>
          First failure
        </button>
      </div>
      <section aria-label="Steps">
        <Loaded query={query}>
          {({ length }) => (
            <>
              {length === MAX_ENTRIES && <Empty>These are the latest {MAX_ENTRIES.toLocaleString()} steps.</Empty>}
              {start > 0 && more('Earlier steps', start - PAGE)}
              <ol ref={list}>{matching.slice(start, start + PAGE).map(step)}</ol>
              {start + PAGE < matching.length && more('Later steps', start + PAGE)}
              {!matching.length && (
                <Empty>{length ? 'No step matches the filter.' : 'Nothing has happened yet.'}</Empty>
              )}
            </>
          )}
        </Loaded>
      </section>
    </div>
  );
}
