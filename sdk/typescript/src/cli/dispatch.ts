import { OPERATIONS } from '../generated/commands.js';
import { Arguments, leadingWords } from './arguments.js';
import { type Command, GLOBAL_FLAGS } from './command.js';
import { skill, version } from './commands/about.js';
import { askHuman } from './commands/ask-human.js';
import { exportLogins, importLogins, login } from './commands/logins.js';
import { pushLogins } from './commands/logins-push.js';
import { mcp } from './commands/mcp.js';
import { SESSIONS } from './commands/sessions.js';
import { badUsage } from './failure.js';
import { helpOf, listing, overview, PROGRAM } from './help.js';
import { commandOf } from './operations/run.js';
import { print } from './terminal.js';

const SECTIONS = {
  'The browser': [...OPERATIONS.map(commandOf), askHuman],
  'The cluster': [...SESSIONS, login, exportLogins, importLogins, pushLogins],
  Other: [mcp, skill, version],
};
const COMMANDS: Command[] = Object.values(SECTIONS).flat();

/** Finds the command that the arguments name, and runs it or prints its help. */
export async function dispatch(argv: string[], signal: AbortSignal): Promise<number | undefined> {
  if (argv[0] === 'help') return dispatch([...argv.slice(1), '--help'], signal);
  if (argv[0] === '--version') return dispatch(['version', ...argv.slice(1)], signal);
  const [first, second] = leadingWords(argv, GLOBAL_FLAGS);
  if (first === undefined) {
    if (new Arguments(argv, GLOBAL_FLAGS, 0).on('help') || !argv.length) return void print(overview(SECTIONS));
    throw badUsage(`The command is missing. '${PROGRAM} --help' lists them.`);
  }

  const group = COMMANDS.filter(({ name }) => name.split(' ')[0] === first);
  if (!group.length) throw badUsage(`There is no command '${first}'. '${PROGRAM} --help' lists them.`);
  const exact = group.find(({ name }) => name === `${first} ${second}`);
  const command = exact ?? group.find(({ name }) => name === first);
  // `tabs` lists the tabs, and whoever knows `sessions list` will try `tabs list`.
  const alias = !exact && group.length > 1 && (second === 'list' || second === 'get');
  if (!command || (!exact && !alias && second && group.length > 1 && !command.usage)) {
    if (argv.includes('--help') || argv.includes('-h')) return void print(listing(group));
    throw badUsage(`'${[first, second].join(' ').trim()}' is not a command. Use one of these:\n${listing(group)}`);
  }

  const args = new Arguments(argv, [...command.flags, ...GLOBAL_FLAGS], exact || alias ? 2 : 1);
  if (!args.on('help')) return command.run(args, signal);
  const related = group.filter((it) => it !== command);
  return void print(helpOf(command, related));
}
