import type { PortholeGateway } from '@porthole/sdk';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { Timeline } from '../timeline/Timeline.js';
import { bytes } from '../ui/format.js';
import { Icon, IconButton } from '../ui/Icon.js';
import { save } from '../ui/save.js';
import { Failure } from '../ui/states.js';
import { ARCHIVE_MILLIS, timed } from '../ui/timed.js';
import type { EndedSession } from './history.js';

interface Props {
  gateway: PortholeGateway;
  session: EndedSession;
  onClose: () => void;
}

/** An ended session's timeline, downloads and recordings. */
export function Archived({ gateway, session: { namespace, name, uid }, onClose }: Props) {
  const { archive } = gateway.in(namespace);
  const heading = useRef<HTMLHeadingElement>(null);
  const { data, error } = useQuery({
    queryKey: ['contents', uid],
    queryFn: ({ signal }) =>
      timed((signal) => archive.getContents(uid, { signal }), { signal, millis: ARCHIVE_MILLIS }),
  });
  const saving = useMutation({
    // With no type, so that a browser saves what a site sent, and never shows it on this origin.
    mutationFn: async ({ label, fetch }: (typeof items)[number]) =>
      save(label, new Blob([await fetch()], { type: 'application/octet-stream' })),
  });
  const items = [
    ...(data?.files ?? []).map(({ name, seq, sizeBytes }) => ({
      key: `${seq}`,
      label: name,
      sizeBytes,
      fetch: () => archive.getFile(uid, name, { seq }),
    })),
    ...(data?.recordings ?? []).map(({ id, sizeBytes }) => ({
      key: id,
      label: `video-${id.slice(0, 8)}.webm`,
      sizeBytes,
      fetch: () => archive.getRecording(uid, id),
    })),
  ];

  useEffect(() => heading.current?.focus(), []);

  return (
    <>
      <div className="row head">
        <h2 ref={heading} className="clip grow" tabIndex={-1}>
          {namespace}/{name} <span className="muted">has ended</span>
        </h2>
        <IconButton icon="close" label="Back to the sessions" onClick={onClose} />
      </div>
      <Failure error={error ?? saving.error} />
      {items.length > 0 && (
        <section className="kept" aria-label="Downloads and recordings">
          {items.map((item) => (
            <button key={item.key} type="button" disabled={saving.isPending} onClick={() => saving.mutate(item)}>
              <Icon name="download" />
              <span className="clip">{item.label}</span>
              <span className="muted">{bytes(item.sizeBytes)}</span>
            </button>
          ))}
        </section>
      )}
      <Timeline
        source={{
          key: uid,
          entries: (after, signal) => archive.getTimeline(uid, { after, limit: 1000, signal }),
          picture: (seq, signal) => archive.getScreenshot(uid, seq, { signal }),
        }}
      />
    </>
  );
}
