// A PDF's text, by PDF.js. It runs in a tab of the agent's own, so a hostile file can use up only that tab.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { TextItem } from 'pdfjs-dist/types/src/display/api';
import { fromBase64 } from '../page/dom/base64';
import { Refusal } from '../page/dom/refusal';

/** The character maps of East Asian fonts, as JSON of each file's name and base64. The build puts them here. */
declare const CMAPS: string;
const cmaps: Record<string, string> = JSON.parse(CMAPS);

const MAX_CHARS = 8_000_000;

const parts: Uint8Array<ArrayBuffer>[] = [];

class BuiltInData {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const data = cmaps[filename];
    if (!data) throw new Error(`${filename} is not built in.`);
    return fromBase64(data);
  }
}

export function append(base64: string): void {
  parts.push(fromBase64(base64));
}

/** The lines of each page, with an empty line between pages. */
export async function text(): Promise<string> {
  const data = await new Blob(parts).arrayBuffer();
  const file = await getDocument({ data, BinaryDataFactory: BuiltInData, verbosity: 0 }).promise.catch(
    (error: Error) => {
      const why = error.name === 'PasswordException' ? 'is locked with a password' : `is damaged (${error.message})`;
      throw new Refusal('invalid-request', `The PDF ${why}, so its text cannot be read.`);
    },
  );
  let all = '';
  for (let number = 1; number <= file.numPages; number++) {
    const page = await file.getPage(number);
    const items = (await page.getTextContent()).items as TextItem[];
    all += `${items.map(({ str, hasEOL }) => (hasEOL ? `${str}\n` : str)).join('')}\n\n`;
    if (all.length > MAX_CHARS) throw new Refusal('too-large', `The PDF has more than ${MAX_CHARS} characters.`);
    page.cleanup();
  }
  // A font may map an ideograph back to the radical that shares its glyph, which no search would find.
  return all
    .trim()
    .toWellFormed()
    .replace(/[\u2f00-\u2fdf]/g, (radical) => radical.normalize('NFKC'));
}
