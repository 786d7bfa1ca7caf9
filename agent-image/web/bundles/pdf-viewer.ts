// Runs in Chromium's own PDF viewer, and asks it for the file as its download button does.
import { toBase64 } from '../page/dom/base64';

interface Viewer extends Element {
  loadState_?: 'loading' | 'success' | 'failed';
  showPasswordDialog_?: boolean;
  pluginController_: {
    getSuggestedFileName(kind: string): Promise<{ fileName: string }>;
    getSaveDataBlock(
      kind: string,
      offset: number,
      size: number,
    ): Promise<{ dataToSave: ArrayBuffer; totalFileSize: number }>;
  };
}

/** The viewer's own size of a block. It gives no other. */
const BLOCK_BYTES = 16_000_000;

const viewer = () => document.querySelector<Viewer>('pdf-viewer');
let first: ArrayBuffer | undefined;
let [offset, size] = [0, 0];

export async function open(): Promise<{ name: string; size: number }> {
  while (viewer()?.loadState_ !== 'success') {
    if (viewer()?.loadState_ === 'failed') throw new Error('it is damaged.');
    if (viewer()?.showPasswordDialog_) throw new Error('it is locked with a password.');
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const controller = (viewer() as Viewer).pluginController_;
  const { fileName } = await controller.getSuggestedFileName('ORIGINAL');
  ({ dataToSave: first, totalFileSize: size } = await controller.getSaveDataBlock('ORIGINAL', 0, 0));
  return { name: /\.pdf$/i.test(fileName) ? fileName : `${fileName || 'document'}.pdf`, size };
}

export async function next(): Promise<string> {
  const wanted = Math.min(BLOCK_BYTES, size - offset);
  const block =
    first ?? (await (viewer() as Viewer).pluginController_.getSaveDataBlock('ORIGINAL', offset, wanted)).dataToSave;
  if (!block.byteLength) throw new Error('it ended early.');
  first = undefined;
  offset += block.byteLength;
  return toBase64(block);
}
