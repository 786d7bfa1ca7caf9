import { useEffect, useState } from 'react';
import type { Size } from './use-canvas.js';
import type { Live } from './use-stream.js';

/** Below this, a desktop's page would be shrunk until it cannot be read. */
const NARROW = 800;
/** Pages are not made for less. */
const MIN_WIDTH = 320;
const SETTLE_MILLIS = 100;

const side = (pixels: number) => Math.min(4096, Math.max(100, Math.round(pixels)));

/** Has the page laid out for the room that the viewer has. Outside a hand-off the agent is at work, so only on request. */
export function useFit({ stream, connection, state, exchanges }: Live, room: Size | undefined) {
  const handoff = state?.handoff?.id;
  const occasion = `${state?.lane} ${handoff}`;
  const [choice, setChoice] = useState<{ occasion: string; fit: boolean }>();
  if (choice && choice.occasion !== occasion) setChoice(undefined);

  const inControl = connection === 'connected' && state?.canControl === true;
  const possible = exchanges && inControl && room !== undefined && room.width > 0;
  const fitted = possible && (choice?.fit ?? (handoff !== undefined && room.width < NARROW));
  const scale = fitted ? Math.max(1, MIN_WIDTH / room.width) : 1;
  const [width, height] = fitted ? [side(room.width * scale), side(room.height * scale)] : [];

  useEffect(() => {
    if (!possible) return;
    const timer = setTimeout(() => stream?.send({ type: 'fit', width, height, handoff }), SETTLE_MILLIS);
    return () => clearTimeout(timer);
  }, [stream, possible, width, height, handoff]);

  return { fitted, onFit: possible ? (fit: boolean) => setChoice({ occasion, fit }) : undefined };
}

export type Fit = ReturnType<typeof useFit>;
