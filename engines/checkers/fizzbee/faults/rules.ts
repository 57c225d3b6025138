/** The faults of FizzBee's that show in a spec's syntax tree. Loading this loads a Python parser. */
import { applyEdits, type EditedText } from '../../../kit/edits.js';
import { variablesOf } from '../../../languages/fizz/syntax.js';
import type { Ast } from '../ast.js';
import { rememberingArguments } from './arguments.js';
import { anyCall, choiceIntoField } from './choices.js';
import { chosenElement } from './chosen-element.js';
import {
  definitionOfDescriber,
  hiddenDifferences,
  keepingDescription,
  rememberingSource,
  type HiddenDifferences,
} from './merged-states.js';
import { blockInParallel } from './parallel.js';
import { roleIdentity } from './role-identity.js';
import { Program } from './program.js';
import type { Flaw, Rule } from './rule.js';
import { ParsedText } from './parsed-text.js';
import { truthValue } from './truth.js';
import { ValueFlow } from './value-flow.js';

const RULES: Rule[] = [anyCall, choiceIntoField, chosenElement, roleIdentity, truthValue, blockInParallel];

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
  const differences = hiddenDifferences(program, flow);
  const findings = RULES.flatMap((rule) => rule(program, text, flow));
  const edits = findings.flatMap((finding) => ('edits' in finding ? finding.edits : []));
  return {
    mended: edits.length > 0 ? applyEdits(source, edits) : undefined,
    doubts: findings.flatMap((finding) => ('doubt' in finding ? finding.doubt : [])),
    refusal: findings.find((finding) => 'refusal' in finding)?.refusal,
    differences,
  };
}

/** What a part needs for FizzBee to join all its steps to those of the others. */
export interface Joining {
  /** Steps from different states come to one point of choice. */
  sharesChoices: boolean;
  /** A composition skips the steps that change only the fields of roles. */
  hasRoleSteps: boolean;
}

/** A text in which FizzBee tells apart the states with these differences. */
export function separated(
  { ast, source, modules }: ParsedSpec,
  differences: HiddenDifferences,
  joining: Joining,
): EditedText {
  const [program, text] = [new Program(ast, variablesOf(source), modules), new ParsedText(source)];
  const isDescribed = differences.ordered.length + differences.ambiguous.length > 0 || joining.hasRoleSteps;
  const calls = rememberingArguments(program, text);
  const updates = isDescribed ? keepingDescription(program, text, joining.hasRoleSteps) : [];
  return applyEdits(source, [
    ...calls,
    ...updates.filter((update) => !calls.some(({ start, end }) => start < update.end && update.start < end)),
    ...(joining.sharesChoices ? rememberingSource(program, text) : []),
    definitionOfDescriber(differences, text),
  ]);
}
