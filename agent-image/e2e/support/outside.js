import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

/** Where hack/dev has put what others wrote. */
export const outside = (path) =>
  join(
    process.env.PORTHOLE_OUTSIDE ?? assert.fail('run this through hack/dev test agent, which installs what it needs'),
    path,
  );

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
/** Demos load fonts and scripts from the internet, which no test may reach. */
const POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'";

/** The folders of pages by their source, each with the pages in it. */
export function outsidePages() {
  const source = (root, pattern) => ({
    root,
    pages: readdirSync(root, { recursive: true })
      .filter((path) => pattern.test(path))
      .sort(),
  });
  return {
    miniwob: source(outside('tasks/miniwob/html'), /^miniwob\/.*\.html$/),
    python: source('/usr/share/doc/python3-doc/html', /^((tutorial|faq|using)\/.*|index|search)\.html$/),
    git: source('/usr/share/doc/git-doc', /^git-[a-c][a-z]+\.html$/),
    demos: source(
      outside('demos'),
      /^(jquery-ui-dist\/index|dragula\/index|jstree\/demo\/basic\/index|semantic-ui\/examples\/(components\/)?[a-z]+)\.html$/,
    ),
  };
}

/** Serves `/MODE/SOURCE/PATH`. Mode `standards` gives each page a doctype, and `quirks` takes it away. */
export async function servePages(sources) {
  const server = createServer(async (request, response) => {
    const [, mode, source, ...path] = new URL(request.url, 'http://site').pathname.split('/');
    try {
      const file = join(sources[source].root, ...path);
      let body = await readFile(file);
      if (file.endsWith('.html')) {
        const bare = `${body}`.replace(/^[\s\S]{0,200}?<!doctype[^>]*>/i, '');
        body = mode === 'standards' ? `<!doctype html>${bare}` : bare;
      }
      const type = TYPES[extname(file)] ?? 'application/octet-stream';
      response.writeHead(200, { 'content-type': type, 'content-security-policy': POLICY }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
