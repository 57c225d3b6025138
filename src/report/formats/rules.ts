/** What each reason means, for a code host that shows a finding under its rule. */
import type { ErrorReason, UnprovenReason, ViolationReason } from '../../../engines/evidence.js';

export type Rule = ViolationReason | ErrorReason | UnprovenReason | 'unexpected-pass' | 'warning';

type Meanings<Reason extends string> = Record<Reason, string>;

const VIOLATIONS: Meanings<ViolationReason> = {
  'invariant-violated': 'The model can reach a state in which an invariant is false.',
  'assertion-failed': 'The model can reach an assertion that is false.',
  'transition-violated': 'The model can take a step that an action property forbids.',
  'liveness-violated': 'The model has an endless behaviour that breaks a temporal property.',
  deadlock: 'The model can reach a state in which no step is possible.',
  'state-unreachable': 'The model cannot reach a state that it is required to reach.',
  'refinement-violated': 'The model has a behaviour that the model it refines does not allow.',
  'claim-refuted': 'A claim has a counterexample.',
  'test-failed': 'A test that the spec carries fails.',
  'state-differs': "After a step, the program is not in the model's state.",
  'step-refused': 'The program refused a step that the model allows.',
  'step-accepted': 'The program took a step that the model forbids.',
  'step-impossible': 'A log has a step that the model cannot take.',
};

const ERRORS: Meanings<ErrorReason> = {
  'bad-usage': 'The command or one of its options is wrong.',
  'bad-input': 'A file or a folder cannot be read, or is not what the command expects.',
  'bad-header': "A directive in the spec's header is wrong.",
  'bad-config': 'A configuration or a project file is wrong.',
  'parse-error': 'The spec has an error of syntax, names or types.',
  'module-missing': 'The spec imports a module that cannot be found.',
  'source-ignored': 'The checker would discard a part of the spec.',
  'stale-translation': 'The TLA+ translation is not that of the PlusCal algorithm.',
  'evaluation-error': 'An expression of the spec has no value.',
  unsupported: 'The spec uses something that this checker cannot take.',
  'assumption-false': 'An assumption of the spec is false.',
  'not-symmetric': 'The spec tells apart members that were declared interchangeable.',
  'proof-failed': 'A proof does not go through, though its statement may be true.',
  'no-property': 'The spec has no property to check.',
  'no-initial-state': 'The model has no initial state.',
  'engine-missing': 'The checker is not installed.',
  'engine-failed': 'The checker failed before it gave an answer.',
  'engines-disagree': 'Two checkers gave different answers.',
  'driver-failed': 'The program under test died, or did not keep to the protocol.',
  'output-unrecognised': "The checker's output is incomplete or contradicts itself.",
  'disk-full': 'The disk is full.',
  interrupted: 'The run was interrupted.',
  'internal-error': 'rsm itself failed.',
};

const GAPS: Meanings<UnprovenReason> = {
  sampled: 'Only random runs were tried.',
  timeout: 'Time ran out before the search ended.',
  'out-of-memory': 'Memory ran out before the search ended.',
  'undeclared-bound': "A default limit of the checker's cut the search.",
  'search-cut': 'A limit cut the search.',
  'edges-untried': 'Some steps of the model were never tried on the program.',
  'property-skipped': 'A property or a model was not checked.',
  'unsound-setting': 'A setting can hide a counterexample, or fake one.',
  'checker-fault': 'A known fault of the checker could have decided the result.',
  'induction-failed': 'The induction step fails, from a state that may be unreachable.',
  'solver-unknown': 'The solver could not decide a claim.',
  'proof-incomplete': 'A proof has a gap.',
  'axiom-not-allowed': 'A proof rests on an axiom that is not allowed.',
  'unvetted-argument': 'rsm cannot tell what an argument does to the search.',
  'strict-bound': 'The properties hold only within a declared bound, which a strict run does not accept.',
  'strict-vacuous': 'The properties may hold only because little can happen, which a strict run does not accept.',
};

const KINDS: [Partial<Meanings<Rule>>, help: string][] = [
  [
    VIOLATIONS,
    'Follow the steps in the message, and mend the model or the program. If the violation is meant, declare it with an EXPECT line or in rsm.json.',
  ],
  [ERRORS, 'Nothing was checked. Mend the cause that the message names, and run rsm again.'],
  [GAPS, 'No violation was found, but that is no proof. The message says what was not covered, and what to change.'],
  [
    { 'unexpected-pass': 'The properties hold, but the result is not the one that the sweep expects.' },
    'The message says what was expected. Restore the model, or change the expectation if the change is meant.',
  ],
  [
    { warning: 'A check may cover less than it seems to.' },
    'The message says what to look at. Under --strict, a sign of vacuity or a model that nothing checks fails the run.',
  ],
];

export function describeRule(rule: string): { meaning: string; help: string } {
  const [meanings, help = ''] = KINDS.find(([each]) => Object.hasOwn(each, rule)) ?? [];
  return { meaning: meanings?.[rule as Rule] ?? rule, help };
}
