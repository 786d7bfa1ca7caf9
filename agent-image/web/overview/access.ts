import { type GatewaySessionInfo, Porthole, PortholeError, type PortholeGateway } from '@porthole/sdk';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useId } from 'react';
import { fieldsOf } from '../ui/fragment.js';
import { every } from '../ui/Page.js';
import { timed } from '../ui/timed.js';

export type SessionName = Pick<GatewaySessionInfo, 'namespace' | 'name'>;

/** With the 10 s for which RBAC's answers are remembered, a view ends within a minute of its person's role. */
const TOKEN_SECONDS = 45;
const RENEW_MILLIS = 10_000;

async function tokens(gateway: PortholeGateway, session: SessionName, signal: AbortSignal, renewing?: string) {
  const request = { ttlSeconds: TOKEN_SECONDS, tokenId: renewing };
  const { token, tokenId, apiUrl, viewUrl, phase } = await timed(
    (signal) => gateway.in(session.namespace).getSession(session.name, { ...request, signal }),
    { signal },
  );
  if (!apiUrl || !viewUrl) {
    if (phase === 'Expired' || phase === 'Pending')
      throw new Error(`This session has no browser: it is ${phase.toLowerCase()}.`);
    throw new PortholeError('forbidden', 403, 'You may see this session, but neither connect to it nor take it over.');
  }
  if (/\.svc(\.|$)/.test(new URL(apiUrl).hostname)) {
    throw new Error(
      "Sessions answer only inside the cluster. Ask your cluster's administrator to set the chart's routing.publicUrl.",
    );
  }
  return {
    tokenId,
    apiUrl,
    owner: token ? new Porthole({ baseUrl: apiUrl, token }) : undefined,
    control: fieldsOf(viewUrl).get('token') ?? '',
  };
}

/** Clients of the session as it was when this was mounted. Their tokens are renewed for as long as RBAC allows. */
export function useAccess(gateway: PortholeGateway, session: SessionName, lane?: string) {
  const query = useQuery({
    queryKey: ['watch', useId()],
    async queryFn({ signal }) {
      const { tokenId, apiUrl, owner, control } = await tokens(gateway, session, signal);
      return { tokenId, session, owner, viewer: new Porthole({ baseUrl: apiUrl, token: control, lane }) };
    },
    // A session that is starting, or a gateway that was away, needs no reload.
    refetchInterval: (query) => query.state.error !== null && every(2000)(query),
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
  });
  const { data } = query;

  useEffect(() => {
    if (!data) return;
    const stop = new AbortController();
    const { signal } = stop;
    let timer = setTimeout(async function renew() {
      try {
        // The agent learns of the renewal from a request with the new token.
        const { owner, apiUrl, control } = await tokens(gateway, data.session, signal, data.tokenId);
        const client = owner ?? new Porthole({ baseUrl: apiUrl, token: control });
        await timed((signal) => client.getBrowserLanes({ signal }), { signal });
      } catch {
        // The next try may come in time. Otherwise the token ends, and the view with it.
      }
      if (!signal.aborted) timer = setTimeout(renew, RENEW_MILLIS);
    }, RENEW_MILLIS);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [gateway, data]);

  // A token also lapses while the computer sleeps, and a new pod has not heard of its renewals.
  const onError = (error: Error) => {
    if (error instanceof PortholeError && error.kind === 'unauthorized') void query.refetch();
  };

  return { query, onError };
}
