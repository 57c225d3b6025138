/** Compares two translations as syntax trees, leaving out what translators of different ages write differently. */
import { tokenise } from '../lexer.js';
import { outlineOf } from '../outline.js';
import { fieldOf, type Node } from '../syntax.js';

export interface Comparison {
  difference: 'none' | 'fairness' | 'behaviour';
  /** Offsets that correspond, in the one text and the other. Undefined unless the grammar reads both. */
  pairs?: [number, number][];
}

/** A piece of syntax in a normal form, with the offset of each of its nodes. */
interface NormalForm {
  form: string;
  offsets: number[];
}

const HEADER = '---- MODULE Translation ----\n';
const DONE = String.raw`(?:pc = "Done"|\\A self \\in ProcSet : pc \[ self \] = "Done")`;
/** What lets a finished algorithm stutter. It may be named, written out, or left out by an option. */
const ABOUT_THE_END = new RegExp(
  String.raw`^(?:Terminating|(?:Terminating == )?(?:/\\ )?${DONE} /\\ UNCHANGED vars|Termination == <> ${DONE})$`,
);
const ASSERTION = /^"Failure of assertion at line \d+, column \d+.*"$/;
const JUNCTIONS: Record<string, string> = { conj_list: 'land', disj_list: 'lor' };

export function compare(one: string, other: string): Comparison {
  const [first, second] = [one, other].map(normalised);
  if (!first || !second) return { difference: vocabularyOf(one) === vocabularyOf(other) ? 'none' : 'behaviour' };
  if (first.behaviour.form !== second.behaviour.form) return { difference: 'behaviour' };
  return {
    difference: first.fairness.form === second.fairness.form ? 'none' : 'fairness',
    pairs: first.behaviour.offsets.map((offset, index) => [
      offset - HEADER.length,
      (second.behaviour.offsets[index] ?? 0) - HEADER.length,
    ]),
  };
}

function normalised(translation: string): Record<'behaviour' | 'fairness', NormalForm> | undefined {
  const { tree, variables } = outlineOf(`${HEADER}${translation}\n====`);
  if (!tree) return undefined;
  const fairness: NormalForm[] = [];
  const units = tree.children.flatMap((unit): NormalForm[] => {
    if (unit.type === 'variable_declaration' || isAboutTheEnd(unit)) return [];
    const [name, body] = [fieldOf(unit, 'name')?.text, fieldOf(unit, 'definition')];
    if (!body || unit.type !== 'operator_definition') return [termOf(unit)];
    const head = unit.children.filter((child) => child !== body).map(termOf);
    if (name === 'vars') return [term('vars', unit, sorted(body.children.map(termOf)))];
    if (name !== 'Spec') return [term('definition', unit, [...head, movesOf(body)])];
    const conjuncts = operandsOf(body, 'land');
    fairness.push(...conjuncts.filter(isFairness).map(fairnessOf));
    return [term('Spec', unit, conjuncts.filter((each) => !isFairness(each)).map(termOf))];
  });
  return {
    behaviour: term('module', tree, sorted([...variables.map(({ node }) => termOf(node)), ...units])),
    fairness: term('fairness', tree, sorted(fairness)),
  };
}

function term(type: string, { start }: Node, parts: NormalForm[] = []): NormalForm {
  return {
    form: `${type}(${parts.map(({ form }) => form).join(' ')})`,
    offsets: [start, ...parts.flatMap(({ offsets }) => offsets)],
  };
}

function sorted(terms: NormalForm[]): NormalForm[] {
  return terms.toSorted((a, b) => Number(a.form > b.form) - Number(a.form < b.form));
}

function termOf(given: Node): NormalForm {
  const node = unwrapped(given);
  const { type, text, children } = node;
  if (junctionOf(node) === 'land' || unchangedBy(node)) {
    const conjuncts = operandsOf(node, 'land');
    const unchanged = conjuncts.flatMap((each) => unchangedBy(each) ?? []).map((name) => term(`=${name.text}`, name));
    return term('land', node, [...conjuncts.filter((each) => !unchangedBy(each)).map(termOf), ...sorted(unchanged)]);
  }
  if (junctionOf(node) === 'lor') return term('lor', node, operandsOf(node, 'lor').map(termOf));
  if (type === 'string' || children.length === 0) return term(ASSERTION.test(text) ? 'assertion' : text, node);
  // Only its first letter tells WF from SF.
  return term(type === 'fairness' ? text.charAt(0) : type, node, children.map(termOf));
}

/** The actions of a process, or of the whole algorithm, are in no particular order. */
function movesOf(body: Node): NormalForm {
  const moves = operandsOf(body, 'lor');
  const isMove = (node: Node): boolean => /^(\w+(\(self\))?$|\\E self )/.test(node.text) || isAboutTheEnd(node);
  if (!moves.every(isMove)) return termOf(body);
  return term('moves', body, sorted(moves.filter((move) => !isAboutTheEnd(move)).map(termOf)));
}

function isFairness(node: Node): boolean {
  return node.type === 'fairness' || (conditionsFor(node)?.every(isFairness) ?? false);
}

function fairnessOf(node: Node): NormalForm {
  const conditions = conditionsFor(node);
  if (!conditions) return termOf(node);
  return term('all', node, [...node.children.slice(0, -1).map(termOf), ...sorted(conditions.map(fairnessOf))]);
}

/** The conjuncts under a `\A self`. */
function conditionsFor(node: Node): Node[] | undefined {
  const body = node.text.startsWith('\\A self ') ? fieldOf(node, 'expression') : undefined;
  return body && operandsOf(body, 'land');
}

/** Without parentheses, and without the bullet of a list that has one item. */
function unwrapped(node: Node): Node {
  const isWrapper = /^(parentheses|(conj|disj)_item)$/.test(node.type) || (node.type in JUNCTIONS && !node.children[1]);
  const inner = isWrapper ? node.children.at(-1) : undefined;
  return inner ? unwrapped(inner) : node;
}

function junctionOf(node: Node): string | undefined {
  return node.type === 'bound_infix_op' ? fieldOf(node, 'symbol')?.type : JUNCTIONS[node.type];
}

function operandsOf(given: Node, junction: 'land' | 'lor'): Node[] {
  const node = unwrapped(given);
  if (junctionOf(node) !== junction) return [node];
  return node.children.filter(({ field }) => field !== 'symbol').flatMap((child) => operandsOf(child, junction));
}

/** The variables of `UNCHANGED x`, `UNCHANGED << x, y >>` or `x' = x`. */
function unchangedBy(node: Node): Node[] | undefined {
  const [left, symbol, right] = ['lhs', 'symbol', 'rhs'].map((field) => fieldOf(node, field));
  if (!right) return undefined;
  if (symbol?.type === 'eq')
    return right.type === 'identifier_ref' && left?.text === `${right.text}'` ? [right] : undefined;
  if (symbol?.type !== 'unchanged') return undefined;
  return right.type === 'tuple_literal' ? right.children.slice(1, -1) : [right];
}

function isAboutTheEnd({ text }: Node): boolean {
  return text.includes('Terminat') || text.includes('"Done"') ? ABOUT_THE_END.test(wordsOf(text).join(' ')) : false;
}

function wordsOf(text: string): string[] {
  return [...tokenise(text)].map((token) => token.text).filter((word) => word !== '(' && word !== ')');
}

/** All that can be compared without a tree: which names and values occur. */
function vocabularyOf(text: string): string {
  const words = wordsOf(text).filter((word) => /^["\w]/.test(word) && !/^(VARIABLE|UNCHANGED|Terminat)/.test(word));
  return [...new Set(words.filter((word) => !ASSERTION.test(word)))].sort().join(' ');
}
