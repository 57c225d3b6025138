/** What follows from the calls between procedures. */
import type { Expression, Name, Routine } from './ast.js';
import { expressionsIn, statementsIn } from './ast.js';
import { procedureNamed } from './names.js';
import type { Translator } from './scope.js';

/** Directly or not. The official translator misses a call that a macro makes. */
export function calledFrom(routine: Routine, { algorithm, options }: Translator): Routine[] {
  const calledBy = ({ body }: Routine): Routine[] =>
    statementsIn(body).flatMap((statement) => {
      const isMissed = options.withOfficialFaults && statement.expandedAt !== undefined;
      return statement.kind === 'call' && !isMissed ? procedureNamed(statement.callee, algorithm) : [];
    });
  const called = new Set(calledBy(routine));
  for (const procedure of called) for (const callee of calledBy(procedure)) called.add(callee);
  return [...called];
}

/**
 * A procedure that ends in a call of another returns at that moment, which restores its parameters. The official
 * translator does not restore them. Where nothing reads the value that is left, neither does this one, so that both
 * give the same states.
 */
export function isSeenAfterTailCall(parameter: Name, procedure: Routine, translator: Translator): boolean {
  const { algorithm, names, options } = translator;
  if (options.withOfficialFaults) return false;
  const name = names.of(parameter);
  const isRead = ({ words, substitutions }: Expression): boolean =>
    words.some(({ text }) => text === name) || [...(substitutions?.values() ?? [])].some(isRead);
  return (
    (options.mentions?.has(name) ?? true) ||
    isReentered(procedure, translator) ||
    algorithm.routines.some((routine) => routine !== procedure && expressionsIn(routine).some(isRead))
  );
}

/** Whether the procedure can be called again while an earlier call of it waits to go on. */
function isReentered(procedure: Routine, translator: Translator): boolean {
  const waiting = statementsIn(procedure.body).filter((each) => each.kind === 'call' && each.followedBy !== 'return');
  return calledFrom({ ...procedure, body: waiting }, translator).includes(procedure);
}
