import { execFileSync } from 'node:child_process';
import { kube, kubectl, type Tenant } from './cluster.ts';

const MARK = 'porthole.dev/simulated';
const CHILDREN = 'app.kubernetes.io/managed-by=porthole';
export const OPERATORS = 'app.kubernetes.io/name=porthole-operator';
export const system = (...args: string[]): string => kubectl('-n', 'porthole-system', ...args);

export function stopOperator(): void {
  system('scale', 'deployment/porthole-operator', '--replicas=0');
  system('wait', '--for=delete', 'pod', '-l', OPERATORS, '--timeout=3m');
}

export function startOperator(): void {
  system('scale', 'deployment/porthole-operator', '--replicas=1');
  system('rollout', 'status', 'deployment/porthole-operator', '--timeout=5m');
}

/** One request may time out before it has deleted them all. */
async function removeAll(path: string, selector: string): Promise<void> {
  const selected = `${path}?labelSelector=${selector}`;
  for (let tries = 0; tries < 20 && (await kube.list(`${selected}&limit=1`)).length > 0; tries++) {
    await kube.text('DELETE', selected, { gracePeriodSeconds: 0 }).catch((error) => console.error(`${error}`));
  }
}

/** Runs the work with simulated nodes for that many pods. It gets the `pod` of a spec that leads to them. */
export async function onSimulatedNodes(
  tenant: Tenant,
  pods: number,
  work: (pod: object) => Promise<void>,
): Promise<void> {
  execFileSync('hack/bench/simulator/install', [tenant.name, `${Math.ceil(pods / 100)}`]);
  try {
    await work({ nodeSelector: { [MARK]: tenant.name }, tolerations: [{ key: MARK, operator: 'Exists' }] });
  } finally {
    // The garbage collector would need many minutes for these, and a running operator would make them again.
    stopOperator();
    try {
      for (const kind of ['pods', 'secrets', 'services']) await removeAll(tenant.core(kind), CHILDREN);
      await removeAll(tenant.core('secrets'), `${CHILDREN}-logins`);
      for (const kind of ['BrowserPool', 'BrowserSession']) await removeAll(tenant.porthole(kind), '');
    } finally {
      startOperator();
    }
  }
}
