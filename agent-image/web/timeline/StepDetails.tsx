import type { BrowserTimelineEntry as Entry } from '@porthole/sdk';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { duration } from '../ui/format.js';
import { Failure } from '../ui/states.js';
import { ARCHIVE_MILLIS, timed } from '../ui/timed.js';
import type { Source } from './entries.js';

function Picture({ source, seq }: { source: Source; seq: number }) {
  const { data, error } = useQuery({
    queryKey: ['picture', source.key, seq],
    queryFn: ({ signal }) => timed((signal) => source.picture(seq, signal), { signal, millis: ARCHIVE_MILLIS }),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = data && URL.createObjectURL(new Blob([data], { type: 'image/jpeg' }));
    setUrl(made);
    return () => void (made && URL.revokeObjectURL(made));
  }, [data]);
  return url ? <img src={url} alt="The page after this step" /> : <Failure error={error} />;
}

export function StepDetails({ source, entry }: { source: Source; entry: Entry }) {
  const facts = {
    Why: entry.detail,
    Page: entry.url,
    Lane: entry.lane,
    Took: entry.ms === undefined ? undefined : duration(entry.ms),
    When: new Date(entry.at).toLocaleString(),
    Fields: entry.args ? JSON.stringify(entry.args) : undefined,
  };
  return (
    <div className="step-details">
      <dl>
        {Object.entries(facts)
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name}>
              <dt className="muted">{name}</dt>
              <dd>{String(value)}</dd>
            </div>
          ))}
      </dl>
      {entry.screenshot && <Picture source={source} seq={entry.seq} />}
    </div>
  );
}
