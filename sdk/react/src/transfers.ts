import type { DesktopStream } from '@porthole/sdk';

/** In base64, this many fit in one message. */
const PIECE_BYTES = 192 << 10;
const REVOKE_MILLIS = 60_000;

type Progress = (fraction: number) => void;

export interface Download {
  number: number;
  name: string;
  size: number;
}

function toBase64(piece: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ''));
    reader.onerror = () => reject(new Error('That file cannot be read. A folder cannot be attached.'));
    reader.readAsDataURL(piece);
  });
}

/** Brings the files to the browser's machine, where they wait to be chosen or dropped. */
export async function stage(stream: DesktopStream, files: File[], onProgress: Progress): Promise<void> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let sent = 0;
  for (const file of files) {
    await stream.request({ type: 'file', name: file.name, size: file.size, first: file === files[0] });
    for (let from = 0; from < file.size; from += PIECE_BYTES) {
      const piece = file.slice(from, from + PIECE_BYTES);
      await stream.request({ type: 'bytes', data: await toBase64(piece) });
      sent += piece.size;
      onProgress(sent / total);
    }
  }
}

export async function save(stream: DesktopStream, { number, name, size }: Download, onProgress: Progress) {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  for (let from = 0; from < size; onProgress(from / size)) {
    const piece = atob(await stream.request({ type: 'download', number, from }));
    if (!piece) throw new Error('The file did not arrive whole.');
    pieces.push(Uint8Array.from(piece, (byte) => byte.charCodeAt(0)));
    from += piece.length;
  }
  // With a type of its own, a site's file could be shown on this origin.
  const href = URL.createObjectURL(new Blob(pieces, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MILLIS);
}
