import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkAnswer } from './contract.js';

export const JAR = fileURLToPath(new URL('../../target/porthole-agent.jar', import.meta.url));
export const JAVA = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin/java') : 'java';
export const TOKEN = 'test-token';

/** hack/dev test trains it as the image does. It spares each start a third of its processor time, and fits only the jar that it was made from. */
const CACHE = JAR.replace(/jar$/, 'aot');
const isCached = (jar) => jar === JAR && statSync(CACHE, { throwIfNoEntry: false })?.mtimeMs > statSync(jar).mtimeMs;

const scratch = mkdtempSync(join(tmpdir(), 'porthole-test-'));
const running = new Set();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

export const tempDir = () => mkdtempSync(join(scratch, 'd'));

/** The agent's jar as a child process. `output` collects all that it prints. */
export function runJar(args, { env = {}, jvm = [], wrapper = [], jar = JAR, cwd } = {}) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PORTHOLE_')));
  const cache = isCached(jar) ? [`-XX:AOTCache=${CACHE}`, '-Xlog:aot=off'] : [];
  const [program, ...rest] = [...wrapper, JAVA, '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', ...cache, ...jvm];
  const child = spawn(program, [...rest, '-jar', jar, ...args], {
    cwd,
    env: { ...inherited, ...env },
  });
  running.add(child);
  child.output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (child.output += chunk));
  child.exited = once(child, 'close').then(([code]) => {
    running.delete(child);
    return code;
  });
  return child;
}

/** Polls until the check returns something truthy without throwing, and gives that. */
export async function eventually(check, timeout = 45_000) {
  const end = Date.now() + timeout;
  for (;;) {
    let failure;
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      failure = error;
    }
    if (Date.now() > end) throw failure ?? new Error(`never became true: ${check}`);
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}

/** A client of one agent under one token. `get`, `post`, `put` and `delete` expect success and give the body. */
export class Client {
  constructor(base, token, defaults = {}) {
    this.base = base;
    this.token = token;
    this.defaults = defaults;
    this.cdpUrl = `${base.replace('http', 'ws')}/v1/browser/cdp?token=${token}`;
  }

  as(token) {
    return new Client(this.base, token, this.defaults);
  }

  lane(lane) {
    return new Client(this.base, this.token, { lane });
  }

  /** A path that starts with `//` is below the base, and any other below `/v1/browser`. */
  async request(method, path, input, headers = {}) {
    const url = new URL(this.base + (path.startsWith('//') ? path.slice(1) : `/v1/browser${path}`));
    const inQuery = method === 'GET' || method === 'DELETE';
    for (const [name, value] of Object.entries({ ...this.defaults, ...(inQuery ? input : {}) })) {
      url.searchParams.set(name, value);
    }
    const raw = typeof input === 'string' || input instanceof Uint8Array;
    const response = await fetch(url, {
      method,
      redirect: 'manual',
      headers: { ...(this.token && { authorization: `Bearer ${this.token}` }), ...headers },
      body: inQuery ? undefined : raw ? input : JSON.stringify(input ?? {}),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const json = /^application\/(problem\+)?json/.test(response.headers.get('content-type') ?? '');
    const answer = { status: response.status, headers: response.headers, body: json ? JSON.parse(bytes) : bytes };
    await checkAnswer(this.base, method, url, answer);
    return answer;
  }

  async ok(method, path, input) {
    const { status, body } = await this.request(method, path, input);
    assert.ok(status < 300, `${method} ${path} ${JSON.stringify(input)?.slice(0, 200)} gave ${status}: ${body.detail}`);
    return body;
  }

  get = (path, query) => this.ok('GET', path, query);
  post = (path, body) => this.ok('POST', path, body);
  put = (path, body) => this.ok('PUT', path, body);
  delete = (path, query) => this.ok('DELETE', path, query);

  /** Expects a problem of that kind from a route such as `POST /click`, and gives its detail. */
  async refuses(kind, route, input) {
    const [method, path] = route.split(' ');
    const { status, headers, body } = await this.request(method, path, input);
    assert.equal(
      body.type,
      `tag:sandboxagent.dev,2025:browser/${kind}`,
      `${route} gave ${JSON.stringify(body).slice(0, 600)}`,
    );
    assert.match(headers.get('content-type'), /^application\/problem\+json/);
    assert.equal(body.status, status);
    return body.detail;
  }

  async evaluate(expression, where = {}) {
    return (await this.post('/execute', { expression, ...where })).result;
  }

  async pid(name) {
    return (await this.get('/status')).processes.find((process) => process.name === name)?.pid;
  }

  until(state) {
    return eventually(async () => {
      const status = await this.get('/status');
      assert.equal(status.state, state, status.lastError ?? undefined);
      return status;
    });
  }
}

/** Runs `serve` on a free port. Unless `state` is null, it waits for the browser to be in that state. */
export async function startAgent({
  args = [],
  port = 0,
  stateDir = tempDir(),
  state = 'active',
  env,
  ...options
} = {}) {
  const child = runJar(['serve', `--port=${port}`, `--state-dir=${stateDir}`, ...args], {
    env: { PORTHOLE_TOKEN: TOKEN, ...env },
    ...options,
  });
  // The test cannot stop an agent that it never got, and its process would not end.
  const giveUp = (error) => {
    child.kill();
    throw error;
  };
  const base = await eventually(
    () => /Porthole is listening on ([^\s"]+)["\n]/.exec(child.output)?.[1] ?? assert.fail(child.output),
  ).catch(giveUp);
  const agent = Object.assign(new Client(base, TOKEN), { child, stateDir });
  agent.stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return child.exited;
  };
  if (state) await agent.until(state).catch(giveUp);
  return agent;
}
