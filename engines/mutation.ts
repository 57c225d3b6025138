/** How a language makes a model slightly wrong. */
import type { SourceLocation } from './evidence.js';
import type { Host } from './host.js';
import type { Edit } from './kit/edits.js';
import type { SourceFile } from './kit/source.js';
import type { Task } from './language.js';

export type MutationRule =
  | 'drop-guard'
  | 'negate-guard'
  | 'shift-comparison'
  | 'shift-constant'
  | 'swap-and-or'
  | 'swap-plus-minus'
  | 'swap-union-difference'
  | 'leave-unchanged'
  | 'remove-action'
  | 'remove-fairness'
  | 'split-atomic';

/** One change to the text of one file, as the task's sources give it. */
export interface Mutation extends Edit {
  path: string;
  rule: MutationRule;
  /** The properties that use the changed definition. They change with it, so its mutant is no test of them. */
  alters?: string[];
}

/** The property that stands for a model's own assertions. TLA+ gives it a capital. */
export const ASSERTIONS = 'assert';

/** In a comment, with a colon and a reason, it keeps mutations off a line. */
export const EXEMPTION_MARK = 'NO-MUTATE';

/** No mutation that starts in this stretch of a file is tried. */
export interface Exemption {
  start: number;
  end: number;
  /** Where the mark stands. */
  offset: number;
  /** All that follows the mark. */
  remark: string;
}

export interface Mutator {
  /** Of the model in the user's own files: never of a property, or of what only the properties use. */
  mutations(task: Task, host: Host): Promise<Mutation[]>;
  /** Finds where a property is defined, by its name in a result. */
  definitions(task: Task): (property: string) => SourceLocation | undefined;
  /** For a language that has no comments. */
  exemptions?(file: SourceFile): Exemption[];
  /** What else an edited file needs before it can be checked, such as the removal of a translation. */
  finish?(text: string): string;
  /**
   * The files of a twin, by path: the mutated spec under the name `stem`, with what it needs beside it, and with
   * `expect` as its EXPECT line. Undefined if this mutation cannot be saved so.
   */
  twin(
    task: Task,
    mutated: { path: string; text: string },
    stem: string,
    expect: string,
  ): Record<string, string> | undefined;
}
