import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';

const WAIT_MS = 25_000;
/** A session whose name begins so is busy: its cookies change as often as an agent looks at them. */
const BUSY = 'busy';
const CHANGE_MS = 2_000;
const COOKIE_BYTES = 20_000;

interface Assignment {
  id: string;
  podUid: string;
  token: string;
  session: { uid: string; name: string };
}

/**
 * The agents of all simulated pods, on one address: a request names its pod by UID or by token. It refuses nothing, and
 * `/offered` lists the sessions that each pod was assigned, so a pod that is handed out twice shows.
 */
export function serveAgents(): { forget(podUid: string): void } {
  const byPod = new Map<string, Assignment>();
  const byToken = new Map<string, Assignment>();
  const offered: Record<string, string[]> = {};

  const isBusy = (held?: Assignment) => held?.session.name.startsWith(BUSY);

  function stateOf(held?: Assignment) {
    const loginRevision = isBusy(held) ? `${Math.floor(Date.now() / CHANGE_MS)}` : undefined;
    const revision = held ? `${held.id}${loginRevision ?? ''}` : 'spare';
    return {
      revision,
      assignmentId: held?.id,
      loginRevision,
      browser: 'active',
      browserVersion: 'simulated',
      idleMillis: 0,
    };
  }

  function report(response: ServerResponse, seen: string | null, held?: Assignment): void {
    const wait = seen !== stateOf(held).revision ? 0 : isBusy(held) ? CHANGE_MS : WAIT_MS;
    const timer = setTimeout(() => response.end(JSON.stringify(stateOf(held))), wait);
    response.on('close', () => clearTimeout(timer));
  }

  function forget(podUid: string): void {
    byToken.delete(byPod.get(podUid)?.token ?? '');
    byPod.delete(podUid);
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://agent');
    const seen = searchParams.get('seen');
    const held = byToken.get(request.headers.authorization?.replace('Bearer ', '') ?? '');
    switch (pathname) {
      case '/internal/assignment': {
        const given = (await json(request)) as Assignment;
        forget(given.podUid);
        byPod.set(given.podUid, given);
        byToken.set(given.token, given);
        offered[given.podUid] = [...new Set(offered[given.podUid]).add(given.session.uid)];
        return report(response, null, given);
      }
      case '/internal/spare':
        return byPod.has(searchParams.get('pod') ?? '') ? response.writeHead(403).end() : report(response, seen);
      case '/internal/state':
        return held ? report(response, seen, held) : response.writeHead(503).end();
      case '/internal/logins':
        return isBusy(held) ? response.end(gzipSync(randomBytes(COOKIE_BYTES))) : response.writeHead(404).end();
      case '/offered':
        return response.end(JSON.stringify(offered));
      default:
        return response.writeHead(404).end();
    }
  }

  createServer({ keepAliveTimeout: 30_000 }, (request, response) => {
    answer(request, response).catch((error) => response.destroy(error));
  }).listen({ port: 2468, backlog: 4096 });
  return { forget };
}
