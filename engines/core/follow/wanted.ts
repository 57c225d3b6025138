/** What a log says of a step, in its own JSON. */
export interface Wanted {
  action?: string;
  picks?: Record<string, unknown>;
  /** Any of the variables, after the step. */
  state?: Record<string, unknown>;
  /** Its picks go by the names under which they were chosen, as in a trace of Quint's, and need not all be made. */
  namesChoices?: boolean;
  /** Of a FizzBee role, its state may have only the fields, and not what the role was created with. */
  omitsParameters?: boolean;
  /** For a step that has no line: the line that comes next, whose numbers suggest what to pick. */
  before?: Pick<Wanted, 'picks' | 'state'>;
  /** A few steps will do, as examples, so few members of a set are tried. */
  isGlance?: boolean;
}
