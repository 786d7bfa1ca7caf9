'use client';

import type { BrowserDialogRequest, Porthole } from '@porthole/sdk';
import { type CSSProperties, type DragEvent, useEffect, useMemo, useRef, useState } from 'react';
import { DialogBox } from './DialogBox.js';
import { HandoffBanner } from './HandoffBanner.js';
import { IconButton } from './IconButton.js';
import { InputLayer } from './InputLayer.js';
import type { Keyboard } from './keyboard.js';
import { NavigationBar } from './NavigationBar.js';
import { NoticeCard } from './NoticeCard.js';
import { noticeOf } from './notices.js';
import { PageRequests } from './PageRequests.js';
import { Stage } from './Stage.js';
import { StatusBar } from './StatusBar.js';
import { useStyles } from './styles.js';
import { TabStrip } from './TabStrip.js';
import type { Attach } from './Uploads.js';
import { type Size, useCanvas } from './use-canvas.js';
import { useClipboard } from './use-clipboard.js';
import { useComplaint } from './use-complaint.js';
import { useFit } from './use-fit.js';
import { useHandoff } from './use-handoff.js';
import { useStream } from './use-stream.js';
import { Video } from './Video.js';

export interface BrowserViewerProps {
  /** Keep it the same between renders: another client is another connection. */
  client: Porthole;
  className?: string;
  style?: CSSProperties;
  /** Of the whole viewer. Default: 600. */
  height?: number | string;
  /** Default: the system's. */
  theme?: 'light' | 'dark';
  showNavigationBar?: boolean;
  showStatusBar?: boolean;
  /** The person began the hand-off themselves, so the viewer names no agent and takes no note. */
  ownHandoff?: boolean;
  /** The page's URL, at first and whenever it changes, whoever changed it. */
  onNavigate?: (url: string) => void;
  /** The lane that is shown, at first and whenever it changes. */
  onLaneChange?: (lane: string) => void;
  onConnect?: () => void;
  onDisconnect?: () => void;
  onError?: (error: Error) => void;
}

function useReport(value: string | undefined, listener: ((value: string) => void) | undefined) {
  const reported = useRef<string>(undefined);
  useEffect(() => {
    if (value === undefined || value === reported.current) return;
    reported.current = value;
    listener?.(value);
  });
}

/** The person's browser would open a file that is dropped beside the page, in place of the view. */
function refuseStrayFiles(event: DragEvent) {
  if (event.defaultPrevented || !event.dataTransfer.types.includes('Files')) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = 'none';
}

/** A session's browser, live. What the person can do follows the scope of the client's token. */
export function BrowserViewer({
  client,
  className = '',
  style,
  height = 600,
  theme,
  showNavigationBar = true,
  showStatusBar = true,
  ownHandoff = false,
  onNavigate,
  onLaneChange,
  onConnect,
  onDisconnect,
  onError,
}: BrowserViewerProps) {
  useStyles();
  const [chosen, setChosen] = useState<{ from: Porthole; lane: Porthole }>();
  const [keyboard, setKeyboard] = useState<Keyboard>();
  const [zoomed, setZoomed] = useState(false);
  const [dismissed, setDismissed] = useState<string>();
  const [room, setRoom] = useState<Size>();
  const drop = useRef<Attach>(null);
  const [videoShown, setVideoShown] = useState(false);
  const watched = chosen?.from === client ? chosen.lane : client;
  const canvas = useCanvas(watched);
  const live = useStream(watched, !videoShown, { onFrame: canvas.paint, onConnect, onDisconnect, onError });

  const { state, send } = live;
  const lane = state?.lane;
  const laneClient = useMemo(() => (lane ? client.lane(lane) : client), [client, lane]);
  const tab = state?.tabs.find(({ active }) => active);
  const canControl = live.connection === 'connected' && state?.canControl === true;
  const { seen, ending, finish } = useHandoff(laneClient, live);
  const { complaint, complain, attempt } = useComplaint(live, onError);
  const clipboard = useClipboard(live, complain);
  const fit = useFit(live, room);
  const notice = noticeOf(live, ending, ownHandoff, dismissed);
  const ended = live.connection === 'ended';
  const waiting = state?.lanes.find(({ name, humanNeeded }) => humanNeeded && name !== lane);
  const watch = (name: string) => setChosen({ from: client, lane: client.lane(name) });

  useReport(tab?.url, onNavigate);
  useReport(lane, onLaneChange);

  const open = (url: string) => attempt(laneClient.browserNavigate({ url, waitUntil: 'domcontentloaded' }));
  const answer = async (request: BrowserDialogRequest) => {
    const next = await laneClient.browserDialog({ ...request, tabId: tab?.id });
    if (state?.dialog?.type === 'auth' && next.dialog?.type === 'auth')
      complain('The site did not accept that user name and password.');
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only refuses.
    <div
      className={`ph-viewer ${className}`}
      style={{ height, colorScheme: theme, ...style }}
      onDragOver={refuseStrayFiles}
    >
      {seen && (
        <HandoffBanner
          key={seen.id}
          handoff={seen}
          own={ownHandoff}
          ending={ending}
          live={live}
          onFinish={(request) => finish(seen.id, request)}
          onExtend={() => laneClient.extendBrowserHandoff(seen.id)}
          onError={onError}
        />
      )}
      {!state?.handoff && waiting && (
        <div className="ph-handoff ph-row" role="alert">
          <div>The agent in lane {waiting.name} is waiting for a person.</div>
          <button type="button" onClick={() => watch(waiting.name)}>
            Go there
          </button>
        </div>
      )}
      {showNavigationBar && state && state.tabs.length > 1 && (
        <TabStrip tabs={state.tabs} enabled={canControl} send={send} />
      )}
      {showNavigationBar && !ended && (
        <NavigationBar
          client={laneClient}
          url={tab?.url ?? ''}
          enabled={canControl && state?.browser === 'active'}
          attempt={attempt}
        />
      )}
      <div className="ph-main">
        <Stage size={ended ? undefined : canvas.size} zoomed={zoomed && !fit.fitted} onRoom={setRoom}>
          <canvas ref={canvas.ref} role="img" aria-label="The remote page" />
          {live.connection === 'connected' && state && canvas.size && !fit.fitted && (
            <Video client={client} state={state} size={canvas.size} onShown={setVideoShown} />
          )}
          {canControl && !notice && canvas.size && (
            <InputLayer
              size={canvas.size}
              send={send}
              paste={clipboard.paste}
              onDrop={(files, at) => drop.current?.(files, at)}
              onKeyboard={setKeyboard}
            />
          )}
        </Stage>
        {!ended && <PageRequests live={live} clipboard={clipboard} complain={complain} dropRef={drop} />}
        {notice && <NoticeCard notice={notice} onOpen={canControl ? open : undefined} onDismiss={setDismissed} />}
        {!notice && state?.dialog && (
          <DialogBox
            key={JSON.stringify(state.dialog)}
            dialog={state.dialog}
            canAnswer={canControl}
            onAnswer={(request) => attempt(answer(request))}
          />
        )}
        {complaint && (
          <div className="ph-complaint" role="alert">
            <span>{complaint}</span>
            <IconButton icon="close" label="Dismiss" onClick={() => complain(undefined)} />
          </div>
        )}
      </div>
      {showStatusBar && !ended && (
        <StatusBar
          live={live}
          title={tab?.title ?? ''}
          keyboard={keyboard}
          fit={fit}
          zoomed={zoomed}
          onZoom={setZoomed}
          onLane={watch}
          complain={complain}
        />
      )}
    </div>
  );
}
