// Stands in for kubectl and the operator, for one session that holds the context "shop".
// CLUSTER names a JSON file with { api, token, maxTtlSeconds }, to which it adds the session.
import { readFileSync, writeFileSync } from 'node:fs';

const NAME = 'logins-1';
const cluster = JSON.parse(readFileSync(process.env.CLUSTER, 'utf8'));
const [verb, resource, ...rest] = process.argv.slice(2);

function session() {
  const { spec, created, api, maxTtlSeconds = Number.POSITIVE_INFINITY } = cluster;
  const ttl = Number.parseInt(spec.ttl, 10);
  const allowed = ttl <= maxTtlSeconds;
  return {
    metadata: { name: NAME, generation: 1, creationTimestamp: new Date(created) },
    spec,
    status: {
      observedGeneration: 1,
      phase: allowed ? 'Ready' : 'Failed',
      conditions: [{ type: 'Ready', reason: allowed ? 'BrowserReady' : 'NotAllowed' }],
      expiresAt: new Date(created + 1000 * Math.min(ttl, maxTtlSeconds)),
      podName: allowed && !spec.suspend ? NAME : undefined,
      endpoints: { api },
    },
  };
}

function answer() {
  if (verb === 'create')
    Object.assign(cluster, { spec: JSON.parse(readFileSync(0, 'utf8')).spec, created: Date.now() });
  if (verb === 'patch') Object.assign(cluster.spec, JSON.parse(rest.at(-1).replace('--patch=', '')).spec);
  if (resource === 'secret') return { data: { PORTHOLE_TOKEN: btoa(cluster.token) } };
  if (resource.startsWith('browsercontexts'))
    return { status: { holder: cluster.spec && !cluster.spec.suspend ? NAME : undefined } };
  return session();
}

console.log(JSON.stringify(answer()));
writeFileSync(process.env.CLUSTER, JSON.stringify(cluster));
