import type { Porthole } from '../../client.js';
import { clientOf, closing } from '../connection.js';
import { Failure, isKind } from '../failure.js';
import { tell } from '../terminal.js';
import type { Cluster } from './cluster.js';
import { reach, type SessionConnection } from './reach.js';
import { type Context, conditionOf, isCurrent, SESSION, type Session } from './resources.js';

/** Time for a request with the largest login state. */
const WORK_SECONDS = 120;

interface OwnSession {
  name: string;
  /** Set when the chart's `limits.maxTtl` ends the session sooner than the work asked for. */
  cutOffAt?: Date;
}

type Work<T> = (browser: Porthole, connection: SessionConnection, session: OwnSession) => Promise<T>;

/** The operator refuses a `ttl` above its limit, which a tenant can read only from the session's `expiresAt`. */
async function fitToLimit(cluster: Cluster, name: string, seconds: number): Promise<OwnSession> {
  const { metadata, status } = await cluster.until(async () => {
    const session = await cluster.session(name);
    return isCurrent(session) ? session : `the operator has not looked at session ${name}.`;
  });
  if (!status?.expiresAt) return { name };
  const cutOffAt = new Date(status.expiresAt);
  const allowed = Math.floor((cutOffAt.getTime() - Date.parse(metadata.creationTimestamp)) / 1000);
  if (allowed >= seconds) return { name };
  await cluster.run('patch', SESSION, name, '--type=merge', `--patch={"spec":{"ttl":"${allowed}s"}}`);
  return { name, cutOffAt };
}

/**
 * Does the work in a new session. If this process is killed, the `idleTimeout` soon frees the pod and the context, and
 * the `ttl` removes the rest.
 */
export async function inSession<T>(cluster: Cluster, spec: object, work: Work<T>, seconds = WORK_SECONDS): Promise<T> {
  const ttl = seconds + 2 * cluster.timeoutSeconds;
  const idleTimeout = `${WORK_SECONDS + cluster.timeoutSeconds}s`;
  const lifetime = { ttl: `${ttl}s`, idleTimeout, deleteAfterExpiry: true };
  const { name } = (
    await cluster.create<Session>('BrowserSession', { generateName: 'logins-' }, { ...spec, ...lifetime })
  ).metadata;
  try {
    const session = await fitToLimit(cluster, name, ttl);
    return await closing(reach(cluster, name), (connection) => work(clientOf(connection, true), connection, session));
  } finally {
    await cluster.kubectl
      .run(['delete', SESSION, name, '--ignore-not-found', '--wait=false'])
      .catch((error) => tell(`The session ${name} stays until it expires. ${error.message}`));
  }
}

async function existingOrNew(cluster: Cluster, name: string): Promise<Context> {
  try {
    return await cluster.context(name);
  } catch (error) {
    if (!isKind(error, 'not-found')) throw error;
    const made = await cluster.create<Context>('BrowserContext', { name }, {});
    tell(`Made the context ${name}.`);
    return made;
  }
}

/** A suspension makes the operator take a last copy, and the pod goes only after that. */
async function save(cluster: Cluster, name: string, contextName: string): Promise<[Session, Context]> {
  // Only a status that has named this holder shows, by no longer naming it, that the pod is gone.
  await cluster.until(async () => {
    const context = await cluster.context(contextName);
    return context.status?.holder === name ? context : `the operator has not looked at context ${contextName}.`;
  });
  await cluster.run('patch', SESSION, name, '--type=merge', '--patch={"spec":{"suspend":true}}');
  return cluster.until<[Session, Context]>(async () => {
    const waiting = `the logins of ${contextName} are not saved yet.`;
    const session = await cluster.session(name);
    if (!isCurrent(session) || session.status?.podName) return waiting;
    const context = await cluster.context(contextName);
    return context.status?.holder === name ? waiting : [session, context];
  });
}

/** Does the work in a session that holds the context, and returns once forks would start with what it left. */
export async function changeLogins(cluster: Cluster, contextName: string, work: Work<unknown>, seconds?: number) {
  const holder = (await existingOrNew(cluster, contextName)).status?.holder;
  if (holder) cluster.note(`The session ${holder} holds ${contextName}. This goes on when it is suspended or deleted.`);
  const changeAndSave: Work<string | undefined> = async (browser, connection, own) => {
    await work(browser, connection, own);
    const { loginError } = await browser.getBrowserStatus({ signal: cluster.signal });
    const [session, context] = await save(cluster, own.name, contextName);
    const problems = [session, context]
      .map((it) => conditionOf(it, 'LoginStateSaved'))
      .filter((it) => it?.status === 'False');
    // What the browser itself leaves out, such as a Blob in IndexedDB, does not keep the rest from being saved.
    const failure = problems.find(
      (it) => it?.reason !== 'SaveFailed' || !loginError || !it.message.includes(loginError.slice(0, 80)),
    );
    if (failure) throw new Failure('not-saved', `The logins of ${contextName} are not saved: ${failure.message}`);
    if (loginError) tell(`A part of the logins is not saved: ${loginError}`);
    return context.status?.savedAt;
  };
  return inSession(cluster, { context: { name: contextName, mode: 'ReadWrite' } }, changeAndSave, seconds);
}
