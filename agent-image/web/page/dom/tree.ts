// The document as it is rendered: through shadow roots and slots.
import { Refusal } from './refusal';

/** Numbers for elements, which keep no element alive. */
export class Numbering {
  readonly numbers = new WeakMap<Element, number>();
  private readonly elements = new Map<number, WeakRef<Element>>();
  private readonly collected = new FinalizationRegistry<number>((number) => this.elements.delete(number));

  set(element: Element, number: number): number {
    this.numbers.set(element, number);
    this.elements.set(number, new WeakRef(element));
    this.collected.register(element, number);
    return number;
  }

  get(number: number): Element | undefined {
    return this.elements.get(number)?.deref();
  }
}

interface Shared {
  ids: Numbering;
  lastId: number;
  closedRoots: WeakMap<Element, ShadowRoot>;
}

// One copy serves every bundle in this world. A symbol, since an element's id can shadow a global name.
const world = globalThis as unknown as Record<symbol, Shared | undefined>;
const KEY = Symbol.for('porthole');
world[KEY] ??= { ids: new Numbering(), lastId: 0, closedRoots: new WeakMap() };
const shared = world[KEY];

/** The number by which the agent names an element. */
export const idOf = (element: Element): number =>
  shared.ids.numbers.get(element) ?? shared.ids.set(element, ++shared.lastId);

export function byId(id: number): Element {
  const element = shared.ids.get(id);
  if (!element) throw new Refusal('stale-ref', 'The element has left the page. Take a new snapshot.');
  return element;
}

export const shadowOf = (element: Element): ShadowRoot | undefined =>
  element.shadowRoot ?? shared.closedRoots.get(element);

export function addClosedRoot(root: ShadowRoot): void {
  shared.closedRoots.set(root.host, root);
}

export function childrenOf(node: Node): Iterable<Node> {
  if (node instanceof HTMLSlotElement) {
    const assigned = node.assignedNodes();
    if (assigned.length) return assigned;
  }
  return ((node instanceof Element && shadowOf(node)) || node).childNodes;
}

export function parentOf(node: Element | Text): Element | null {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = shared.closedRoots.get(parent)?.querySelectorAll('slot') ?? [];
  return node.assignedSlot ?? [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** The element itself, and then each that holds it. */
export function* lineage(element: Element | null): Generator<Element> {
  for (let next = element; next; next = parentOf(next)) yield next;
}

export function closest(element: Element | null, test: (candidate: Element) => boolean): Element | undefined {
  for (const candidate of lineage(element)) if (test(candidate)) return candidate;
  return undefined;
}

export const holds = (outer: Element, inner: Element | null): boolean => !!closest(inner, (next) => next === outer);

function* rootsIn(scope: Document | Element | ShadowRoot): Generator<Document | Element | ShadowRoot> {
  yield scope;
  const own = scope instanceof Element && shadowOf(scope);
  if (own) yield* rootsIn(own);
  const all = scope.querySelectorAll('*');
  for (let i = 0; i < all.length; i++) {
    const root = shadowOf(all[i] as Element);
    if (root) yield* rootsIn(root);
  }
}

/** Splits at a character where it stands outside all brackets and quotes. */
function splitOutside(css: string, separator: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of css.matchAll(/\\[0-9a-f]{1,6} ?|\\.|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\s*[>+~]\s*|./gis)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (token === separator && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.filter(Boolean);
}

/** Matches in the scope and in every shadow root below it. The descendant combinator crosses into shadow roots. */
export function queryAll(css: string, scope: Document | Element = document): Element[] {
  requireValidSelector(css);
  const roots = [...rootsIn(scope)];
  const inAnyRoot = (selector: string) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const found = new Set(inAnyRoot(css));
  for (const steps of roots.length > 1 ? splitOutside(css, ',').map((one) => splitOutside(one, ' ')) : []) {
    const last = steps.pop();
    if (!last || !steps.length) continue;
    for (const candidate of inAnyRoot(last)) {
      let missing = steps.length;
      for (const above of lineage(parentOf(candidate))) {
        if (missing && above.matches(steps[missing - 1] as string)) missing--;
      }
      if (!missing) found.add(candidate);
    }
  }
  return [...found];
}

/** The innermost element that a click at this point of the viewport would reach. */
export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && shadowOf(hit); root; root = hit && shadowOf(hit)) {
    const inner = root.elementFromPoint(x, y);
    if (!inner || inner === hit) return slotAt(root, x, y) ?? hit;
    hit = inner;
  }
  return hit;
}

/** A hit on slotted text names the host, though the event goes through the slot. */
function slotAt(root: ShadowRoot, x: number, y: number): Element | undefined {
  const range = document.createRange();
  const covers = (text: Node) => {
    range.selectNodeContents(text);
    return [...range.getClientRects()].some(
      (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
    );
  };
  let slot = [...root.querySelectorAll('slot')].find((each) =>
    each.assignedNodes().some((node) => node instanceof Text && covers(node)),
  );
  while (slot?.assignedSlot) slot = slot.assignedSlot;
  return slot;
}

export function focused(): Element | null {
  let active = document.activeElement;
  for (let inner = active; inner; inner = shadowOf(inner)?.activeElement ?? null) active = inner;
  return active;
}

export function requireValidSelector(css: string): void {
  try {
    document.createDocumentFragment().querySelector(css);
  } catch {
    throw new Refusal('invalid-selector', `${JSON.stringify(css)} is not a valid CSS selector.`);
  }
}
