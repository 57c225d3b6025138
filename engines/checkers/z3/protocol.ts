/** What passes between rsm and its Z3 process. Every reply is wrapped, so that nothing a script prints is an answer. */

export interface Request {
  text: string;
  /** For a check: the commands to run at once after each answer. */
  after?: Record<'sat' | 'unknown', string[]>;
  /**
   * For a check of premises: the indexes of the checks that rest on them. It runs only if one of those was unsat, and
   * with a limit in proportion to the work that this took, since a model of quantified premises may never be found.
   */
  premisesOfChecks?: number[];
}

export interface Reply {
  /** The request's place in the list. One that succeeds in silence gets no reply. */
  index: number;
  text: string;
  failed: boolean;
  /** The replies to the `after` commands; null where one failed. */
  after: (string | null)[];
}

/** A line of the process's output. */
export type Message = { version: string } | Reply | { done: true };

export function answerOf({ text }: Pick<Reply, 'text'>): 'sat' | 'unsat' | 'unknown' | undefined {
  return (['sat', 'unsat', 'unknown'] as const).find((answer) => text.startsWith(`${answer}\n`));
}
