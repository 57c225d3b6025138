/** Translates a routine into one action for each label. */
import { didYouMean } from '../../../kit/mistakes.js';
import { locationOf, type SourceFile } from '../../../kit/source.js';
import type { Assignment, Expression, Label, Routine, Statement } from './ast.js';
import { AlgorithmError, blocksOf, isForever, mayEndStep } from './ast.js';
import { Conjunction, type Update } from './conjunction.js';
import { addCall, addReturn } from './frames.js';
import { bulleted, from, lines, type Layout } from './layout.js';
import { assignedValue, spelt, subscriptOf, type Translator } from './scope.js';

export interface Step {
  label: Label;
  action: Layout;
}

export function stepsOf(routine: Routine, translator: Translator): Step[] {
  const { names, options, variables } = translator;
  /** `next` is the label that control goes to after the block. */
  const stepsIn = (block: Statement[], next: string): Step[] =>
    block.flatMap((statement, index) => {
      const { label } = statement;
      // The official translator loses the labels inside what follows an endless loop, though a `goto` can reach them.
      const isAfterLoop = !label && isForever(block.slice(0, index).findLast((each) => each.label));
      if (isAfterLoop && options.withOfficialFaults) return [];

      const resumesAt = statement.kind === 'while' ? label : block.slice(index + 1).find((each) => each.label)?.label;
      const inner = blocksOf(statement).flatMap((each) => stepsIn(each, resumesAt ? names.of(resumesAt) : next));
      if (!label) return inner;
      const path = new Conjunction(translator, routine, label);
      addStep(path, names.of(label), [{ ...statement, label: undefined }, ...block.slice(index + 1)], next);
      return [{ label, action: path.closedOver(variables) }, ...inner];
    });
  return stepsIn(routine.body, routine.kind === 'procedure' ? 'Error' : 'Done');
}

function addStep(path: Conjunction, label: string, block: Statement[], next: string): void {
  const [first, ...rest] = block;
  if (path.translator.variables.includes('pc')) path.add(path.read('pc'), ` = "${label}"`);
  if (first?.kind !== 'while') addBlock(path, block, next);
  else if (isForever(first)) addBlock(path, first.body, label);
  else addConditional(path, first.condition, [following(first.body, label), following(rest, next)]);
}

function following(block: Statement[], next: string | undefined): (path: Conjunction) => void {
  return (path) => {
    addBlock(path, block, next);
  };
}

/** Adds the statements up to the next label. Control goes there, or else to `next`. Without one, the step goes on. */
function addBlock(path: Conjunction, block: Statement[], next: string | undefined): void {
  const end = block.findIndex(({ label }) => label);
  const label = block[end]?.label;
  const resumesAt = label ? path.translator.names.of(label) : next;
  for (const statement of label ? block.slice(0, end) : block) {
    path.source = statement;
    const endsStep = mayEndStep(statement);
    addStatement(path, statement, endsStep ? resumesAt : undefined);
    if (endsStep) return;
  }
  if (resumesAt !== undefined) path.jump(resumesAt);
  else if (block.length === 0) path.add('TRUE');
}

function addStatement(path: Conjunction, statement: Statement, next: string | undefined): void {
  const { scope, translator, routine } = path;
  const branches = blocksOf(statement).map((block) => following(block, next));
  switch (statement.kind) {
    case 'assign':
      path.update(...statement.assignments.map((each) => updateOf(each, path)));
      break;
    case 'if':
      addConditional(path, statement.condition, branches);
      break;
    case 'either':
      path.add(bulleted('\\/', path.branch(branches)));
      break;
    case 'with': {
      const { name, isChoice, value } = statement.binding;
      const [opening, sign, closing] = isChoice ? ['\\E ', ' \\in ', ':'] : ['LET ', ' == ', ' IN'];
      const heading = [opening, from(name, name.text), sign, spelt(value, scope), closing];
      path.add(lines(heading, ['  ', path.branch(branches)]));
      break;
    }
    case 'await':
      path.add(spelt(statement.value, scope));
      break;
    case 'print':
      path.add('PrintT(', spelt(statement.value, scope), ')');
      break;
    case 'assert':
      path.add('Assert(', lines([spelt(statement.value, scope), ','], failureOf(statement, translator.file)), ')');
      break;
    case 'goto':
      path.jump(translator.names.label(statement.target, routine));
      break;
    case 'call':
      addCall(path, statement, next ?? 'Error');
      break;
    case 'return':
      addReturn(path);
      break;
    default:
      path.add('TRUE');
  }
}

function addConditional(path: Conjunction, condition: Expression, branches: ((path: Conjunction) => void)[]): void {
  // The condition is spelt first, since it reads what the branches have yet to change.
  const test = spelt(condition, path.scope);
  const [then = '', otherwise = ''] = path.branch(branches);
  path.add(lines(['IF ', test], ['   THEN ', then], ['   ELSE ', otherwise]));
}

function updateOf({ variable: name, selectors, value }: Assignment, { scope, translator }: Conjunction): Update {
  const isStack = name.text === 'stack' && translator.variables.includes('stack');
  const variable = isStack ? 'stack' : scope.names.variable(name.text, scope.routine);
  if (!variable)
    throw new AlgorithmError(
      name,
      `${name.text} is assigned to, but is no variable of the algorithm${didYouMean(name.text, translator.variables)}`,
    );
  // The algorithm itself says whose stack it means. The official translator says so once more.
  const process = isStack && !scope.options.withOfficialFaults ? [] : subscriptOf(variable, scope);
  const path = selectors.filter(({ words }) => words.length > 0).map((each) => spelt(each, scope));
  return { variable, path: [...process, ...path], value: assignedValue(value, scope) };
}

function failureOf({ offset, expandedAt }: Statement, file: SourceFile): string {
  const places = [offset, ...(expandedAt === undefined ? [] : [expandedAt])].map((each) => {
    const { line, column = 1 } = locationOf(file, each);
    return `line ${line}, column ${column}`;
  });
  return `"Failure of assertion at ${places.join(' of macro called at ')}."`;
}
