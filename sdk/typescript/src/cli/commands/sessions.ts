import { once } from 'node:events';
import type { Arguments } from '../arguments.js';
import { Cluster } from '../cluster/cluster.js';
import { checkedName } from '../cluster/kubectl.js';
import { reach } from '../cluster/reach.js';
import { awaitSession } from '../cluster/readiness.js';
import { conditionOf, SESSION, type Session } from '../cluster/resources.js';
import { type Command, LANE, printResult } from '../command.js';
import { closing, linkThrough } from '../connection.js';
import { badUsage, Failure } from '../failure.js';
import { NO_OPEN, openLink } from '../open-link.js';
import { readJson } from '../operations/values.js';
import { table, tell } from '../terminal.js';

function summary(session: Session) {
  const { metadata, spec, status } = session;
  const { reason, message } = conditionOf(session, 'Ready') ?? {};
  return {
    name: metadata.name,
    namespace: metadata.namespace,
    phase: status?.phase ?? 'Pending',
    reason,
    message,
    humanNeeded: conditionOf(session, 'HumanNeeded')?.status === 'True',
    createdAt: metadata.creationTimestamp,
    expiresAt: status?.expiresAt,
    spec,
  };
}

const list: Command = {
  name: 'sessions list',
  usage: '',
  about: 'List the sessions.',
  flags: [{ name: 'all-namespaces', short: 'A', about: 'As for kubectl.' }],
  async run(args, signal) {
    args.expect();
    const everywhere = args.on('all-namespaces');
    const { items } = await new Cluster(args, signal).get<{ items: Session[] }>(
      SESSION,
      `--all-namespaces=${everywhere}`,
    );
    const sessions = items.map(summary);
    const rows = [
      ['NAMESPACE', 'NAME', 'PHASE', 'REASON', 'CONTEXT', 'HUMAN NEEDED', 'CREATED'],
      ...sessions.map(({ namespace, name, phase, reason = '-', spec, humanNeeded, createdAt }) => {
        return [namespace, name, phase, reason, spec.context?.name ?? '-', humanNeeded ? 'yes' : 'no', createdAt];
      }),
    ];
    const text = sessions.length ? table(rows.map((row) => row.slice(everywhere ? 0 : 1))) : 'There are no sessions.';
    return printResult(args, { sessions }, text);
  },
};

async function specOf(args: Arguments, signal: AbortSignal): Promise<object> {
  const base = await readJson(args.get('spec') ?? '{}', '--spec', signal);
  if (typeof base !== 'object' || !base || Array.isArray(base)) throw badUsage('--spec must be a JSON object.');
  if (args.has('fork') && args.has('hold')) throw badUsage('A session has one context. Give --fork or --hold.');
  const name = args.get('fork') ?? args.get('hold');
  const flagged = {
    url: args.get('url'),
    pool: args.get('pool'),
    ttl: args.get('ttl'),
    idleTimeout: args.get('idle-timeout'),
    context: name === undefined ? undefined : { name, mode: args.has('fork') ? 'Fork' : 'ReadWrite' },
    credentials: args.has('credential') ? args.all('credential') : undefined,
  };
  return { ...base, ...Object.fromEntries(Object.entries(flagged).filter(([, value]) => value !== undefined)) };
}

const create: Command = {
  name: 'sessions create',
  usage: '[NAME]',
  about: 'Make a session, wait until it is ready, and print its name.',
  flags: [
    { name: 'url', value: 'URL', about: 'The first page.' },
    { name: 'fork', value: 'CONTEXT', about: "Start with this BrowserContext's logins, and write nothing back." },
    { name: 'hold', value: 'CONTEXT', about: 'Hold this BrowserContext, and save logins in it.' },
    { name: 'pool', value: 'NAME', about: 'Take a warm browser from this BrowserPool.' },
    { name: 'credential', value: 'SECRET', repeats: true, about: 'A stored credential that it may sign in with.' },
    { name: 'ttl', value: 'DURATION', about: 'Expire this long after now, such as 2h.' },
    { name: 'idle-timeout', value: 'DURATION', about: 'Suspend after this long with no activity, such as 10m.' },
    { name: 'spec', value: 'JSON', about: 'The other fields of the spec: JSON, @FILE, or - for standard input.' },
    { name: 'no-wait', about: 'Do not wait until it is ready.' },
  ],
  async run(args, signal) {
    const [name] = args.expect('[NAME]');
    const metadata = name === undefined ? { generateName: 'browser-' } : { name: checkedName(name, 'session') };
    const cluster = new Cluster(args, signal);
    let session = await cluster.create<Session>('BrowserSession', metadata, await specOf(args, signal));
    const made = session.metadata.name;
    if (!args.on('no-wait') && !session.spec.suspend) {
      session = await awaitSession(cluster, made).catch((error) => {
        const where = `${made} -n ${session.metadata.namespace}`;
        tell(`The session ${made} was made. 'porthole sessions delete ${where}' removes it.`);
        throw error;
      });
    }
    return printResult(args, summary(session), made);
  },
};

const remove: Command = {
  name: 'sessions delete',
  usage: 'NAME...',
  about: 'Delete sessions, with the logins and files that no context keeps.',
  flags: [],
  async run(args, signal) {
    const names = args.positionals.map((name) => checkedName(name, 'session'));
    if (!names.length) throw badUsage('NAME is missing. Name the sessions to delete.');
    const cluster = new Cluster(args, signal);
    // With one name mistyped, none is deleted.
    for (const name of names) await cluster.session(name);
    await cluster.run('delete', SESSION, ...names);
    return printResult(args, { deleted: names }, `Deleted ${names.join(', ')}.`);
  },
};

const view: Command = {
  name: 'sessions view',
  usage: '[NAME]',
  about: "Open a session's live view, and print its link. With a port-forward, it runs until Ctrl-C.",
  flags: [LANE, NO_OPEN],
  async run(args, signal) {
    const [name = args.get('session')] = args.expect('[NAME]');
    if (!name) throw badUsage('NAME is missing. Name the session to view.');
    return closing(reach(new Cluster(args, signal), name), async (connection) => {
      const lane = args.get('lane');
      const viewUrl = linkThrough(connection, connection.viewUrl) + (lane ? `&lane=${encodeURIComponent(lane)}` : '');
      const interrupted = once(signal, 'abort');
      printResult(args, { viewUrl }, viewUrl);
      await openLink(viewUrl, args, signal);
      if (!connection.forwarding) return undefined;
      tell('The link works while this runs. Ctrl-C ends it.');
      await Promise.race([connection.forwarding, interrupted]);
      throw new Failure('unreachable', 'The port-forward has ended, as when the pod goes. Run this again.');
    });
  },
};

export const SESSIONS = [list, create, remove, view];
