import type { ClaimVerdict } from '../verdict/vocabulary.js';

export const DIMENSIONS = ['search_space', 'witness_type', 'compute_budget', 'frame'] as const;

/** What stands between a result and a confirmation. No part may be empty. */
export interface Marker {
  dimension: (typeof DIMENSIONS)[number];
  what_was_tried: string;
  what_was_not_tried: string;
  reason: string;
}

export interface Unconfirmed {
  verdict: Exclude<ClaimVerdict, 'confirmed'>;
  markers: [Marker, ...Marker[]];
}

/** Only a confirmation can do without a marker. */
export type Outcome = { verdict: 'confirmed'; markers: Marker[] } | Unconfirmed;

export function marker(dimension: Marker['dimension'], tried: string, notTried: string, reason: string): Marker {
  return { dimension, what_was_tried: tried, what_was_not_tried: notTried, reason };
}

export function incomplete(reason: string, tried = 'the pre-check'): Unconfirmed {
  return { verdict: 'incomplete_frame', markers: [marker('frame', tried, 'any test of the claim', reason)] };
}

/** The types say as much, but JavaScript and the wire have none. */
export function vetMarkers(markers: readonly unknown[]): Marker[] {
  return markers.map((each, index) => {
    const given = Object(each) as Record<keyof Marker, unknown>;
    const dimension = DIMENSIONS.find((name) => name === given.dimension);
    if (!dimension) throw new TypeError(`markers[${index}] invalid: dimension must be one of ${DIMENSIONS.join(', ')}`);
    const text = (key: keyof Marker): string => {
      const value = given[key];
      if (typeof value === 'string' && value.trim()) return value;
      throw new TypeError(`markers[${index}] invalid: ${key} must be a text that is not empty`);
    };
    return marker(dimension, text('what_was_tried'), text('what_was_not_tried'), text('reason'));
  });
}

export function vetOutcome({ verdict, markers }: { verdict: string; markers: readonly unknown[] }): Outcome {
  const [first, ...others] = vetMarkers(markers);
  if (verdict === 'confirmed') return { verdict, markers: first ? [first, ...others] : [] };
  if (verdict !== 'refuted' && verdict !== 'holding' && verdict !== 'incomplete_frame') {
    throw new TypeError(`unknown verdict "${verdict}": it must be confirmed, refuted, holding or incomplete_frame`);
  }
  if (!first) throw new TypeError(`the verdict ${verdict} needs at least one marker`);
  return { verdict, markers: [first, ...others] };
}

export function vetClaim(claim: string): void {
  if (!claim.trim()) throw new TypeError('claim must not be empty');
}

export function describeError(error: unknown): string {
  return error instanceof Error ? `${error.name}: ${error.message}` : String(error);
}
