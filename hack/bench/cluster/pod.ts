// What one session costs in its pod: when it is new, under the other benchmarks' work, and idle afterwards.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { figure, report } from '../measure.ts';
import { CdpTab } from '../support/cdp.ts';
import { inTenant } from '../support/cluster.ts';
import { porthole } from '../support/drivers.ts';
import { startSiteIn } from '../support/pod-site.ts';
import { residentMb } from '../support/processes.ts';
import type { Rest } from '../support/rest.ts';
import { LARGE_PAGES } from '../support/site.ts';
import { keyToFrame, watch } from '../support/viewer.ts';

const IDLE_SECONDS = 60;
const TICKS_A_SECOND = 100;
const JAVA = '$(dirname $(grep -lx java /proc/[0-9]*/comm))';

/** Adds to /tmp/memory, twice a second, the bytes that the kernel cannot drop, under the names of either cgroup version. */
const SAMPLE_MEMORY = `cd /sys/fs/cgroup; cd memory 2>/dev/null
while :; do
  bytes=0; while read name value; do case $name in rss|anon|shmem) bytes=$((bytes + value));; esac; done <memory.stat
  echo $bytes >>/tmp/memory; sleep 0.5
done >/dev/null 2>&1 & echo $!`;

async function repeat(times: number, work: (round: number) => Promise<unknown>): Promise<void> {
  for (let round = 0; round < times; round++) await work(round);
}

async function work(rest: Rest, site: string): Promise<void> {
  const tab = await CdpTab.open(rest.socketUrl('cdp'));
  await repeat(2000, () => tab.evaluate('1 + 1'));
  await repeat(10, () => tab.evaluate(`'x'.repeat(8_000_000)`));
  tab.close();

  const driver = porthole(rest);
  await repeat(20, (round) => driver.navigate(`${site}/tutorial/controlflow.html?${round}`).then(driver.screenshot));
  await driver.navigate(`${site}/listening-form.html`);
  await repeat(20, (round) => driver.click('#button0').then(() => driver.fill('#field0', `Ada Lovelace ${round}`)));
  for (const page of LARGE_PAGES) await repeat(3, () => driver.navigate(site + page).then(driver.snapshot));
  const plan = { url: `${site}/tutorial/index.html`, maxPages: 100, maxDepth: 3, timeout: 600_000 };
  assert.equal((await rest.post<{ pages: unknown[] }>('/crawl', plan)).pages.length, 100);

  await driver.navigate(`${site}/colours.html`);
  const viewer = await watch(rest);
  await repeat(20, () => keyToFrame([viewer]));
  viewer.close();
}

await inTenant(async (tenant) => {
  const site = startSiteIn(tenant);
  await tenant.create('BrowserSession', 'measured', { url: `${site}/tutorial/index.html` });
  tenant.kubectl('wait', '--for=condition=Ready', 'bs/measured', '--timeout=3m');
  const pod = tenant.kubectl('get', 'bs/measured', '-o=jsonpath={.status.podName}');
  const shell = (script: string) => tenant.kubectl('exec', pod, '--', 'sh', '-c', script);
  const agentMb = () => residentMb(shell(`cat ${JAVA}/status`));
  const ticks = (processes: string) =>
    shell(`cat ${processes}/stat 2>/dev/null; :`)
      .split('\n')
      .flatMap((line) => line.replace(/.*\) /, '').split(' ').slice(11, 13))
      .reduce((sum, each) => sum + Number(each), 0);

  const sampler = shell(SAMPLE_MEMORY);
  await setTimeout(5000);
  const podMb = () =>
    shell('cat /tmp/memory')
      .split('\n')
      .map((bytes) => Number(bytes) / 2 ** 20);
  const [newAgent, newPod] = [agentMb(), podMb().at(-1) ?? Number.NaN];

  await work(await tenant.restOf('measured'), site);
  const usedAgent = agentMb();
  await setTimeout(10_000);
  const [restedAgent, samples] = [agentMb(), podMb()];
  shell(`kill ${sampler}`);

  const [agentBefore, allBefore] = [ticks(JAVA), ticks('/proc/[0-9]*')];
  await setTimeout(IDLE_SECONDS * 1000);
  const percent = (used: number) => (100 * used) / TICKS_A_SECOND / IDLE_SECONDS;
  const [agentCpu, podCpu] = [percent(ticks(JAVA) - agentBefore), percent(ticks('/proc/[0-9]*') - allBefore)];

  const peakAgent = Number(shell(`grep VmHWM ${JAVA}/status`).replace(/\D/g, '')) / 1024;
  const moments = { 'when new': newAgent, 'as that work ends': usedAgent, '10 s later': restedAgent };
  for (const [moment, mb] of Object.entries({ ...moments, 'at its peak': peakAgent })) {
    report({ work: `The agent's resident memory, ${moment}`, porthole: '', result: mb, target: 128, unit: ' MB' });
  }
  report({
    work: "An idle session's agent, of a core",
    porthole: `${figure(agentCpu)}%; the whole pod ${figure(podCpu)}%`,
    result: agentCpu,
    target: 1,
    unit: '%',
  });
  const [peak, after] = [Math.max(...samples), samples.at(-1) ?? Number.NaN];
  report({
    work: "The pod's anonymous and shared memory",
    porthole: `${figure(newPod)} MB with one page, ${figure(peak)} MB at the peak, ${figure(after)} MB afterwards`,
  });
});
