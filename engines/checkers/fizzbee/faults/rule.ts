/** A rule finds the places where one fault of FizzBee's would change what a spec means. */
import type { Edit } from '../../../kit/edits.js';
import type { ParsedText } from './parsed-text.js';
import type { Program } from './program.js';
import type { ValueFlow } from './value-flow.js';

export interface Flaw {
  line: number;
  message: string;
  advice: string;
  /** The only assertion whose outcome it can change, if there is one. */
  assertion?: string;
}

/** Edits to the copy that make it mean what was written; or why the result is in doubt; or why the meaning is. */
export type Finding = { edits: Edit[] } | { doubt: Flaw } | { refusal: Flaw };

export type Rule = (program: Program, text: ParsedText, flow: ValueFlow) => Finding[];
