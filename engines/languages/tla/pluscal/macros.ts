/** Replaces each call of a macro by the macro's body. */
import type { Algorithm, Assignment, Expression, Macro, Statement } from './ast.js';
import { AlgorithmError, assertArity, labelsIn } from './ast.js';
import { assertDistinct } from './names.js';
import type { Options } from './options.js';
import { boundIn, isReference } from './words.js';

interface Context {
  macros: Macro[];
  options: Options;
  /** The macros that are being expanded, from the outermost. */
  open: Macro[];
  expandedAt?: number;
  /** A macro's body also sees the parameters of the macros that call it. */
  substitutions: ReadonlyMap<string, Expression>;
  /** What the enclosing `with` statements bind. */
  bound: string[];
}

export function withoutMacros(algorithm: Algorithm, options: Options): Algorithm {
  const { macros, routines } = algorithm;
  assertDistinct(macros.map(({ name }) => name));
  for (const { parameters, body } of macros) {
    assertDistinct(parameters);
    const [label] = labelsIn(body);
    if (label) throw new AlgorithmError(label, `the label ${label.text} is inside a macro, which is part of one step`);
  }
  const context = { macros, options, open: [], substitutions: new Map(), bound: [] };
  return { ...algorithm, routines: routines.map((routine) => ({ ...routine, body: expand(routine.body, context) })) };
}

function expand(block: Statement[], context: Context): Statement[] {
  return block.flatMap((statement) =>
    statement.kind === 'macro'
      ? expandCall(statement, context)
      : { ...substituted(statement, context), expandedAt: context.expandedAt },
  );
}

function expandCall({ callee, values, label, offset }: Statement & { kind: 'macro' }, context: Context): Statement[] {
  const macro = context.macros.find(({ name }) => name.text === callee.text);
  if (!macro)
    throw new AlgorithmError(callee, `there is no macro ${callee.text}`, 'A procedure is called with "call".');
  if (context.open.includes(macro)) throw new AlgorithmError(callee, `the macro ${callee.text} calls itself`);
  const { parameters, body } = macro;
  assertArity({ callee, values }, parameters);

  const substitutions = new Map(context.substitutions);
  values.forEach((value, index) => substitutions.set(parameters[index]?.text ?? '', within(value, context)));
  const inner = { ...context, substitutions, open: [...context.open, macro], expandedAt: context.expandedAt ?? offset };
  return expand(body, inner).map((statement, index) => (index === 0 ? { ...statement, label } : statement));
}

function substituted(statement: Statement, context: Context): Statement {
  const here = (expression: Expression): Expression => within(expression, context);
  const inBlock = (block: Statement[]): Statement[] => expand(block, context);
  switch (statement.kind) {
    case 'assign':
      return { ...statement, assignments: statement.assignments.map((each) => assigned(each, context)) };
    case 'if':
      return { ...statement, condition: here(statement.condition), branches: statement.branches.map(inBlock) };
    case 'either':
      return { ...statement, branches: statement.branches.map(inBlock) };
    case 'while':
      return { ...statement, condition: here(statement.condition), body: inBlock(statement.body) };
    case 'with':
      return scoped(statement, context);
    case 'call':
      return { ...statement, values: statement.values.map(here) };
    default:
      return 'value' in statement ? { ...statement, value: here(statement.value) } : statement;
  }
}

/** The name that a `with` binds hides a parameter, and must not capture a name in an argument. */
function scoped(statement: Statement & { kind: 'with' }, context: Context): Statement {
  const { name, value } = statement.binding;
  const substitutions = new Map(context.substitutions);
  let { text } = name;
  if (!context.options.withOfficialFaults) {
    const inArguments = [...substitutions.values()].flatMap(namesIn);
    while (context.bound.includes(text) || inArguments.includes(text)) text += '_';
    substitutions.delete(name.text);
    if (text !== name.text)
      substitutions.set(name.text, { words: [{ ...name, text, kind: 'name', line: 0, column: 0 }] });
  }
  return {
    ...statement,
    binding: { ...statement.binding, name: { ...name, text }, value: within(value, context) },
    body: expand(statement.body, { ...context, substitutions, bound: [...context.bound, text] }),
  };
}

function namesIn({ words, substitutions }: Expression): string[] {
  const bound = boundIn(words);
  return words.flatMap(({ text }, index) => {
    if (!isReference(words, index) || bound.includes(text)) return [];
    const argument = substitutions?.get(text);
    return argument ? namesIn(argument) : text;
  });
}

function within({ words }: Expression, { substitutions, open, options }: Context): Expression {
  if (substitutions.size === 0 || options.withOfficialFaults) return { words, substitutions };
  // The manual lets a macro use its own parameter as a bound name. A caller's parameter is hidden by one.
  const own = open.at(-1)?.parameters.map(({ text }) => text) ?? [];
  const hidden = boundIn(words).filter((name) => !own.includes(name));
  return { words, substitutions: new Map([...substitutions].filter(([name]) => !hidden.includes(name))) };
}

function assigned({ variable, selectors, value }: Assignment, context: Context): Assignment {
  const result = { variable, selectors: selectors.map((each) => within(each, context)), value: within(value, context) };
  for (let argument = context.substitutions.get(variable.text); argument;) {
    const { words, substitutions }: Expression = argument;
    const [first, ...rest] = words;
    if (first?.kind !== 'name' || !/^[[.]$/.test(rest[0]?.text ?? '.'))
      throw new AlgorithmError(first ?? variable, `the macro assigns to ${variable.text}, so this must be a variable`);
    result.variable = first;
    result.selectors.unshift({ words: rest, substitutions });
    argument = substitutions?.get(first.text);
  }
  return result;
}
