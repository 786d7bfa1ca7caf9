import { execFile } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { tempDir } from './agent.js';
import { ROOT } from './sample-site.js';

/** What an application would bring itself. They are copied, so that the test needs no registry. */
const OTHERS = [
  'react',
  'react-dom',
  'scheduler',
  'ws',
  'csstype',
  'undici-types',
  '@types/node',
  '@types/react',
  '@types/react-dom',
];

export const NODE_ONLY = { lib: ['es2022'], types: ['node'] };

/** Gives what the program printed. A failure's message has that too. */
export async function run(program, args, options) {
  try {
    return (await promisify(execFile)(program, args, { timeout: 240_000, ...options })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** A new folder outside the checkout, with both packages installed from their tarballs, and programs that use them. */
export async function installPacked() {
  const cwd = tempDir();
  await run('npm', ['pack', '--workspaces', '--pack-destination', cwd], { cwd: ROOT });
  const tarballs = readdirSync(cwd).map((name) => `./${name}`);
  writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
  await run('npm', ['install', '--offline', '--legacy-peer-deps', '--no-audit', ...tarballs], { cwd });
  for (const name of OTHERS)
    cpSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name), { recursive: true });
  cpSync(new URL('../consumer', import.meta.url), cwd, { recursive: true });
  return cwd;
}

/** Installs the packed SDK as `npm install --global` does, and gives the folder with its programs. */
export async function installCommandLine(cwd = tempDir()) {
  // A copy is packed, since another test may be writing the checkout's own dist.
  const copy = tempDir();
  const filter = (path) => !/typescript\/(dist|LICENSE)$/.test(path);
  for (const name of ['sdk/typescript', 'tsconfig.json', 'LICENSE'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true, filter });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  await run('npm', ['pack', '--pack-destination', cwd], { cwd: join(copy, 'sdk/typescript') });
  await run('npm', ['install', '--global', '--offline', '--no-audit', '--prefix', cwd, `./${readdirSync(cwd)[0]}`], {
    cwd,
  });
  return join(cwd, 'bin');
}

/** Checks the files and the packages' declarations strictly, and writes JavaScript beside the files. */
export function compile(cwd, files, options) {
  const compilerOptions = { strict: true, target: 'es2022', module: 'nodenext', jsx: 'react-jsx', ...options };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  return run(join(ROOT, 'node_modules/.bin/tsc'), [], { cwd });
}
