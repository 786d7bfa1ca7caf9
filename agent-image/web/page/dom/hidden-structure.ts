// What a script cannot see for itself, and the agent learns through the debugger: closed shadow roots and listeners.
import type { Listening } from '../../bridge';
import { addClosedRoot, elementAt, focused, queryAll, shadowOf } from './tree';

const MAX_SUSPECTS = 300;
/** Only these and custom elements can have a shadow root. */
const HOSTS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;
const asked = new WeakSet<Element>();

export const listening = new WeakMap<Element, Listening>();

/** Whether the element draws something that its children do not explain, or keeps a child from being drawn. */
function looksLikeHost(element: Element): boolean {
  if (element.localName.includes('-')) return element.matches(':defined');
  const child = element.firstElementChild;
  if (child) return !child.checkVisibility() && getComputedStyle(child).display === '';
  return !element.textContent?.trim() && element.getBoundingClientRect().height > 0;
}

/** A hit or the focus inside a closed root is told as its host's, though the host itself may have no size. */
function inUse(): (Element | null)[] {
  const shares = [0.02, 0.5, 0.97];
  const elsewhere = shares.flatMap((x) =>
    shares.map((y) => {
      const [left, top] = [innerWidth * x, innerHeight * y];
      const hit = elementAt(left, top);
      const box = hit?.getBoundingClientRect();
      return box && (left < box.left || left > box.right || top < box.top || top > box.bottom) ? hit : null;
    }),
  );
  return [...elsewhere, focused()].filter((each) => each !== document.body);
}

/** Elements that may have a closed shadow root. Apart from those in use, each is named once. */
export function suspectedHosts(): Element[] | null {
  const mayHost = (element: Element | null): element is Element =>
    !!element && HOSTS.test(element.localName) && !shadowOf(element);
  const unasked = queryAll('*').filter((element) => !asked.has(element) && mayHost(element));
  // Overlays hang on an empty box at the end of the page.
  const hooks = unasked.filter((element) => element.parentElement === document.body && !element.firstElementChild);
  const suspects = [...new Set([...inUse().filter(mayHost), ...hooks.slice(-20), ...unasked.filter(looksLikeHost)])];
  suspects.splice(MAX_SUSPECTS);
  for (const suspect of suspects) asked.add(suspect);
  return suspects.length ? suspects : null;
}

export function learnClosedRoots(roots: (Node | undefined)[]): void {
  for (const root of roots) if (root) addClosedRoot(root as ShadowRoot);
}

export function learnListeners(kinds: Listening[], nodes: (Node | undefined)[]): void {
  nodes.forEach((node, index) => {
    if (node instanceof Element) listening.set(node, kinds[index] as Listening);
  });
}

export const firstOf = ([node]: (Node | undefined)[]) => node as Element;
