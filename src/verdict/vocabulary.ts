/** The other tools' words for a verdict. They are views of rsm's own, and this is the only place that maps them. */
import type { Verdict } from './result.js';

export const VOCABULARY = {
  PASS: {
    machine: 'PROVED',
    holds: true,
    claim: 'confirmed',
    means: 'Every reachable state was examined, and the property holds.',
  },
  VIOLATION: {
    machine: 'REFUTED',
    holds: false,
    claim: 'refuted',
    means: 'A counterexample was found, and replayed.',
  },
  UNPROVEN: {
    machine: 'UNDETERMINED',
    holds: null,
    claim: 'holding',
    means: 'No counterexample was found, but not every state was examined. This is not a pass.',
  },
  ERROR: {
    machine: 'ERROR',
    holds: null,
    claim: 'incomplete_frame',
    means: 'Nothing was checked. This is not a pass.',
  },
} as const satisfies Record<Verdict, object>;

export type ClaimVerdict = (typeof VOCABULARY)[Verdict]['claim'];

export const DFUMT: Record<ClaimVerdict, string> = {
  confirmed: 'TRUE',
  refuted: 'FALSE',
  holding: 'NEITHER',
  incomplete_frame: 'ZERO',
};
