/** Says how a program tells the members of a symmetric set apart, and what to write instead. */
import { Refusal } from '../../evidence.js';
import type { Program } from '../ir/program.js';
import { nameOf } from '../reference/symmetry.js';
import type { Suspicion } from './inference.js';

const PICK = 'Pick it with oneOf() in an action, or filter the set down to one member and use getOnlyElement().';
const ONLY_EQUALITY = 'Members may only be stored, passed on, and compared with == and !=.';

/** `member` is empty where none is at fault. */
const OBJECTIONS: Record<Suspicion['misuse'], (member: string) => [fault: string, advice: string]> = {
  literal: (member) => [`the member ${member} is written out`, 'Pick a member with oneOf(), or quantify over the set.'],
  case: (member) => [`a match has a case for the member ${member}`, ONLY_EQUALITY],
  order: () => ['members are compared by their order', ONLY_EQUALITY],
  arithmetic: () => ['a member is used in arithmetic', ONLY_EQUALITY],
  index: () => ["a member is used as a list's index", 'Use a map from the set in place of the list.'],
  computed: () => ['a computed integer is used as a member', ONLY_EQUALITY],
  choice: () => ['which value is chosen depends on the order of members', PICK],
  pairs: () => [
    'if two of these pairs had one key, the order of members would say which counts',
    'Build the map with mapBy.',
  ],
  fold: () => [
    'the result of this fold may depend on the order of members',
    "A fold may add, multiply, unite, intersect, take a maximum or a minimum, or set each member's own entry in a map.",
  ],
};

export function objectionTo({ locations }: Program, suspicion: Suspicion, set: string): Refusal {
  const [fault, advice] = OBJECTIONS[suspicion.misuse]('member' in suspicion ? nameOf(suspicion.member) : '');
  const location = locations[suspicion.site] ?? undefined;
  return new Refusal('not-symmetric', `the members of ${set} are not interchangeable: ${fault}`, {
    location,
    advice: `${advice} Or check it without --symmetry ${set}.`,
  });
}
