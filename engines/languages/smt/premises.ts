/** Tells the premises of a check from its negated claim. Premises that contradict each other prove anything. */
import type { ScriptCommand } from './command.js';
import type { Check, Standing } from './scopes.js';
import { parseSExpr, printSExpr, unquoted, type SExpr } from './sexpr.js';

/** A longer command was written by a program, and may nest deeper than the stack allows. */
const LONGEST_READ = 10_000;

/** Each is the newest of a stack of assertions, and missing if that is empty. */
export interface Premises {
  /** These are no part of the claim. */
  certain?: Standing;
  /** With those that may be, where the script does not mark its claim with `not`. */
  likely?: Standing;
}

export function premisesOf({ top, assumes, horn }: Check): Premises {
  if (horn || !top) return {};
  // The claim `false` says just that the premises contradict each other.
  if (/^\( not false /.test(`${top.command.operands.join(' ')} `)) return {};
  if (!assumes && isNegation(top.command)) return { certain: top.below };
  let outer: Standing | undefined = top;
  if (!assumes) while (outer?.level === top.level) outer = outer.below;
  // A negation outside the check's own scope may be a claim that the scopes split into cases.
  const certain = outer && isNegation(outer.command) ? outer.below : outer;
  return { certain, likely: assumes ? certain : top.below };
}

/** The premises that the last assertion of a check holds itself, as in `(not (=> a b claim))`, as one term. */
export function hypothesisOf({ top, horn }: Check, commands: ScriptCommand[]): string | undefined {
  if (!top || horn) return undefined;
  const parsed = (command: ScriptCommand | undefined): SExpr =>
    (command && command.text.length <= LONGEST_READ && parseSExpr(command.text)) || [];
  const defines =
    (symbol: string) =>
    ({ name, operands, offset }: ScriptCommand): boolean =>
      /^define-(fun|const)$/.test(name) && operands[0] === unquoted(symbol) && offset < top.command.offset;
  const plain = (term: SExpr | undefined): SExpr[] => {
    const meaning = typeof term === 'string' ? parsed(commands.findLast(defines(term))).at(-1) : term;
    if (!Array.isArray(meaning)) return [];
    return meaning[0] === '!' ? plain(meaning[1]) : meaning;
  };
  const ofClaim = (claim: SExpr | undefined): SExpr | undefined => {
    const [head, ...operands] = plain(claim);
    const [variables = [], body] = operands;
    const inner = head === 'forall' ? ofClaim(body) : undefined;
    if (inner) return ['exists', variables, inner];
    const isImplication = (head === '=>' || head === 'implies') && operands.at(-1) !== 'false';
    return isImplication ? ['and', ...operands.slice(0, -1)] : undefined;
  };
  const [command, asserted] = parsed(top.command);
  const [head, ...operands] = plain(asserted);
  const isConjunction = head === 'and' && operands.length > 1 && plain(operands.at(-1))[0] === 'not';
  let hypothesis: SExpr | undefined;
  if (command === 'assert-not') hypothesis = ofClaim(asserted);
  else if (head === 'not') hypothesis = ofClaim(operands[0]);
  else if (isConjunction) hypothesis = ['and', ...operands.slice(0, -1)];
  return hypothesis && printSExpr(hypothesis);
}

function isNegation({ name, operands }: ScriptCommand): boolean {
  return name === 'assert-not' || /^(\( ! )?\( not /.test(`${operands.join(' ')} `);
}
