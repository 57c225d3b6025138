/** The verdict on a spec's properties, from what became of its mutants. */
import type { Problem } from '../../engines/evidence.js';
import { counted } from '../../engines/kit/text.js';
import { EXIT_CODES, SCHEMA_VERSION, type Result, type Verdict } from '../verdict/result.js';
import type { MutantResult, MutantStatus, MutationResult } from './types.js';

export interface Findings extends Pick<MutationResult, 'mutants' | 'exempt' | 'sample' | 'twin' | 'warnings'> {
  original: Result;
  /** For a property that was run alone: how many of those runs did not decide. */
  undecidedAlone: ReadonlyMap<string, number>;
}

type Decision = Pick<MutationResult, 'reason' | 'message'> & Partial<Pick<MutationResult, 'advice' | 'location'>>;

export function failedMutation(problem: Problem, original: Result | null = null): MutationResult {
  return withoutMutants('ERROR', problem, original);
}

/** For a spec that did not pass. */
export function unmutated(original: Result): MutationResult {
  return withoutMutants(original.verdict, original, original);
}

function withoutMutants(verdict: Verdict, decision: Decision, original: Result | null): MutationResult {
  const { reason, message, advice = null, location = null } = decision;
  return {
    schema: SCHEMA_VERSION,
    verdict,
    exitCode: EXIT_CODES[verdict],
    reason,
    message,
    advice,
    location,
    score: null,
    properties: [],
    mutants: [],
    exempt: [],
    sample: null,
    twin: [],
    original,
    warnings: original?.warnings ?? [],
  };
}

export function countOf(mutants: MutantResult[], ...statuses: MutantStatus[]): number {
  return mutants.filter(({ status }) => statuses.includes(status)).length;
}

function killsOf(property: string, mutants: MutantResult[]): number {
  return mutants.filter(({ killedBy }) => killedBy.includes(property)).length;
}

/** What is known so far. It has no score, and calls no property hollow. */
export function interruptedMutation(
  interruption: Problem,
  { original, mutants, exempt, sample }: Pick<Findings, 'original' | 'mutants' | 'exempt' | 'sample'>,
  notRun: number,
): MutationResult {
  const tally = `${countOf(mutants, 'killed')} killed and ${countOf(mutants, 'survived')} survived so far`;
  const message = `${interruption.message}; ${tally}, and ${notRun} of ${counted(mutants.length + notRun, 'mutant')} not run`;
  const properties = original.properties.map(({ name }) => ({ name, kills: killsOf(name, mutants), hollow: false }));
  return { ...failedMutation({ ...interruption, message }, original), properties, mutants, notRun, exempt, sample };
}

export function summarise(findings: Findings, minScore = 0): MutationResult {
  const { original, mutants, exempt, sample, twin, warnings } = findings;
  const [killed, scored] = [countOf(mutants, 'killed'), countOf(mutants, 'killed', 'survived', 'undecided')];
  const score = scored > 0 ? Math.floor((1000 * killed) / scored) / 10 : null;
  const properties = original.properties.map(({ name }) => {
    const kills = killsOf(name, mutants);
    return { name, kills, hollow: kills === 0 && hasEvidence(mutants) && doubtAbout([name], findings) === '' };
  });

  const sampled = sample ? `, in a sample of ${mutants.length} of ${sample.of} (seed ${sample.seed})` : '';
  const tally = `${killed} of ${counted(scored, 'mutant')} killed (${score ?? 0}%)${sampled}`;
  const [objection, ...others] = objectionsTo({ properties, score }, findings, minScore);
  const decision: Decision = objection
    ? {
        reason: objection.reason,
        message: [...[objection, ...others].map(({ message }) => message), ...(scored > 0 ? [tally] : [])].join('; '),
        advice: [objection, ...others].map(({ advice }) => advice).join('\n'),
      }
    : { reason: 'mutants-killed', message: `every property kills a mutant; ${tally}` };
  return {
    ...withoutMutants(objection ? 'UNPROVEN' : 'PASS', decision, original),
    score,
    properties,
    mutants,
    exempt,
    sample,
    twin,
    warnings: [...original.warnings, ...warnings],
  };
}

function objectionsTo(
  { properties, score }: Pick<MutationResult, 'properties' | 'score'>,
  findings: Findings,
  minScore: number,
): Decision[] {
  const { mutants } = findings;
  if (!hasEvidence(mutants)) {
    const [first] = mutants;
    const message = first
      ? `none of ${counted(mutants.length, 'mutant')} could be checked to the end; the first: ${first.message}`
      : 'the model offers nothing to mutate';
    return [
      { reason: 'no-mutant', message, advice: 'Write a buggy twin by hand, to show that the properties can fail.' },
    ];
  }
  const idle = properties.filter(({ kills }) => kills === 0);
  const hollow = idle.filter((each) => each.hollow).map(({ name }) => name);
  const open = idle.filter((each) => !each.hollow).map(({ name }) => name);
  const objections: (Decision | false)[] = [
    hollow.length > 0 && {
      reason: 'hollow-property',
      message: `${hollow.join(', ')} ${hollow.length === 1 ? 'is' : 'are'} hollow: true of every mutant`,
      advice: 'Look for a tautology, or a premise that never holds. Strengthen a hollow property, or remove it.',
    },
    open.length > 0 && {
      reason: 'no-kill',
      message: `${open.join(', ')} killed no mutant, and may be hollow, but ${doubtAbout(open, findings)}`,
      advice: findings.sample
        ? 'Raise --max-mutants, or drop it.'
        : 'See whether the property could fail at all. A declared bound lets the search of an endless mutant finish.',
    },
    (score ?? 0) < minScore && {
      reason: 'low-score',
      message: `the score is below --min-score ${minScore}`,
      advice: 'Add a property that catches a survivor, or exempt its line with a reason.',
    },
  ];
  return objections.filter((each) => each !== false);
}

function hasEvidence(mutants: MutantResult[]): boolean {
  return countOf(mutants, 'killed', 'survived', 'equivalent') > 0;
}

/** Why these properties might yet kill a mutant; empty if they cannot. */
function doubtAbout(names: string[], { mutants, sample, undecidedAlone }: Findings): string {
  const undecided = countOf(mutants, 'undecided') + Math.max(...names.map((name) => undecidedAlone.get(name) ?? 0));
  const doubts = [
    sample && 'only a sample was run',
    undecided > 0 && `${counted(undecided, 'mutant')} stayed undecided`,
  ];
  return doubts.filter(Boolean).join(' and ');
}
