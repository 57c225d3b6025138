/**
 * Apalache rounds `\div` and `%` towards zero where it knows both operands, and as its solver does elsewhere. TLA+
 * rounds down. So the copy of the model uses operators that correct either answer. Each binds as tightly as the one
 * that it replaces and takes no more room, since columns give a bulleted list its meaning.
 */
import type { Gap } from '../../evidence.js';
import { locationOf } from '../../kit/source.js';
import { tokenise } from '../../languages/tla/lexer.js';
import { moduleOf, type TlaModel, type Module } from '../../languages/tla/model.js';
import { isDefined, reach } from '../../languages/tla/reach.js';
import { nameOf, nodesIn, usedIn, type Node } from '../../languages/tla/syntax.js';
import { ON_TLC } from './config.js';

export const OPERATORS = 'RsmDivision';
const QUOTIENT = String.raw`a \div b - (IF (b > 0 /\ a % b < 0) \/ (b < 0 /\ a % b > 0) THEN 1 ELSE 0)`;
/** TLA+ has no remainder for a negative divisor, as it has none for 0. */
const REMAINDER = '(a % (IF b < 0 THEN 0 ELSE b)) + (IF a % b < 0 THEN b ELSE 0)';

/** `replaces` and `name` are as the grammar has them. */
const STAND_INS = [
  { replaces: 'div', symbol: '//', name: '(slashslash)', body: QUOTIENT },
  { replaces: 'div', symbol: '&', name: '(amp)', body: QUOTIENT },
  { replaces: 'mod', symbol: '%%', name: '(modmod)', body: REMAINDER },
  { replaces: 'mod', symbol: '|', name: '(vert)', body: REMAINDER },
];
/** Apalache knows these by name, whatever a file of that name holds. */
const BUILT_IN = ['Naturals', 'Integers', 'Reals'];

type StandIn = (typeof STAND_INS)[number];

export interface RoundedModel {
  model: TlaModel;
  /** The text of the module that the changed ones extend. */
  operators: string | undefined;
  /** For a division that could not be replaced. */
  gap: Gap | undefined;
}

/** `roots` are the names that the check starts from. */
export function roundingDown(model: TlaModel, roots: string[]): RoundedModel {
  const own = model.modules.filter(({ stem }) => !BUILT_IN.includes(stem));
  const assumptions = own.flatMap((module) => module.assumptions);
  const { definitions } = reach(own, [...roots, ...assumptions.flatMap(usedIn)]);
  const reached = new Set([...assumptions, ...definitions.map(({ node }) => node)].flatMap(nodesIn));
  const free = STAND_INS.filter(({ name }) => !isDefined(own, name) && !own.some(({ mentions }) => mentions.has(name)));

  const used = new Set<StandIn>();
  const gaps = own.flatMap(unreadDivisionsIn);
  const corrected = (module: Module): Module => {
    let { text } = module.file;
    const divisions = divisionsIn(module).filter((node) => reached.has(node) && !isDefined(own, nameOf(node)));
    for (const { type, start, end } of divisions) {
      const room = end - start + (text[end] === ' ' ? 1 : 0);
      const standIn = free.find(({ replaces, symbol }) => replaces === type && symbol.length <= room);
      if (standIn) {
        used.add(standIn);
        text = text.slice(0, start) + standIn.symbol.padEnd(room) + text.slice(start + room);
      } else {
        gaps.push(gapAt(module, start));
      }
    }
    return text === module.file.text ? module : moduleOf({ ...module.file, text: extending(module, text) });
  };
  const modules = model.modules.map(corrected);
  const lines = [...used].map(({ symbol, body }) => `a ${symbol} b == ${body}\n`).join('');
  return {
    model: { ...model, root: modules[0] ?? model.root, modules },
    operators: lines ? `---- MODULE ${OPERATORS} ----\nEXTENDS Naturals\n${lines}====\n` : undefined,
    gap: gaps[0],
  };
}

/** In a module that the grammar refuses. */
function unreadDivisionsIn(module: Module): Gap[] {
  const tokens = module.tree ? [] : [...tokenise(module.file.text)];
  return tokens.filter(({ text }) => /^(%|÷|\\div)$/.test(text)).map(({ offset }) => gapAt(module, offset));
}

/** The symbols, but for those whose operands are plainly natural. */
function divisionsIn({ tree }: Module): Node[] {
  return (tree ? nodesIn(tree) : []).flatMap(({ type, children }) => {
    const isSafe = type === 'bound_infix_op' && children.every((each) => each.field === 'symbol' || isNatural(each));
    return isSafe ? [] : children.filter((each) => each.type === 'div' || each.type === 'mod');
  });
}

function isNatural({ type, children: [operator] }: Node): boolean {
  return type === 'nat_number' || (type === 'bound_op' && /^(Len|Cardinality)$/.test(operator?.text ?? ''));
}

/** On a line that the module has already, so that every line keeps its number. */
function extending({ tree }: Module, text: string): string {
  const units = tree?.children ?? [];
  const listed = units.find(({ type }) => type === 'extends')?.children.at(-1);
  const at = (listed ?? units.findLast(({ type }) => type === 'header_line'))?.end;
  return `${text.slice(0, at)}${listed ? ',' : ' EXTENDS'} ${OPERATORS} ${text.slice(at)}`;
}

function gapAt({ file }: Module, offset: number): Gap {
  return {
    reason: 'checker-fault',
    message: String.raw`Apalache gets \div and % of a negative number wrong, and rsm cannot correct this one`,
    advice: ON_TLC,
    location: locationOf(file, offset),
  };
}
