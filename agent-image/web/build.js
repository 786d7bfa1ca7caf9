// Bundles the code that runs in pages, and the pages for people, into the agent's resources. Maven runs this.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
/** Given a folder, only the pages are written, and there: the gateway serves them too. */
const pagesOnly = process.argv[2];

const cmaps = here('../../node_modules/pdfjs-dist/cmaps');
const CMAPS = Object.fromEntries(readdirSync(cmaps).map((name) => [name, readFileSync(`${cmaps}/${name}`, 'base64')]));

await build({
  entryPoints: readdirSync(here('bundles')).map((name) => here(`bundles/${name}`)),
  outdir: here('../target/classes/bundles'),
  write: !pagesOnly,
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: 'bundle',
  define: { CMAPS: JSON.stringify(JSON.stringify(CMAPS)), 'import.meta.url': '""' },
  target: 'chrome120',
  logLevel: 'warning',
});

/** One file with its script and style inside, so it works under any prefix, and a policy that allows only those two. */
async function buildPage(name, title) {
  const { outputFiles } = await build({
    entryPoints: [here(`${name}/main.tsx`), here(`${name}/style.css`)],
    outdir: name,
    write: false,
    bundle: true,
    minify: true,
    target: 'es2022',
    // The SDK's packages are taken from their sources.
    tsconfig: here('../../tsconfig.json'),
    logLevel: 'warning',
  });
  const [script, style] = ['.js', '.css'].map((end) => outputFiles.find(({ path }) => path.endsWith(end)).text);
  const hash = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(style)}`,
    "connect-src 'self'",
    'img-src data: blob:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    // Only the live view is meant for a frame.
    ...(name === 'view' ? [] : ["frame-ancestors 'none'"]),
  ];
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<body><noscript>This page needs JavaScript.</noscript><script>${script}</script></body>
</html>`;
  const folder = pagesOnly ?? here('../target/classes/pages');
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${name}.html.gz`, gzipSync(html));
  writeFileSync(`${folder}/${name}.csp`, policy.join('; '));
}

await Promise.all([
  buildPage('view', 'Porthole live view'),
  buildPage('inspector', 'Porthole inspector'),
  buildPage('overview', 'Porthole overview'),
]);
