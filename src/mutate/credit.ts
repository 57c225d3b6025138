/** A checker stops at the first broken property, so one with no kill is given the killed mutants to itself. */
import type { Lab } from './lab.js';
import { isAltered, trialOf, type Trial } from './trial.js';

/** Adds the property to the first mutant that it kills alone. If there is none, counts the runs that did not decide. */
export async function creditAlone(
  name: string,
  trials: Trial[],
  lab: Lab,
  onDone: (done: number, total: number) => void,
): Promise<number> {
  const holds = ({ result }: Trial): boolean =>
    result.properties.some((each) => each.name === name && each.status === 'holds');
  // A deadlock often hides nothing, so those come last.
  const suspects = trials
    .filter(({ status, result }) => status === 'killed' || (status === 'invalid' && result.verdict === 'VIOLATION'))
    .filter((trial) => !holds(trial) && !isAltered(name, trial.mutation))
    .sort((a, b) => Number(a.killedBy.length === 0) - Number(b.killedBy.length === 0));
  let [first, undecided, done] = [Infinity, 0, 0];
  await lab.each(suspects, async ({ mutation }, index) => {
    if (index > first) return;
    const { status, killedBy } = trialOf(mutation, await lab.check(mutation, name));
    if (killedBy.includes(name)) first = Math.min(first, index);
    // Whatever else ended the search, this property was not tried to the end.
    else if (status === 'undecided' || status === 'killed') undecided++;
    onDone(++done, suspects.length);
  });
  const killed = suspects[first];
  if (killed) Object.assign(killed, { status: 'killed', killedBy: [...killed.killedBy, name] });
  return undecided;
}
