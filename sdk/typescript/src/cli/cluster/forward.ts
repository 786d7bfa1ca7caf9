import { once } from 'node:events';
import { Failure } from '../failure.js';
import type { Cluster } from './cluster.js';
import { kubectlFailure } from './kubectl.js';

const AGENT_PORT = 2468;

/** Forwards a free port of this machine's loopback to the pod's agent. */
export async function forward({ kubectl, signal, timeoutSeconds }: Cluster, pod: string) {
  // In a process group of its own, which a terminal's Ctrl-C does not reach.
  const detached = process.platform !== 'win32';
  const child = await kubectl.start(['port-forward', '--address=127.0.0.1', `pod/${pod}`, `:${AGENT_PORT}`], {
    detached,
  });
  const close = () => {
    process.off('exit', close);
    child.kill();
  };
  process.on('exit', close);
  const forwarding = once(child, 'close');
  let [stdout, stderr] = ['', ''];
  child.stderr.on('data', (chunk) => {
    stderr = (stderr + chunk).slice(-2000);
  });
  const patience = setTimeout(close, timeoutSeconds * 1000);
  signal.addEventListener('abort', close);
  const port = await new Promise<string | undefined>((resolve) => {
    child.stdout.on('data', (chunk) => {
      stdout = (stdout + chunk).slice(-2000);
      const found = /127\.0\.0\.1:(\d+) ->/.exec(stdout);
      if (found) resolve(found[1]);
    });
    forwarding.then(() => resolve(undefined));
  });
  clearTimeout(patience);
  // From here on it outlasts Ctrl-C, so that a hand-off can still be cancelled through it.
  signal.removeEventListener('abort', close);
  if (port) return { baseUrl: `http://127.0.0.1:${port}`, forwarding, close };
  close();
  const { kind, message } = kubectlFailure(stderr || 'The port-forward did not start.');
  throw new Failure(
    kind,
    `${message}\nA port-forward needs 'create' on pods/portforward, as Kubernetes' edit role has.`,
  );
}
