// The browser opens a dropped file that the page does not take, in a tab that the agent could read.
import { onTrusted } from './ask';

let lastOver: Event | undefined;
let overInput = false;

const isOnFileInput = (event: Event) =>
  event.composedPath().some((node) => node instanceof HTMLInputElement && node.type === 'file' && !node.disabled);

const hasFiles = (event: Event) => (event as DragEvent).dataTransfer?.types.includes('Files');

export function guardDrops(signal: AbortSignal): void {
  onTrusted(['dragover'], signal, (event) => {
    lastOver = hasFiles(event) ? event : undefined;
    overInput = isOnFileInput(event);
  });
  onTrusted(['drop'], signal, (event) => {
    lastOver = undefined;
    if (!hasFiles(event) || isOnFileInput(event)) return;
    // Only after the page's own listeners: some editors pass over an event that is already prevented.
    for (const node of event.composedPath()) {
      const prevent = () => (event.cancelBubble || node === window) && event.preventDefault();
      for (const capture of node === window ? [false] : [true, false])
        node.addEventListener('drop', prevent, { capture, once: true });
    }
  });
}

export function takesDrop(): boolean {
  const event = lastOver;
  lastOver = undefined;
  return event !== undefined && (event.defaultPrevented || overInput);
}
