import { type CSSProperties, type KeyboardEvent, useState } from 'react';
import { setFragment, useFragment } from '../ui/fragment.js';
import { Console } from './Console.js';
import { Content } from './Content.js';
import { Network } from './Network.js';
import { Recording } from './Recording.js';
import { Screenshot } from './Screenshot.js';
import { Steps } from './Steps.js';

const TOOLS = Object.entries({ Console, Network, Content, Screenshot, Recording, Timeline: Steps });
const [LEAST, MOST] = [15, 75];

/** The tools below the live view. Each keeps its fields and results while another is shown. */
export function Dock() {
  const chosen = useFragment().get('tool');
  const current = Math.max(
    0,
    TOOLS.findIndex(([name]) => name.toLowerCase() === chosen),
  );
  const [percent, setPercent] = useState(28);
  const resize = (wanted: number) => setPercent(Math.round(Math.min(MOST, Math.max(LEAST, wanted)) * 10) / 10);

  function move({ key, currentTarget }: KeyboardEvent<HTMLElement>) {
    const tabs = [...currentTarget.querySelectorAll('button')];
    const from = tabs.indexOf(document.activeElement as HTMLButtonElement);
    const to = { ArrowLeft: from - 1, ArrowRight: (from + 1) % tabs.length, Home: 0, End: -1 }[key];
    const tab = to === undefined ? undefined : tabs.at(to);
    tab?.focus();
    tab?.click();
  }

  return (
    <div className="dock" style={{ '--share': `${percent}dvh` } as CSSProperties}>
      <hr
        aria-label="Height of the tools"
        aria-valuemin={LEAST}
        aria-valuemax={MOST}
        aria-valuenow={percent}
        tabIndex={0}
        onKeyDown={({ key }) => resize(percent + ({ ArrowUp: 5, ArrowDown: -5 }[key] ?? 0))}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={({ currentTarget, pointerId, clientY }) =>
          currentTarget.hasPointerCapture(pointerId) && resize(100 * (1 - clientY / innerHeight))
        }
      />
      <div role="tablist" aria-label="Tools" onKeyDown={move}>
        {TOOLS.map(([name], index) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`${name}-tab`}
            aria-controls={name}
            aria-selected={index === current}
            tabIndex={index === current ? 0 : -1}
            onClick={() => setFragment({ tool: name.toLowerCase() })}
          >
            {name}
          </button>
        ))}
      </div>
      {TOOLS.map(([name, Tool], index) => (
        <div key={name} id={name} role="tabpanel" aria-labelledby={`${name}-tab`} hidden={index !== current}>
          <Tool shown={index === current} />
        </div>
      ))}
    </div>
  );
}
