// A warm claim while 500 cold sessions wait for their pods, against one on a quiet cluster. Nodes and agents are simulated.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { compare, Timings, timed } from '../measure.ts';
import { inTenant, Mirror } from '../support/cluster.ts';
import { onSimulatedNodes } from '../support/simulated.ts';

const COLD = 500;
const CLAIMS = 15;

await inTenant((tenant) =>
  onSimulatedNodes(tenant, COLD + 6 * CLAIMS, async (pod) => {
    const sessions = new Mirror(tenant.porthole('BrowserSession'));
    const pools = new Mirror(tenant.porthole('BrowserPool'));
    const isReady = (name: string) => sessions.objects.get(name)?.status?.phase === 'Ready';
    await tenant.create('BrowserPool', 'warm', { size: CLAIMS, template: { pod } });
    let made = 0;

    const full = () =>
      setTimeout(2000).then(() => pools.until(() => pools.objects.get('warm')?.status?.ready === CLAIMS));
    async function claims(): Promise<Timings> {
      const millis = [];
      for (let round = 0; round < CLAIMS; round++) {
        const name = `claim-${made++}`;
        millis.push(
          await timed(() =>
            tenant.create('BrowserSession', name, { pool: 'warm' }).then(() => sessions.until(() => isReady(name))),
          ),
        );
        await setTimeout(200);
      }
      return new Timings(millis);
    }

    // The first claims pay for the JIT.
    await full().then(claims);
    const quiet = await full().then(claims);
    await full();
    const cold = Array.from({ length: COLD }, (_, index) => `cold-${index}`);
    const unmade = [...cold];
    const client = async () => {
      for (let name = unmade.pop(); name; name = unmade.pop()) await tenant.create('BrowserSession', name, { pod });
    };
    await Promise.all(Array.from({ length: 20 }, client));
    const during = await claims();
    assert.ok(!cold.every(isReady), 'the claims did not end before the burst');
    compare(
      `A warm claim during a burst of ${COLD} cold sessions (simulated)`,
      during,
      { 'a quiet cluster': quiet },
      2,
    );
    await sessions.until(() => cold.every(isReady), 10);
  }),
);
