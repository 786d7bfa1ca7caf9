import { Porthole } from '../client.js';
import { Endpoint } from '../http.js';
import type { Arguments } from './arguments.js';
import { Cluster } from './cluster/cluster.js';
import { reach } from './cluster/reach.js';
import { badUsage, Failure, messageOf } from './failure.js';

/** The way to one browser. */
export interface Connection {
  baseUrl: string;
  token?: string;
  agentToken?: string;
  profile?: string;
  /** Settles when a port-forward ends. There is none where the address works by itself. */
  forwarding?: Promise<unknown>;
  close(): void;
}

/** A session that the flags name wins over the variables' address. Two variables are not chosen between. */
export function sessionName(args: Arguments, urlVariable: string): string | undefined {
  const name = args.get('session');
  if (args.has('profile') && (args.has('session') || !process.env[urlVariable]))
    throw badUsage(`--profile is for an agent that runs with --extension. Name that agent in ${urlVariable}.`);
  if (args.has('session') || !process.env[urlVariable]) return name;
  if (name) throw badUsage(`PORTHOLE_SESSION and ${urlVariable} are both set. Unset one, or give --session.`);
  const stray = ['namespace', 'context', 'kubeconfig', 'port-forward'].find((flag) => args.has(flag));
  if (stray && !args.get('gateway')) throw badUsage(`--${stray} does nothing for ${urlVariable}. Give --session too.`);
  return undefined;
}

export const fromVariables = (baseUrl: string, args: Arguments): Connection => ({
  baseUrl,
  profile: args.get('profile'),
  token: process.env.PORTHOLE_TOKEN || undefined,
  agentToken: process.env.PORTHOLE_AGENT_TOKEN || undefined,
  close() {},
});

export async function connect(args: Arguments, signal: AbortSignal): Promise<Connection> {
  const name = sessionName(args, 'PORTHOLE_API_URL');
  if (name !== undefined) return reach(new Cluster(args, signal), name);
  if (process.env.PORTHOLE_API_URL) return fromVariables(process.env.PORTHOLE_API_URL, args);
  throw badUsage('No browser is named. Give --session NAME, or set PORTHOLE_API_URL and a token.');
}

/** The agent token where it will do, since what it reads is masked. */
export function tokenOf({ token, agentToken }: Connection, full: boolean): string {
  const chosen = full ? token : (agentToken ?? token);
  if (chosen) return chosen;
  const needed = full ? 'This needs a token of scope full. Set' : 'There is no token. Set PORTHOLE_AGENT_TOKEN or';
  throw new Failure('unauthorized', `${needed} PORTHOLE_TOKEN, or give --session NAME.`);
}

export function endpointOf(baseUrl: string, token: string, profile?: string): Endpoint {
  try {
    return new Endpoint(baseUrl, token, profile);
  } catch (error) {
    throw badUsage(
      messageOf(error)
        .replace(/^baseUrl/, 'The address')
        .replace(/^token/, 'The token'),
    );
  }
}

export function clientOf(connection: Connection, full: boolean, lane?: string): Porthole {
  const { baseUrl, token } = endpointOf(connection.baseUrl, tokenOf(connection, full));
  return new Porthole({ baseUrl, token, lane, profile: connection.profile });
}

export async function closing<C extends Connection, T>(opening: Promise<C>, work: (it: C) => Promise<T>): Promise<T> {
  const connection = await opening;
  try {
    return await work(connection);
  } finally {
    connection.close();
  }
}

/** A link of the session's names its route or its Service, which a port-forward stands in for. */
export const linkThrough = ({ baseUrl, forwarding }: Connection, viewUrl: string): string =>
  forwarding ? `${baseUrl}/view${new URL(viewUrl).hash}` : viewUrl;
