// Whole steps of an action, each of which the agent asks for in one call.
import type { Aiming, ChoicePlan, Clicked, ClickPlan, Entered, Field, Remains, TypingPlan } from '../../bridge';
import { checkedState } from '../dom/accessibility';
import { controlOf, roleOf } from '../dom/roles';
import { attribute } from '../dom/visibility';
import { aim, cannot, requireEnabled } from './aim';
import { aimAndWatch, armAtRest } from './click-guard';
import { afterInput, noteTarget } from './effects';
import {
  contentOf,
  fieldOf,
  focus,
  focusedField,
  hasFocus,
  heldText,
  isNative,
  isReadOnly,
  kindOf,
  selectContent,
} from './fields';
import { standInOf } from './lists';
import { indexesOf, selectOf } from './selects';
import { datePartsOf } from './sliders-and-dates';

function isChecked(element: Element): boolean | null {
  const state = element.isConnected ? checkedState(controlOf(element)) : undefined;
  return state === undefined ? null : state === true;
}

/** A click on an option of a closed list is a choice in its select. */
export function prepareClick(element: Element, how: Aiming): ClickPlan {
  const select = element instanceof HTMLOptionElement ? element.closest('select') : null;
  if (select && !select.multiple && select.size <= 1 && !standInOf(select))
    return { is: 'ClosedOption', select, index: (element as HTMLOptionElement).index };
  const [checked, aimed] = [isChecked(element), aimAndWatch(element, how)];
  return { is: 'Pressable', element, checked, aimed, armed: armAtRest(aimed.surface, how) };
}

/** Only a label passes a click on to its box. A checked radio stays as it is. */
export const afterClick = (box: Element, surface: Element): Clicked => ({
  checked: isChecked(box),
  needsOwnClick: surface !== box && !(surface instanceof HTMLLabelElement) && !box.matches('[type=radio]:checked'),
});

export function prepareChoice(named: Element, values: string[]): ChoicePlan {
  const select = selectOf(named);
  if (select && !standInOf(select)) return { is: 'Native', select, indexes: indexesOf(select, values) };
  if (select) requireEnabled(select);
  return { is: 'Drawn', hiddenSelect: select };
}

/** @param how null for the field that has the focus */
export function prepareTyping(named: Element, date: boolean, how: Aiming | null): TypingPlan {
  const dateParts = date ? datePartsOf(named) : [];
  const field = fieldOf(dateParts[0] ?? named);
  const aimed = how && aim(field.element, how);
  noteTarget(field.element);
  return { field, dateParts, aimed };
}

/** Gives whether it had the focus before. A widget that is no field gets it only by a click. */
export function ensureFocus(field: Element): boolean {
  const had = hasFocus(field);
  if (!had && kindOf(field)) focus(field);
  return had;
}

export const takesKeys = (field: Element): boolean => hasFocus(field) && !isReadOnly(field);

export function fieldAfterClick(clicked: Element): Field {
  const field = fieldOf(focusedField(clicked));
  if (isReadOnly(field.element)) throw cannot(field.element, 'is read-only');
  return field;
}

export const afterTyping = (field: Element): Entered => ({ content: contentOf(field), effects: afterInput() });

/** What is left after Backspace. A mask's frame, such as +1 (___) or mm/dd, is no value. */
export function remains(field: Element): Remains {
  const text = heldText(field);
  const mask = /__/.test(text) || text === attribute(field, 'placeholder');
  return {
    held: contentOf(field).held,
    digits: !isNative(field) && roleOf(field) === 'spinbutton' && /[1-9]/.test(text),
    value: !mask && /[\p{L}1-9]/u.test(text),
    valueOrZero: !mask && /[\p{L}\p{N}]/u.test(text),
  };
}

export function selectIfFilled(box: Element): boolean {
  if (!heldText(box)) return false;
  focus(box);
  selectContent(box);
  return true;
}

export const heldTogether = (boxes: Element[]): string => boxes.map(heldText).join('');
