/** Has the checker search for a state in which the spec performs an undefined operation. */
import type { Evidence } from '../../../evidence.js';
import type { HookReply, HookTask } from './protocol.js';

type DefinednessSearch = (watched: NonNullable<HookTask['definedness']>) => Promise<Evidence>;

export async function undefinedOperations({ operations }: HookReply, search: DefinednessSearch): Promise<Evidence> {
  if (operations.length === 0) return {};
  const first = await search('all');
  if (first.finished) return {};
  if (first.counterexample?.reason !== 'invariant-violated') {
    const why = first.failure?.message ?? first.gaps?.[0]?.message ?? 'it gave no answer';
    const message = `the checker makes up a value for an undefined operation, and the search for one failed: ${why}`;
    const advice = first.gaps?.[0]?.advice ?? 'Use total operators, such as put for set, or try --backend=tlc.';
    return { gaps: [{ reason: 'checker-fault', message, advice }] };
  }

  let suspects = [...operations.keys()];
  while (suspects.length > 1) {
    const half = suspects.slice(0, suspects.length / 2);
    const { finished, counterexample } = await search(half);
    if (!finished && !counterexample) break;
    suspects = counterexample ? half : suspects.slice(half.length);
  }
  const found = operations.filter((_, index) => suspects.includes(index));
  const what = [...new Set(found.map(({ outside }) => outside))].join(', or ');
  const location = found.length === 1 ? found[0]?.location : undefined;
  if (first.proof) {
    const message = `the inductive invariant does not rule out ${what}, for which Apalache makes up a value`;
    const advice = 'Strengthen the inductive invariant, or guard the operation.';
    return { gaps: [{ reason: 'checker-fault', message, advice, location }] };
  }
  const message = `the model can reach an undefined operation: ${what}`;
  return { failure: { reason: 'evaluation-error', message, advice: 'Guard the operation.', location } };
}
