/** Three ways to put a claim to the test. None of them can confirm it. */
import { inspect } from 'node:util';
import { marker, vetMarkers, type Marker, type Unconfirmed } from './outcome.js';
import { runClaim, type ClaimResult, type Recording } from './run.js';
import { tryEach, unrefuted } from './trials.js';

export interface SampleSearch<T> {
  samples: Iterable<T>;
  /** True for a counterexample. */
  predicate: (sample: T) => unknown;
  maxSamples?: number;
  maxTimeMs?: number;
  /** What the samples were drawn from. */
  spaceDescription?: string;
  /** Words the witness. */
  describe?: (sample: T) => string;
}

export interface Breakpoint<C> {
  label: string;
  /** False refutes the claim. */
  assertion: (context: C) => unknown;
  context: C;
}

export interface Breakpoints<C> {
  breakpoints: Breakpoint<C>[];
  stopOnFirstFailure?: boolean;
  maxTimeMs?: number;
  describe?: (context: C) => string;
}

export interface Hold {
  markers: Marker[];
  notes?: string;
  /** Adds a marker if those given all have one dimension. */
  requireMultiDimension?: boolean;
}

type Result = Promise<ClaimResult<Unconfirmed>>;

export function searchCounterexample<T>(claim: string, search: SampleSearch<T>, options: Recording = {}): Result {
  const { samples, predicate, maxSamples = 10_000, maxTimeMs = 30_000, spaceDescription, describe = inspect } = search;
  return runClaim(
    claim,
    {
      preCheck: () => (maxSamples > 0 && maxTimeMs > 0) || 'the limits on samples and time must be above 0',
      action: () =>
        tryEach({ items: samples, refutes: predicate, maxItems: maxSamples, maxTimeMs, signal: options.signal }),
      postCheck(trials): Unconfirmed {
        const tried = `${trials.tried} samples${spaceDescription ? ` of ${spaceDescription}` : ''}`;
        for (const witness of trials.refuting) {
          const reason = `counter-example witness: ${describe(witness)}`;
          return {
            verdict: 'refuted',
            markers: [marker('witness_type', tried, 'the samples after the witness', reason)],
          };
        }
        const usedUp = marker(
          'search_space',
          tried,
          'every value outside the samples',
          'no sample refutes the claim, which does not prove it',
        );
        return unrefuted(trials, 'samples', trials.cutBy ? undefined : usedUp);
      },
    },
    options,
  );
}

export function assertBreakpoints<C>(claim: string, given: Breakpoints<C>, options: Recording = {}): Result {
  const { breakpoints, stopOnFirstFailure = true, maxTimeMs = 60_000, describe = inspect } = given;
  return runClaim(
    claim,
    {
      preCheck: () => (breakpoints.length > 0 && maxTimeMs > 0) || 'it takes a breakpoint, and a time limit above 0',
      action: () =>
        tryEach({
          items: breakpoints,
          refutes: async ({ assertion, context }) => !(await assertion(context)),
          goOnAfterRefutation: !stopOnFirstFailure,
          maxItems: Infinity,
          maxTimeMs,
          signal: options.signal,
        }),
      postCheck(trials): Unconfirmed {
        const tried = `${trials.tried} of ${breakpoints.length} breakpoints`;
        const [first, ...others] = trials.refuting;
        const beyond = 'every case between the breakpoints';
        if (!first)
          return unrefuted(
            trials,
            'breakpoints',
            marker('search_space', tried, beyond, 'none failed, which does not prove the claim'),
          );
        const also = others.length > 0 ? `; so did ${others.map(({ label }) => label).join(', ')}` : '';
        const reason = `the breakpoint '${first.label}' failed with the context ${describe(first.context)}${also}`;
        return { verdict: 'refuted', markers: [marker('witness_type', tried, beyond, reason)] };
      },
    },
    options,
  );
}

export async function holdVerdict(
  claim: string,
  { markers, notes, requireMultiDimension }: Hold,
  options: Recording = {},
): Result {
  const given = vetMarkers(markers);
  const dimensions = new Set(given.map(({ dimension }) => dimension));
  const narrow = marker(
    'frame',
    `markers of ${[...dimensions].join()}`,
    'any other dimension',
    'several dimensions were required',
  );
  return runClaim(
    claim,
    {
      preCheck: () => given.length > 0 || 'holding a verdict takes at least one marker',
      action: () =>
        (requireMultiDimension && dimensions.size === 1 ? [...given, narrow] : given) as Unconfirmed['markers'],
      postCheck: (all): Unconfirmed => ({ verdict: 'holding', markers: all }),
    },
    { ...options, details: { notes } },
  );
}
