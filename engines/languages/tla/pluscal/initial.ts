/** The initial predicate. */
import type { Binding, Expression } from './ast.js';
import { bulleted, from, lines, type Layout } from './layout.js';
import type { Variable } from './names.js';
import { identityOf, initialValue, isPerProcess, operand, scopeOf, spelt } from './scope.js';
import type { Scope, Translator } from './scope.js';
import { isReference } from './words.js';

export function initialPredicate(translator: Translator): Layout {
  const { algorithm, names, variables } = translator;
  const isSequential = algorithm.routines.some(({ kind }) => kind === 'main');
  const forAll = (value: Layout): Layout => (isSequential ? value : ['[self \\in ProcSet |-> ', value, ']']);
  const conjuncts = [
    ...names.variables.map((variable) => from(variable.declaration.name, initialised(variable, translator))),
    ...(variables.includes('stack') ? [['stack = ', forAll('<< >>')]] : []),
    ...(variables.includes('pc') ? [['pc = ', forAll(firstLabel(translator))]] : []),
  ];
  return conjuncts.length > 0 ? bulleted('/\\', conjuncts) : 'TRUE';
}

function firstLabel({ algorithm, names }: Translator): Layout {
  const starting = algorithm.routines.filter(({ kind }) => kind !== 'procedure');
  return lines(
    ...starting.map((routine, index): Layout => {
      const { identity } = routine;
      const label = `"${names.entryOf(routine)}"`;
      if (!identity || starting.length === 1) return label;
      const test = ['self ', identity.isChoice ? '\\in ' : '= ', identityOf(identity)];
      return [index === 0 ? 'CASE ' : '  [] ', test, ' -> ', label];
    }),
  );
}

function initialised(variable: Variable, translator: Translator): Layout {
  const { name, declaration, owner } = variable;
  const { isChoice, value } = declaration;
  const scope = scopeOf(owner, translator);
  if (!isPerProcess(variable) || !scope.self) {
    // The official translator forgets the parentheses here, so that `= a \/ b` splits the predicate.
    const isBare = translator.options.withOfficialFaults && owner?.identity;
    return [
      name,
      isChoice ? ' \\in ' : ' = ',
      value && isBare ? spelt(value, scope) : initialValue(declaration, scope),
    ];
  }
  if (isChoice && value && owner?.identity) return [name, ' \\in ', choices(value, owner.identity, scope, translator)];
  const processes = owner?.identity ? identityOf(owner.identity) : 'ProcSet';
  return [name, ' = [self \\in ', processes, ' |-> ', initialValue(declaration, scope), ']'];
}

/** The functions that give each process an element of its own set. */
function choices(set: Expression, identity: Binding, scope: Scope, { options }: Translator): Layout {
  const processes = identityOf(identity);
  const differs = set.words.some(({ text }, index) => {
    const variable = scope.names.variable(text, scope.routine);
    return isReference(set.words, index) && (variable ? isPerProcess(variable) : text === 'self');
  });
  // The official translator gives every process the set of one of them.
  if (!differs || options.withOfficialFaults) {
    const anyone = ['CHOOSE self \\in ', processes, ' : TRUE'];
    return ['[', processes, ' -> ', operand(set, { ...scope, self: anyone }), ']'];
  }
  const own = operand(set, scope);
  return lines(
    ['{rsmValues \\in [', processes, ' -> UNION {', own, ' : self \\in ', processes, '}] :'],
    ['  \\A self \\in ', processes, ' : rsmValues[self] \\in ', own, '}'],
  );
}
