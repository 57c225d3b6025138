import type { AnatomyReader, Part } from '../../anatomy.js';
import { parseWithAnyIntegers } from './parse.js';
import type { Condition } from './spec.js';

export const anatomyOf: AnatomyReader = ({ spec }) => {
  const { fields, transitions, invariants, goal } = parseWithAnyIntegers(spec);
  const partOf = ({ name, kind, terms }: Condition): Part => ({
    name,
    meanings: [JSON.stringify([kind, terms.map(({ field, value }) => JSON.stringify([fields[field], value])).sort()])],
  });
  // A transition with no label is called by its place in the list, which is no name to compare by.
  const written = (JSON.parse(spec.text) as { transitions: { label?: string | null }[] }).transitions;
  const labels = new Set(transitions.filter((_, index) => written[index]?.label).map(({ label }) => label));
  return {
    step: 'transitions',
    actions: [...labels].map((label) => ({ names: [label], labels: [label] })),
    properties: [...invariants, ...(goal ? [goal] : [])].map(partOf),
    fairness: [],
  };
};
