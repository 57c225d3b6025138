/** One theorem of a Lean file, as a claim. */
import { SORRY, STANDARD_AXIOMS } from '../../../engines/checkers/lean/axioms.js';
import { incomplete, marker, type Marker, type Outcome } from '../../claims/outcome.js';
import type { Stages } from '../../claims/run.js';
import type { CheckOptions } from '../../check/options.js';
import type { Reason, Result } from '../../verdict/result.js';
import { VOCABULARY } from '../../verdict/vocabulary.js';
import { checkInline } from '../inline.js';

interface Theorem {
  source: string;
  name: string;
  /** In place of the standard ones. */
  axioms?: string[];
}

const DIMENSION_OF: Partial<Record<Reason, Marker['dimension']>> = {
  timeout: 'compute_budget',
  'proof-incomplete': 'witness_type',
  'axiom-not-allowed': 'witness_type',
};

export function theoremStages(
  { source, name, axioms = [...STANDARD_AXIOMS] }: Theorem,
  options: CheckOptions,
): Stages<Result, Outcome> {
  const args = [
    ...axioms.filter((axiom) => axiom !== SORRY).map((axiom) => `--allow-axiom=${axiom}`),
    ...STANDARD_AXIOMS.filter((axiom) => !axioms.includes(axiom)).map((axiom) => `--forbid-axiom=${axiom}`),
  ];
  return {
    preCheck() {
      if (!source.trim() || !name.trim()) return 'the source and the name must not be empty';
      return source.includes(name.slice(name.lastIndexOf('.') + 1)) || `${name} is not in the source`;
    },
    action: () => checkInline({ 'Claim.lean': source }, 'check', { ...options, args }),
    postCheck: (result) => outcomeOf(result, name),
  };
}

function outcomeOf({ verdict, reason, message, properties }: Result, wanted: string): Outcome {
  const tried = `checking ${wanted} with Lean`;
  const exact = properties.filter(({ name }) => name === wanted);
  const [theorem, another] = exact.length > 0 ? exact : properties.filter(({ name }) => name.endsWith(`.${wanted}`));
  if (theorem && another) return incomplete(`${wanted} may be ${theorem.name} or ${another.name}`, tried);
  if (theorem?.status === 'holds') return { verdict: VOCABULARY.PASS.claim, markers: [] };
  if (theorem?.status === 'violated') {
    return {
      verdict: VOCABULARY.VIOLATION.claim,
      markers: [marker('witness_type', tried, 'a search for a smallest witness', message)],
    };
  }
  if (!theorem && properties.length > 0) return incomplete(`${wanted} is not a theorem of the source`, tried);
  // A wrong proof leaves the claim open, where any other error means that it was never put.
  if (verdict === 'ERROR' && reason !== 'proof-failed') return incomplete(message, tried);
  return {
    verdict: VOCABULARY.UNPROVEN.claim,
    markers: [marker(DIMENSION_OF[reason] ?? 'frame', tried, 'any other proof', message)],
  };
}
