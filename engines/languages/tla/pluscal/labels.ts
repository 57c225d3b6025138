/** The rules for where a label must stand. A missing one is added where that is allowed, and is an error elsewhere. */
import type { Algorithm, Routine, Statement } from './ast.js';
import { AlgorithmError, blocksOf, labelsIn, localsOf, mayEndStep, statementsIn } from './ast.js';
import { procedureNamed } from './names.js';
import type { Options } from './options.js';

interface Context {
  /** The variables that a statement sets, apart from the statements inside it. */
  setBy: (statement: Statement) => string[];
  /** Gives the statement a label, or throws. */
  supply: (statement: Statement, why: string) => void;
  mayAdd: boolean;
}

/** Changes the algorithm's statements. */
export function addLabels(algorithm: Algorithm, { label, labelRoot = 'Lbl_' }: Options): void {
  const { routines } = algorithm;
  const written = routines.flatMap(({ body }) => labelsIn(body)).map(({ text }) => text);
  const mayAdd = label ?? (written.length === 0 && routines.some(({ kind }) => kind === 'main'));
  let count = 0;
  const supply: Context['supply'] = (statement, why) => {
    const offset = statement.expandedAt ?? statement.offset;
    const advice = 'Add one, or let the translator do so with the comment (* PlusCal options (label) *)';
    if (!mayAdd) throw new AlgorithmError({ offset }, `this statement needs a label, since ${why}`, advice);
    do count++;
    while (written.includes(`${labelRoot}${count}`));
    statement.label = { text: `${labelRoot}${count}`, offset };
  };
  // The numbers are the official translator's, which takes the processes first.
  for (const routine of routines.toSorted((a, b) => Number(b.kind === 'process') - Number(a.kind === 'process'))) {
    const setBy = (statement: Statement): string[] => variablesSetBy(statement, routine, algorithm);
    const [first] = routine.body;
    if (first && !first.label) supply(first, `it is the first of ${routine.name.text}`);
    labelBlock(routine.body, [], { setBy, supply, mayAdd });
  }
}

/** Takes the variables that the step may have set before the block, and gives those that it may have set after it. */
function labelBlock(block: Statement[], setBefore: string[], context: Context): string[] {
  let set = setBefore;
  for (const [index, statement] of block.entries()) {
    // The official translator labels a `with` by what was set before its block. The labels decide the states.
    const recalled = statement.kind === 'with' && context.mayAdd ? [...set, ...setBefore] : set;
    const why = statement.label ? undefined : needForLabel(statement, block[index - 1], recalled, context);
    if (why) context.supply(statement, why);
    if (statement.label) set = [];

    const inner = statement.kind === 'with' ? { ...context, supply: refuseInsideWith, mayAdd: false } : context;
    const [misplaced] = statement.kind === 'with' ? labelsIn(statement.body) : [];
    if (misplaced) throw new AlgorithmError(misplaced, `the label ${misplaced.text} is inside a "with" statement`);
    const inside = blocksOf(statement).flatMap((each) => labelBlock(each, set, inner));
    // The step that leaves a loop starts at the loop's label.
    if (statement.kind === 'while') continue;
    set = [...new Set(blocksOf(statement).length > 0 ? inside : [...set, ...context.setBy(statement)])];
  }
  return set;
}

function needForLabel(
  statement: Statement,
  before: Statement | undefined,
  set: string[],
  { setBy }: Context,
): string | undefined {
  if (statement.kind === 'while') return 'it is a "while"';
  if (before && mayEndStep(before)) {
    const holding = blocksOf(before).length > 0 ? ' that holds a label, a "goto", a "call" or a "return"' : '';
    return `it follows ${/^[ie]/.test(before.kind) ? 'an' : 'a'} "${before.kind}"${holding}`;
  }
  // A label cannot stand inside a `with`, so it goes before it.
  const again = (statement.kind === 'with' ? statementsIn([statement]) : [statement])
    .flatMap(setBy)
    .find((name) => set.includes(name));
  return again && `it sets ${again} a second time in one step`;
}

function refuseInsideWith(statement: Statement, why: string): never {
  throw new AlgorithmError(statement, `this statement needs a label, since ${why}, but it is inside a "with"`);
}

function variablesSetBy(statement: Statement, routine: Routine, algorithm: Algorithm): string[] {
  const namesIn = (each: Routine): string[] => localsOf(each).map(({ name }) => name.text);
  if (statement.kind === 'assign') return statement.assignments.map(({ variable }) => variable.text);
  if (statement.kind === 'return') return namesIn(routine);
  if (statement.kind !== 'call') return [];
  const callee = procedureNamed(statement.callee, algorithm);
  return statement.followedBy === 'return' || callee === routine ? namesIn(routine) : [];
}
