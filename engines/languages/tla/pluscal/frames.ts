/** A call pushes a frame that saves the callee's variables and the label to go on at. A return pops it. */
import type { Call, Declaration, Routine } from './ast.js';
import { AlgorithmError, assertArity, localsOf } from './ast.js';
import { isSeenAfterTailCall } from './calls.js';
import type { Conjunction, Update } from './conjunction.js';
import { commaLines, lines, type Layout } from './layout.js';
import { procedureNamed } from './names.js';
import { assignedValue, initialValue } from './scope.js';

/** `next` is the label after the call. */
export function addCall(path: Conjunction, call: Call, next: string): void {
  const { translator, routine, scope } = path;
  const { names, algorithm, options } = translator;
  const { callee, values, followedBy } = call;
  const procedure = procedureNamed(callee, algorithm);
  assertArity(call, procedure.parameters);

  const updates = procedure.parameters.map((parameter, index): Update => {
    const value = values[index] ?? { words: [] };
    return { variable: names.declaredBy(parameter), value: assignedValue(value, scope) };
  });
  if (followedBy !== 'return') {
    const label = followedBy ? names.label(followedBy, routine) : next;
    // The official translator forgets here that the label of a `goto` may have been renamed.
    const resumesAt = followedBy && options.withOfficialFaults ? followedBy.text : label;
    updates.push(pushing(path, procedure, `"${resumesAt}"`, path.read('stack')));
  } else if (procedure !== routine) {
    // The new frame takes the place of the caller's, so the caller returns now.
    const parameters = routine.parameters.filter(({ name }) => isSeenAfterTailCall(name, routine, translator));
    updates.push(
      ...restoring(path, [...routine.variables, ...parameters]),
      pushing(path, procedure, saved(path, 'pc'), popped(path)),
    );
  }
  path.update(...updates);
  for (const declaration of procedure.variables) {
    const value = initialValue(declaration, { ...scope, routine: procedure });
    path.update({ variable: names.declaredBy(declaration), value });
  }
  path.jump(names.entryOf(procedure));
}

export function addReturn(path: Conjunction): void {
  const updates = restoring(path, localsOf(path.routine));
  path.update({ variable: 'pc', value: saved(path, 'pc') });
  for (const update of updates) path.update(update);
  path.update({ variable: 'stack', value: popped(path) });
}

function pushing(path: Conjunction, procedure: Routine, resumesAt: Layout, below: Layout): Update {
  const { names } = path.translator;
  const variables = localsOf(procedure).map((declaration) => names.declaredBy(declaration));
  const fields: Layout[] = [
    `procedure |-> "${names.of(procedure.name)}"`,
    ['pc |-> ', resumesAt],
    ...variables.map((variable) => [variable.name, ' |-> ', path.read(variable)]),
  ];
  return { variable: 'stack', value: lines(['<< [ ', commaLines(fields), ' ] >>'], ['\\o ', below]) };
}

function restoring(path: Conjunction, declarations: Declaration[]): Update[] {
  if (path.routine.kind !== 'procedure')
    throw new AlgorithmError(path.source, '"return" is outside any procedure', 'To stop early, write "goto Done".');
  const variables = declarations.map((declaration) => path.translator.names.declaredBy(declaration));
  return variables.map((variable) => ({ variable, value: saved(path, variable.name) }));
}

function saved(path: Conjunction, field: string): Layout {
  return ['Head(', path.read('stack'), `).${field}`];
}

function popped(path: Conjunction): Layout {
  return ['Tail(', path.read('stack'), ')'];
}
