// Lets a run of keys arrive unanswered, and keeps the rest of it from the page once one has not been taken plainly.
import { cannot } from './aim';
import { tookPlainly } from './key-checks';

/** A key that was made later than this is none of the run's, however long a busy page has kept it waiting. */
const RUN_MILLIS = 1000;

/** `closedAt` is the first key that was kept from the page. `astray` says that a later one reached it all the same. */
interface Guard {
  stop: AbortController;
  length: number;
  seen: number;
  closedAt?: number;
  astray: boolean;
}

let guard: Guard | undefined;

/** False where it could not see every key: in a page that may run no script, and where the focus could go to another frame. */
export function guardKeys(field: Element, characters: string[]): boolean {
  guard?.stop.abort();
  if (window !== top || window.length || !matchMedia('(scripting: enabled)').matches) return false;
  const armed: Guard = { stop: new AbortController(), length: characters.length, seen: 0, astray: false };
  const until = performance.now() + RUN_MILLIS;
  guard = armed;
  const check = (event: KeyboardEvent) => {
    if (!event.isTrusted) return;
    const at = event.type === 'keydown' ? characters.indexOf(event.key, armed.seen) : 0;
    // A run that a dialog has cut short must not leave the page deaf.
    if (at < 0 || event.timeStamp > until) return armed.stop.abort();
    if (event.type === 'keydown') {
      // An earlier listener of the page can hide a key from this one.
      const skipped = at > armed.seen;
      if (armed.closedAt !== undefined) armed.astray ||= skipped;
      else if (skipped || (at > 0 && !tookPlainly(field, characters[at - 1] ?? ''))) armed.closedAt = at;
      armed.seen = at + 1;
    }
    if (armed.closedAt === undefined) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['keydown', 'keyup'] as const)
    addEventListener(type, check, { capture: true, signal: armed.stop.signal });
  return true;
}

/** How many of the run's keys the page got. */
export function endKeyGuard(field: Element): number {
  const { stop, length = 0, seen = 0, closedAt, astray } = guard ?? {};
  stop?.abort();
  if (closedAt !== undefined && (astray || seen < length)) {
    throw cannot(field, 'got only some of the keys. A snapshot shows what it holds. Type again with clear and a delay');
  }
  return closedAt ?? length;
}
