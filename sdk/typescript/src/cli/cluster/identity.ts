import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { Failure, messageOf } from '../failure.js';
import type { Cluster } from './cluster.js';

interface Plugin {
  apiVersion: string;
  command: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
}

interface Kubeconfig {
  contexts?: { name: string; context: { namespace?: string } }[];
  clusters?: { cluster: object }[];
  users?: {
    user: { token?: string; tokenFile?: string; exec?: Plugin; 'auth-provider'?: { config?: { 'id-token'?: string } } };
  }[];
}

/** kubectl has no command that prints its token, so this speaks Kubernetes' protocol for credential plugins. */
async function askPlugin({ apiVersion, command, args, env }: Plugin, cluster: unknown, signal: AbortSignal) {
  const request = { apiVersion, kind: 'ExecCredential', spec: { interactive: false, cluster } };
  const variables = Object.fromEntries((env ?? []).map(({ name, value }) => [name, value]));
  const child = spawn(command, args ?? [], {
    env: { ...process.env, ...variables, KUBERNETES_EXEC_INFO: JSON.stringify(request) },
    stdio: ['ignore', 'pipe', 'inherit'],
    signal,
  });
  const failed = (why: string) =>
    new Failure('unauthorized', `The kubeconfig's plugin ${command} ${why}. Sign in to the cluster again.`);
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]).catch((error) => {
    throw failed(`cannot be run: ${messageOf(error)}`);
  });
  if (code !== 0) throw failed(`ended with ${code}`);
  try {
    return JSON.parse(stdout).status.token as string | undefined;
  } catch {
    // The parser's message would quote the output, which may hold a credential.
    throw failed('gave no credential');
  }
}

const configOf = async (cluster: Cluster): Promise<Kubeconfig> =>
  JSON.parse(await cluster.run('config', 'view', '--minify', '--raw', '--output=json'));

const namespaceOf = (cluster: Cluster, config: Kubeconfig) =>
  cluster.args.get('namespace') ?? config.contexts?.[0]?.context.namespace ?? 'default';

/** The namespace and the cluster, in words for a person. */
export async function placeOf(cluster: Cluster): Promise<string> {
  const config = await configOf(cluster);
  return `the namespace ${namespaceOf(cluster, config)} of ${config.contexts?.[0]?.name}`;
}

/** The bearer token and the namespace of the kubeconfig's current context, for the gateway. */
export async function identityOf(cluster: Cluster): Promise<{ token: string; namespace: string }> {
  const config = await configOf(cluster);
  const user = config.users?.[0]?.user ?? {};
  const token =
    (user.tokenFile && (await readFile(user.tokenFile, 'utf8'))) ||
    user.token ||
    (user.exec && (await askPlugin(user.exec, config.clusters?.[0]?.cluster, cluster.signal))) ||
    user['auth-provider']?.config?.['id-token'];
  if (!token) {
    const advice = 'Use a context that has one, or leave out --gateway and PORTHOLE_GATEWAY_URL.';
    throw new Failure('unauthorized', `The gateway takes a token, and the kubeconfig's user has none. ${advice}`);
  }
  return { token, namespace: namespaceOf(cluster, config) };
}
