import type { PortholeGateway } from '@porthole/sdk';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { date } from '../ui/format.js';
import { Failure } from '../ui/states.js';
import { ARCHIVE_MILLIS, timed } from '../ui/timed.js';

import type { EndedSession } from './history.js';

interface Props {
  gateway: PortholeGateway;
  search: string;
  opened: EndedSession | undefined;
  onOpen: (session: EndedSession) => void;
}

/** Each look is a request to the store. */
const REFRESH_MILLIS = 30_000;

function OfNamespace({ gateway, namespace, search, opened, onOpen }: Props & { namespace: string }) {
  const query = useInfiniteQuery({
    queryKey: ['ended', namespace],
    queryFn: ({ pageParam, signal }) =>
      timed((signal) => gateway.in(namespace).archive.getSessions({ after: pageParam, limit: 25, signal }), {
        signal,
        millis: ARCHIVE_MILLIS,
      }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    refetchInterval: REFRESH_MILLIS,
  });
  const sessions = (query.data?.pages ?? [])
    .flatMap((page) => page.sessions)
    .filter(({ name }) => `${namespace}/${name}`.includes(search));
  return (
    <>
      <Failure error={query.error} />
      {sessions.map((session) => (
        <button
          key={session.uid}
          type="button"
          aria-current={opened?.uid === session.uid}
          onClick={() => onOpen({ ...session, namespace })}
        >
          <span className="clip grow">
            <span className="muted">{namespace}/</span>
            {session.name}
          </span>
          <time className="muted" dateTime={session.createdAt}>
            {date(session.createdAt)}
          </time>
        </button>
      ))}
      {query.hasNextPage && (
        <button type="button" disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Older sessions of {namespace}
        </button>
      )}
    </>
  );
}

/** The sessions that have ended, where there is an archive that the person may read. */
export function Ended(props: Props) {
  const { data, error } = useQuery({
    queryKey: ['archives'],
    queryFn: ({ signal }) =>
      timed((signal) => props.gateway.archive.getNamespaces({ signal }), { signal, millis: ARCHIVE_MILLIS }),
    refetchInterval: REFRESH_MILLIS,
  });
  if (!error && !data?.namespaces.length) return null;
  return (
    <section className="ended" aria-labelledby="ended">
      <h2 id="ended">Ended sessions</h2>
      <Failure error={error} />
      {data?.namespaces.map((namespace) => (
        <OfNamespace key={namespace} {...props} namespace={namespace} />
      ))}
    </section>
  );
}
