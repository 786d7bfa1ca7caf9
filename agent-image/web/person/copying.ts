// Tells the agent when the page has put something on the browser's clipboard.
import { focused } from '../page/dom/tree';
import { afterEvent, ask, onTrusted } from './ask';

function hasSelection(): boolean {
  const field = focused();
  const inField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  return (inField && field.selectionStart !== field.selectionEnd) || String(getSelection()) !== '';
}

export function reportCopies(signal: AbortSignal): void {
  onTrusted(['copy', 'cut'], signal, async (event) => {
    const selected = hasSelection();
    await afterEvent();
    // Otherwise the clipboard still has what somebody else put there.
    if (selected || event.defaultPrevented) ask({ copied: true });
  });
  // A write through `navigator.clipboard`, which only secure pages have, fires no copy event.
  navigator.clipboard?.addEventListener('clipboardchange', (event) => event.isTrusted && ask({ copied: true }), {
    signal,
  });
}
