export type RefusalKind =
  'not-found' | 'not-actionable' | 'stale-ref' | 'invalid-selector' | 'invalid-request' | 'too-large';

/** Thrown in the page, and answered to the caller as the problem of that kind. */
export class Refusal extends Error {
  // Each bundle has its own copy of this class, so instanceof cannot tell.
  override readonly name = 'Refusal';

  constructor(
    readonly kind: RefusalKind,
    readonly detail: string,
  ) {
    super(detail);
  }
}
