// Compares the agent with two outside judges on one page. Playwright says what can be clicked, and Chromium's
// accessibility tree what it is called.
import { createHash } from 'node:crypto';

const WIDGET =
  /^\s*- '?(button|link|checkbox|radio|switch|textbox|searchbox|combobox|spinbutton|slider|tab|menuitem\w*|option|treeitem)\b/;

/** The same few for the same seed. */
export function sample(items, count, seed) {
  const key = (_, index) => createHash('sha256').update(`${seed} ${index}`).digest('hex');
  const keys = items.map(key);
  const chosen = new Set(keys.toSorted().slice(0, count));
  return items.filter((_, index) => chosen.has(keys[index]));
}

/** Runs in the page. It notes each real click and keeps it from the page, which so stays as both judges saw it. */
function recordClicks() {
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
    const hold = (event) => {
      if (type === 'click' && event.isTrusted) top.sweepClicked = event.composedPath();
      if (!type.startsWith('pointer')) event.preventDefault();
      event.stopPropagation();
    };
    addEventListener(type, hold, true);
  }
}

/** Runs in the page. Playwright shows a pointer on the first element that it lists, which may only inherit it. */
function markTarget(listed, isWidget) {
  let element = listed;
  while (!isWidget && getComputedStyle(element.parentElement).cursor === 'pointer') element = element.parentElement;
  top.sweepTarget?.removeAttribute('data-sweep');
  top.sweepTarget = element.control ?? element;
  top.sweepTarget.setAttribute('data-sweep', '');
  top.sweepClicked = [];
  top.scrollTo({ top: 0, left: 0, behavior: 'instant' });
}

/** Spacing, the glyphs of icon fonts, and case, which Chromium takes from text-transform, are not compared. */
const bare = (name) => name.replace(/[\s\u200b\p{Co}]/gu, '').toLowerCase();

async function chromiumsName(cdp) {
  const { result } = await cdp.send('Runtime.evaluate', { expression: 'window.sweepTarget' });
  const { nodes } = await cdp.send('Accessibility.getPartialAXTree', {
    objectId: result.objectId,
    fetchRelatives: false,
  });
  return nodes[0].name?.value ?? '';
}

/** Adds to `tally.controls` and `tally.names`, and what is wrong to `tally.faults`. */
export async function sweepPage({ agent, page, cdp, label, most, tally }) {
  await Promise.all(page.frames().map((frame) => frame.evaluate(recordClicks)));
  const lines = (await page.ariaSnapshot({ mode: 'ai' })).split('\n');
  const candidates = lines.filter(
    (line) => line.includes('[ref=') && (WIDGET.test(line) || line.includes('[cursor=pointer]')),
  );
  for (const line of sample(candidates, most, label)) {
    const target = page.locator(`aria-ref=${/\[ref=(\w+)\]/.exec(line)[1]}`);
    const clickable = await target.click({ trial: true, timeout: 1500 }).then(
      () => true,
      () => false,
    );
    if (!clickable) continue;
    const fault = (kind, detail = '') => tally.faults.push(`${kind}: ${label} ${line.trim().slice(0, 120)} ${detail}`);
    tally.controls++;
    await target.evaluate(markTarget, WIDGET.test(line));
    const whole = (await agent.get('/snapshot', { maxChars: 0 })).snapshot.split('\n');
    const own = await agent.get('/snapshot', { selector: '[data-sweep]' });
    const ours = (own.snapshot.match(/\[ref=e\d+\]/g) ?? [])
      .map((ref) => whole.find((each) => each.includes(ref)))
      .find(Boolean);
    if (!ours) {
      fault('missing ref', own.snapshot.slice(0, 200));
      continue;
    }
    const wanted = WIDGET.test(line) ? await chromiumsName(cdp) : '';
    if (bare(wanted)) {
      tally.names++;
      const name = JSON.parse(/^\s*- \S+ ("(?:\\.|[^"\\])*")/.exec(ours)?.[1] ?? '""');
      if (bare(name) !== bare(wanted)) fault('other name', `${JSON.stringify(name)} for ${JSON.stringify(wanted)}`);
    }
    const { status, body } = await agent.request('POST', '/click', { ref: /\[ref=(e\d+)\]/.exec(ours)[1] });
    const arrived = await page.evaluate(() =>
      [window.sweepTarget, ...(window.sweepTarget.labels ?? [])].some((each) => window.sweepClicked.includes(each)),
    );
    if (status !== 200) fault('false refusal', body.detail);
    else if (!arrived)
      fault(
        'false ok',
        await page.evaluate(() =>
          JSON.stringify([sweepTarget.outerHTML.slice(0, 99), sweepClicked[0]?.outerHTML.slice(0, 99)]),
        ),
      );
  }
}
