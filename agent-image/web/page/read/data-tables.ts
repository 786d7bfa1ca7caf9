// HTML tables and ARIA grids, as rows of text.
import type { BrowserTable } from '../../bridge';
import { checkedState, givenName, shownValue } from '../dom/accessibility';
import { childrenOf, queryAll } from '../dom/tree';
import { attribute, isShown, squeeze, textOf } from '../dom/visibility';
import { type Cell, fillSpans } from './grid';

const GRIDS = '[role=table], [role=grid], [role=treegrid]';
const TABLES = `table:not([role=presentation], [role=none]), ${GRIDS}`;
const ROWS = 'tr, [role=row]';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';
const MAX_COLUMNS = 1000;

const isLeftOut = ({ display, visibility }: CSSStyleDeclaration) => display === 'none' || visibility === 'collapse';

/** The shown matches below the element, apart from those inside another match. */
function outermost(element: Element, css: string): Element[] {
  return [...childrenOf(element)].flatMap((child) => {
    if (!(child instanceof Element) || isLeftOut(getComputedStyle(child))) return [];
    return child.matches(css) ? [child] : outermost(child, css);
  });
}

function pictured(element: Element): string | undefined {
  if (element.matches('img, svg, [role=img]')) return ` ${givenName(element) || attribute(element, 'title')} `;
  const checked = checkedState(element);
  if (checked !== undefined) return checked ? ' [x] ' : ' [ ] ';
  return element.matches('input, select, textarea, progress, meter') ? ` ${shownValue(element)} ` : undefined;
}

const stated = (element: Element, name: string) => Number.parseInt(attribute(element, `aria-${name}`), 10) || undefined;

function cellOf(cell: Element): Cell {
  const native = cell instanceof HTMLTableCellElement ? cell : undefined;
  const toEndOfGroup = () => {
    const row = cell.parentElement as HTMLTableRowElement;
    return (row.parentElement?.childElementCount ?? 1) - row.sectionRowIndex;
  };
  const column = stated(cell, 'colindex');
  return {
    text: squeeze(textOf(cell, pictured)) || squeeze(pictured(cell) ?? givenName(cell)),
    rows:
      stated(cell, 'rowspan') ??
      (native ? Math.min(native.rowSpan || Number.POSITIVE_INFINITY, native.rowSpan === 1 ? 1 : toEndOfGroup()) : 1),
    columns: Math.min(stated(cell, 'colspan') ?? native?.colSpan ?? 1, MAX_COLUMNS),
    column: column && Math.min(column, MAX_COLUMNS) - 1,
  };
}

/** A grid may draw one row in several parts, and its rows in any order. */
function rowsOf(table: Element): Element[][] {
  const drawn = outermost(table, ROWS);
  const cellsOf = (rows: Element[]) =>
    rows
      .flatMap((row) => outermost(row, CELLS))
      .sort((a, b) => (stated(a, 'colindex') ?? 0) - (stated(b, 'colindex') ?? Number.NaN) || 0);
  if (!drawn.every((row) => stated(row, 'rowindex'))) {
    const place = (row: Element) => ['thead', 'tbody', 'tfoot'].indexOf(row.parentElement?.localName ?? '');
    return drawn.sort((a, b) => Math.abs(place(a)) - Math.abs(place(b))).map((row) => cellsOf([row]));
  }
  const byIndex = Map.groupBy(drawn, (row) => stated(row, 'rowindex') as number);
  return [...byIndex].sort(([a], [b]) => a - b).map(([, parts]) => cellsOf(parts));
}

const isHeading = (cell: Element) => cell.matches('thead > tr > *, th:not([scope=row]), [role=columnheader]');

function read(table: Element): BrowserTable[] {
  const rows = rowsOf(table).filter((cells) => cells.length > 0);
  // Without a heading, a table around other tables only lays them out.
  const laysOut = table.matches('table:not([role])') && table.querySelector('table') && !rows.flat().some(isHeading);
  if (!rows.length || laysOut) return [];
  const heads = (cells: Element[], index: number) =>
    // A heading with one empty cell after it is a key with no value.
    cells.some((cell, column) => isHeading(cell) && (column > 0 || cells.every(isHeading))) &&
    cells.every((cell) => isHeading(cell) || !cell.textContent?.trim()) &&
    (index === 0 || cells.length > 1 || !!cells[0]?.closest('thead'));
  const body = rows.findIndex((cells, index) => !heads(cells, index));
  const grid = fillSpans(rows.map((cells) => cells.map(cellOf)));
  const headings = grid.splice(0, body < 0 ? grid.length : body);
  const headers = (headings[0] ?? []).map((_, column) =>
    [...new Set(headings.map((line) => line[column]).filter(Boolean))].join(' / '),
  );
  return [{ caption: givenName(table) || null, headers, rows: grid }];
}

/** A grid that is built of a table for its headings and one for its rows is one table. */
export function dataTables(root?: Element | null): BrowserTable[] {
  const all = [...(root?.matches(TABLES) ? [root] : []), ...queryAll(TABLES, root ?? document)];
  const isPart = (table: Element) =>
    table !== root && !table.matches(GRIDS) && !!table.parentElement?.closest(`${GRIDS}, ${CELLS}`)?.matches(GRIDS);
  return all.filter((table) => isShown(table) && !isPart(table)).flatMap(read);
}
