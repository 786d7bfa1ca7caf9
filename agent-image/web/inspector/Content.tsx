import type { Porthole } from '@porthole/sdk';
import { useMutation } from '@tanstack/react-query';
import { save } from '../ui/save.js';
import { Empty, Loaded } from '../ui/states.js';
import { PageFailure } from './ActFailure.js';
import { Output } from './parts.js';
import { useSession } from './session.js';

/** More than this makes the page slow to lay out. The download has it all. */
const MOST_SHOWN = 200_000;

interface Kind {
  name: string;
  /** HTML is saved as text, so that opening the file runs none of the page's scripts. */
  file: string;
  read: (lane: Porthole) => Promise<{ text: string; url: string }>;
}

const KINDS: Kind[] = [
  {
    name: 'Snapshot',
    file: 'snapshot.txt',
    read: (lane) => lane.getBrowserSnapshot({ maxChars: 0 }).then(({ snapshot, url }) => ({ text: snapshot, url })),
  },
  {
    name: 'Markdown',
    file: 'page.md',
    read: (lane) => lane.getBrowserMarkdown({ maxChars: 0 }).then(({ markdown, url }) => ({ text: markdown, url })),
  },
  {
    name: 'HTML',
    file: 'page.html.txt',
    read: (lane) => lane.getBrowserContent().then(({ html, url }) => ({ text: html, url })),
  },
  {
    name: 'Links',
    file: 'links.tsv',
    read: (lane) =>
      lane
        .getBrowserLinks()
        .then(({ links, url }) => ({ text: links.map(({ href, text }) => `${href}\t${text}`).join('\n'), url })),
  },
];

export function Content() {
  const { lane, running } = useSession();
  // Read only on request: a read waits its turn on the tab, ahead of the agent's next step.
  const reading = useMutation({ mutationFn: (kind: Kind) => kind.read(lane) });
  const { data, variables: kind } = reading;
  return (
    <>
      <div className="toolbar">
        {KINDS.map((each) => (
          <button
            key={each.name}
            type="button"
            aria-pressed={each === kind}
            disabled={!running}
            onClick={() => reading.mutate(each)}
          >
            {each.name}
          </button>
        ))}
        <span className="clip grow muted">{data?.url}</span>
        {data && kind && (
          <button
            type="button"
            onClick={() => save(kind.file, new Blob([data.text], { type: 'application/octet-stream' }))}
          >
            Download
          </button>
        )}
      </div>
      <PageFailure of={{ ...reading, act: 'read the page' }} />
      <Output label="Text of the page">
        {reading.isIdle || reading.isError ? (
          <Empty>
            {running ? 'Choose a format to read the page as an agent would.' : 'The browser is not running.'}
          </Empty>
        ) : (
          <Loaded query={reading}>
            {({ text }) => (
              <>
                {text ? (
                  <pre className="text">{text.slice(0, MOST_SHOWN)}</pre>
                ) : (
                  <Empty>The page has nothing of this kind.</Empty>
                )}
                {text.length > MOST_SHOWN && <Empty>The rest is in the download.</Empty>}
              </>
            )}
          </Loaded>
        )}
      </Output>
    </>
  );
}
