import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * A web server on loopback. A route is a page's HTML or a handler. `url` is on 127.0.0.1 and `crossSite` on
 * localhost, which Chromium puts in another process.
 */
export async function startSite(routes = {}, address = '127.0.0.1', doctype = '<!doctype html>') {
  const server = createServer((request, response) => {
    const route = routes[new URL(request.url, 'http://site').pathname];
    if (typeof route === 'function') return route(request, response);
    response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(`${doctype}${route ?? '<title>Not found</title>Not found'}`);
  });
  await once(server.listen(0, address), 'listening');
  const { port } = server.address();
  let pages = 0;
  return {
    server,
    port,
    url: `http://${address}:${port}`,
    crossSite: `http://localhost:${port}`,
    /** Adds a route, and gives its path. */
    add(route) {
      const path = `/page-${++pages}`;
      routes[path] = route;
      return path;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
