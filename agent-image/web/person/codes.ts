// A pasted code, and the row of boxes that it is meant for.
import { focused } from '../page/dom/tree';
import { boxesFrom } from '../page/input/code-boxes';
import { boxesWith, type Field, isField } from '../secrets/fields';
import { afterEvent } from './ask';

/** A framework fills the boxes a moment after the paste. */
const FILL_MILLIS = 100;

/** For each character of the code, the box that takes it. */
let places: Field[] = [];
let code = '';

const placesFrom = (first: Field | undefined) =>
  (first ? boxesFrom(first) : []).flatMap(({ element, room }) => Array<Field>(room || 1).fill(element as Field));

export async function codeIn(text: string): Promise<string | null> {
  await afterEvent();
  const field = focused();
  const bare = text.replace(/[\s-]/g, '');
  if (!document.hasFocus() || !isField(field) || !/^[a-z\d]+$/i.test(bare)) return null;
  // A whole code starts at the first box, whichever has the focus.
  const whole = placesFrom(boxesWith(field)[0]);
  places = (whole.length === bare.length ? whole : placesFrom(field)).slice(0, bare.length);
  if (places.length < bare.length || new Set(places).size < 2) return null;
  code = bare;
  return code;
}

export async function lacksCode(): Promise<boolean> {
  await new Promise((resolve) => setTimeout(resolve, FILL_MILLIS));
  const boxes = [...new Set(places)];
  const entered = boxes.map((box) => box.value).join('');
  // A page that has taken the code may have moved on, or may show dots for it.
  const taken = boxes.some((box) => !box.isConnected) || boxes.every((box) => /^[•●*]+$/.test(box.value));
  const lacks = !taken && entered.toLowerCase() !== code.toLowerCase();
  code = '';
  return lacks;
}

export async function focusCodeAt(index: number): Promise<void> {
  await afterEvent();
  const box = places[index];
  if (box === places[index - 1]) return;
  box?.focus();
  box?.select();
}
