/** Sorts a spec's guessed properties into those that hold, those that fail, and helpers that were never meant to hold. */
import type { Proposal, Way } from '../../../engines/language.js';
import { wordsOf } from '../../spec/expectation.js';
import { attempt, isMachineFault, violatedIn, type Attempt, type Bench } from './attempt.js';
import type { LeftOut } from './types.js';

const CLAIMING_WORD =
  /^(inv|invariants?|safe|safety|ok|correct|correctness|consistent|valid|property|prop|always|never)$/;

export interface Sorted {
  /** One for each model to record. */
  attempts: Attempt[];
  leftOut: LeftOut[];
}

/** A guess that fails becomes a model of its own, so that it does not hide those that hold. */
export async function sortGuesses(proposal: Proposal, given: Way[], bench: Bench): Promise<Sorted> {
  const conditions = new Map(proposal.conditions?.map((each) => [each.name, each]));
  const isTemporal = (name: string): boolean => conditions.get(name)?.isTemporal ?? false;
  const mayBeHelper = (name: string, { declared, result }: Attempt): boolean =>
    violatedIn(result).includes(name) &&
    !isTemporal(name) &&
    declared.property !== name &&
    !wordsOf(name).some((word) => CLAIMING_WORD.test(word));
  const helpers = new Map<string, string>();
  const apart: Attempt[] = [];
  let [open, ways] = [proposal.guesses?.names ?? [], given];
  let rest = await attempt(proposal, open, ways, bench);
  for (let suspects; (suspects = suspectsIn(rest, isTemporal)).length > 0;) {
    for (const guess of suspects) {
      if (mayBeHelper(guess, rest) && rest.result.trace?.states.length === 1) {
        helpers.set(guess, 'false in an initial state');
        continue;
      }
      const name = proposal.name === undefined ? guess : `${proposal.name}: ${guess}`;
      const alone = open.length === 1 ? rest : await attempt(proposal, [guess], rest.ways, bench);
      apart.push({ ...alone, entry: { ...alone.entry, name }, exhaustion: alone.exhaustion ?? rest.exhaustion });
    }
    // Without the temporal properties, a search that had to be bounded may end.
    if (rest.result.verdict === 'VIOLATION' && !rest.exhaustion) ({ ways } = rest);
    const gone = new Set(suspects);
    open = open.filter((each) => !gone.has(each));
    rest = await attempt(proposal, open, ways, bench);
  }

  const holding = new Set(rest.result.properties.flatMap(({ name, status }) => (status === 'holds' ? name : [])));
  const attempts = apart.filter((each) => {
    const [guess = ''] = each.guessed;
    const users = conditions.get(guess)?.usedBy.filter((user) => holding.has(user)) ?? [];
    if (users.length > 0 && mayBeHelper(guess, each)) helpers.set(guess, `a part of ${users.join(', ')}`);
    return !helpers.has(guess);
  });
  if (attempts.length === 0 || rest.result.reason !== 'no-property') attempts.unshift(rest);
  return { attempts, leftOut: leftOutOf(proposal, attempts, helpers) };
}

/** The guesses that may be what kept the run from passing. */
function suspectsIn({ result, guessed, flaw, exhaustion }: Attempt, isTemporal: (name: string) => boolean): string[] {
  if (result.verdict === 'VIOLATION') return violatedIn(result).filter((each) => guessed.includes(each));
  if (result.reason === 'evaluation-error') return guessed;
  const isHopeless = isMachineFault(result) || Boolean(flaw && exhaustion);
  return result.verdict === 'PASS' || isHopeless ? [] : guessed.filter(isTemporal);
}

export function leftOutOf(
  { conditions = [] }: Proposal,
  attempts: Attempt[] = [],
  helpers = new Map<string, string>(),
): LeftOut[] {
  const properties = attempts.flatMap(({ result, guessed }) => [
    ...result.properties.map(({ name }) => name),
    ...guessed,
  ]);
  const checked = new Set(properties);
  // A header may name an expression.
  const mentioned = new Set(properties.flatMap((each) => each.split(/[^\w:]+/)));
  return conditions
    .filter(({ name }) => !checked.has(name))
    .map(({ name, usedBy, unfit }) => {
      const wholes = usedBy.filter((user) => checked.has(user)).join(', ') || (mentioned.has(name) && 'a property');
      return { name, why: helpers.get(name) ?? unfit ?? (wholes ? `a part of ${wholes}` : 'not named as a property') };
    });
}
