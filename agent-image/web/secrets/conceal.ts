// A value of one or two characters cannot be looked for in text, so it is hidden where its field is read.
export const MASK = '••••••••';

const world = globalThis as unknown as Record<symbol, { conceals(element: Element): boolean } | undefined>;
export const isConcealed = (element: Element): boolean =>
  world[Symbol.for('porthole.secrets')]?.conceals(element) ?? false;

/** Frameworks copy what is typed into the `value` attribute. */
export function concealedHtml(root: Element): string {
  const inputsOf = (top: Element) => [top, ...top.querySelectorAll('input')];
  const hidden = inputsOf(root).map((each) => each.hasAttribute('value') && isConcealed(each));
  if (!hidden.includes(true)) return root.outerHTML;
  const copy = document.implementation.createHTMLDocument().importNode(root, true);
  for (const [index, input] of inputsOf(copy).entries()) if (hidden[index]) input.setAttribute('value', MASK);
  return copy.outerHTML;
}
