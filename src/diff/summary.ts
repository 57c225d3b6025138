/** The verdict and the message of a comparison. */
import type { Gap, Problem } from '../../engines/evidence.js';
import { counted } from '../../engines/kit/text.js';
import { EXIT_CODES, SCHEMA_VERSION, type Verdict } from '../verdict/result.js';
import type { FolderDiff, ModelDiff } from './types.js';

type Outcome = Omit<FolderDiff, 'results'>;
export type Findings = Omit<ModelDiff, keyof Outcome>;

export const KINDS = ['actions', 'properties', 'fairness', 'constants'] as const;
export const WAYS = ['added', 'removed', 'changed'] as const;

const NOUNS: Record<(typeof KINDS)[number], [string, string]> = {
  actions: ['action', 'actions'],
  properties: ['property', 'properties'],
  fairness: ['fairness condition', 'fairness conditions'],
  constants: ['constant', 'constants'],
};

export function noFindings(): Findings {
  const none = (): ModelDiff['actions'] => ({ added: [], removed: [], changed: [] });
  return {
    ...{ spec: null, status: null, old: null, new: null, gained: null, lost: null },
    actions: none(),
    properties: none(),
    fairness: { ...none(), old: {}, new: {} },
    constants: { ...none(), old: {}, new: {} },
    variables: { added: [], removed: [] },
  };
}

export function failedDiff(fault: Problem, findings: Partial<Findings> = {}): ModelDiff {
  return { ...outcomeOf('ERROR', fault.message, fault), ...noFindings(), ...findings };
}

/** One clause for each kind of difference. */
export function differencesIn(findings: Findings): string[] {
  if (findings.status === 'added' || findings.status === 'removed') return [`the model was ${findings.status}`];
  return [
    ...(['gained', 'lost'] as const).flatMap((way) => (findings[way] ? `behaviour ${way}` : [])),
    ...KINDS.flatMap((kind) =>
      WAYS.flatMap((way) => {
        const { length } = findings[kind][way];
        return length > 0 ? `${length} ${NOUNS[kind][length === 1 ? 0 : 1]} ${way}` : [];
      }),
    ),
  ];
}

/** A difference that is sure stands, whatever was cut. */
export function judged(findings: Findings, [gap]: Gap[] = [], bounds: string[] = []): ModelDiff {
  const differences = differencesIn(findings);
  const within = bounds.length > 0 ? `, within ${bounds.join(', ')}` : '';
  const outcome =
    differences.length > 0
      ? outcomeOf(
          'VIOLATION',
          differences.join(', ') + (gap ? `; there may be more, since ${gap.message}` : within),
          gap,
        )
      : gap
        ? outcomeOf('UNPROVEN', `no difference was found, but ${gap.message}`, gap)
        : outcomeOf(
            'PASS',
            findings.status === 'untouched' ? 'its files are as they were' : `nothing differs${within}`,
          );
  return { ...outcome, ...findings };
}

export function summarised(results: ModelDiff[]): FolderDiff {
  const having = (verdict: Verdict): ModelDiff[] => results.filter((each) => each.verdict === verdict);
  const verdict = (['ERROR', 'VIOLATION', 'UNPROVEN'] as const).find((each) => having(each).length > 0) ?? 'PASS';
  const words = { VIOLATION: 'different', UNPROVEN: 'undecided', ERROR: 'with an error', PASS: 'the same' };
  const tallies = Object.entries(words).flatMap(([each, word]) => {
    const { length } = having(each as Verdict);
    return length > 0 ? `${length} ${word}` : [];
  });
  const models = counted(results.length, 'model');
  const message = verdict === 'PASS' ? `nothing differs in ${models}` : `${models}: ${tallies.join(', ')}`;
  const warnings = results.flatMap((each) => each.warnings.map((warning) => `${String(each.new?.label)}: ${warning}`));
  return { ...outcomeOf(verdict, message), warnings, reason: having(verdict)[0]?.reason ?? null, results };
}

function outcomeOf(verdict: Verdict, message: string, cause?: Problem | Gap): Outcome {
  const { reason = null, advice = null, location = null } = cause ?? {};
  const exitCode = EXIT_CODES[verdict];
  return { schema: SCHEMA_VERSION, verdict, exitCode, reason, message, advice, location, base: null, warnings: [] };
}
