import { readFile } from 'node:fs/promises';
import { type Command, printResult } from '../command.js';

const shipped = (name: string) => readFile(new URL(`../../../${name}`, import.meta.url), 'utf8');

export const skill: Command = {
  name: 'skill',
  usage: '',
  about: 'Print the SKILL.md that teaches a coding agent these commands.',
  flags: [],
  async run(args) {
    args.expect();
    const text = await shipped('SKILL.md');
    return printResult(args, { text }, text);
  },
};

export const version: Command = {
  name: 'version',
  usage: '',
  about: 'Print the version of this program.',
  flags: [],
  async run(args) {
    args.expect();
    const { version } = JSON.parse(await shipped('package.json'));
    return printResult(args, { version }, version);
  },
};
