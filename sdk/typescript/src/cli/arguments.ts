import { parseArgs } from 'node:util';
import { badUsage } from './failure.js';

export interface Flag {
  name: string;
  about: string;
  /** What help calls its value. A flag without one is a switch. */
  value?: string;
  short?: string;
  repeats?: boolean;
  /** The variable that counts when the flag is not given. */
  variable?: string;
}

function tokensOf(args: string[], flags: Flag[]) {
  const options = Object.fromEntries(
    flags.map(({ name, value, short }) => [
      name,
      { type: value ? 'string' : 'boolean', ...(short && { short }) } as const,
    ]),
  );
  // Strict parsing would refuse a negative number as a value.
  return parseArgs({ args, options, strict: false, tokens: true }).tokens;
}

/** The words before the first flag that is not one of these. What follows that flag may be its value. */
export function leadingWords(args: string[], flags: Flag[]): string[] {
  const words = [];
  for (const token of tokensOf(args, flags)) {
    if (token.kind === 'positional') words.push(token.value);
    else if (token.kind !== 'option' || !flags.some(({ name }) => name === token.name)) break;
  }
  return words;
}

/** One command's arguments. */
export class Arguments {
  readonly positionals: string[] = [];
  readonly #flags: Flag[];
  readonly #values = new Map<string, string[]>();

  /** @param skipped how many words name the command */
  constructor(args: string[], flags: Flag[], skipped: number) {
    this.#flags = flags;
    for (const token of tokensOf(args, flags)) {
      if (token.kind === 'positional') this.positionals.push(token.value);
      if (token.kind === 'option') this.#add(token);
    }
    this.positionals.splice(0, skipped);
  }

  #add(token: { name: string; rawName: string; value?: string; inlineValue?: boolean }): void {
    const { name, rawName, value, inlineValue } = token;
    const negated = this.#flags.find((it) => !it.value && `no-${it.name}` === name && value === undefined);
    const flag = this.#flags.find((it) => it.name === name) ?? negated;
    if (!flag) throw badUsage(`There is no flag ${rawName}. See --help. Put -- before text that starts with a dash.`);
    if (flag.value && (value === undefined || (!inlineValue && value.startsWith('--')))) {
      throw badUsage(`${rawName} needs a value: ${flag.value}.`);
    }
    if (!flag.value && value !== undefined && !/^(true|false)$/.test(value)) {
      throw badUsage(`${rawName} takes no value. Its opposite is --no-${name}.`);
    }
    if (flag.value && !flag.repeats && this.has(name)) throw badUsage(`--${name} is given twice. Give it once.`);
    this.#values.set(flag.name, [...this.all(flag.name), value ?? String(flag !== negated)]);
  }

  /** Whether the flag itself was given. */
  has(name: string): boolean {
    return this.#values.has(name);
  }

  all(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  get(name: string): string | undefined {
    const variable = this.#flags.find((it) => it.name === name)?.variable;
    return this.all(name).at(-1) ?? ((variable && process.env[variable]) || undefined);
  }

  on(name: string): boolean {
    return this.get(name) === 'true';
  }

  seconds(name: string, otherwise: number): number {
    const text = this.get(name) ?? String(otherwise);
    if (!/^[1-9]\d{0,4}$/.test(text)) throw badUsage(`--${name} is '${text}'. Give whole seconds, from 1 to 99999.`);
    return Number(text);
  }

  /** The positionals, of which there must be one for each name that is not in brackets. */
  expect(...names: string[]): string[] {
    const missing = names.slice(this.positionals.length).find((name) => !name.startsWith('['));
    if (missing) throw badUsage(`${missing} is missing. See --help.`);
    if (this.positionals.length > names.length) {
      throw badUsage(`There are too many arguments. It takes ${names.join(' ') || 'none'}.`);
    }
    return this.positionals;
  }
}
