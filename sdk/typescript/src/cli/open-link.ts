import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Arguments, Flag } from './arguments.js';
import { tell } from './terminal.js';

const PATIENCE_MILLIS = 20_000;

export const NO_OPEN: Flag = { name: 'no-open', about: 'Only print the link.' };

function opener(): string | undefined {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (BROWSER) return BROWSER;
  if (process.platform === 'darwin') return 'open';
  if (process.platform === 'win32') return 'explorer';
  return DISPLAY || WAYLAND_DISPLAY ? 'xdg-open' : undefined;
}

/**
 * Opens a link in the person's browser. The link has a token, and every user of a machine can read a program's
 * arguments. So the browser gets a private file, which leads to a redirect here, which shows when the file may go.
 */
export async function openLink(url: string, args: Arguments, signal: AbortSignal): Promise<void> {
  const program = opener();
  if (!program || args.on('no-open')) return;
  const secret = `/${randomUUID()}`;
  const server = createServer((request, response) => {
    if (request.url !== secret) return void response.writeHead(404).end();
    response.writeHead(303, { location: url, connection: 'close' }).end(() => server.emit('followed'));
  });
  const folder = await mkdtemp(join(tmpdir(), 'porthole-'));
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const redirect = `http://127.0.0.1:${(server.address() as AddressInfo).port}${secret}`;
    const page = join(folder, 'open.html');
    await writeFile(page, `<!doctype html><meta http-equiv="refresh" content="0; url=${redirect}">`, { mode: 0o600 });
    const fail = () => server.emit('followed', 'not');
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PORTHOLE_')));
    const child = spawn(program, [page], { stdio: 'ignore', detached: true, env });
    // Explorer ends with 1 when it has succeeded too.
    child.on('error', fail).on('exit', (code) => code && program !== 'explorer' && fail());
    child.unref();
    setTimeout(fail, PATIENCE_MILLIS).unref();
    const [failed] = await once(server, 'followed', { signal });
    if (failed) tell(`${program} did not open the link. Open it yourself.`);
  } finally {
    server.close().closeAllConnections();
    await rm(folder, { recursive: true, force: true });
  }
}
