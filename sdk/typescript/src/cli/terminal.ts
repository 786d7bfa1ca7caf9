/** All control characters but the tab and the line feed. JSON.stringify leaves DEL and the C1 set as they are. */
const CONTROLS = /(?![\t\n])\p{Cc}/gu;

/** Pages choose most of what is printed. The escapes are JSON's own, so JSON keeps its meaning. */
export const harmless = (text: string): string =>
  text.replaceAll('\r\n', '\n').replace(CONTROLS, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`);

const line = (text: string) => harmless(text.endsWith('\n') ? text : `${text}\n`);

export function print(text: string): void {
  process.stdout.write(line(text));
}

/** For what is not the result: errors, progress and hints. */
export function tell(text: string): void {
  process.stderr.write(line(text));
}

const FIRST_REPORT_MILLIS = 3000;
const REPORT_MILLIS = 15_000;

/** Says what a slow step waits for. It writes whole lines, which suit a log as well as a terminal. */
export async function withProgress<T>(what: () => string, quiet: boolean, work: () => Promise<T>): Promise<T> {
  if (quiet) return work();
  const start = Date.now();
  const report = () => {
    tell(`Waiting (${Math.round((Date.now() - start) / 1000)} s): ${what()}`);
    timer = setTimeout(report, REPORT_MILLIS);
  };
  let timer = setTimeout(report, FIRST_REPORT_MILLIS);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
  }
}

export function table(rows: string[][], indent = ''): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => width(column)) ?? [];
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  return padded.map((row) => (indent + row.join('  ')).trimEnd()).join('\n');
}
