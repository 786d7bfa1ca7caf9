import type { BrowserRecordingInfo } from '@porthole/sdk';
import { useState } from 'react';
import { useConfirm } from '../ui/confirm.js';
import { bytes, date, duration } from '../ui/format.js';
import { IconButton } from '../ui/Icon.js';
import { save } from '../ui/save.js';
import { Badge, Empty, Loaded, type Tone } from '../ui/states.js';
import { ActFailure } from './ActFailure.js';
import { Form, Output } from './parts.js';
import { useChange, usePoll, useSession } from './session.js';

const STATES: Record<BrowserRecordingInfo['state'], [string, Tone]> = {
  recording: ['Recording', 'bad'],
  paused: ['Paused', 'ask'],
  finished: ['Finished', 'good'],
  interrupted: ['Interrupted', 'ask'],
};

export function Recording({ shown }: { shown: boolean }) {
  const { client, lane, running } = useSession();
  const query = usePoll(['recordings'], (signal) => client.getBrowserRecordings({ signal }), 1000, shown);
  const change = useChange('recordings');
  const toggling = useChange('recordings');
  const [dialog, ask] = useConfirm();
  const [fps, setFps] = useState('10');
  const current = query.data?.recordings.find(({ state }) => state === 'recording' || state === 'paused');
  const toggle = () =>
    current
      ? toggling.run('stop recording', () => client.stopBrowserRecording(current.id))
      : toggling.run('start recording', () => lane.startBrowserRecording({ fps: Number(fps) }));

  function item({
    id,
    state,
    lane,
    reason,
    startedAt,
    fps,
    width,
    height,
    durationMs,
    sizeBytes,
  }: BrowserRecordingInfo) {
    const [label, tone] = STATES[state];
    const download = async () =>
      save(`${id}.webm`, new Blob([await client.getBrowserRecording(id)], { type: 'video/webm' }));
    const remove = () =>
      ask({
        title: 'Delete this recording?',
        detail: `The video of ${date(startedAt)} is deleted for good.`,
        verb: 'Delete',
        run: () => change.run('delete the recording', () => client.deleteBrowserRecording(id)),
      });
    return (
      <li key={id} className="row">
        <Badge tone={tone}>{label}</Badge>
        <span className="grow">
          {date(startedAt)}{' '}
          <span className="muted">
            {[
              '',
              ...(lane ? [`lane ${lane}`] : []),
              duration(durationMs),
              bytes(sizeBytes),
              `${width} × ${height}`,
              `${fps} fps`,
              ...(reason ? [reason] : []),
            ].join(' · ')}
          </span>
        </span>
        <IconButton
          icon="download"
          label="Download the recording"
          onClick={() => change.run('download the recording', download)}
        />
        <IconButton icon="delete" label="Delete the recording" onClick={remove} />
      </li>
    );
  }

  return (
    <>
      <Form className="toolbar" noValidate={!!current} busy={toggling.busy} onSubmit={toggle}>
        <label>
          Frames a second
          <input type="number" min={1} max={60} required value={fps} onChange={({ target }) => setFps(target.value)} />
        </label>
        <button type="submit" className="primary" aria-disabled={toggling.busy} disabled={!running && !current}>
          {current ? 'Stop recording' : 'Start recording'}
        </button>
      </Form>
      <ActFailure of={toggling} />
      <ActFailure of={change} />
      <Output label="Recordings">
        <Loaded query={query}>
          {({ recordings }) =>
            recordings.length ? (
              <ul className="recordings">{recordings.toReversed().map(item)}</ul>
            ) : (
              <Empty>
                There is no recording yet. One follows the lane that is shown when it starts, and pauses during a
                hand-off.
              </Empty>
            )
          }
        </Loaded>
      </Output>
      {dialog}
    </>
  );
}
