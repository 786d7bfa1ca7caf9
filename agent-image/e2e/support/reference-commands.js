// Makes docs/reference/commands.md from the declarations of `porthole`, and from the help of the agent's jar.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { runJar } from './agent.js';
import { code, page, pathOf, plain, table } from './reference-markdown.js';

export const COMMANDS = pathOf('docs/reference/commands.md');
const CLI = pathOf('sdk/typescript/src/cli');
const AGENT_COMMANDS = ['serve', 'doctor', 'install browser'];

/** Bundles the sources, so that the SDK need not be built, nor export its list of commands. */
async function loadDeclarations() {
  const source = readFileSync(`${CLI}/dispatch.ts`, 'utf8');
  const contents = `${source}\nexport const declared = { sections: SECTIONS, globalFlags: GLOBAL_FLAGS };`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: CLI, loader: 'ts' },
    bundle: true,
    write: false,
    platform: 'node',
    format: 'esm',
  });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)).declared;
}

const flagRow = ({ name, short, value, about, variable, repeats }) => [
  [short && `-${short},`, `--${name}`, value].filter(Boolean).join(' '),
  [about, repeats && 'May be repeated.', variable && `Or set ${code(variable)}.`].filter(Boolean).join(' '),
];

const inputTable = (rows) =>
  rows.length > 0 &&
  table(
    ['Argument or flag', 'Meaning'],
    rows.map(([name, about]) => [code(name), plain(about)]),
  );

const section = ({ name, usage, about, flags, details = [] }) => [
  `### ${name}`,
  code(`porthole ${name} ${usage}`.trim()),
  plain(about),
  inputTable([...details, ...flags.map(flagRow)]),
];

async function agentSection(command) {
  // So wide that no description wraps. The home folder is in a default, and must not be this machine's.
  const jar = runJar([...command.split(' '), '--help'], { jvm: ['-Dpicocli.usage.width=2000', '-Duser.home=~'] });
  if ((await jar.exited) !== 0) throw new Error(`${command} --help failed: ${jar.output}`);
  const [, about] = /^Usage: .*\n(.*)/m.exec(jar.output);
  const flags = [...jar.output.matchAll(/^ +((?:-\w, )?--\S+)\s+(.*)/gm)].map(([, name, meaning]) => [name, meaning]);
  return [
    `### porthole-agent ${command}`,
    plain(about),
    inputTable(flags.filter(([name]) => !/--(help|version)$/.test(name))),
  ];
}

export async function commandsPage() {
  const { sections, globalFlags } = await loadDeclarations();
  const agent = await Promise.all(AGENT_COMMANDS.map(agentSection));
  return page('Commands', "the command line's declarations and the agent's `--help`", [
    'These are the commands of `porthole`, and those of [the agent](#the-agent). [The command line](../agents/cli.md) says how to install and use `porthole`, and has its exit codes.',
    '## Flags of every command',
    inputTable(globalFlags.map(flagRow)),
    ...Object.entries(sections).flatMap(([title, commands]) => [`## ${title}`, ...commands.flatMap(section)]),
    '## The agent',
    'These commands run [the agent without a cluster](../agents/agent.md). A name in parentheses is the environment variable that does the same as the flag.',
    ...agent.flat(),
  ]);
}
