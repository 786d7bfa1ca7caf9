// How time and the agent's memory grow at ten times the usual size. Work that grows with the size would give 10.
import { figure, inTurns, report, type Timings, timed } from '../measure.ts';
import { type LocalAgent, startAgent } from '../support/local.ts';
import { residentMbOf } from '../support/processes.ts';
import type { Rest } from '../support/rest.ts';
import { startSite } from '../support/site.ts';
import { keyToFrame, watch } from '../support/viewer.ts';

const site = await startSite();

/** `grow` brings a new agent to a size, and gives the work that is timed there. */
async function measure(what: string, usual: number, grow: (rest: Rest, size: number) => Promise<Work>) {
  const [small, large] = [await startAgent(), await startAgent()];
  const [usualWork, tenfoldWork] = [await grow(small.rest, usual), await grow(large.rest, usual * 10)];
  for (const [name, work] of Object.entries(usualWork)) {
    const times = await inTurns({ usual: work, tenfold: tenfoldWork[name] ?? work }, { rounds: 7, warmUp: 3 });
    const shown = (time: Timings, { pid }: LocalAgent) => `${time}, ${figure(residentMbOf(pid))} MB`;
    report({
      work: `${name}, ${figure(usual * 10)} ${what}`,
      porthole: shown(times.tenfold, large),
      against: `${figure(usual)} ${what}: ${shown(times.usual, small)}`,
      result: times.tenfold.median / times.usual.median,
      target: 10,
    });
  }
  for (const { pid } of [small, large]) process.kill(pid);
}

type Work = Record<string, () => Promise<number>>;
const times = (count: number) => Array.from({ length: count }, (_, index) => index);

await measure('rows', 500, async (rest, size) => {
  await rest.post('/navigate', { url: `${site}/rows/${size}` });
  return {
    Snapshot: () => timed(() => rest.get('/snapshot?maxChars=0')),
    Markdown: () => timed(() => rest.get('/markdown?maxChars=0')),
    Tables: () => timed(() => rest.get('/tables')),
    'Click with observe': () => timed(() => rest.post('/click', { selector: '#b0', observe: 'changes' })),
    'Click by name': () => timed(() => rest.post('/click', { name: `Pick ${size - 1}` })),
  };
});

await measure('steps', 5, async (rest, size) => {
  await rest.post('/navigate', { url: `${site}/form.html` });
  const steps = times(size).map((i) => ({ action: 'click', selector: `#button${i % 2}` }));
  return { 'A batch': () => timed(() => rest.post('/batch', { steps })) };
});

await measure('entries', 100, async (rest, size) => {
  for (const _ of times(size)) await rest.post('/press', { key: 'Shift' });
  return { 'The timeline': () => timed(() => rest.get(`/timeline?limit=${size}`)) };
});

await measure('tabs', 4, async (rest, size) => {
  for (const _ of times(size)) await rest.post('/tabs', { url: `${site}/form.html` });
  return {
    'Listing tabs': () => timed(() => rest.get('/tabs')),
    Click: () => timed(() => rest.post('/click', { selector: '#button0' })),
  };
});

await measure('viewers', 2, async (rest, size) => {
  await rest.post('/navigate', { url: `${site}/colours.html` });
  const viewers = await Promise.all(times(size).map(() => watch(rest)));
  return { 'Key press to every frame': () => keyToFrame(viewers) };
});

await measure('cookies', 250, async (rest, size) => {
  const cookies = times(size).map((i) => ({
    name: `c${i}`,
    value: 'v'.repeat(60),
    domain: `s${i % 50}.test`,
    path: '/',
  }));
  return {
    'Putting login state': () => timed(() => rest.bytes('PUT', '/storage-state', { cookies, origins: [] })),
    'Getting login state': () => timed(() => rest.get('/storage-state')),
  };
});
process.exit();
