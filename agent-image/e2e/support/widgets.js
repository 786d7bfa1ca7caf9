import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const { outputFiles } = buildSync({
  entryPoints: [fileURLToPath(new URL('../widgets/index.js', import.meta.url))],
  bundle: true,
  minify: true,
  jsx: 'automatic',
  define: { global: 'window' },
  outdir: '/',
  write: false,
  logLevel: 'error',
});
const assets = outputFiles.map(({ path, contents }) => [path, (_, response) => response.end(contents)]);

/** A site whose `/?NAME` shows that page of `widgets/`. */
export const WIDGET_ROUTES = {
  ...Object.fromEntries(assets),
  '/': '<link rel=stylesheet href=/index.css><div id=root></div><script src=/index.js></script>',
};
