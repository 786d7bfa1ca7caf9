import type { Arguments, Flag } from './arguments.js';
import { print } from './terminal.js';

export interface Command {
  /** One word or two. */
  name: string;
  /** Its positionals, as help shows them. */
  usage: string;
  about: string;
  flags: Flag[];
  /** Rows of help for the positionals. */
  details?: string[][];
  /** Gives the exit code, unless that is 0. The signal is aborted by Ctrl-C. */
  run(args: Arguments, signal: AbortSignal): Promise<number | undefined>;
}

export const GLOBAL_FLAGS: Flag[] = [
  { name: 'session', short: 's', value: 'NAME', variable: 'PORTHOLE_SESSION', about: 'The BrowserSession to use.' },
  {
    name: 'profile',
    value: 'NAME',
    variable: 'PORTHOLE_PROFILE',
    about: 'The Chrome profile, with serve --extension.',
  },
  { name: 'namespace', short: 'n', value: 'NAME', about: 'As for kubectl.' },
  { name: 'context', value: 'NAME', about: "The kubeconfig's context, as for kubectl." },
  { name: 'kubeconfig', value: 'FILE', about: 'As for kubectl.' },
  {
    name: 'gateway',
    value: 'URL',
    variable: 'PORTHOLE_GATEWAY_URL',
    about: "Get tokens from this gateway, and not from the session's Secret.",
  },
  { name: 'port-forward', about: 'Forward a port even when the session has a route.' },
  {
    name: 'session-timeout',
    value: 'SECONDS',
    about: 'How long a session may take to start or to save. Default: 120.',
  },
  { name: 'json', about: 'Print JSON, errors too.' },
  { name: 'quiet', short: 'q', about: 'Print no progress.' },
  { name: 'help', short: 'h', about: 'Print help.' },
];

export const LANE: Flag = {
  name: 'lane',
  value: 'NAME',
  variable: 'PORTHOLE_LANE',
  about: 'The lane to work in: a named set of tabs, made on first use.',
};

export const FULL: Flag = { name: 'full-token', about: 'Use PORTHOLE_TOKEN even where the agent token would do.' };

export function printResult(args: Arguments, json: unknown, text: string): undefined {
  print(args.on('json') ? JSON.stringify(json) : text);
}
