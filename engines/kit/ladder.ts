/** The limits that `rsm adopt` tries, in turn, on a model that is too large to finish. */
import type { Ladder } from '../language.js';

/** They rise slowly at first, since each step may multiply the states. */
const DEPTHS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 40, 100, 300, 1000];

export function ladderOf(flag: string, engine?: string, limits = DEPTHS): Ladder {
  return limits.map((limit) => ({ engine, args: [flag, String(limit)] }));
}
