// Draws a JavaScript dialog for a model that sees only pictures. It runs in a blank page of the agent's own.
import type { Card } from '../bridge';
import { toBase64 } from '../page/dom/base64';
import type { Box } from '../page/dom/geometry';

const MARGIN = 16;
const LINE_HEIGHT = 18;

type Pen = OffscreenCanvasRenderingContext2D;

/** Breaks at spaces, and within a word that is too long for a line. */
function wrap(pen: Pen, text: string, width: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines = [''];
    for (const word of paragraph.split(/(?<= )/)) {
      for (const part of pen.measureText(word).width > width ? [...word] : [word]) {
        if (pen.measureText(lines.at(-1) + part.trimEnd()).width > width) lines.push('');
        lines[lines.length - 1] += part;
      }
    }
    return lines;
  });
}

function panel(pen: Pen, { x, y, width, height }: Box, fill: string): void {
  pen.fillStyle = fill;
  pen.fillRect(x, y, width, height);
  pen.strokeRect(x, y, width, height);
}

function label(pen: Pen, box: Box, text: string, fill: string, ink: string, centred = true): void {
  panel(pen, box, fill);
  pen.fillStyle = ink;
  const left = centred ? (box.width - pen.measureText(text).width) / 2 : 6;
  pen.fillText(text, box.x + left, box.y + box.height / 2, box.width - 12);
}

/** @param shown the part of the viewport to give, as a PNG in base64 */
export async function draw(card: Card, shown: Box, scale: number): Promise<string> {
  const canvas = new OffscreenCanvas(Math.round(shown.width * scale), Math.round(shown.height * scale));
  const pen = canvas.getContext('2d') as Pen;
  pen.scale(scale, scale);
  pen.translate(-shown.x, -shown.y);
  pen.textBaseline = 'middle';
  pen.strokeStyle = '#777';
  panel(pen, shown, '#999');
  panel(pen, card.box, 'white');

  const [left, top] = [card.box.x + MARGIN, card.box.y + MARGIN + LINE_HEIGHT / 2];
  pen.fillStyle = 'black';
  pen.font = 'bold 15px sans-serif';
  pen.fillText(card.title, left, top);
  pen.font = '14px sans-serif';
  const room = Math.floor(((typeof card.text === 'string' ? card.field : card.ok).y - top) / LINE_HEIGHT) - 1;
  const lines = wrap(pen, card.message, card.box.width - 2 * MARGIN);
  if (lines.length > room) lines.splice(room - 1, lines.length, '…');
  for (const [index, line] of lines.entries()) pen.fillText(line, left, top + (index + 1.3) * LINE_HEIGHT);

  if (typeof card.text === 'string') label(pen, card.field, card.text.slice(-60), 'white', 'black', false);
  if (card.cancel) label(pen, card.cancel, 'Cancel', '#eee', 'black');
  label(pen, card.ok, 'OK', '#0b57d0', 'white');
  return toBase64(await (await canvas.convertToBlob()).arrayBuffer());
}
