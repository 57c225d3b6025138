import type { Memory } from '../memory.js';
import { StateTable } from '../search/state-table.js';
import type { State } from '../system.js';

const TRIAL = 20_000;
const LARGEST = 2 ** 20;

/**
 * A predicate that reads only some of the variables need not be evaluated again where those repeat.
 * The memory of where it held is given up once it is large, or if they seldom do.
 */
export function memoizePredicate(
  holds: (state: State) => boolean,
  variables: number[],
  memory: Memory,
): (state: State) => boolean {
  const row = new Int32Array(variables.length);
  let known: StateTable | undefined = new StateTable(row.length, memory);
  let asked = 0;
  return (state) => {
    if (!known) return holds(state);
    for (let word = 0; word < row.length; word++) row[word] = state[variables[word]!]!;
    asked++;
    if (known.find(row) >= 0) return true;
    if (!holds(state)) return false;
    known.add(row, -1);
    if (known.count > LARGEST || (known.count > TRIAL && 4 * known.count > 3 * asked)) known = undefined;
    return true;
  };
}
