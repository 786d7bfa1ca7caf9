// Draws refs on a screenshot. The page's own document is never touched.
import { fromBase64, toBase64 } from '../page/dom/base64';
import type { Box } from '../page/dom/geometry';

const COLOURS = ['#c00000', '#0050c8', '#00732d', '#8a00b8', '#a34a00'];
const LABEL_HEIGHT = 14;

/** @param shown the part of the viewport's plane that the picture shows */
export async function annotate(
  png: string,
  shown: Box,
  marks: { ref: string; box: Box }[],
  type: string,
  quality: number | null,
): Promise<string> {
  const picture = await createImageBitmap(new Blob([fromBase64(png)]));
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.drawImage(picture, 0, 0);
  const scale = picture.width / shown.width;
  // Labels stay readable in a picture that was made smaller.
  const unit = Math.max(1, scale);
  pen.font = `bold ${11 * unit}px sans-serif`;
  pen.textBaseline = 'middle';
  pen.lineWidth = unit;
  const placed = marks.map(({ ref, box }, index) => ({
    ref,
    colour: COLOURS[index % COLOURS.length] as string,
    x: (box.x - shown.x) * scale,
    y: (box.y - shown.y) * scale,
    width: box.width * scale,
    height: box.height * scale,
  }));
  const inPicture = placed.filter(
    ({ x, y, width, height }) => x < picture.width && y < picture.height && x + width > 0 && y + height > 0,
  );
  for (const { colour, x, y, width, height } of inPicture) {
    pen.strokeStyle = colour;
    pen.strokeRect(x, y, width, height);
  }
  for (const { ref, colour, x, y } of inPicture) {
    const [width, height] = [pen.measureText(ref).width + 4 * unit, LABEL_HEIGHT * unit];
    const [left, top] = [Math.max(0, Math.min(x, picture.width - width)), Math.max(0, y - height * 0.75)];
    pen.fillStyle = colour;
    pen.fillRect(left, top, width, height);
    pen.fillStyle = 'white';
    pen.fillText(ref, left + 2 * unit, top + height / 2 + unit);
  }
  return toBase64(await (await canvas.convertToBlob({ type, quality: (quality ?? 80) / 100 })).arrayBuffer());
}
