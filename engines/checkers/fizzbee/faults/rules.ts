/** The faults of FizzBee's that show in a spec's syntax tree. Loading this loads a Python parser. */
import { applyEdits, type EditedText } from '../../../kit/edits.js';
import type { Ast } from '../ast.js';
import { anyCall, choiceIntoField } from './choices.js';
import { chosenElement } from './chosen-element.js';
import { roleIdentity } from './role-identity.js';
import { Program, type Flaw, type Rule } from './rule.js';
import { ParsedText } from './parsed-text.js';

const RULES: Rule[] = [anyCall, choiceIntoField, chosenElement, roleIdentity];

export interface Review {
  /** The text that means what the author wrote, if the original does not. */
  mended?: EditedText;
  doubts: Flaw[];
  refusal?: Flaw;
}

export function review(ast: Ast, source: string): Review {
  const [program, text] = [new Program(ast), new ParsedText(source)];
  const findings = RULES.flatMap((rule) => rule(program, text));
  const edits = findings.flatMap((finding) => ('edits' in finding ? finding.edits : []));
  return {
    mended: edits.length > 0 ? applyEdits(source, edits) : undefined,
    doubts: findings.flatMap((finding) => ('doubt' in finding ? finding.doubt : [])),
    refusal: findings.find((finding) => 'refusal' in finding)?.refusal,
  };
}
