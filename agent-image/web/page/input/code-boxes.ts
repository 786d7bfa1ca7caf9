// One value in a row of small boxes, such as a one-time code or a phone number.
import type { CodeBox } from '../../bridge';
import { boxesWith, isPlainlySecret } from '../../secrets/fields';
import { givenName } from '../dom/accessibility';
import { focused, lineage, queryAll } from '../dom/tree';
import { isShown } from '../dom/visibility';

const MAX_BOX_CHARS = 6;

const isShort = (each: Element) =>
  each instanceof HTMLInputElement && each.maxLength > 0 && each.maxLength <= MAX_BOX_CHARS && isShown(each);

const nameOf = (box: Element) => givenName(box).replace(/\d+/g, '');

const haveOneName = (row: Element[]) => new Set(row.map(nameOf)).size === 1;

function rowOf(field: HTMLInputElement): Element[] {
  if (!isShort(field)) {
    // Without a stated length, a row of quantities looks the same. Each of those has a name of its own.
    const row = boxesWith(field);
    const unnumbered =
      nameOf(field) === givenName(field) || /digit|char/i.test(nameOf(field)) || isPlainlySecret(field);
    const square = field.offsetWidth <= Math.max(field.offsetHeight * 2, 48) && field.type !== 'number';
    return haveOneName(row) && unnumbered && square && row.every((each) => each.value.length <= 1) ? row : [];
  }
  const { top, height } = field.getBoundingClientRect();
  const rows = [...lineage(field)].slice(1, 5).map((around) => queryAll('input', around).filter(isShown));
  const wraps = (each: Element) => field.maxLength === 1 && each.parentElement === field.parentElement;
  const alike = (each: Element) =>
    isShort(each) && (wraps(each) || Math.abs(each.getBoundingClientRect().top - top) < height);
  return rows.findLast((row) => row.every(alike) && row.length <= 32) ?? rows[0]?.filter(alike) ?? [];
}

/**
 * The field and the boxes after it. `room` is the characters that a box takes: 0 where the page does not say. `ofCode`
 * says that they are plainly those of one code, even on a page that does not move the focus from one to the next.
 */
export function boxesFrom(field: Element): CodeBox[] {
  const row = field instanceof HTMLInputElement ? rowOf(field) : [];
  const ofCode = row.length >= 4 && haveOneName(row) && row.every((box) => box.matches('[maxlength="1"]'));
  return row
    .slice(row.includes(field) ? row.indexOf(field) : row.length)
    .map((box) => ({ element: box, room: Math.max(0, (box as HTMLInputElement).maxLength), ofCode }));
}

export const isActiveElement = (box: Element): boolean => box === focused();
