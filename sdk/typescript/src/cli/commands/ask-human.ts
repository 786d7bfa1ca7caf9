import type { Porthole } from '../../client.js';
import type { Arguments, Flag } from '../arguments.js';
import { type Command, FULL, LANE, printResult } from '../command.js';
import { type Connection, clientOf, closing, connect, linkThrough } from '../connection.js';
import { tell, withProgress } from '../terminal.js';

export const TTL_SECONDS: Flag = { name: 'ttl-seconds', value: 'N', about: 'How long the person has. Default: 600.' };

export const ttlOf = (args: Arguments): number => args.seconds(TTL_SECONDS.name, 600);

interface HandOff {
  instruction: string;
  signal: AbortSignal;
  /** Whether it is for whoever runs the command, with no agent that waits. */
  own?: boolean;
  /** In place of the flag's. */
  ttlSeconds?: number;
  onLink?: (link: string) => Promise<void>;
}

/** Prints the link, and waits until the person has pressed Done. */
export function handOff(
  browser: Porthole,
  connection: Connection,
  args: Arguments,
  { instruction, signal, own, ttlSeconds = ttlOf(args), onLink }: HandOff,
) {
  const onPending = ({ viewUrl }: { viewUrl: string }) => {
    const link = linkThrough(connection, viewUrl) + (own ? '&own=1' : '');
    tell(`Open ${link}`);
    return onLink?.(link);
  };
  return withProgress(
    () => 'the person has not pressed Done.',
    args.on('quiet'),
    () => browser.askHuman(instruction, { ttlSeconds, signal, onPending }),
  );
}

export const askHuman: Command = {
  name: 'ask-human',
  usage: 'INSTRUCTION',
  about:
    'Give the lane to a person, and wait until they are done. The link has a token only with --full-token, or with no agent token.',
  flags: [TTL_SECONDS, LANE, FULL],
  async run(args, signal) {
    const [instruction = ''] = args.expect('INSTRUCTION');
    const ended = await closing(connect(args, signal), (connection) =>
      handOff(clientOf(connection, args.on('full-token'), args.get('lane')), connection, args, { instruction, signal }),
    );
    return printResult(args, ended, ended.note ? `done: ${ended.note}` : 'done');
  },
};
