/** Tells whoever waits for the person, and the popup, that something has changed. */
const listeners = new Set<() => void>();

export function changed(): void {
  for (const listener of [...listeners]) listener();
}

export function onChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Ends when the condition holds, or when the time is up. */
export function until(condition: () => boolean, millis: number): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      stopListening();
      resolve();
    };
    const timer = setTimeout(end, millis);
    const stopListening = onChange(() => condition() && end());
    if (condition()) end();
  });
}

/** Chrome refuses while none of its windows has the focus. The badge shows the question then. */
export function callPerson(): void {
  chrome.action.openPopup().catch(() => {});
}
