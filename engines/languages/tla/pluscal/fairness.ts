/** The fairness conjuncts of `Spec`. */
import type { Fairness, Routine } from './ast.js';
import { labelsIn } from './ast.js';
import { calledFrom } from './calls.js';
import { bulleted, from, type Layout } from './layout.js';
import { actionOf, identityOf, type Translator } from './scope.js';

const BY_OPTION: Record<string, Fairness | undefined> = { wf: 'WF', sf: 'SF' };

export function fairnessOf(translator: Translator): Layout[] {
  const { algorithm, options } = translator;
  const option = options.fairness ?? (options.termination ? 'wf' : undefined);
  const isSequential = algorithm.routines.some(({ kind }) => kind === 'main');
  // The option makes processes unfair, so it leaves a `--fair algorithm` that has none as it is.
  if (option === 'nof' && !(isSequential && algorithm.isFair)) return [];
  const isWholeFair = algorithm.isFair || option === 'wfNext' || (isSequential && option !== undefined);

  const ofProcesses = algorithm.routines.flatMap((process): Layout[] => {
    const { identity, fairness = BY_OPTION[option ?? ''] } = process;
    if (!identity || !fairness) return [];
    const self = identity.isChoice ? 'self' : identityOf(identity);
    const conditions = [process, ...calledFrom(process, translator)].flatMap((routine) =>
      conditionsFor(routine, fairness, self, translator),
    );
    const quantifier = identity.isChoice ? ['\\A self \\in ', identityOf(identity), ' : '] : [];
    return [from(process.name, quantifier, bulleted('/\\', conditions))];
  });
  return [...(isWholeFair ? ['WF_vars(Next)'] : []), ...ofProcesses];
}

function conditionsFor(routine: Routine, fairness: Fairness, self: Layout, translator: Translator): Layout[] {
  const labels = labelsIn(routine.body);
  const unfair = labels.filter(({ modifier }) => modifier === '-').map((label) => `"${translator.names.of(label)}"`);
  const strong = labels.filter(({ modifier }) => modifier === '+' && fairness === 'WF');
  const elsewhere = unfair.length > 1 ? `\\notin {${unfair.join(', ')}}` : `# ${unfair.join('')}`;
  const guard = unfair.length > 0 ? ['(pc[', self, `] ${elsewhere}) /\\ `] : [];
  return [
    [`${fairness}_vars(`, guard, actionOf(routine.name, routine, translator, self), ')'],
    ...strong.map((label) => from(label, 'SF_vars(', actionOf(label, routine, translator, self), ')')),
  ];
}
