import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import type { Tenant } from './cluster.ts';
import { PYTHON_DOC } from './site.ts';

const PORT = 8080;

/** Runs the benchmarks' site in a pod of the tenant, and gives its URL inside the cluster. */
export function startSiteIn(tenant: Tenant): string {
  const [server] = buildSync({
    stdin: { contents: `require('./site.ts').startSite('0.0.0.0', ${PORT})`, resolveDir: import.meta.dirname },
    bundle: true,
    platform: 'node',
    write: false,
  }).outputFiles;
  const container = {
    name: 'site',
    image: process.env.PORTHOLE_CLIENT_IMAGE,
    command: ['node', '-e', server?.text],
    readinessProbe: { tcpSocket: { port: PORT }, periodSeconds: 1 },
    volumeMounts: [{ name: 'manual', mountPath: PYTHON_DOC }],
  };
  const spec = {
    containers: [container],
    volumes: [{ name: 'manual', emptyDir: {} }],
    terminationGracePeriodSeconds: 0,
  };
  tenant.kubectl('run', 'site', `--image=${container.image}`, `--overrides=${JSON.stringify({ spec })}`);
  tenant.kubectl('wait', '--for=condition=Ready', 'pod/site', '--timeout=3m');
  execFileSync('sh', [
    '-c',
    `cd ${PYTHON_DOC} && tar -ch * | kubectl -n ${tenant.name} exec -i site -- tar -xC ${PYTHON_DOC}`,
  ]);
  return `http://${tenant.kubectl('get', 'pod/site', '-o=jsonpath={.status.podIP}')}:${PORT}`;
}
