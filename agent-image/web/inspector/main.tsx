import { Porthole } from '@porthole/sdk';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { isToken, useFragment } from '../ui/fragment.js';
import { Cache, every, isRefusal, mount } from '../ui/Page.js';
import { CHANGE_MILLIS, timed } from '../ui/timed.js';
import { Gate } from './Gate.js';
import { Inspector } from './Inspector.js';

const baseUrl = location.origin + location.pathname.replace(/\/ui\/?$/, '');

function Admission({ client }: { client: Porthole }) {
  // Only scope `full` may list the contexts, so this tells the scope before each section finds it out.
  const scope = useQuery({
    queryKey: ['scope'],
    queryFn: ({ signal }) =>
      timed((signal) => client.getBrowserContexts({ signal }), { signal, millis: CHANGE_MILLIS }),
    refetchInterval: (query) => !query.state.data && every(2000)(query),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const status = useQuery({
    queryKey: ['status'],
    queryFn: ({ signal }) => timed((signal) => client.getBrowserStatus({ signal }), { signal }),
    refetchInterval: every(1000),
    enabled: scope.isSuccess,
  });
  const error = scope.error ?? status.error;
  if (isRefusal(error) || !status.data) return <Gate client={client} error={error} />;
  return <Inspector client={client} status={status.data} lost={error} />;
}

function Root() {
  const token = useFragment().get('token');
  const client = useMemo(() => (isToken(token) ? new Porthole({ baseUrl, token }) : undefined), [token]);
  return <Cache key={token}>{client ? <Admission client={client} /> : <Gate error={null} />}</Cache>;
}

mount(<Root />);
