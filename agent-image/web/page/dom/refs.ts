// A ref stands for an element as it was shown. Once the page has made something else of it, it is shown by a new ref.
import { Identities, type Identity } from './identity';
import { Refusal } from './refusal';
import { Numbering } from './tree';
import { describe, shorten, squeeze, textOf } from './visibility';

interface Shown {
  ref: number;
  as: Identity;
}

/** For an element whose name never stands still, such as a clock. */
const MAX_KEPT = 50;

const refs = new Numbering();
const shown = new WeakMap<Element, Shown[]>();
let lacking = new Map<Element, Identity>();
let given = new WeakMap<Element, number>();

function keep(element: Element, entry: Shown): void {
  shown.set(element, [...(shown.get(element) ?? []).slice(-MAX_KEPT), entry]);
}

/** How many new refs these elements need. Refs are numbered across all pages, so the agent must give the first. */
export function countNewRefs(elements: Element[]): number {
  const now = new Identities();
  [lacking, given] = [new Map(), new WeakMap()];
  for (const element of elements) {
    const known = shown.get(element)?.findLast(({ as }) => now.fits(element, as));
    if (known) given.set(element, known.ref);
    else lacking.set(element, now.of(element));
  }
  return lacking.size;
}

/** Gives the ref of each element that was last counted. */
export function giveRefs(firstRef: number): (element: Element) => string {
  let next = firstRef;
  for (const [element, as] of lacking) {
    const ref = refs.set(element, next++);
    given.set(element, ref);
    keep(element, { ref, as });
  }
  lacking = new Map();
  return (element) => `e${given.get(element)}`;
}

export function byRef(ref: number): Element {
  const element = refs.get(ref);
  if (!element?.isConnected) {
    throw new Refusal('stale-ref', `The element of ref e${ref} has left the page. Take a new snapshot.`);
  }
  const now = new Identities();
  if (shown.get(element)?.some((each) => each.ref === ref && now.fits(element, each.as))) return element;
  const { row } = now.of(element);
  const place = row && row !== element ? `, in the row ${JSON.stringify(shorten(rowText(row)))}` : '';
  throw new Refusal(
    'stale-ref',
    `The page has changed the element of ref e${ref}. It is now ${describe(element)}${place}. Take a new snapshot.`,
  );
}

const rowText = (row: Element) => squeeze(textOf(row));

/** Call before input to the element. Running the result lets its refs, and those of its row, follow what the input did. */
export function refsFollowing(target: Element): () => void {
  const before = new Identities();
  const { row, keys } = before.of(target);
  // A count or a total may be what the input changes, and so may the text of its own field.
  const key = target.matches(':read-write') ? undefined : (keys.find((text) => /\p{L}/u.test(text)) ?? keys[0]);
  const others = [row?.previousElementSibling, row?.nextElementSibling].flatMap((other) =>
    other ? [before.textsOf(other).join('\n')] : [],
  );
  const valid = [target, ...(row ? [row, ...row.querySelectorAll('*')] : [])].flatMap((element) => {
    const known = shown.get(element)?.findLast(({ as }) => before.fits(element, as));
    return known ? [{ element, ref: known.ref }] : [];
  });
  return () => {
    const now = new Identities();
    // A row was deleted or moved, and its elements now show another.
    const texts = row ? now.textsOf(row) : [];
    if (others.includes(texts.join('\n')) || (key && !texts.includes(key))) return;
    for (const { element, ref } of valid) {
      const follows = shown.get(element)?.some((each) => each.ref === ref && now.fits(element, each.as));
      if (!follows) keep(element, { ref, as: now.of(element) });
    }
  };
}
