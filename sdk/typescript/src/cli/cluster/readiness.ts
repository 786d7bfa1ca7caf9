import { Failure, isKind } from '../failure.js';
import type { Cluster } from './cluster.js';
import { conditionOf, isCurrent, SESSION, type Session } from './resources.js';

/** The agent answers in these, and says itself what is wrong with its browser. */
const ANSWERING = ['BrowserReady', 'BrowserStopped', 'BrowserFailed'];
/** The operator waits these out, but they are nearly always a mistyped name. */
const MISTAKES = ['ContextNotFound', 'PoolNotFound', 'CredentialMissing', 'CredentialMalformed', 'LoginsUnreadable'];

const isRouted = ({ status }: Session) => status?.endpoints?.api !== status?.endpoints?.service;

export const needsForward = (cluster: Cluster, session: Session): boolean =>
  cluster.args.on('port-forward') || !isRouted(session);

/** False for a caller who may not change the session, but whose first request makes the gateway wake it. */
async function wake(cluster: Cluster, session: Session): Promise<boolean> {
  const annotations = { 'porthole.dev/wake-at': new Date().toISOString() };
  const patch = `--patch=${JSON.stringify({ metadata: { annotations } })}`;
  try {
    await cluster.run('patch', SESSION, session.metadata.name, '--type=merge', patch);
    return true;
  } catch (error) {
    if (isKind(error, 'forbidden') && !needsForward(cluster, session)) return false;
    throw error;
  }
}

/** Waits until the session's agent can be called, and wakes an idle one. */
export function awaitSession(cluster: Cluster, name: string): Promise<Session> {
  let woken = false;
  return cluster.until(async () => {
    const session = await cluster.session(name);
    const ready = conditionOf(session, 'Ready');
    // An operator that is down leaves a stale status, and the browser works all the same.
    if (ready && ANSWERING.includes(ready.reason) && !session.spec.suspend) return session;
    if (!ready || !isCurrent(session)) return `the operator has not looked at session ${name}.`;
    const state = `session ${name} is ${ready.reason}: ${ready.message}`;
    if (ready.reason === 'Expired') throw new Failure('expired', `The ${state}`);
    if (ready.reason === 'Suspended') {
      const resume = `kubectl patch bs ${name} -n ${session.metadata.namespace} --type=merge -p '{"spec":{"suspend":false}}'`;
      throw new Failure('suspended', `The session ${name} is suspended. Resume it: ${resume}`);
    }
    if (session.status?.phase === 'Failed' || MISTAKES.includes(ready.reason))
      throw new Failure('start-failed', `The ${state}`);
    if (ready.reason === 'Idle' && !woken) {
      cluster.note(`Waking session ${name}.`);
      woken = await wake(cluster, session);
      if (!woken) return session;
    }
    return state;
  });
}
