/** Finds the actions that the step reaches, and those that an author wrote and then forgot to put in it. */
import { flagValue, type Flag } from '../../kit/flags.js';
import { headOf } from './expressions.js';
import { Instance } from './instances.js';
import type { LookupTable, QuintEx, QuintModule, QuintOpDef } from './library.js';
import { bodiesIn, expressionsOf, nodesOf, reachedFrom } from './reach.js';

export interface ResolvedModules {
  files: { text: string }[];
  modules: QuintModule[];
  main: { name: string };
  table: Pick<LookupTable, 'get'>;
}

const TESTING = /^(then|reps|expect|fail)$/;
/** A word of a name, as in `stepWithCrashes`, `fast_next` or `initFull`. */
const ENTRY_WORD = /^(step|next|init|initial)$/i;
/** An action that reads no variable may be an init or a reset, and only its name tells which. */
const START_WORD = /^(init.*|start.*|begin.*|setup|boot.*|genesis|empty|fresh|from)$/i;
/** In a header for another command, or in a comment that says how to run the spec. */
const CHOICE_BY_FLAG = /--(?:init|step)[= ]+(?:\w+::)*(\w+)/g;

/** A sign of vacuity for each. An action that serves a test, or is another choice of init or step, is not left out. */
export function actionsLeftOut({ files, modules, main, table }: ResolvedModules, flags: Flag[]): string[] {
  const reached = (expr: QuintEx): QuintEx[] => reachedFrom([expr], bodiesIn(table));
  const meaningOf = ({ id }: QuintEx): ReturnType<LookupTable['get']> => table.get(id);
  const namedBy = entriesIn({ modules, main }, flags);

  const written = modules.flatMap(({ declarations }) => declarations.flatMap(expressionsOf));
  const uses = written.flatMap((expr) => nodesOf(expr)).map((node) => meaningOf(node)?.id);
  const used = new Set([...uses, ...[...namedBy('init'), ...namedBy('step')].map(({ id }) => id)]);

  const assignmentsOf = ({ expr }: QuintOpDef): QuintEx[][] =>
    reached(expr).flatMap((node) => (node.kind === 'app' && node.opcode === 'assign' ? [node.args] : []));
  const variablesOf = (actions: QuintOpDef[]): number =>
    new Set(actions.flatMap(assignmentsOf).map(([target]) => target && meaningOf(target)?.id)).size;
  const changesState = (action: QuintOpDef): boolean =>
    assignmentsOf(action).some(([target, value]) => value?.kind !== 'name' || headOf(target ?? value) !== value.name);
  const actionsUsedBy = ({ expr }: QuintOpDef): QuintOpDef[] =>
    reached(expr).flatMap((node) => [meaningOf(node)].filter(isAction));

  const steps = namedBy('step');
  const variables = variablesOf(steps);
  // A helper, such as one that sends a message, leaves some variables to its caller.
  const isWhole = (action: QuintOpDef): boolean => changesState(action) && variablesOf([action]) >= variables;
  const parts = new Map([...steps, ...steps.flatMap(actionsUsedBy)].map((action) => [action.id, action]));
  const isWholePart = ({ id }: { id: bigint }): boolean => [parts.get(id)].filter(isAction).some(isWhole);

  const readsState = (action: QuintOpDef): boolean => {
    const targets = new Set(assignmentsOf(action).map(([target]) => target?.id));
    return reached(action.expr).some((node) => meaningOf(node)?.kind === 'var' && !targets.has(node.id));
  };
  const chosenByFlag = files.flatMap(({ text }) => [...text.matchAll(CHOICE_BY_FLAG)].map(([, name]) => name));
  const isEntry = (action: QuintOpDef): boolean => {
    const words = action.name.split(/[_\d]+|(?=[A-Z][a-z])/);
    if (chosenByFlag.includes(action.name) || words.some((word) => ENTRY_WORD.test(word))) return true;
    if (!readsState(action) && words.some((word) => START_WORD.test(word))) return true;
    // Another choice of step offers some of the same actions.
    return action.expr.kind !== 'lambda' && actionsUsedBy(action).some(isWholePart);
  };
  const isTest = ({ name, expr }: QuintOpDef): boolean =>
    name.endsWith('Test') || reached(expr).some((node) => TESTING.test(headOf(node)));

  // A library may offer more actions than one model needs.
  return modules
    .filter(({ name, declarations }) => name === main.name || declarations.some(isWholePart))
    .flatMap(({ declarations }) => declarations.filter(isAction))
    .filter((action) => !used.has(action.id) && !action.name.startsWith('q::'))
    .filter((action) => changesState(action) && !isEntry(action) && !isTest(action))
    .map(({ name }) => `the action ${name} is left out: neither the step nor anything else uses it`);
}

/** By the names under which they are used. */
export function actionsInStep(spec: ResolvedModules, flags: Flag[]): string[] {
  const steps = entriesIn(spec, flags)('step').map(({ expr }) => expr);
  const uses = reachedFrom(steps, bodiesIn(spec.table)).filter(({ id }) => isAction(spec.table.get(id)));
  return [...new Set(uses.map(headOf))];
}

/** Gives the actions that a flag names, or its default. */
function entriesIn(
  { modules, main }: Pick<ResolvedModules, 'modules' | 'main'>,
  flags: Flag[],
): (flag: 'init' | 'step') => QuintOpDef[] {
  const { members } = new Instance(modules, main.name).root;
  return (flag) =>
    (flagValue(flags, `--${flag}`) ?? flag)
      .split(/[^\w:]+/)
      .flatMap((name) => members.get(name)?.definition ?? [])
      .filter(isAction);
}

function isAction(found: { kind: string; qualifier?: string } | undefined): found is QuintOpDef {
  return found?.kind === 'def' && found.qualifier === 'action';
}
