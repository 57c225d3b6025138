/** The profile of a search that has ended. It is read off the stored states, so the search does no work for it. */
import type { Profile } from '../../evidence.js';
import { largestFirst } from '../../kit/profile.js';
import type { Machine } from '../../languages/machine/spec.js';
import type { PackedSearch } from './search.js';

export function profileOf({ fields, transitions }: Machine, search: PackedSearch): Profile {
  const { layout, states, count } = search;
  const variables = fields.map((name, field) => {
    // A counter may take more values than a Set can hold.
    const seen = new Int32Array(Math.ceil(layout.slot(field).size / 32));
    let distinctValues = 0;
    for (let state = 0; state < count; state++) {
      const code = layout.codeIn(states, state, field);
      if (!(seen[code >>> 5]! & (1 << code))) distinctValues++;
      seen[code >>> 5]! |= 1 << code;
    }
    return { name, distinctValues };
  });
  const { steps, newStates } = search.countsByTransition();
  // Transitions with one label are one action.
  const actions = new Map(transitions.map(({ label }) => [label, { name: label, steps: 0, newStates: 0 }]));
  for (const [index, { label }] of transitions.entries()) {
    const action = actions.get(label)!;
    action.steps += steps[index]!;
    action.newStates += newStates[index]!;
  }
  return largestFirst({ variables, actions: [...actions.values()] });
}
