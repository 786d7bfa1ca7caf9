// How soon a client has a browser: from a warm pool against a local launch, and from nothing against a bare pod.
import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { type Browser, chromium, type Page } from 'playwright-core';
import { compare, figure, inTurns, report, type Timings, timed } from '../measure.ts';
import { inTenant, kube, Mirror, type Tenant } from '../support/cluster.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 30);
const POOL_SIZE = 2;
const SITE = 'http://sample-site.default.svc';

/** It prints a line once Chromium answers with a tab, which is what a readiness probe would ask, without a probe's period. */
const BARE = String.raw`Xvfb :1 -nolisten tcp -screen 0 1440x900x24 &
until [ -e /tmp/.X11-unix/X1 ]; do sleep 0.01; done
DISPLAY=:1 /usr/lib/chromium/chromium --no-sandbox --no-first-run --disable-background-networking \
  --remote-debugging-port=9222 --user-data-dir=/tmp/profile about:blank &
has_tab() (
  exec 3<>/dev/tcp/127.0.0.1/9222 && printf 'GET /json/list HTTP/1.1\r\nHost: localhost\r\n\r\n' >&3 &&
    grep -m1 -E '"type": "page"|]\s*$' <&3 | grep -q page
)
until has_tab 2>/dev/null; do sleep 0.02; done
echo A tab is open
wait`;

/** Leaves a context whose saved login is one cookie. */
async function signIn(tenant: Tenant, sessions: Mirror): Promise<void> {
  await tenant.create('BrowserContext', 'ada', {});
  await tenant.create('BrowserSession', 'login', { url: SITE, context: { name: 'ada', mode: 'ReadWrite' } });
  await sessions.until(() => sessions.objects.get('login')?.status?.phase === 'Ready');
  await (await tenant.restOf('login')).post('/execute', {
    expression: `fetch('/login', {method: 'POST', body: 'user=ada&password=open-sesame-42'}).then((it) => it.status)`,
  });
  tenant.kubectl('patch', 'bs', 'login', '--type=merge', '-p', 'spec: {suspend: true}');
  tenant.kubectl('wait', '--for=delete', 'pod/ada-holder', '--timeout=3m');
  tenant.kubectl('delete', 'bs', 'login');
}

function connectUrl(tenant: Tenant): string {
  tenant.kubectl('create', 'serviceaccount', 'client');
  for (const role of ['porthole-editor', 'porthole-connect']) {
    tenant.kubectl('create', 'rolebinding', role, `--clusterrole=${role}`, `--serviceaccount=${tenant.name}:client`);
  }
  const token = tenant.kubectl('create', 'token', 'client', '--audience=porthole', '--duration=4h');
  return `ws://localhost:18080/v1/namespaces/${tenant.name}/connect?pool=warm&token=${token}`;
}

function withTail(work: string, ours: Timings, local: Timings, target?: number): void {
  compare(work, ours, { 'local launch': local }, target);
  report({
    work: `${work}, p95`,
    porthole: `${figure(ours.at(0.95))} ms`,
    against: `local launch ${figure(local.at(0.95))} ms`,
    result: ours.at(0.95) / local.at(0.95),
  });
}

await inTenant(async (tenant) => {
  const sessions = new Mirror(tenant.porthole('BrowserSession'));
  const pools = new Mirror(tenant.porthole('BrowserPool'));
  const pods = new Mirror(tenant.core('pods'));
  await signIn(tenant, sessions);
  await tenant.create('BrowserPool', 'warm', { size: POOL_SIZE });
  const url = connectUrl(tenant);

  /** Every contender starts with the pool full, and with nothing starting or stopping. */
  async function calm(): Promise<void> {
    await sessions.until(() => sessions.count((it) => it.status?.phase !== 'Suspended') === 0);
    await pods.until(
      () =>
        pods.objects.size === POOL_SIZE &&
        pods.count((pod) => pod.metadata.labels?.['porthole.dev/pool-uid']) === POOL_SIZE,
    );
    await pools.until(() => pools.objects.get('warm')?.status?.ready === POOL_SIZE);
    await setTimeout(1500);
  }

  async function toEvaluate(
    open: () => Promise<Browser>,
    pageOf: (browser: Browser) => Promise<Page>,
    check?: (page: Page) => Promise<void>,
  ): Promise<number> {
    await calm();
    const start = performance.now();
    const browser = await open();
    const page = await pageOf(browser);
    assert.equal(await page.evaluate('1 + 1'), 2);
    const took = performance.now() - start;
    await check?.(page);
    await browser.close();
    return took;
  }

  async function isSignedIn(page: Page): Promise<void> {
    await page.goto(SITE);
    assert.match(await page.innerText('body'), /Signed in as ada/);
  }

  await tenant.create('BrowserSession', 'sleeper', {
    pool: 'warm',
    url: SITE,
    context: { name: 'ada', mode: 'Fork' },
    idleTimeout: '2s',
  });
  await sessions.until(() => sessions.objects.get('sleeper')?.status?.phase === 'Suspended');
  const sleeper = (await tenant.restOf('sleeper')).socketUrl('cdp');

  const newPage = (browser: Browser) => browser.newPage();
  const openPage = async (browser: Browser) => browser.contexts()[0]?.pages()[0] ?? assert.fail('no tab is open');
  const warm = await inTurns(
    {
      local: () => toEvaluate(() => chromium.launch({ executablePath: '/usr/lib/chromium/chromium' }), newPage),
      pooled: () => toEvaluate(() => chromium.connectOverCDP(url), openPage),
      newPage: () => toEvaluate(() => chromium.connectOverCDP(url), newPage),
      fork: () => toEvaluate(() => chromium.connectOverCDP(`${url}&context=ada`), openPage, isSignedIn),
      wake: () => toEvaluate(() => chromium.connectOverCDP(sleeper), openPage, isSignedIn),
    },
    { rounds: ROUNDS, warmUp: Math.ceil(ROUNDS / 10) },
  );
  withTail('Warm connect to the first evaluate', warm.pooled, warm.local, 0.25);
  withTail('Warm fork, signed in by cookie', warm.fork, warm.local, 0.7);
  compare('Warm connect, then newPage', warm.newPage, { 'local launch': warm.local }, 0.4);
  compare('Waking an idle session from a pool, signed in', warm.wake, { 'local launch': warm.local }, 1);

  const { image, resources } = pods.objects.values().next().value?.spec?.containers?.[0] ?? {};
  const cold = await inTurns(
    {
      session: async (round) => {
        await calm();
        const name = `cold-${round}`;
        const took = await timed(async () => {
          await tenant.create('BrowserSession', name, {});
          await sessions.until(() => sessions.objects.get(name)?.status?.phase === 'Ready');
        });
        await kube.call('DELETE', `${tenant.porthole('BrowserSession')}/${name}`);
        return took;
      },
      bare: async (round) => {
        await calm();
        const name = `bare-${round}`;
        const containers = [{ name: 'browser', image, resources, command: ['tini', '-g', '--', 'bash', '-c', BARE] }];
        const took = await timed(async () => {
          await kube.call('POST', tenant.core('pods'), {
            metadata: { name },
            spec: { containers, automountServiceAccountToken: false },
          });
          await pods.until(() => pods.objects.get(name)?.status?.phase === 'Running');
          const log = await kube.open('GET', tenant.core(`pods/${name}/log?follow=true`));
          for await (const line of createInterface({ input: log })) {
            if (line === 'A tab is open') return log.destroy();
          }
          throw new Error(`Chromium did not start in pod ${name}`);
        });
        await kube.call('DELETE', tenant.core(`pods/${name}`));
        return took;
      },
    },
    { rounds: Math.ceil(ROUNDS / 2), warmUp: 1 },
  );
  compare('Cold start to Ready', cold.session, { 'a pod of Xvfb and Chromium': cold.bare }, 1.3);
});
