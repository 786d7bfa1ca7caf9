import { useEffect, useRef } from 'react';

/** A card takes the focus only from the remote page, never from the application around the viewer, and gives it back. */
export function useBorrowedFocus() {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const before = document.activeElement;
    if (!(before instanceof HTMLElement) || !before.closest('.ph-input')) return;
    form.current?.querySelector<HTMLElement>('input, .ph-primary')?.focus();
    return () => before.focus({ preventScroll: true });
  }, []);
  return form;
}
