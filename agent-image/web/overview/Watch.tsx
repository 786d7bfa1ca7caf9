import { BrowserViewer } from '@porthole/react';
import type { PortholeGateway } from '@porthole/sdk';
import { useEffect, useRef } from 'react';
import { IconButton } from '../ui/Icon.js';
import { useTheme } from '../ui/Page.js';
import { Loaded } from '../ui/states.js';
import { useAccess } from './access.js';
import type { Target } from './history.js';
import { idOf } from './rows.js';

interface Props {
  gateway: PortholeGateway;
  target: Target;
  onLane: (lane: string) => void;
  onStop: () => void;
}

/** The live view of the target as it was when this was mounted. */
export function Watch({ gateway, target, onLane, onStop }: Props) {
  const theme = useTheme();
  const heading = useRef<HTMLHeadingElement>(null);
  const { query, onError } = useAccess(gateway, target.session, target.lane);
  const owner = query.data?.owner;

  // The keyboard, and a phone's scrolling, follow the press that led here.
  useEffect(() => heading.current?.focus(), []);

  return (
    <>
      <div className="row head">
        <h2 ref={heading} className="clip grow" tabIndex={-1}>
          {idOf(target.session)}
        </h2>
        {owner && (
          <a
            className="button"
            href={(target.lane ? owner.lane(target.lane) : owner).getInspectorUrl()}
            target="_blank"
            rel="noreferrer"
          >
            Inspector
          </a>
        )}
        <IconButton icon="close" label="Stop watching" onClick={onStop} />
      </div>
      <Loaded query={query}>
        {({ viewer }) => (
          <BrowserViewer
            client={viewer}
            className="grow"
            height="auto"
            theme={theme}
            onLaneChange={onLane}
            onError={onError}
          />
        )}
      </Loaded>
    </>
  );
}
