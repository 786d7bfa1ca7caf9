import type { Arguments } from '../arguments.js';
import { Cluster } from '../cluster/cluster.js';
import { identityOf } from '../cluster/identity.js';
import { reach } from '../cluster/reach.js';
import { type Connection, endpointOf, fromVariables, sessionName, tokenOf } from '../connection.js';
import { badUsage } from '../failure.js';

const PROBE_MILLIS = 5000;

/** An MCP route, and the token for it. */
export interface Server {
  url: string;
  token: string;
  /** False when it must be found again, as after its session has gone idle. */
  isThere(): Promise<boolean>;
  close(): void;
}

function at(address: string, token: string, args: Arguments, profile?: string): Server {
  const [path = '', query] = address.split(/\?(.*)/s);
  const endpoint = endpointOf(path, token, profile);
  const url = endpoint.url(query ? `?${query}` : '', { lane: args.get('lane') });
  return { url, token: endpoint.token, isThere: async () => true, close() {} };
}

async function answers({ baseUrl }: Connection): Promise<boolean> {
  try {
    const response = await fetch(`${baseUrl}/healthz`, { signal: AbortSignal.timeout(PROBE_MILLIS) });
    await response.arrayBuffer();
    return response.ok;
  } catch (error) {
    // A browser that is only slow must keep its port-forward, and the calls that run through it.
    return error instanceof Error && error.name === 'TimeoutError';
  }
}

export async function findServer(args: Arguments, signal: AbortSignal): Promise<Server> {
  const { PORTHOLE_MCP_URL: mcpUrl, PORTHOLE_API_URL: apiUrl } = process.env;
  const name = sessionName(args, mcpUrl ? 'PORTHOLE_MCP_URL' : 'PORTHOLE_API_URL');
  if (name !== undefined) {
    const connection = await reach(new Cluster(args, signal), name);
    const server = at(`${connection.baseUrl}/mcp`, tokenOf(connection, args.on('full-token')), args);
    return { ...server, isThere: () => answers(connection), close: connection.close };
  }
  if (mcpUrl && args.has('namespace')) throw badUsage('--namespace does nothing for PORTHOLE_MCP_URL. Give only one.');
  const address = mcpUrl || (apiUrl && `${apiUrl.replace(/\/+$/, '')}/mcp`);
  const gateway = args.get('gateway')?.replace(/\/+$/, '');
  // The kubeconfig's token goes only to the address that the user has named as the gateway.
  const atGateway = mcpUrl?.startsWith(`${gateway}/v1/namespaces/`);
  // The flag wins over the variables, and a token that was set for the address wins over the kubeconfig's.
  if (gateway && (args.has('gateway') || !address || (atGateway && !process.env.PORTHOLE_AGENT_TOKEN))) {
    if (mcpUrl && !atGateway) throw badUsage('PORTHOLE_MCP_URL is not an address of this --gateway. Give only one.');
    const { token, namespace } = await identityOf(new Cluster(args, signal));
    return at(mcpUrl || `${gateway}/v1/namespaces/${encodeURIComponent(namespace)}/mcp`, token, args);
  }
  if (address)
    return at(address, tokenOf(fromVariables(address, args), args.on('full-token')), args, args.get('profile'));
  throw badUsage('No browser is named. Give --session NAME or --gateway URL, or set PORTHOLE_MCP_URL and a token.');
}
