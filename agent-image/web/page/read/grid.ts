export interface Cell {
  text: string;
  rows: number;
  columns: number;
  /** Counted from 0, where the cell says it. */
  column?: number;
}

/** The cells in their columns. One that spans is repeated, so every value stays under its heading. */
export function fillSpans(rows: Cell[][]): string[][] {
  const grid: string[][] = rows.map(() => []);
  // Columns in which no cell starts come from spans that overshoot the table.
  let width = 0;
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      left = Math.max(left, cell.column ?? 0);
      while (grid[top]?.[left] !== undefined) left++;
      width = Math.max(width, left + 1);
      for (const line of grid.slice(top, top + Math.max(1, cell.rows))) {
        for (let column = left; column < left + cell.columns; column++) line[column] ??= cell.text;
      }
    }
  });
  // A wide grid draws only the columns in view.
  const drawn = [...Array(width).keys()].filter((column) => grid.some((line) => line[column] !== undefined));
  return grid.map((line) => drawn.map((column) => line[column] ?? ''));
}
