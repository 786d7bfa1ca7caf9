// What thousands of sessions cost one operator. The API server and the scheduler are real; nodes and agents are simulated.

import { setTimeout } from 'node:timers/promises';
import { figure, report, timed } from '../measure.ts';
import { inTenant, kube, Mirror } from '../support/cluster.ts';
import { OPERATORS, onSimulatedNodes, startOperator, stopOperator, system } from '../support/simulated.ts';

const ALL = Number(process.env.BENCH_SESSIONS ?? 5000);
const FEW = ALL / 10;
/** Those that are quiet. The last tenth is busy. */
const MANY = ALL - FEW;
const AT_ONCE = 20;

/** Longer than two long polls of an agent, and than the operator's slowest recheck. */
const QUIET_SECONDS = 60;

const SYSTEM = '/api/v1/namespaces/porthole-system';

async function operatorUse(): Promise<{ writes: number; cpuMs: number; peakMb: number }> {
  const [pod] = await kube.list(`${SYSTEM}/pods?labelSelector=${OPERATORS}`);
  const name = pod?.metadata.name ?? '';
  if (pod?.status?.containerStatuses?.[0]?.restartCount)
    throw new Error(`The operator has crashed: see the events of ${name}`);
  const metrics = await kube.text('GET', `${SYSTEM}/pods/${name}:8080/proxy/metrics`);
  const proc = system(
    'exec',
    name,
    '--',
    'sh',
    '-c',
    'cd "$(dirname "$(grep -lx java /proc/[0-9]*/comm)")" && cat stat status',
  );
  const [user, kernel] = proc.split(' ').slice(13, 15);
  return {
    writes: [...metrics.matchAll(/^porthole_api_writes_total\S* (\S+)/gm)].reduce((sum, [, n]) => sum + Number(n), 0),
    cpuMs: (Number(user) + Number(kernel)) * 10,
    peakMb: Number(/VmHWM:\s+(\d+)/.exec(proc)?.[1]) / 1024,
  };
}

await inTenant((tenant) =>
  onSimulatedNodes(tenant, ALL, async (pod) => {
    const sessions = new Mirror(tenant.porthole('BrowserSession'));
    let made = 0;

    async function growTo(
      total: number,
    ): Promise<{ seconds: number; rate: number; writes: number; cpuMs: number; peakMb: number }> {
      const added = total - made;
      const before = await operatorUse();
      const millis = await timed(async () => {
        const client = async () => {
          while (made < total) await tenant.create('BrowserSession', `s${made++}`, { pod });
        };
        await Promise.all(Array.from({ length: AT_ONCE }, client));
        await sessions.until(() => sessions.count((it) => it.status?.phase === 'Ready') === total, 20);
      });
      // A session's last Event follows its status.
      await setTimeout(3000);
      const after = await operatorUse();
      return {
        seconds: millis / 1000,
        rate: (added * 1000) / millis,
        writes: (after.writes - before.writes) / added,
        cpuMs: (after.cpuMs - before.cpuMs) / added,
        peakMb: after.peakMb,
      };
    }

    async function quiet(work: string, writesBefore: number): Promise<void> {
      await setTimeout(QUIET_SECONDS * 1000);
      const { writes, peakMb } = await operatorUse();
      report({
        work: `${work}: writes in ${QUIET_SECONDS} s (simulated)`,
        porthole: '',
        result: writes - writesBefore,
        target: 0,
        unit: '',
      });
      report({
        work: `${work}: the operator's peak memory (simulated)`,
        porthole: '',
        result: peakMb,
        target: 512,
        unit: ' MB',
      });
    }

    /** Adds sessions whose cookies keep changing, and counts the writes that they cause. */
    async function busy(
      count: number,
      kind: string,
      annotations: Record<string, string>,
      target: number,
    ): Promise<void> {
      for (let n = 0; n < count; n++) {
        const metadata = { name: `busy-${made++}`, annotations };
        await kube.text('POST', tenant.porthole('BrowserSession'), {
          apiVersion: 'porthole.dev/v1',
          kind: 'BrowserSession',
          metadata,
          spec: { pod },
        });
      }
      await sessions.until(() => sessions.count((it) => it.status?.phase === 'Ready') === made, 20);
      await setTimeout(3000);
      const before = await operatorUse();
      await setTimeout(QUIET_SECONDS * 1000);
      const after = await operatorUse();
      report({
        work: `${count} more busy ${kind}: writes a session in ${QUIET_SECONDS} s (simulated)`,
        porthole: `The operator: ${figure((after.cpuMs - before.cpuMs) / QUIET_SECONDS / 10)}% of a core, peak ${figure(after.peakMb)} MB`,
        result: (after.writes - before.writes) / count,
        target,
        unit: '',
      });
    }

    // The first sessions pay for the JIT, which would make later ones look cheap beside them.
    await growTo(FEW / 2);
    const few = await growTo(FEW);
    const many = await growTo(MANY);
    const range = (from: number, to: number) => `sessions ${from + 1} to ${to}`;
    const [early, late] = [range(FEW / 2, FEW), range(FEW, MANY)];
    report({
      work: `${MANY} sessions to Ready (simulated)`,
      porthole: `${late}: ${figure(many.seconds)} s, ${figure(many.rate)} a second`,
      against: `${early}: ${figure(few.rate)} a second`,
    });
    for (const [cost, key, unit] of [
      ['API writes', 'writes', ''],
      ["The operator's CPU time", 'cpuMs', ' ms'],
    ] as const) {
      report({
        work: `${cost} a session (simulated)`,
        porthole: `${late}: ${figure(many[key])}${unit}`,
        against: `${early}: ${figure(few[key])}${unit}`,
        result: many[key] / few[key],
        target: 1.25,
      });
    }
    await quiet(`${MANY} quiet sessions`, (await operatorUse()).writes);
    stopOperator();
    startOperator();
    await quiet(`A new operator finds ${MANY} sessions`, 0);
    await busy(FEW / 10, 'one-shot sessions', { 'porthole.dev/one-shot': 'true' }, 0);
    await busy(FEW, 'sessions', {}, QUIET_SECONDS / 10 + 1);
    report({
      work: `${made} sessions, a tenth of them busy: the operator's peak memory (simulated)`,
      porthole: '',
      result: (await operatorUse()).peakMb,
      target: 512,
      unit: ' MB',
    });
  }),
);
