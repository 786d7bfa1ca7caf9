type Fields = Record<string, unknown>;

/** Fields that hold lines of their own. They come last, and as they are. */
const BODIES = ['snapshot', 'changes'];
/** An answer with one of these is that document, so that it can be piped. */
const DOCUMENTS = ['markdown', 'html', 'text', 'result'];

/** `nextOffset` becomes a hint. `cdpUrl` holds the caller's token, which must not slip into a transcript. */
const ONLY_IN_JSON = ['nextOffset', 'cdpUrl'];

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isLong = (value: unknown) => typeof value === 'string' && value.includes('\n');
const isFlat = (value: unknown) => !isNested(value) && !isLong(value);
const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
const word = (value: unknown) =>
  typeof value === 'string' && !/^[^\s"]+$/.test(value) ? JSON.stringify(value) : String(value);
const given = (value: object) => Object.entries(value).filter(([, it]) => it !== null && it !== undefined);

/** A value on one line, where it has no depth. */
function inline(value: unknown): string | undefined {
  if (!isNested(value)) return isLong(value) ? undefined : String(value);
  if (!Object.values(value).every(isFlat)) return undefined;
  if (Array.isArray(value)) return value.length ? value.map(word).join(' | ') : '(none)';
  return given(value)
    .map(([name, it]) => `${name}=${word(it)}`)
    .join(' ');
}

function outline(value: unknown): string[] {
  if (!isNested(value)) return String(value).split('\n');
  if (Array.isArray(value)) {
    return value.flatMap((item) => {
      const [first, ...more] = inline(item) === undefined ? outline(item) : [inline(item)];
      return [`- ${first}`, ...indented(more as string[])];
    });
  }
  return given(value).flatMap(([name, it]) =>
    inline(it) === undefined ? [`${name}:`, ...indented(outline(it))] : [`${name}: ${inline(it)}`],
  );
}

/** An answer in few characters. What only says that all went as usual is left out. */
export function textOf(answer: unknown): string {
  if (!isNested(answer) || Array.isArray(answer)) return outline(answer).join('\n');
  const fields = answer as Fields;
  const document = DOCUMENTS.find((name) => name in fields);
  if (document) return typeof fields[document] === 'string' ? fields[document] : JSON.stringify(fields[document]);
  const usual = ([name, value]: [string, unknown]) =>
    BODIES.includes(name) ||
    ONLY_IN_JSON.includes(name) ||
    (name === 'ok' && value) ||
    (name === 'truncated' && !value);
  const head = outline(Object.fromEntries(Object.entries(fields).filter((entry) => !usual(entry))));
  const bodies = BODIES.map((name) => fields[name]).filter(Boolean);
  return [...(head.length ? head : ['ok']), ...bodies].join('\n');
}
