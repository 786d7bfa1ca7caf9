import { Cluster } from '../cluster/cluster.js';
import { changeLogins } from '../cluster/contexts.js';
import { placeOf } from '../cluster/identity.js';
import { checkedName } from '../cluster/kubectl.js';
import { type Command, printResult } from '../command.js';
import { clientOf, fromVariables } from '../connection.js';
import { badUsage, Failure, isKind } from '../failure.js';
import { tell } from '../terminal.js';

const LOCAL_AGENT = 'http://127.0.0.1:2468';

export const pushLogins: Command = {
  name: 'logins push',
  usage: 'CONTEXT --site HOST...',
  about:
    "Copy some sites' logins from your own Chrome into a context, once you agree in the extension. Its other logins " +
    `stay. It asks the serve --extension at PORTHOLE_API_URL, or else at ${LOCAL_AGENT}, with PORTHOLE_TOKEN.`,
  flags: [{ name: 'site', value: 'HOST', repeats: true, about: 'A host whose cookies and storage to copy.' }],
  async run(args, signal) {
    const [context, ...moreSites] = args.positionals;
    if (context === undefined) throw badUsage('CONTEXT is missing. See --help.');
    if (!args.has('site')) throw badUsage('No site is named. Give --site HOST, such as --site app.example.com.');
    checkedName(context, 'context');
    const sites = [...args.all('site'), ...moreSites].flatMap((it) => it.split(/[,\s]+/)).filter(Boolean);
    if (!process.env.PORTHOLE_TOKEN)
      throw new Failure('unauthorized', 'Set PORTHOLE_TOKEN to the token of serve --extension.');
    const chrome = clientOf(fromVariables(process.env.PORTHOLE_API_URL || LOCAL_AGENT, args), true);

    // The person is not asked for what could not be delivered.
    const cluster = new Cluster(args, signal);
    const exists = await cluster
      .context(context)
      .catch((error) => (isKind(error, 'not-found') ? undefined : Promise.reject(error)));
    const destination = `the ${exists ? '' : 'new '}context ${context} in ${await placeOf(cluster)}`;
    cluster.note("Agree to the copy in Chrome's Porthole extension.");
    const { storageState, leftOut } = await chrome.borrowBrowserLogins({ sites, destination, signal });
    const [cookies, origins] = [storageState.cookies.length, storageState.origins.length];
    if (!cookies && !origins) {
      throw new Failure(
        'not-found',
        `Chrome has no cookies or storage of ${sites.join(', ')}. Sign in there, and name the host that its address bar shows.`,
      );
    }
    for (const what of leftOut) tell(`Left out: ${what}`);

    const savedAt = await changeLogins(cluster, context, (browser) =>
      browser.setBrowserStorageState(storageState, { merge: true, signal }),
    );
    return printResult(
      args,
      { context, savedAt, cookies, origins },
      `The logins are saved in the context ${context} (cookies: ${cookies}, origins: ${origins}).`,
    );
  },
};
