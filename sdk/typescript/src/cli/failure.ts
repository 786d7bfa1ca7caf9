import { HandoffError, PortholeError } from '../errors.js';

export const EXIT = { failed: 1, usage: 2, unreachable: 3, denied: 4, person: 5, timeout: 6 } as const;

export const EXIT_CODES = `  0  Done.
  1  The browser or the cluster could not do it.
  2  The command or its input is wrong.
  3  The browser or the cluster cannot be reached, or is not running.
  4  A token, RBAC or an egress rule does not allow it.
  5  A person has the lane, is needed, or did not finish a hand-off.
  6  The time ran out.`;

/** The kinds are those of the API's problems, so that a script meets one set of names. */
const CODES: Record<string, number> = {
  'invalid-request': EXIT.usage,
  'invalid-selector': EXIT.usage,
  'too-large': EXIT.usage,
  unreachable: EXIT.unreachable,
  unavailable: EXIT.unreachable,
  'not-active': EXIT.unreachable,
  'no-capacity': EXIT.unreachable,
  suspended: EXIT.unreachable,
  expired: EXIT.unreachable,
  unauthorized: EXIT.denied,
  forbidden: EXIT.denied,
  'egress-denied': EXIT.denied,
  'human-in-control': EXIT.person,
  'handoff-unfinished': EXIT.person,
  timeout: EXIT.timeout,
};

export const exitCodeOf = (kind: string): number => CODES[kind] ?? EXIT.failed;

/** Why a command ends. The message gives the cause, and then what to do. */
export class Failure extends Error {
  constructor(
    readonly kind: string,
    message: string,
  ) {
    super(message);
  }

  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    if (error instanceof HandoffError) return new Failure('handoff-unfinished', error.message);
    if (!(error instanceof PortholeError)) return new Failure('internal', messageOf(error));
    if (error.kind !== 'unreachable') return new Failure(error.kind, error.message);
    const advice = 'Check the address. With --session, add --port-forward to go through kubectl instead.';
    return new Failure(error.kind, `${error.message} Cause: ${messageOf(error)}. ${advice}`);
  }
}

export const badUsage = (message: string): Failure => new Failure('invalid-request', message);

export const isKind = (error: unknown, kind: string): boolean => Failure.from(error).kind === kind;

/** The innermost cause, since `fetch` itself says only that it failed. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof AggregateError) return messageOf(error.errors[0]);
  return error.cause ? messageOf(error.cause) : error.message;
}
