/** The faults of FizzBee's that show in a spec's syntax tree. Loading this loads a Python parser. */
import { applyEdits, type EditedText } from '../../../kit/edits.js';
import { variablesOf } from '../../../languages/fizz/syntax.js';
import type { Ast } from '../ast.js';
import { anyCall, choiceIntoField } from './choices.js';
import { chosenElement } from './chosen-element.js';
import {
  definitionOfDescriber,
  hiddenDifferences,
  keepingDescription,
  rememberingSource,
  type HiddenDifferences,
} from './merged-states.js';
import { roleIdentity } from './role-identity.js';
import { Program, type Flaw, type Rule } from './rule.js';
import { ParsedText } from './parsed-text.js';
import { truthValue } from './truth.js';
import { ValueFlow } from './value-flow.js';

const RULES: Rule[] = [anyCall, choiceIntoField, chosenElement, roleIdentity, truthValue];

export interface ParsedSpec {
  ast: Ast;
  source: string;
  /** The texts of the `.star` files beside it. */
  modules: string[];
}

export interface Review {
  /** The text that means what the author wrote, if the original does not. */
  mended?: EditedText;
  doubts: Flaw[];
  refusal?: Flaw;
  differences: HiddenDifferences;
}

export function review({ ast, source, modules }: ParsedSpec): Review {
  const [program, text] = [new Program(ast, variablesOf(source), modules), new ParsedText(source)];
  const flow = new ValueFlow(program);
  const differences = hiddenDifferences(flow);
  const findings = RULES.flatMap((rule) => rule(program, text, flow));
  const edits = findings.flatMap((finding) => ('edits' in finding ? finding.edits : []));
  return {
    mended: edits.length > 0 ? applyEdits(source, edits) : undefined,
    doubts: findings.flatMap((finding) => ('doubt' in finding ? finding.doubt : [])),
    refusal: findings.find((finding) => 'refusal' in finding)?.refusal,
    differences,
  };
}

/** A text in which FizzBee tells apart the states with these differences, and with `bySource`, its points of choice. */
export function separated(
  { ast, source, modules }: ParsedSpec,
  differences: HiddenDifferences,
  bySource: boolean,
): EditedText {
  const [program, text] = [new Program(ast, variablesOf(source), modules), new ParsedText(source)];
  const isDescribed = differences.ordered.length + differences.ambiguous.length > 0;
  return applyEdits(source, [
    ...(isDescribed ? keepingDescription(program, text) : []),
    ...(bySource ? rememberingSource(program, text) : []),
    definitionOfDescriber(differences, text),
  ]);
}
