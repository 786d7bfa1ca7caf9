// Points and boxes, through transforms and zoom.
import type { Hit } from '../../bridge';
import { elementAt, lineage } from './tree';

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** How the element's own pixels are stretched and turned on the screen. */
function distortionOf(element: Element): DOMMatrix {
  let matrix = new DOMMatrix().scale(element.currentCSSZoom ?? 1);
  for (const next of lineage(element)) {
    const { transform, rotate, scale, display } = getComputedStyle(next);
    if (display === 'contents' || (display === 'inline' && next !== element)) continue;
    const [scaleX = 1, scaleY = scaleX] = scale === 'none' ? [] : scale.split(' ').map(Number);
    const { a, b, c, d } = new DOMMatrix()
      .rotate(Number.parseFloat(rotate) || 0)
      .scale(scaleX, scaleY)
      .multiply(new DOMMatrix(transform));
    matrix = new DOMMatrix([a, b, c, d, 0, 0]).multiply(matrix);
  }
  return matrix;
}

/** From the corner of the element's border to the viewport. Its middle stays the middle of its bounding box. */
function toViewport(element: HTMLElement): DOMMatrix {
  const { x, y, width, height } = element.getBoundingClientRect();
  return new DOMMatrix()
    .translate(x + width / 2, y + height / 2)
    .multiply(distortionOf(element))
    .translate(-element.offsetWidth / 2, -element.offsetHeight / 2);
}

function frameToViewport(frame: HTMLElement): DOMMatrix {
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return toViewport(frame).translate(
    frame.clientLeft + Number.parseFloat(paddingLeft),
    frame.clientTop + Number.parseFloat(paddingTop),
  );
}

const through =
  (matrix: DOMMatrix) =>
  (point: Point): Point => {
    const { x, y } = matrix.transformPoint(point);
    return { x, y };
  };

/** From a frame's viewport to the viewport around the frame. */
export const outOfFrame = (frame: HTMLElement): ((point: Point) => Point) => through(frameToViewport(frame));

/** The element at a point and, if it is a frame, where the point lies inside it. */
export function hitAt(point: Point): Hit | null {
  const hit = elementAt(point.x, point.y);
  if (!hit?.matches('iframe, frame')) return hit && { element: hit, inside: null };
  return { element: hit, inside: through(frameToViewport(hit as HTMLElement).inverse())(point) };
}

export function boxAround(points: Point[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export const cornersOf = ({ x, y, width, height }: Box): Point[] =>
  [x, x + width].flatMap((left) => [y, y + height].map((top) => ({ x: left, y: top })));

/** Boxes in a frame's viewport, as they lie in the viewport around the frame. */
export function boxesOutside(frame: HTMLElement, boxes: Box[]): Box[] {
  const outside = outOfFrame(frame);
  return boxes.map((box) => boxAround(cornersOf(box).map(outside)));
}

/** A press on a scroll bar hits its box, and is no click. */
export function isOnScrollbar(hit: Element, point: Point): boolean {
  if (!(hit instanceof HTMLElement) || hit === document.scrollingElement || !hit.clientWidth) return false;
  const { borderLeftWidth, borderRightWidth, borderTopWidth, borderBottomWidth } = getComputedStyle(hit);
  const hasBar = (spare: number, ...borders: string[]) =>
    borders.reduce((left, border) => left - Number.parseFloat(border), spare) > 2;
  const upright = hasBar(hit.offsetWidth - hit.clientWidth, borderLeftWidth, borderRightWidth);
  const level = hasBar(hit.offsetHeight - hit.clientHeight, borderTopWidth, borderBottomWidth);
  if ((!upright && !level) || hit.matches('html, table, fieldset')) return false;
  const { x, y } = toViewport(hit).inverse().transformPoint(point);
  return (
    (upright && (x < hit.clientLeft || x >= hit.clientLeft + hit.clientWidth - 1)) ||
    (level && y >= hit.clientTop + hit.clientHeight - 1)
  );
}

/** A line or a curve fills little of its box, so these points lie along it. */
export function pointsAlong(shape: SVGGeometryElement): Point[] {
  const [length, matrix] = [shape.getTotalLength(), shape.getScreenCTM()];
  if (!matrix || !length) return [];
  return [0.5, 0.3, 0.7, 0.4, 0.6, 0.15, 0.85].map((share) => {
    const { x, y } = shape.getPointAtLength(length * share).matrixTransform(matrix);
    return { x, y };
  });
}

export const viewport = (): Box => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

export const pixelRatio = (): number => devicePixelRatio;
