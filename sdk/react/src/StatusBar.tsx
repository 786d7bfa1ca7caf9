import type { MouseEvent } from 'react';
import { IconButton } from './IconButton.js';
import type { Keyboard } from './keyboard.js';
import type { Fit } from './use-fit.js';
import type { Live } from './use-stream.js';

interface Props {
  live: Live;
  title: string;
  keyboard: Keyboard | undefined;
  fit: Fit;
  zoomed: boolean;
  onZoom: (zoomed: boolean) => void;
  onLane: (name: string) => void;
  complain: (message: string) => void;
}

const LABELS = {
  connecting: 'Connecting',
  connected: 'Live',
  watching: 'Watching',
  starting: 'Starting',
  stopped: 'Stopped',
  lost: 'Offline',
  ended: 'Ended',
};

/** The socket stays open while there is no browser, so a connection alone is not live. */
function statusOf({ connection, state }: Live): keyof typeof LABELS {
  if (connection !== 'connected' || !state) return connection;
  if (state.browser !== 'active') return state.browser === 'starting' ? 'starting' : 'stopped';
  return state.canControl ? 'connected' : 'watching';
}

/** A button that took the focus would close the on-screen keyboard. */
const keepFocus = (event: MouseEvent) => event.preventDefault();

export function StatusBar({ live, title, keyboard, fit: { fitted, onFit }, zoomed, onZoom, onLane, complain }: Props) {
  const { state } = live;
  const status = statusOf(live);
  const paste = async () => {
    try {
      keyboard?.paste(await navigator.clipboard.readText());
    } catch {
      complain('Your browser did not give its clipboard. Paste from the keyboard.');
    }
  };
  return (
    <div className="ph-bar ph-status">
      <span role="status" className="ph-connection" data-status={status}>
        {LABELS[status]}
      </span>
      {state && state.lanes.length > 1 && (
        <select aria-label="Lane" value={state.lane} onChange={(event) => onLane(event.target.value)}>
          {state.lanes.map(({ name, humanNeeded }) => (
            <option key={name} value={name}>
              {humanNeeded ? `${name} (needs you)` : name}
            </option>
          ))}
        </select>
      )}
      <span className="ph-title">{title}</span>
      {keyboard && (
        <>
          <IconButton
            icon="keyboard"
            label="Keyboard"
            className="ph-touch"
            onMouseDown={keepFocus}
            onClick={() => keyboard.focus()}
          />
          <IconButton icon="paste" label="Paste" className="ph-touch" onMouseDown={keepFocus} onClick={paste} />
          {(['Tab', 'Enter'] as const).map((key) => (
            <button key={key} type="button" onMouseDown={keepFocus} onClick={() => keyboard.press(key)}>
              {key}
            </button>
          ))}
        </>
      )}
      {onFit && (
        <IconButton
          icon="fit"
          label="Fit the page to this screen"
          aria-pressed={fitted}
          onMouseDown={keepFocus}
          onClick={() => onFit(!fitted)}
        />
      )}
      {!fitted && (
        <IconButton
          icon="zoom"
          label="Actual size"
          aria-pressed={zoomed}
          onMouseDown={keepFocus}
          onClick={() => onZoom(!zoomed)}
        />
      )}
    </div>
  );
}
