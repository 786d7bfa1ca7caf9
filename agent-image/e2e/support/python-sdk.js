import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from './agent.js';
import { run } from './packed.js';
import { ROOT } from './sample-site.js';

const SOURCE = join(ROOT, 'sdk/python');
const { PORTHOLE_WHEELS } = process.env;

let pipHome;

/** One pip serves every environment, since installing it is the slow part of making one. */
async function pip(...args) {
  const home = tempDir();
  pipHome ??= run('python3', ['-m', 'venv', home]).then(() => home);
  // hack/dev has downloaded the dependencies. Without it, they come from the registry.
  const offline = PORTHOLE_WHEELS && { PIP_NO_INDEX: '1', PIP_FIND_LINKS: PORTHOLE_WHEELS };
  const env = { ...process.env, ...offline, PIP_DISABLE_PIP_VERSION_CHECK: '1' };
  return run(join(await pipHome, 'bin/pip'), args, { env });
}

/** Gives the wheel's path. */
export async function buildWheel() {
  const folder = tempDir();
  await pip('wheel', '--no-deps', '--wheel-dir', folder, SOURCE);
  return join(folder, readdirSync(folder)[0]);
}

/** A URL for pip. The repository is a new one, so that it has what is not committed yet. */
export async function gitUrl() {
  const cwd = tempDir();
  for (const path of ['.gitignore', 'sdk/python']) cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '--message=SDK']])
    await run('git', args, { cwd });
  return `git+file://${cwd}#subdirectory=sdk/python`;
}

/** Installs into a new environment outside the checkout. Gives a function that runs Python there, beside the tests. */
export async function install(requirement) {
  const cwd = tempDir();
  const python = join(cwd, 'venv/bin/python');
  await run('python3', ['-m', 'venv', '--without-pip', 'venv'], { cwd });
  await pip('--python', python, 'install', '--no-compile', requirement);
  cpSync(join(SOURCE, 'tests'), cwd, { recursive: true });
  return (args, env) => run(python, args, { cwd, env });
}

/** Fails when one of the module's tests does, and gives the count of those that ran. */
export async function unittest(python, module, env) {
  const program = `import sys, unittest
result = unittest.main("${module}", exit=False).result
print(result.testsRun)
sys.exit(not result.wasSuccessful())`;
  return Number(await python(['-c', program], env));
}
