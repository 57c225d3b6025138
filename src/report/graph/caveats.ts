/** What a graph says of itself in every form, so that it cannot pass for more of the model than it is. */
import { counted } from '../../../engines/kit/text.js';
import type { GraphResult, MergedEdge } from '../../conform/types.js';
import { labelOf } from '../../verdict/label.js';
import { callOf } from '../story/call.js';

export const UNEXPLORED = '(not all its steps are known)';
const MOST_NAMES = 20;
const MOST_STEPS = 8;

export function titleOf(graph: GraphResult): string {
  return labelOf(graph) + (graph.merged ? `, with only ${listed(graph.merged.only)}` : '');
}

/** What a value that all the states have can be said to be. Beyond a cut, it may change. */
export function scopeOf({ complete, exitCode }: GraphResult): string {
  return complete && exitCode === 0 ? 'throughout' : 'in the states shown';
}

export function markedCall(edge: MergedEdge): string {
  return callOf(edge) + (edge.partial ? ' *' : '');
}

/** Sentences on what `--only` did. None for a graph that is not merged. */
export function mergeNotes({ merged, states, edges }: GraphResult): string[] {
  if (!merged) return [];
  const { only, hidden, realStates, falsePath } = merged;
  const hiding = hidden.length > 0 ? [`Hidden: ${listed(hidden)}.`] : [];
  if (realStates === states.length) return [...hiding, `No two states agree on ${listed(only)}, so none are merged.`];
  const notes = [
    `States that agree on ${listed(only)} are merged: ${counted(realStates, 'state')} became ${states.length}.`,
    ...hiding,
  ];
  if (falsePath) {
    const calls = falsePath.map((edge) => `${callOf(edge)} → ${edge.to}`);
    if (calls.length > MOST_STEPS)
      calls.splice(2, calls.length - MOST_STEPS + 1, `${calls.length - MOST_STEPS + 1} more steps`);
    notes.push(
      `Some paths are not real. No run starts in state ${falsePath[0]?.from ?? 0} with ${calls.join(', then ')}.`,
    );
  } else notes.push('Some paths and loops may not be real.');
  if (edges.some(({ partial }) => partial))
    notes.push('A step marked * is possible in only some of the merged states.');
  return notes;
}

function listed(names: string[]): string {
  const rest = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
