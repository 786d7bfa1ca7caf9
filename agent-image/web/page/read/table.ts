import { fillSpans } from './grid';

/** A copied table as a GitHub table. */
export function tableToMarkdown(table: HTMLElement, contentOf: (cell: Element) => string): string {
  const rows = Array.from(table.querySelectorAll('tr'), (row) => Array.from(row.querySelectorAll('th, td'))).filter(
    (cells) => cells.length > 0,
  );
  const grid = fillSpans(
    (rows as HTMLTableCellElement[][]).map((cells) =>
      cells.map((cell) => ({ text: onOneLine(contentOf(cell)), rows: cell.rowSpan, columns: cell.colSpan })),
    ),
  );
  const width = grid[0]?.length ?? 0;
  if (width === 0) return '';
  const first = rows[0] ?? [];
  const headed =
    first[0]?.closest('thead') ||
    first.every((cell) => cell.localName === 'th' || (cell === first[0] && !contentOf(cell).trim()));
  const heading = (headed && grid.shift()) || [];
  return [heading, Array<string>(width).fill('---'), ...grid]
    .map((line) => `| ${Array.from({ length: width }, (_, column) => line[column] ?? '').join(' | ')} |`)
    .join('\n');
}

function onOneLine(markdown: string): string {
  return markdown
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('<br>')
    .replaceAll('|', '\\|');
}
