import { Timeline } from '../timeline/Timeline.js';
import { useSession } from './session.js';

export function Steps({ shown }: { shown: boolean }) {
  const { client, reachable } = useSession();
  return (
    <Timeline
      shown={shown && reachable}
      pollMillis={1000}
      source={{
        key: 'own',
        entries: (after, signal) => client.getBrowserTimeline({ after, limit: 1000, signal }),
        picture: (seq, signal) => client.getBrowserTimelineScreenshot(seq, { signal }),
      }}
    />
  );
}
