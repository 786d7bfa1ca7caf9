import { Cluster } from '../cluster/cluster.js';
import { changeLogins, inSession } from '../cluster/contexts.js';
import { checkedName } from '../cluster/kubectl.js';
import type { SessionConnection } from '../cluster/reach.js';
import { conditionOf } from '../cluster/resources.js';
import { type Command, printResult } from '../command.js';
import { endpointOf } from '../connection.js';
import { badUsage, Failure } from '../failure.js';
import { openOutput, readInput } from '../files.js';
import { NO_OPEN, openLink } from '../open-link.js';
import { harmless, tell } from '../terminal.js';
import { handOff, TTL_SECONDS, ttlOf } from './ask-human.js';

const LOAD_SECONDS = 60;
/** The most that a person can add to a hand-off with Extend. */
const EXTENSION_SECONDS = 3600;
const SAVE_SECONDS = 30;
const FORMS = 'Give an export, a storageState, a cookies.txt or a list of cookies.';

/** What to ask of the person, and for how long, so that the login can be saved before the session is cut off. */
function signInTask(host: string, ttlSeconds: number, cutOffAt?: Date) {
  const instruction = `Sign in to ${host}, and then press Done.`;
  if (!cutOffAt) return { instruction, ttlSeconds };
  const time = cutOffAt.toLocaleTimeString([], { timeStyle: 'short' });
  const left = Math.floor((cutOffAt.getTime() - Date.now()) / 1000) - SAVE_SECONDS;
  return {
    instruction: `${instruction} The cluster ends this browser at ${time}, even if you extend.`,
    ttlSeconds: Math.min(ttlSeconds, Math.max(left, SAVE_SECONDS)),
  };
}

export const login: Command = {
  name: 'login',
  usage: 'CONTEXT URL',
  about: 'Sign in to a site yourself, and save the login in a BrowserContext. A context that does not exist is made.',
  flags: [TTL_SECONDS, NO_OPEN],
  async run(args, signal) {
    const [context = '', url = ''] = args.expect('CONTEXT', 'URL');
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw badUsage(`'${url}' is no address. Start it with https://.`);
    const savedAt = await changeLogins(
      new Cluster(args, signal),
      context,
      async (browser, connection, { cutOffAt }) => {
        await browser.browserNavigate({ url, waitUntil: 'domcontentloaded', signal });
        await handOff(browser, connection, args, {
          ...signInTask(new URL(url).host, ttlOf(args), cutOffAt),
          signal,
          own: true,
          onLink: (link) => openLink(link, args, signal),
        });
      },
      LOAD_SECONDS + ttlOf(args) + EXTENSION_SECONDS,
    );
    return printResult(args, { context, savedAt }, `The login is saved in the context ${context}.`);
  },
};

export const exportLogins: Command = {
  name: 'logins export',
  usage: 'CONTEXT [FILE]',
  about: "Write a context's logins to a private file, or to standard output. The file is Playwright's storageState.",
  flags: [],
  async run(args, signal) {
    const [context = '', file = '-'] = args.expect('CONTEXT', '[FILE]');
    const output = await openOutput(file, { secret: true });
    const cluster = new Cluster(args, signal);
    const stored = await cluster.until(async () => {
      const found = await cluster.context(context);
      return conditionOf(found, 'LoginStateSaved') ? found : `the operator has not looked at context ${context}.`;
    });
    const saved = conditionOf(stored, 'LoginStateSaved');
    // An empty export must not take the place of a good backup.
    if (!stored.status?.savedAt)
      throw new Failure('not-found', `The context ${context} has no logins. ${saved?.message}`);
    if (saved?.status !== 'True') tell(`These are the logins of ${stored.status.savedAt}. ${saved?.message}`);

    const fork = { context: { name: context, mode: 'Fork' } };
    const state = await inSession(cluster, fork, (browser) => browser.getBrowserStorageState({ signal }));
    await output(harmless(`${JSON.stringify(state)}\n`));
    if (file === '-') return undefined;
    const [cookies, origins] = [state.cookies.length, state.origins.length];
    return printResult(
      args,
      { file, cookies, origins },
      `Wrote ${file} (cookies: ${cookies}, origins: ${origins}). Keep it as a password.`,
    );
  },
};

/** Gives the agent's complaint when it could use only a part. The bytes go as they are: it reads every encoding. */
async function load({ baseUrl, token }: SessionConnection, content: Uint8Array, signal: AbortSignal) {
  try {
    await endpointOf(baseUrl, token).send({ method: 'PUT', path: '/v1/browser/storage-state', content }, { signal });
    return undefined;
  } catch (error) {
    const { kind, message } = Failure.from(error);
    const unusable = /^All was set but: (.*)/s.exec(message)?.[1];
    if (unusable !== undefined) return unusable;
    throw kind === 'invalid-request' ? badUsage(`The file cannot be used. ${message} ${FORMS}`) : error;
  }
}

export const importLogins: Command = {
  name: 'logins import',
  usage: 'CONTEXT FILE',
  about:
    "Put a file's logins into a context. An export or a storageState replaces its logins, and a cookies.txt or a list " +
    'of cookies adds to them. A context that does not exist is made.',
  details: [['FILE', 'The file to send, or - for standard input.']],
  flags: [{ name: 'partial', about: 'Save the rest when some entries cannot be used.' }],
  async run(args, signal) {
    const [context = '', file = ''] = args.expect('CONTEXT', 'FILE');
    checkedName(context, 'context');
    const content = await readInput(file, signal);
    if (!content.length) throw badUsage(`${file} is empty. ${FORMS}`);
    const cluster = new Cluster(args, signal);
    // Only a browser can say which cookies it takes, and by then the ones that it had are gone.
    const unusable = await inSession(cluster, {}, (_, connection) => load(connection, content, signal));
    if (unusable && !args.on('partial')) {
      throw badUsage(
        `Nothing was changed, since ${file} has entries that cannot be used: ${unusable} Mend them, or give --partial.`,
      );
    }
    const savedAt = await changeLogins(cluster, context, async (_, connection) => {
      const leftOut = await load(connection, content, signal);
      if (leftOut) tell(`Left out: ${leftOut}`);
    });
    return printResult(args, { context, savedAt }, `The logins are saved in the context ${context}.`);
  },
};
