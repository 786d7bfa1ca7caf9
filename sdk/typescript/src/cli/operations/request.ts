import { extname } from 'node:path';
import { segment } from '../../http.js';
import type { Arguments } from '../arguments.js';
import { badUsage } from '../failure.js';
import { readText } from '../files.js';
import type { Field, Operation } from './operation.js';
import { readValue, refIn } from './values.js';

const ELEMENT_FLAGS = ['ref', 'name', 'selector'];

export const takesRef = ({ fields }: Operation): boolean => fields.some(({ name }) => name === 'ref');

export const hasFile = ({ takesFile, answer }: Operation): boolean => takesFile || answer === 'bytes';

/** The fields that need no flag: those that are required, or else a leading address. */
export function positionalFields({ fields, method }: Operation): Field[] {
  const required = fields.filter((it) => it.required && it.kind !== 'boolean');
  return required.length || method !== 'POST' ? required : fields.slice(0, 1).filter(({ name }) => name === 'url');
}

export const labelOf = ({ flag }: { flag: string }): string => flag.toUpperCase().replaceAll('-', '_');

export function usageOf(operation: Operation): string {
  const field = (it: Field) => (it.required ? labelOf(it) + (it.list ? '...' : '') : `[${labelOf(it)}]`);
  return [
    ...operation.parameters.map(({ name }) => name.toUpperCase()),
    ...(takesRef(operation) ? ['[REF]'] : []),
    ...positionalFields(operation).map(field),
    ...(hasFile(operation) ? ['FILE'] : []),
    ...operation.fields.filter((it) => it.required && it.kind === 'boolean').map(({ flag }) => `--[no-]${flag}`),
  ].join(' ');
}

export interface Request {
  path: string;
  fields: Record<string, unknown>;
  /** What is sent, or where the answer goes. */
  file?: string;
}

/** Takes the positionals in the order of the usage line, and the other fields from flags. */
export async function requestOf(operation: Operation, args: Arguments, signal: AbortSignal): Promise<Request> {
  const usage = `Usage: ${operation.name} ${usageOf(operation)}`.trim();
  const rest = [...args.positionals];
  const missing = (label: string): never => {
    throw badUsage(`${label} is missing. ${usage}`);
  };
  const path = operation.path.replace(/\{(\w+)\}/g, (_, name) =>
    segment(name, rest.shift() ?? missing(name.toUpperCase())),
  );
  const fields: Request['fields'] = {};
  const mayHaveRef = takesRef(operation) && !ELEMENT_FLAGS.some((flag) => args.has(flag));
  if (mayHaveRef && refIn(rest[0])) fields.ref = refIn(rest.shift());
  const file = hasFile(operation) ? (rest.pop() ?? missing('FILE')) : undefined;

  const positionals = positionalFields(operation);
  for (const field of operation.fields) {
    const flagged = args.get(field.flag);
    const label = flagged === undefined ? labelOf(field) : `--${field.flag}`;
    let texts = field.list ? args.all(field.flag) : flagged === undefined ? [] : [flagged];
    if (!texts.length && positionals.includes(field)) {
      const piped = args.on('stdin') && field === positionals.at(-1);
      texts = piped
        ? [(await readText('-', signal)).replace(/\r?\n$/, '')]
        : rest.splice(0, field.list ? rest.length : 1);
    }
    if (!texts.length && field.required)
      missing(field.kind === 'boolean' ? `--${field.flag} or --no-${field.flag}` : label);
    const values = await Promise.all(texts.map((text) => readValue(field, text, label, signal)));
    if (values.length) fields[field.name] = field.list ? values : values[0];
  }
  if (rest.length) {
    // The arguments are not quoted back, since one may be a password.
    const hints = [
      ...(mayHaveRef && !fields.ref ? ['A REF looks like e12: for anything else, use --name or --selector.'] : []),
      positionals.length ? 'Quote text that has spaces.' : 'Other values need a flag: see --help.',
    ];
    throw badUsage(`There are too many arguments. ${hints.join(' ')} ${usage}`);
  }
  return { path, file, fields: { ...defaults(operation, file), ...fields } };
}

function defaults({ fields }: Operation, file = ''): Request['fields'] {
  const format = extname(file).slice(1).toLowerCase().replace('jpg', 'jpeg');
  const offers = (name: string, choice: string) =>
    fields.some((it) => it.name === name && it.choices?.includes(choice));
  return { ...(offers('observe', 'changes') && { observe: 'changes' }), ...(offers('format', format) && { format }) };
}
