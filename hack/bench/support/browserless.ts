import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PEERS } from './drivers.ts';
import { start, tempDir } from './processes.ts';

const PACKAGE = join(PEERS, '@browserless.io/browserless');
const PORT = 3939;

/** Starts browserless on that Chromium, and gives its CDP URL. */
export async function startBrowserless(chromium: string): Promise<string> {
  const env = { PLAYWRIGHT_BROWSERS_PATH: tempDir(), HOST: '127.0.0.1', PORT: `${PORT}`, TIMEOUT: '3600000' };
  // It launches only the Chromium that its Playwright would have downloaded, so that path is made to lead to ours.
  const expected = execFileSync(process.execPath, ['-p', 'require("playwright-core").chromium.executablePath()'], {
    cwd: PACKAGE,
    env,
    encoding: 'utf8',
  }).trim();
  mkdirSync(dirname(expected), { recursive: true });
  symlinkSync(chromium, expected);
  await start(process.execPath, [join(PACKAGE, 'build/index.js')], env, PACKAGE).prints(/(listening) on/i);
  return `ws://127.0.0.1:${PORT}/chromium`;
}
