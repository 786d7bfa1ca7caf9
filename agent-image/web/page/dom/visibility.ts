// What a person sees of an element.
import { childrenOf, closest } from './tree';

export const attribute = (element: Element, name: string): string => element.getAttribute(name)?.trim() ?? '';

export const squeeze = (text: string): string => text.replace(/[\s\u200b]+/g, ' ').trim();

/** Their content is code, a fallback or a value, and never text on the page. */
export const WITHOUT_TEXT = new Set(
  'script style template noscript head title desc defs textarea select datalist iframe video audio'.split(' '),
);

export const isInline = (display: string): boolean =>
  display === 'inline' || display === 'contents' || display === 'ruby';

export function isShown(element: Element): boolean {
  if (element instanceof HTMLAreaElement) return boxesOf(element).length > 0;
  if (getComputedStyle(element).display === 'contents') {
    return [...childrenOf(element)].some((child) =>
      child instanceof Element ? isShown(child) : !!child.textContent?.trim(),
    );
  }
  return element.checkVisibility({ visibilityProperty: true }) && boxesOf(element).length > 0;
}

/** Where the element is drawn. One with no area of its own is where its content is. */
export function boxesOf(node: Node): DOMRect[] {
  if (node instanceof Text) {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].filter(hasArea);
  }
  if (!(node instanceof Element)) return [];
  if (node instanceof HTMLAreaElement) return boxesOfArea(node);
  const own = (node instanceof SVGGeometryElement ? [withStroke(node)] : [...node.getClientRects()]).filter(hasArea);
  if (own.length || getComputedStyle(node).overflow !== 'visible') return own;
  return [...childrenOf(node)].flatMap(boxesOf);
}

/** The browser's box of a shape leaves its stroke out, so that of a level line has no height. */
function withStroke(shape: SVGGeometryElement): DOMRect {
  const box = shape.getBoundingClientRect();
  const { stroke, strokeWidth } = getComputedStyle(shape);
  const matrix = shape.getScreenCTM();
  if (stroke === 'none' || !matrix || (!box.width && !box.height)) return box;
  const width = Number.parseFloat(strokeWidth) * Math.hypot(matrix.a, matrix.b);
  return new DOMRect(box.x - width / 2, box.y - width / 2, box.width + width, box.height + width);
}

/** The image on which an area of an image map lies. */
export function imageOf(area: HTMLAreaElement): HTMLImageElement | undefined {
  const map = area.closest('map');
  return [...document.images].find((image) => map && image.useMap === `#${map.name || map.id}` && isShown(image));
}

function boxesOfArea(area: HTMLAreaElement): DOMRect[] {
  const image = imageOf(area)?.getBoundingClientRect();
  if (!image) return [];
  const given = area.coords
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  const [x = 0, y = 0, radius = 0] = given;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : given;
  if (corners.length < 4) return [image];
  const [xs, ys] = [corners.filter((_, at) => at % 2 === 0), corners.filter((_, at) => at % 2 === 1)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [new DOMRect(image.x + left, image.y + top, Math.max(...xs) - left, Math.max(...ys) - top)];
}

const hasArea = (box: DOMRect) => box.width > 0 && box.height > 0;

export const isDisabled = (element: Element): boolean =>
  element.matches(':disabled') || !!closest(element, (next) => next.matches('button:disabled, [aria-disabled="true"]'));

/** The text that a style sheet puts before or after the element, or its stated alternative. An icon's glyph is none. */
export function generatedText(element: Element, part: '::before' | '::after'): string {
  const { content, display, visibility } = getComputedStyle(element, part);
  if (!content.includes('"') || display === 'none' || visibility !== 'visible') return '';
  const tokens: string[] = content.match(/[\w-]+\((?:"(?:\\.|[^"\\])*"|[^")])*\)|"(?:\\.|[^"\\])*"|\//g) ?? [];
  const text = tokens
    .slice(tokens.indexOf('/') + 1)
    .map((token) => (token.startsWith('"') ? token.slice(1, -1) : ''))
    .join('')
    .replace(/\\([0-9a-f]{1,6} ?|.)/g, (_, escaped: string) => (/^[0-9a-f]/.test(escaped) ? ' ' : escaped))
    .replace(/\p{Co}/gu, '');
  return isInline(display) && !tokens.includes('/') ? text : ` ${text} `;
}

/**
 * The rendered text, with a line for each block.
 *
 * @param instead what stands for an inner element, where that is not its content
 * @param generated whether text from style sheets counts
 */
export function textOf(root: Element, instead?: (element: Element) => string | undefined, generated = false): string {
  // A label that is hidden as a whole still names its control.
  const hiddenToo =
    !root.checkVisibility({ visibilityProperty: true }) && getComputedStyle(root).display !== 'contents';
  const read = (element: Element): string => {
    if (element.localName === 'br') return '\n';
    const style = getComputedStyle(element);
    if (!hiddenToo && style.display !== 'contents' && !element.checkVisibility()) return '';
    const standIn = element === root ? undefined : instead?.(element);
    if (standIn !== undefined || WITHOUT_TEXT.has(element.localName)) return standIn ?? '';
    let text = '';
    for (const child of shownChildren(element)) {
      if (child instanceof Element) text += read(child);
      else if (child instanceof Text && (hiddenToo || style.visibility === 'visible')) text += child.data;
    }
    if (generated) text = generatedText(element, '::before') + text + generatedText(element, '::after');
    return isInline(style.display) ? text : `\n${text}\n`;
  };
  return read(root);
}

/** A closed details element shows its summary alone. */
export const shownChildren = (element: Element): Iterable<Node> =>
  element instanceof HTMLDetailsElement && !element.open
    ? element.querySelectorAll(':scope > summary')
    : childrenOf(element);

/** Enough for a reader to recognise the element in an error. */
export function describe(element: Element): string {
  const id = attribute(element, 'id');
  const classes = [...element.classList].slice(0, 2).map((name) => `.${name}`);
  const text = attribute(element, 'aria-label') || squeeze(textOf(element));
  const tag = `<${element.localName}${id ? `#${id}` : classes.join('')}>`;
  return text ? `${tag} ${JSON.stringify(shorten(text))}` : tag;
}

/** Cuts between words, so that a value which must be masked is there whole or not at all. */
export const shorten = (text: string): string =>
  text.length > 60 ? `${text.slice(0, 61).replace(/\S*$/, '')}…` : text;
