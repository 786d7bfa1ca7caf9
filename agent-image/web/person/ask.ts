/** The agent's binding. The page cannot see or call it. */
declare const portholeAsks: (message: string) => void;

/** As `PageRequest.Field` in the agent reads it. */
export interface PickerField {
  type: string;
  value: string;
  min: string;
  max: string;
  step: string;
  suggestions: { value: string; label: string }[];
}

export const ask = (request: { copied: true } | { field: PickerField | null }): void =>
  portholeAsks(JSON.stringify(request));

/** Resolves once the browser and the page have dealt with the event that is under way. */
export const afterEvent = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Hears the browser's own events, before the page can stop them. */
export function onTrusted(types: string[], signal: AbortSignal, listener: (event: Event) => void): void {
  for (const type of types)
    addEventListener(type, (event) => event.isTrusted && listener(event), { capture: true, signal });
}
