import { PortholeGateway } from '../../gateway.js';
import { type Connection, endpointOf } from '../connection.js';
import { Failure, isKind } from '../failure.js';
import type { Cluster } from './cluster.js';
import { forward } from './forward.js';
import { identityOf } from './identity.js';
import { awaitSession, needsForward } from './readiness.js';
import type { Session } from './resources.js';

interface Credentials {
  token: string;
  agentToken: string;
  viewUrl: string;
}

export type SessionConnection = Connection & Credentials;

async function fromSecret(cluster: Cluster, { status }: Session): Promise<Credentials> {
  try {
    const { data } = await cluster.get<{ data: Record<string, string> }>('secret', String(status?.secretName));
    const key = (name: string) => Buffer.from(data[name] ?? '', 'base64').toString();
    return { token: key('PORTHOLE_TOKEN'), agentToken: key('PORTHOLE_AGENT_TOKEN'), viewUrl: key('PORTHOLE_VIEW_URL') };
  } catch (error) {
    if (!isKind(error, 'forbidden')) throw error;
    const advice = "With the role porthole-connect, set PORTHOLE_GATEWAY_URL or --gateway to the gateway's address.";
    throw new Failure(
      'forbidden',
      `You may not read the Secret ${status?.secretName}, which has the session's tokens. ${advice}`,
    );
  }
}

async function fromGateway(cluster: Cluster, { metadata }: Session, url: string): Promise<Credentials> {
  const { baseUrl, token: bearer } = endpointOf(url, (await identityOf(cluster)).token);
  const gateway = new PortholeGateway({ baseUrl, token: bearer, namespace: metadata.namespace });
  const { token, agentToken, viewUrl } = await gateway.getSession(metadata.name, { signal: cluster.signal });
  if (token && agentToken && viewUrl) return { token, agentToken, viewUrl };
  throw new Failure('forbidden', `You may not connect to session ${metadata.name}. Ask for the role porthole-connect.`);
}

/** Wakes the session, gets its tokens, and forwards a port to it where it has no route. */
export async function reach(cluster: Cluster, name: string): Promise<SessionConnection> {
  const session = await awaitSession(cluster, name);
  const gateway = cluster.args.get('gateway');
  const credentials = await (gateway ? fromGateway(cluster, session, gateway) : fromSecret(cluster, session));
  const { podName, endpoints } = session.status ?? {};
  if (needsForward(cluster, session)) return { ...credentials, ...(await forward(cluster, String(podName))) };
  return { ...credentials, baseUrl: String(endpoints?.api), close() {} };
}
