/**
 * `undefined` is an operation with no value, such as a division by zero. `too-large` is one that has a value, which
 * would take too much to work out: it leaves a gap in a search, and says nothing against the spec.
 */
export type FailureKind = 'undefined' | 'assertion' | 'too-large';

/** Ends the evaluation of a spec's expression. It is no Error, since taking a stack would slow a search that goes on. */
export class Failure {
  /** The action that was being taken, where steps are named. */
  action?: string;

  constructor(
    readonly kind: FailureKind,
    readonly message: string,
    readonly site?: number,
  ) {}
}

export function fail(message: string, site?: number, kind: FailureKind = 'undefined'): never {
  // eslint-disable-next-line @typescript-eslint/only-throw-error
  throw new Failure(kind, message, site);
}

/** What a caught value says about the spec. Any other is a fault of rsm, and is thrown again. */
export function asFailure(caught: unknown): Failure {
  if (caught instanceof Failure) return caught;
  if (caught instanceof RangeError && caught.message.includes('call stack'))
    return new Failure('too-large', 'an expression is nested, or recurs, too deeply');
  throw caught;
}

/** Thrown before any search, for a construct that the core cannot check. The message is a noun phrase. */
export class Unsupported extends Error {
  constructor(
    construct: string,
    readonly site: number,
  ) {
    super(construct);
  }
}

/** A construct that no checker could give a meaning, and so a mistake in the spec. */
export class Meaningless extends Unsupported {}
