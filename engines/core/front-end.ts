/** All that the core needs of a language. */
import type { Auditor } from './audit/auditor.js';
import type { Program } from './ir/program.js';
import type { Specification } from './ir/specification.js';

export interface LoweredModel {
  specification: Specification;
  /**
   * The language's own evaluator, where it can be trusted with this spec. It reads the spec as written, so it also
   * checks the front end, which the reference interpreter cannot.
   */
  auditor?: (program: Program) => Auditor | undefined;
  /** Where these tell the members of a symmetric set apart, fewer are taken as interchangeable, and nothing is refused. */
  symmetryYieldsTo?: 'invariants' | 'anything';
  /** What to do about a set that is too large to go through. */
  adviceOnSize: string;
}
