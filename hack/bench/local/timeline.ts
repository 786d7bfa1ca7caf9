// What the timeline adds to an action, and the agent's memory over 100,000 actions. The timeline cannot be turned off, so
// its cost is the difference between two routes that do nothing: one gets an entry, and one does not.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { figure, inTurns, report } from '../measure.ts';
import { startAgent } from '../support/local.ts';
import { residentMbOf } from '../support/processes.ts';
import { startSite } from '../support/site.ts';

const [site, { rest, pid }] = [await startSite(), await startAgent()];
const recorded = () => rest.bytes('DELETE', '/console?lane=named');
const unrecorded = () => rest.bytes('GET', '/console?lane=named');

/** The agent's processor time, in ms. */
function used(): number {
  const [user = 0, system = 0] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15).map(Number);
  return (user + system) * 10;
}

/** The time of one call, with the masking and logging that follow it in the background. */
async function cost(call: () => Promise<unknown>, count: number): Promise<number> {
  const before = used();
  for (let i = 0; i < count; i++) await call();
  await setTimeout(2_000);
  return (used() - before) / count;
}

// With a password to look for, as after any sign-in.
await rest.post('/navigate', { url: `${site}/form.html`, lane: 'named' });
await rest.post('/execute', {
  expression: "document.body.insertAdjacentHTML('afterbegin', '<input id=secret type=password>')",
  lane: 'named',
});
await rest.post('/type', { selector: '#secret', text: 'correct horse', lane: 'named' });
const { click } = await inTurns(
  { click: async (round) => void (await rest.post('/click', { selector: `#button${round % 2}`, lane: 'named' })) },
  { rounds: 200, warmUp: 40 },
);

await cost(unrecorded, 5_000);
await cost(recorded, 20_000);
const early = residentMbOf(pid);
const added = (await cost(recorded, 80_000)) - (await cost(unrecorded, 20_000));
const late = residentMbOf(pid);

report({
  work: 'Processor time of an entry',
  porthole: `${figure(added)} ms`,
  against: `A click ${click}`,
  result: (100 * added) / click.median,
  target: 3,
  unit: '%',
});
report({
  work: 'Memory after 100,000 entries',
  porthole: `${figure(late)} MB`,
  against: `After 20,000: ${figure(early)} MB`,
  result: late / early,
  target: 1.1,
});
process.exit();
