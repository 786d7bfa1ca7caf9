import { badUsage, messageOf } from '../failure.js';
import { readText } from '../files.js';
import type { Field } from './operation.js';

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)$/;

/** Other tools write a ref as `@e12`, and a snapshot as `[ref=e12]`. */
export const refIn = (text = ''): string | undefined => /^(?:@|\[?ref=)?(e\d+)\]?$/.exec(text)?.[1];

/** What help calls the field's value. */
export function placeholder({ kind, choices }: Field): string | undefined {
  const names = { string: 'TEXT', integer: 'N', number: 'N', boolean: undefined, place: 'REF|X,Y', json: 'JSON' };
  return choices?.join('|') ?? names[kind];
}

/** JSON itself, `@FILE`, or `-` for standard input. */
export async function readJson(text: string, label: string, signal: AbortSignal): Promise<unknown> {
  const json = /^(@|-$)/.test(text) ? await readText(text.replace(/^@/, ''), signal) : text;
  try {
    return JSON.parse(json);
  } catch (error) {
    throw badUsage(
      `${label} is not JSON: ${messageOf(error).replace(/\s+/g, ' ')}. Give JSON, @FILE, or - for standard input.`,
    );
  }
}

/** Checks only the form. The agent knows each field's limits and choices, and names them. */
export async function readValue({ kind }: Field, text: string, label: string, signal: AbortSignal): Promise<unknown> {
  switch (kind) {
    case 'string':
      return text;
    case 'boolean':
      return text === 'true';
    case 'integer':
    case 'number':
      if (!NUMBER.test(text)) throw badUsage(`${label} is '${text}'. Give a number, with no unit.`);
      return Number(text);
    case 'place': {
      if (refIn(text)) return { ref: refIn(text) };
      if (text.startsWith('{')) return readJson(text, label, signal);
      const parts = text.split(/, ?/);
      if (parts.length === 2 && parts.every((it) => NUMBER.test(it)))
        return { x: Number(parts[0]), y: Number(parts[1]) };
      throw badUsage(`${label} is '${text}'. Give a ref such as e12, a point such as 40,80, or JSON.`);
    }
    case 'json':
      return readJson(text, label, signal);
  }
}
