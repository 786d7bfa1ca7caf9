// A site that signs a browser in, counts visits, and stops answering half-way until its gate is opened.
import { createServer } from 'node:http';

const visits = {};
let answersLeft = Number(process.argv[2]);

createServer((request, response) => {
  if (request.url === '/visits') return response.end(JSON.stringify(visits));
  response.setHeader('content-type', 'text/html');
  if (request.url === '/sign-in') response.setHeader('set-cookie', 'user=ada; HttpOnly');
  if (request.url === '/open') answersLeft = Number.POSITIVE_INFINITY;
  if (request.url.startsWith('/page/')) {
    if (answersLeft-- <= 0) return;
    visits[request.url] = (visits[request.url] ?? 0) + 1;
  }
  response.end(
    `<title>${request.headers.cookie}</title>${request.url === '/sign-in' || request.headers.cookie ? 'Signed in as ada' : ''}`,
  );
}).listen(8080);
process.on('SIGTERM', () => process.exit(0));
