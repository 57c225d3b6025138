/** Translates an algorithm to TLA+. Every name, and so every state, is the one that the official translator gives. */
import type { SourceFile } from '../../../kit/source.js';
import type { Span } from '../syntax.js';
import type { Algorithm, Routine } from './ast.js';
import { isForever, labelsIn, statementsIn } from './ast.js';
import { fairnessOf } from './fairness.js';
import { initialPredicate } from './initial.js';
import { addLabels } from './labels.js';
import { bulleted, from, joined, lines, write, type Layout, type Written } from './layout.js';
import { withoutMacros } from './macros.js';
import { assertWellNamed, Names } from './names.js';
import type { Options } from './options.js';
import { parseAlgorithm } from './parse.js';
import { actionOf, DEFAULT_VALUE, identityOf, verbatim, type Translator } from './scope.js';
import { stepsOf, type Step } from './steps.js';

/** The step that lets a finished algorithm stutter, so that its end is no deadlock. */
export const TERMINATING = 'Terminating';

export function translate(file: SourceFile, source: Span, options: Options): Written {
  const algorithm = withoutMacros(parseAlgorithm(file.text, source), options);
  addLabels(algorithm, options);
  assertWellNamed(algorithm);
  const names = new Names(algorithm);
  const translator = { file, options, algorithm, names, variables: variablesOf(algorithm, names, options) };
  const steps = new Map(algorithm.routines.map((routine) => [routine, stepsOf(routine, translator)]));
  const units = [
    ...declarations(translator),
    ['Init == ', initialPredicate(translator)],
    ...[...steps].flatMap(([routine, own]) => actionsOf(routine, own, translator)),
    ...behaviours(steps, translator),
  ];
  return write(lines(...units.flatMap((unit) => [unit, ''])), source.start);
}

function variablesOf(algorithm: Algorithm, names: Names, options: Options): string[] {
  const namesOf = (isGlobal: boolean): string[] =>
    names.variables.filter(({ owner }) => !owner === isGlobal).map(({ name }) => name);
  const hasStack = algorithm.routines.some(({ kind }) => kind === 'procedure');
  return [
    ...(needsPc(algorithm, options) ? ['pc'] : []),
    ...namesOf(true),
    ...(hasStack ? ['stack'] : []),
    ...namesOf(false),
  ];
}

function declarations(translator: Translator): Layout[] {
  const { variables } = translator;
  const { definitions, routines } = translator.algorithm;
  const declared = translator.names.variables;
  const declaring = (names: string[]): Layout[] => {
    const placed = names.map((text) => {
      const variable = declared.find(({ name }) => name === text);
      return variable ? from(variable.declaration.name, text) : text;
    });
    return names.length > 0 ? [['VARIABLES ', joined(placed, ', ')]] : [];
  };
  // The define block sees only the global variables.
  const locals = definitions ? declared.filter(({ owner }) => owner).map(({ name }) => name) : [];
  const identifiers = routines.flatMap(({ identity }) => {
    if (!identity) return [];
    return identity.isChoice ? [identityOf(identity)] : [['{', identityOf(identity), '}']];
  });
  const hasDefault = !translator.options.defaultValue && declared.some(({ declaration }) => !declaration.value);
  return [
    ...(hasDefault ? [`CONSTANT ${DEFAULT_VALUE}`] : []),
    ...declaring(variables.filter((name) => !locals.includes(name))),
    ...(definitions ? [verbatim(definitions)] : []),
    ...declaring(locals),
    `vars == << ${variables.join(', ')} >>`,
    ...(identifiers.length > 0 ? [['ProcSet == ', joined(identifiers, ' \\cup ')]] : []),
  ];
}

function actionsOf(routine: Routine, steps: Step[], translator: Translator): Layout[] {
  const head = (name: Routine['name']): Layout => actionOf(name, routine, translator);
  if (!translator.variables.includes('pc'))
    return steps.map(({ label, action }) =>
      from(label, routine.kind === 'main' ? 'Next' : head(routine.name), ' == ', action),
    );
  const defined = steps.map(({ label, action }) => from(label, head(label), ' == ', action));
  if (routine.kind === 'main') return defined;
  const calls = steps.map(({ label }) => head(label));
  return [...defined, from(routine.name, head(routine.name), ' == ', joined(calls, ' \\/ '))];
}

/** Next, Spec and what goes with them. */
function behaviours(steps: Map<Routine, Step[]>, translator: Translator): Layout[] {
  const { algorithm, options, variables } = translator;
  const { routines } = algorithm;
  const main = routines.find(({ kind }) => kind === 'main');
  const done = main ? 'pc = "Done"' : '\\A self \\in ProcSet: pc[self] = "Done"';
  const mayEnd = !neverEnds(algorithm);
  const stutters = mayEnd && !options.noDoneDisjunct;
  const disjuncts = [...movesOf(steps, translator), ...(stutters ? [TERMINATING] : [])];
  const fairness = fairnessOf(translator);
  const safety = 'Init /\\ [][Next]_vars';
  return [
    ...(stutters ? [[`${TERMINATING} == `, bulleted('/\\', [done, 'UNCHANGED vars'])]] : []),
    ...(variables.includes('pc') || !main
      ? [['Next == ', disjuncts.length > 1 ? bulleted('\\/', disjuncts) : disjuncts]]
      : []),
    ['Spec == ', fairness.length > 0 ? bulleted('/\\', [safety, ...fairness]) : safety],
    ...(mayEnd ? [`Termination == <>(${done})`] : []),
  ];
}

function movesOf(steps: Map<Routine, Step[]>, translator: Translator): Layout[] {
  const { routines } = translator.algorithm;
  const own = (routine: Routine): Layout => from(routine.name, actionOf(routine.name, routine, translator));
  const procedures = routines.filter(({ kind }) => kind === 'procedure').map(own);
  const main = routines.find(({ kind }) => kind === 'main');
  if (main) return [...procedures, ...(steps.get(main) ?? []).map(({ label }) => actionOf(label, main, translator))];
  const some = (set: Layout, moves: Layout[]): Layout => ['(\\E self \\in ', set, ': ', joined(moves, ' \\/ '), ')'];
  return [
    ...routines.filter(({ identity }) => identity?.isChoice === false).map(own),
    ...(procedures.length > 0 ? [some('ProcSet', procedures)] : []),
    ...routines.flatMap((each) => (each.identity?.isChoice ? [some(identityOf(each.identity), [own(each)])] : [])),
  ];
}

function neverEnds({ routines }: Algorithm): boolean {
  const statements = routines.flatMap(({ body }) => statementsIn(body));
  const targets = statements.map((each) =>
    each.kind === 'goto' ? each.target : 'followedBy' in each && each.followedBy,
  );
  const jumpsToEnd = targets.some((target) => typeof target === 'object' && target.text === 'Done');
  return !jumpsToEnd && routines.some(({ kind, body }) => kind !== 'procedure' && isOneLoop(body));
}

/** For this, the official translator takes only a `TRUE` that has no parentheses of its own. */
function isOneLoop([first, second]: Routine['body']): boolean {
  return !second && first?.kind === 'while' && first.condition.words.length === 1 && isForever(first);
}

/** Control that never leaves one label needs no variable. */
function needsPc({ routines }: Algorithm, { keepsPc = false }: Options): boolean {
  const staysPut = ({ kind, body }: Routine): boolean =>
    kind !== 'procedure' &&
    isOneLoop(body) &&
    !body[0]?.label?.modifier &&
    labelsIn(body).length === 1 &&
    statementsIn(body).every((each) => each.kind !== 'goto');
  return keepsPc || !routines.every(staysPut);
}
