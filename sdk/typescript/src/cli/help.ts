import { basename } from 'node:path';
import type { Flag } from './arguments.js';
import { type Command, GLOBAL_FLAGS } from './command.js';
import { EXIT_CODES } from './failure.js';
import { table } from './terminal.js';

export const PROGRAM = basename(process.argv[1] ?? '').startsWith('kubectl-') ? 'kubectl porthole' : 'porthole';

const flagRow = ({ name, short, value, about, variable, repeats }: Flag) => [
  [short && `-${short},`, `--${name}`, value].filter(Boolean).join(' '),
  [about, repeats && 'May be repeated.', variable && `Or set ${variable}.`].filter(Boolean).join(' '),
];

export const listing = (commands: Command[]): string =>
  table(
    commands.map(({ name, usage, about }) => [`${name} ${usage}`, about.split(/\.(?: |$)|,? such as |: /)[0] ?? '']),
    '  ',
  );

export const overview = (sections: Record<string, Command[]>): string =>
  [
    `Usage: ${PROGRAM} COMMAND [FLAGS]`,
    'Drives a Porthole browser: the one at PORTHOLE_API_URL, with PORTHOLE_AGENT_TOKEN or PORTHOLE_TOKEN,\n' +
      `or the one of --session NAME in the current kubeconfig. '${PROGRAM} COMMAND --help' has a command's flags.`,
    ...Object.entries(sections).map(([title, commands]) => `${title}:\n${listing(commands)}`),
    `Flags of every command:\n${table(GLOBAL_FLAGS.map(flagRow), '  ')}`,
    `Exit codes:\n${EXIT_CODES}`,
  ].join('\n\n');

export function helpOf({ name, usage, about, flags, details = [] }: Command, related: Command[]): string {
  return [
    ['Usage:', PROGRAM, name, usage, '[FLAGS]'].filter(Boolean).join(' '),
    about,
    table([...details, ...flags.map(flagRow)], '  '),
    related.length > 0 && `See also:\n${listing(related)}`,
    `'${PROGRAM} --help' has --session, --json and the other flags of every command, and the exit codes.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
