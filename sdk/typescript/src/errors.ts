import type { AgentProblemKind, BrowserHandoffInfo, Problem } from './types.js';

/** The last part of a problem's `type`. `unreachable` is the SDK's own, for a request that got no answer. */
export type ProblemKind =
  AgentProblemKind | 'suspended' | 'expired' | 'no-capacity' | 'too-many-requests' | 'unreachable';

const PROBLEM_PREFIX = 'tag:sandboxagent.dev,2025:browser/';

/** A request that failed. The message says what to do. */
export class PortholeError extends Error {
  override readonly name = 'PortholeError';

  /** @param status the HTTP status, or 0 where there was no answer */
  constructor(
    readonly kind: ProblemKind,
    readonly status: number,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  static async from(response: Response): Promise<PortholeError> {
    const body: (Partial<Problem> & { error?: Partial<Problem> }) | null = await response.json().catch(() => null);
    // `/command` wraps its problem.
    const problem = body?.error ?? body;
    if (typeof problem?.type === 'string' && problem.type.startsWith(PROBLEM_PREFIX)) {
      const kind = problem.type.slice(PROBLEM_PREFIX.length) as ProblemKind;
      return new PortholeError(kind, response.status, String(problem.detail));
    }
    const message = `Something between here and the session answered with status ${response.status}.`;
    return new PortholeError('unavailable', response.status, message);
  }
}

/** A hand-off that was declined, cancelled or left to expire. */
export class HandoffError extends Error {
  override readonly name = 'HandoffError';

  constructor(readonly handoff: BrowserHandoffInfo) {
    super(`The hand-off ended as ${handoff.state}${handoff.note ? `: ${handoff.note}` : '.'}`);
  }
}
