// Bundles the extension's scripts, so that this folder can be loaded, and copies it into the agent's resources. Maven runs this.
import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// Not minified, so that people can read what they load.
await build({
  entryPoints: { worker: here('src/worker/main.ts'), popup: here('src/popup/main.ts') },
  outdir: here('dist'),
  bundle: true,
  target: 'chrome127',
  logLevel: 'warning',
});

for (const name of ['manifest.json', 'popup.html', 'popup.css', 'dist']) {
  cpSync(here(name), here(`../target/classes/extension/${name}`), { recursive: true });
}
