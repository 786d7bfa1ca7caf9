// Lets a run of keys arrive unanswered, and keeps the rest of it from the page once one has not been taken plainly.
import { tookPlainly } from './key-checks';

let guard = { stop: new AbortController(), passed: 0 };

export function guardKeys(field: Element, characters: string[]): void {
  guard.stop.abort();
  const armed = { stop: new AbortController(), passed: 0 };
  guard = armed;
  let closed = false;
  let released = 0;
  const check = (event: Event) => {
    if (!event.isTrusted) return;
    // It ends with its last key, so that an agent which is cut off leaves no page deaf.
    if (event.type === 'keyup' && ++released === characters.length) armed.stop.abort();
    if (event.type === 'keydown') {
      closed ||= armed.passed > 0 && !tookPlainly(field, characters[armed.passed - 1] ?? '');
      if (!closed) armed.passed++;
    }
    if (!closed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['keydown', 'keyup']) addEventListener(type, check, { capture: true, signal: armed.stop.signal });
}

/** How many keys the page got. All but the last of them were taken plainly. */
export function endKeyGuard(_field: Element): number {
  guard.stop.abort();
  return guard.passed;
}
