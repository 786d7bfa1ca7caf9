import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { eventually, tempDir } from './agent.js';
import { outside } from './outside.js';

async function serve(program, argsFor, options, path) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const child = spawn(outside(`venv/bin/${program}`), argsFor(port), options);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'close');
  process.on('exit', () => child.kill('SIGKILL'));
  const url = `http://127.0.0.1:${port}`;
  await eventually(async () => (await fetch(url + path).catch(() => Promise.reject(new Error(output)))).ok, 90_000);
  return { url, stop: () => child.kill() && exited };
}

/** Django's admin, with the user `ada` and the models of `apps/shop`. `dump` gives what its database holds, and `python` runs code in it. */
export async function startDjango(password, project = 'shop') {
  const env = {
    ...process.env,
    PYTHONPATH: fileURLToPath(new URL('../apps', import.meta.url)),
    PYTHONDONTWRITEBYTECODE: '1',
    DJANGO_SETTINGS_MODULE: `${project}.settings`,
    DJANGO_SUPERUSER_PASSWORD: password,
    SHOP_DATABASE: join(tempDir(), 'shop.db'),
  };
  const manage = (...args) => execFileSync(outside('venv/bin/django-admin'), args, { env });
  manage('migrate', '--run-syncdb');
  manage('createsuperuser', '--noinput', '--username=ada', '--email=ada@example.com');
  const server = await serve(
    'django-admin',
    (port) => ['runserver', '--noreload', `127.0.0.1:${port}`],
    { env },
    '/admin/login/',
  );
  return {
    ...server,
    python: (code) => `${manage('shell', '--no-imports', '-c', code)}`,
    dump: () => JSON.parse(manage('dumpdata', 'shop')).map(({ fields }) => fields),
  };
}

/** JupyterLab on an empty `folder`, with all that would reach the internet switched off. */
export async function startJupyter(token) {
  const [folder, home] = [tempDir(), tempDir()];
  const args = (port) => [
    ...['--no-browser', '--allow-root', '--ip=127.0.0.1', `--port=${port}`, `--ServerApp.root_dir=${folder}`],
    ...[`--IdentityProvider.token=${token}`, '--LabApp.news_url=', '--LabApp.extension_manager=readonly'],
    '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
  ];
  const env = { PATH: `${outside('venv/bin')}:${process.env.PATH}`, HOME: home, SHELL: '/bin/sh', LANG: 'C.UTF-8' };
  return { ...(await serve('jupyter-lab', args, { env, cwd: folder }, '/api')), folder };
}
