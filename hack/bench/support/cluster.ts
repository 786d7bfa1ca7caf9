import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Kube, type Resource } from './kube.ts';
import { Rest } from './rest.ts';

export const kubectl = (...args: string[]): string => execFileSync('kubectl', args, { encoding: 'utf8' }).trim();

const config = JSON.parse(kubectl('config', 'view', '--raw', '--minify', '--flatten', '-o', 'json'));
const { cluster } = config.clusters[0];
const { user } = config.users[0];
const decoded = (base64?: string) => base64 && Buffer.from(base64, 'base64');

export const kube = new Kube(
  cluster.server,
  {
    ca: decoded(cluster['certificate-authority-data']),
    cert: decoded(user['client-certificate-data']),
    key: decoded(user['client-key-data']),
  },
  user.token,
);

/** A namespace of one benchmark's own. */
export class Tenant {
  readonly name = `bench-${randomBytes(4).toString('hex')}`;

  core(plural: string): string {
    return `/api/v1/namespaces/${this.name}/${plural}`;
  }

  porthole(kind: string): string {
    return `/apis/porthole.dev/v1/namespaces/${this.name}/${kind.toLowerCase()}s`;
  }

  create(kind: string, name: string, spec: object): Promise<Resource> {
    return kube.call('POST', this.porthole(kind), { apiVersion: 'porthole.dev/v1', kind, metadata: { name }, spec });
  }

  async restOf(session: string): Promise<Rest> {
    const { data = {} } = await kube.call('GET', this.core(`secrets/${session}-browser`));
    return new Rest(atob(data.PORTHOLE_API_URL ?? ''), atob(data.PORTHOLE_TOKEN ?? ''));
  }

  kubectl(...args: string[]): string {
    return kubectl('-n', this.name, ...args);
  }
}

/** A watched collection, whose conditions are checked as each change comes, so that no poll is in a figure. */
export class Mirror {
  readonly objects = new Map<string, Resource>();
  private readonly waiting = new Set<() => void>();

  constructor(path: string) {
    void kube.watch(path, (object, gone) => {
      if (gone) this.objects.delete(object.metadata.name);
      else this.objects.set(object.metadata.name, object);
      for (const check of this.waiting) check();
    });
  }

  count(matches: (object: Resource) => unknown): number {
    return [...this.objects.values()].filter(matches).length;
  }

  async until(condition: () => unknown, minutes = 3): Promise<void> {
    const over = new AbortController();
    let check = () => {};
    const met = new Promise<void>((resolve) => {
      check = () => void (condition() && resolve());
    });
    this.waiting.add(check);
    check();
    try {
      await Promise.race([
        met,
        setTimeout(minutes * 60_000, null, over).then(() =>
          Promise.reject(new Error(`never became true: ${condition}`)),
        ),
      ]);
    } finally {
      over.abort();
      this.waiting.delete(check);
    }
  }
}

/** Runs a benchmark in a new namespace, and removes that however the benchmark ends. */
export async function inTenant(benchmark: (tenant: Tenant) => Promise<void>): Promise<never> {
  const tenant = new Tenant();
  kubectl('create', 'namespace', tenant.name);
  process.on('exit', () => kubectl('delete', 'namespace', tenant.name, '--timeout=15m'));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  tenant.kubectl('wait', '--for=create', 'serviceaccount/default', '--timeout=3m');
  await benchmark(tenant);
  process.exit(0);
}
