import type { BrowserNetworkRequest } from '@porthole/sdk';
import { useState } from 'react';
import { bytes, duration } from '../ui/format.js';
import { Empty } from '../ui/states.js';
import { usePoll, useSession } from './session.js';
import { Tail } from './Tail.js';

function Row({ request }: { request: BrowserNetworkRequest }) {
  const { method, url, status, error, responseSize } = request;
  return (
    <tr data-level={error || (status ?? 0) >= 400 ? 'error' : undefined}>
      <td>{method}</td>
      <td title={url}>
        <span className="clip">{url}</span>
        {error && <span className="clip">{error}</span>}
      </td>
      <td>{status ?? (error ? 'Failed' : 'Pending')}</td>
      <td>{responseSize === null ? '–' : bytes(responseSize)}</td>
      <td>{request.duration === null ? '–' : duration(request.duration)}</td>
    </tr>
  );
}

export function Network({ shown }: { shown: boolean }) {
  const { lane, running } = useSession();
  const [filter, setFilter] = useState('');
  const urlPattern = filter.trim() || undefined;
  const query = usePoll(
    ['page', 'network', lane.laneName, urlPattern],
    (signal) => lane.getBrowserNetwork({ urlPattern, limit: 1000, signal }),
    1000,
    shown && running,
  );
  return (
    <>
      <div className="toolbar">
        <input
          type="search"
          className="long"
          aria-label="Filter by URL"
          placeholder="Filter by URL; * is any text"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      </div>
      <Tail key={`${lane.laneName} ${urlPattern}`} label="Requests" query={query}>
        {({ requests }) =>
          requests.length ? (
            <table className="requests">
              <thead>
                <tr>
                  {['Method', 'URL', 'Status', 'Size', 'Duration'].map((name) => (
                    <th key={name}>{name}</th>
                  ))}
                </tr>
              </thead>
              <tbody className="mono">
                {requests.map((request, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: a request has no id, and a row no state.
                  <Row key={index} request={request} />
                ))}
              </tbody>
            </table>
          ) : (
            <Empty>{urlPattern ? 'No URL matches the filter.' : "What this lane's pages request appears here."}</Empty>
          )
        }
      </Tail>
    </>
  );
}
