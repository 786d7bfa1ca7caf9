import type {
  DesktopStream,
  Porthole,
  PortholeError,
  StreamEvent,
  StreamFrame,
  StreamInput,
  StreamState,
} from '@porthole/sdk';
import { useCallback, useEffect, useRef, useState } from 'react';

export type Connection = 'connecting' | 'connected' | 'lost' | 'ended';

interface Listeners {
  onFrame: (frame: StreamFrame) => Promise<void> | undefined;
  onConnect?: () => void;
  onDisconnect?: () => void;
  onError?: (error: PortholeError) => void;
}

/** A page may act on a press for 5 s, and its request has yet to travel. */
const PRESS_MILLIS = 6_000;

interface Status {
  connection: Connection;
  state?: StreamState;
  error?: PortholeError;
}

export interface Live extends Status {
  stream?: DesktopStream;
  /** Whether the agent takes more than input. One of an earlier release does not. */
  exchanges: boolean;
  /** Milliseconds by which this computer's clock is ahead of the agent's. */
  clockAhead: number;
  send: (input: StreamInput) => void;
  /** Whether the person has just pressed something in the page. */
  justPressed: () => boolean;
}

/** Calls the latest listener for each event of that name. */
export function useStreamEvent<Name extends StreamEvent['event']>(
  stream: DesktopStream | undefined,
  name: Name,
  listener: (event: Extract<StreamEvent, { event: Name }>) => void,
): void {
  const latest = useRef(listener);
  useEffect(() => {
    latest.current = listener;
  });
  useEffect(
    () => stream?.listen((event) => event.event === name && latest.current(event as Parameters<typeof listener>[0])),
    [stream, name],
  );
}

/** Keeps a stream open for as long as the component is mounted. A page that is hidden asks for no frames. */
export function useStream(client: Porthole, wantsFrames: boolean, listeners: Listeners): Live {
  const [live, setLive] = useState<Status>({ connection: 'connecting' });
  const [stream, setStream] = useState<DesktopStream>();
  const [agent, setAgent] = useState({ exchanges: false, clockAhead: 0 });
  const pressedAt = useRef(Number.NEGATIVE_INFINITY);
  const latest = useRef(listeners);
  useEffect(() => {
    latest.current = listeners;
  });

  useEffect(() => {
    let connected = false;
    const forgetAgent = () => setAgent((before) => ({ ...before, exchanges: false }));
    setLive({ connection: 'connecting' });
    const opened = client.connectDesktopStream({
      onFrame: (frame) => latest.current.onFrame(frame),
      onState: (state) => setLive({ connection: 'connected', state }),
      onConnect() {
        connected = true;
        forgetAgent();
        latest.current.onConnect?.();
      },
      onDisconnect() {
        setLive((before) => ({ ...before, connection: 'lost' }));
        if (connected) latest.current.onDisconnect?.();
        connected = false;
      },
      onError(error) {
        setLive({ connection: 'ended', error });
        latest.current.onError?.(error);
      },
    });
    opened.listen((event) => {
      if (event.event === 'hello') setAgent({ exchanges: true, clockAhead: Date.now() - Date.parse(event.now) });
    });
    setStream(opened);
    return () => {
      opened.close();
      forgetAgent();
    };
  }, [client]);

  useEffect(() => {
    const update = () => stream?.setFrames(wantsFrames && !document.hidden);
    update();
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, [stream, wantsFrames]);

  const send = useCallback(
    (input: StreamInput) => {
      if ('action' in input && input.action !== 'move') pressedAt.current = performance.now();
      stream?.send(input);
    },
    [stream],
  );

  return { ...live, ...agent, stream, send, justPressed: () => performance.now() - pressedAt.current < PRESS_MILLIS };
}
