// A field's calendar, colour picker and suggestions are windows of the browser's own. The person's browser shows them.
import { queryAll } from '../page/dom/tree';
import { afterEvent, ask, onTrusted } from './ask';

const PICKED = /^(date|datetime-local|month|week|time|color)$/;
const MAX_SUGGESTIONS = 50;
const MAX_LENGTH = 1000;

let asking: HTMLInputElement | undefined;

const short = (text: string) => text.slice(0, MAX_LENGTH).toWellFormed();

function offerPicker(input: HTMLInputElement): void {
  const { type, value, min, max, step } = input;
  // Nothing else closes every kind of picker.
  input.type = 'text';
  input.type = type;
  asking = input;
  ask({ field: { type, value, min: short(min), max: short(max), step: short(step), suggestions: [] } });
}

function offerSuggestions(input: HTMLInputElement): void {
  const typed = input.value.toLowerCase();
  const suggestions = [...(input.list?.options ?? [])]
    .filter(({ value, disabled }) => value && value !== input.value && value.length <= MAX_LENGTH && !disabled)
    .filter(({ value, label }) => `${value}\n${label}`.toLowerCase().includes(typed))
    .slice(0, MAX_SUGGESTIONS)
    .map(({ value, label }) => ({ value: short(value), label: short(label) }));
  asking = input;
  ask({ field: { type: 'list', value: '', min: '', max: '', step: '', suggestions } });
}

function withdraw(): void {
  if (asking) ask({ field: null });
  asking = undefined;
}

const suggests = (target: unknown): target is HTMLInputElement =>
  target instanceof HTMLInputElement &&
  /^(text|search|url|tel|email|number)$/.test(target.type) &&
  target.list !== null &&
  !target.readOnly;

export function reportPickers(signal: AbortSignal): void {
  onTrusted(['click', 'keydown', 'keyup', 'input'], signal, async (event) => {
    const [target] = event.composedPath();
    await afterEvent();
    // A button of the page may have opened another field's picker.
    const open = event.type === 'input' ? [] : (queryAll('input:open') as HTMLInputElement[]);
    const picked = open.find((input) => PICKED.test(input.type));
    if (picked) offerPicker(picked);
    else if (suggests(target) && target.matches(':focus')) offerSuggestions(target);
  });
  onTrusted(['focusout'], signal, () => suggests(asking) && withdraw());
  onTrusted(['pagehide'], signal, withdraw);
}

export function pick(value: string): void {
  const input = asking;
  withdraw();
  if (!input || input.value === value) return;
  input.value = value;
  input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  input.dispatchEvent(new Event('change', { bubbles: true }));
}
