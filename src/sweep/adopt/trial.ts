/** Runs a proposed model, and decides what a gate can expect of it. */
import type { Proposal } from '../../../engines/language.js';
import { languageOf } from '../../../engines/registry.js';
import { contradiction, formatExpect, isNamedBuggy, partsOf, type Expectation } from '../../spec/expectation.js';
import type { Result } from '../../verdict/result.js';
import { HEADROOM, isMachineFault, violatedIn, type Attempt, type Bench } from './attempt.js';
import { leftOutOf, sortGuesses } from './guesses.js';
import type { Adopted, LeftOut, Pending } from './types.js';

/** A verdict that the spec does not ask for is recorded as `found`, which no sweep expects. */
export async function tryOut(proposal: Proposal, bench: Bench): Promise<Adopted[] | Pending> {
  const { spec, config, name, skip } = proposal;
  if (skip) {
    const skipped = { entry: { spec, config, name, skip }, reason: null, guessed: [], leftOut: [], review: [] };
    return [withLeftOut(skipped, leftOutOf(proposal))];
  }
  const checkers = languageOf(spec)?.checkers.map((each) => each.name) ?? [];
  const ways = (proposal.ways ?? [{}]).filter(({ engine }) => engine === undefined || checkers.includes(engine));
  const { attempts, leftOut } = await sortGuesses(proposal, ways, bench);
  const { result: missing } = attempts.find(({ result }) => isMachineFault(result)) ?? {};
  if (missing) return { spec, config, name, message: [missing.message, missing.advice ?? []].flat().join('. ') };

  // A spec that must violate has done so once any of its guesses has.
  const isSatisfied = attempts.some((each) => isMeant(proposal, each));
  return attempts.map((each, at) => {
    const isAccepted =
      each.result.verdict === 'VIOLATION'
        ? isMeant(proposal, each)
        : each.declared.verdict !== 'VIOLATION' || isSatisfied;
    return withLeftOut(adopted(proposal, each, isAccepted, bench.limitMs), at === 0 ? leftOut : []);
  });
}

/** Whether it is a violation that its author has accepted, by an `EXPECT` or by a name. */
function isMeant({ config = '', name = '' }: Proposal, { result, declared }: Attempt): boolean {
  if (result.verdict !== 'VIOLATION') return false;
  if (declared.verdict === 'VIOLATION') return !contradiction({ ...declared, states: undefined }, result);
  return isNamedBuggy(config) || isNamedBuggy(name);
}

export function verdictIn(result: Result): Expectation {
  const { verdict } = result;
  if (verdict === 'VIOLATION') return { verdict, property: violatedIn(result)[0] };
  return { verdict: verdict === 'PASS' ? verdict : 'UNPROVEN' };
}

function adopted({ note }: Proposal, attempt: Attempt, isAccepted: boolean, limitMs: number): Adopted {
  const { result, entry, flaw, exhaustion, declared, guessed, mayVary } = attempt;
  const { verdict, reason, stats } = result;
  const review = note ? [note] : [];
  const made = { reason, guessed, leftOut: [], review };
  if (guessed.length > 0) review.push(`guessed, since the spec does not say to check it: ${guessed.join(', ')}`);
  if (flaw && (verdict !== 'VIOLATION' || isAccepted)) {
    if (exhaustion) review.push('it is too large, and no bound ends its search in time: shrink it, or raise --timeout');
    return { ...made, entry: { ...entry, skip: flaw, ...(exhaustion && { tooLarge: true }) } };
  }

  if (exhaustion) review.push(`the whole search did not end, so it has a bound; ${exhaustion}`);
  review.push(...remarksOn(attempt, isAccepted));
  if (stats.durationMs * HEADROOM > limitMs) {
    review.push(`it took ${Math.ceil(stats.durationMs / 1000)} s, so a slower machine may need a higher "timeout"`);
  }
  const miscount = contradiction({ ...verdictIn(result), states: declared.states }, result);
  const mismatch = miscount ?? (!isAccepted && declared.verdict !== 'PASS' && contradiction(declared, result));
  if (mismatch) review.push(`its own header or name ${mismatch}`);
  // A search that stops at a violation has counted whatever its workers had reached by then.
  const states = verdict === 'PASS' && !mayVary && !miscount ? (stats.distinctStates ?? undefined) : undefined;
  const recorded = { [isAccepted ? 'expect' : 'found']: formatExpect(verdictIn(result)), states, ...partsOf(result) };
  return { ...made, entry: { ...entry, ...recorded } };
}

function remarksOn({ result, guessed, flaw }: Attempt, isAccepted: boolean): string[] {
  const { verdict, reason, message, bounds, properties } = result;
  if (verdict === 'UNPROVEN') return [`${reason}: ${message}`];
  if (verdict === 'PASS')
    return bounds.flatMap(({ name, value, reached }) => (reached ? `it holds only within ${name} ${value}` : []));
  const isGuess = violatedIn(result).some((name) => guessed.includes(name));
  const question = isGuess ? 'a bug, a witness or a wrong guess?' : 'is that meant, or a bug?';
  const unknown = properties.flatMap(({ name, status }) => (status === 'unknown' ? name : []));
  return [
    flaw ?? `${message}; ${isAccepted ? 'its header or name expects that' : question}`,
    unknown.length > 0 ? `the search stops at the violation, so it does not check ${unknown.join(', ')}` : [],
  ].flat();
}

function withLeftOut(model: Adopted, leftOut: LeftOut[]): Adopted {
  const reasons = [...new Set(leftOut.map(({ why }) => why))];
  const namesFor = (reason: string): string[] => leftOut.flatMap(({ name, why }) => (why === reason ? name : []));
  const lines = reasons.map((why) => `left out (${why}): ${namesFor(why).join(', ')}`);
  return { ...model, leftOut, review: [...model.review, ...lines] };
}

/** As `--accept` records it. */
export function accepted(model: Adopted): Adopted {
  const members = Object.entries(model.entry).map(([key, value]: [string, unknown]) => [
    key === 'found' ? 'expect' : key,
    value,
  ]);
  return { ...model, entry: Object.fromEntries(members) as Adopted['entry'] };
}
