import { type GatewaySessionInfo, Porthole, type PortholeGateway } from '@porthole/sdk';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useId } from 'react';
import { fieldsOf } from '../ui/fragment.js';

/** With the 10 s for which RBAC's answers are remembered, a view ends within a minute of its person's role. */
const TOKEN_SECONDS = 45;
const RENEW_MILLIS = 10_000;

async function tokens(gateway: PortholeGateway, session: GatewaySessionInfo, signal: AbortSignal, renewing?: string) {
  const request = { ttlSeconds: TOKEN_SECONDS, tokenId: renewing, signal };
  const { token, tokenId, apiUrl, viewUrl } = await gateway.in(session.namespace).getSession(session.name, request);
  if (!token || !apiUrl || !viewUrl) throw new Error('You may not connect to this session, or it has no token yet.');
  if (/\.svc(\.|$)/.test(new URL(apiUrl).hostname)) {
    throw new Error("Sessions answer only inside the cluster. Set the chart's routing.publicUrl to watch them.");
  }
  return {
    tokenId,
    apiUrl,
    owner: new Porthole({ baseUrl: apiUrl, token }),
    control: fieldsOf(viewUrl).get('token') ?? token,
  };
}

/** Clients of the session as it was when this was mounted. Their tokens are renewed for as long as RBAC allows. */
export function useAccess(gateway: PortholeGateway, session: GatewaySessionInfo, lane?: string) {
  const query = useQuery({
    queryKey: ['watch', useId()],
    async queryFn({ signal }) {
      const { tokenId, apiUrl, owner, control } = await tokens(gateway, session, signal);
      return { tokenId, session, owner, viewer: new Porthole({ baseUrl: apiUrl, token: control, lane }) };
    },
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
        await (await tokens(gateway, data.session, signal, data.tokenId)).owner.getBrowserLanes({ signal });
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

  return query;
}
