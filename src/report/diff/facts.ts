/** What a comparison found, in the words that every report uses. */
import { clipped, grouped } from '../../../engines/kit/text.js';
import { KINDS, WAYS } from '../../diff/summary.js';
import type { ModelDiff } from '../../diff/types.js';
import { dialectOf } from '../story/changes.js';
import { storyOf, type Story } from '../story/index.js';

const LONGEST_VALUE = 120;
const HEADINGS = { actions: 'Action', properties: 'Property', fairness: 'Fairness', constants: 'Constant' };

export interface Change {
  kind: string;
  way: (typeof WAYS)[number];
  name: string;
  /** Its value, or its old and its new one. */
  value: string;
}

export function changesOf(diff: ModelDiff): Change[] {
  return KINDS.flatMap((kind) =>
    WAYS.flatMap((way) =>
      diff[kind][way].map((name) => {
        const sides = kind === 'fairness' || kind === 'constants' ? [diff[kind].old, diff[kind].new] : [];
        const values = sides.flatMap((side) => (Object.hasOwn(side, name) && side[name]) || []);
        const value = [...new Set(values)].map((each) => clipped(each, LONGEST_VALUE)).join(' → ');
        return { kind: HEADINGS[kind], way, name, value };
      }),
    ),
  );
}

export function titleOf({ old, new: next }: ModelDiff): string {
  return [...new Set([old, next].flatMap((version) => version?.label ?? []))].join(' → ');
}

/** As in `16 → 18`. Empty if neither version was searched. */
export function countOf({ old, new: next }: ModelDiff, what: 'states' | 'edges'): string {
  const counts = [old, next].flatMap((version) => (version ? [version[what]] : []));
  if (counts.every((count) => count === null)) return '';
  return [...new Set(counts)].map((count) => (count === null ? '?' : grouped(count))).join(' → ');
}

/** Each with the sentence that says where the other version cannot follow. */
export function behavioursOf(diff: ModelDiff, atEachEnd: number): { story: Story; moral: string }[] {
  return (['gained', 'lost'] as const).flatMap((way) => {
    const trace = diff[way];
    if (!trace) return [];
    const [own, other] = way === 'gained' ? [diff.new, 'old'] : [diff.old, 'new'];
    return {
      story: storyOf(`Shortest behaviour ${way}`, trace, dialectOf(own?.spec ?? null), atEachEnd),
      moral: `The ${other} version cannot ${trace.states.length > 1 ? 'take the last step' : 'start in this state'}.`,
    };
  });
}

export function notesOn({ variables, advice }: ModelDiff): string[] {
  const only = (side: string, names: string[]): string[] =>
    names.length > 0
      ? [`Not compared, since only the ${side} version has ${names.length > 1 ? 'them' : 'it'}: ${names.join(', ')}`]
      : [];
  return [
    ...only('old', variables.removed),
    ...only('new', variables.added),
    ...(advice?.split('\n').map((line) => `Next: ${line}`) ?? []),
  ];
}

/** In a folder, a model that is as it was is only counted. */
export function isWorthTelling({ verdict, status, variables }: ModelDiff): boolean {
  return verdict !== 'PASS' || status === 'renamed' || variables.added.length + variables.removed.length > 0;
}
