// One value in a row of small boxes, such as a one-time code or a phone number.
import { boxesWith } from '../secrets/fields';
import { givenName } from './facts';
import { isShown } from './looks';
import { focused, idOf, lineage, queryAll } from './tree';

const MAX_BOX_CHARS = 6;

const isShort = (each: Element) =>
  each instanceof HTMLInputElement && each.maxLength > 0 && each.maxLength <= MAX_BOX_CHARS && isShown(each);

function rowOf(field: HTMLInputElement): Element[] {
  if (!isShort(field)) {
    // Without a stated length, a row of quantities looks the same. Each of those has a name of its own.
    const row = boxesWith(field);
    const names = new Set(row.map((each) => givenName(each).replace(/\d+/g, '')));
    const square = field.offsetWidth <= Math.max(field.offsetHeight * 2, 48) && field.type !== 'number';
    return names.size === 1 && square && row.every((each) => each.value.length <= 1) ? row : [];
  }
  const { top, height } = field.getBoundingClientRect();
  const rows = [...lineage(field)].slice(1, 5).map((around) => queryAll('input', around).filter(isShown));
  const alike = (each: Element) =>
    isShort(each) &&
    ((each as HTMLInputElement).maxLength === 1 || Math.abs(each.getBoundingClientRect().top - top) < height);
  return rows.findLast((row) => row.every(alike) && row.length <= 32) ?? rows[0]?.filter(alike) ?? [];
}

/** Each with the characters that it takes: 0 where the page does not say. */
export type Boxes = { id: number; room: number }[];

/** The field and the boxes after it. */
export function boxesFrom(field: Element): Boxes {
  const row = field instanceof HTMLInputElement ? rowOf(field) : [];
  return row
    .slice(row.includes(field) ? row.indexOf(field) : row.length)
    .map((box) => ({ id: idOf(box), room: Math.max(0, (box as HTMLInputElement).maxLength) }));
}

export const isFocused = (box: Element): boolean => box === focused();
