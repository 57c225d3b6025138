/** A group of permutations of members, which are numbered from 0, in a form that never lists all of a symmetric group. */
import { fail } from '../ir/failure.js';
import { MOST_TRIED } from './limits.js';

/** By member, its image. */
export type Permutation = Int32Array;

/**
 * The members fall into classes, within which the group has every permutation. Each permutation of the group is one of
 * those after an arrangement, which only moves whole classes. `Permutations(A) \cup Permutations(B)` has two classes and
 * one arrangement. The rotations of a ring have a class for each member, and an arrangement for each rotation.
 */
export class Group {
  /** In the order of their least members. */
  readonly classes: number[][];
  /** Each gives, by member, the number of the class that it goes to. The first moves nothing. */
  readonly arrangements: Int32Array[];
  /** By member: the least one that the group can put in its place. */
  readonly orbits: Int32Array;
  /** Few, and enough to make the whole group. */
  readonly generators: Permutation[];

  constructor(
    readonly size: number,
    generators: Permutation[],
  ) {
    const leaders = swappable(size, generators);
    const firsts = [...new Set(leaders)];
    this.classes = firsts.map((first) => [...leaders.keys()].filter((member) => leaders[member] === first));
    const { arrangements, needed } = arrangementsOf(
      leaders.map((leader) => firsts.indexOf(leader)),
      generators,
    );
    this.arrangements = arrangements;
    this.generators = [...this.classes.flatMap((members) => generatorsOfAll(size, members)), ...needed];
    this.orbits = identity(size);
    for (const each of this.generators) each.forEach((image, member) => join(this.orbits, member, image));
  }

  /** But the identity. */
  everyPermutation(): Permutation[] {
    return arrangementsOf(identity(this.size), this.generators).arrangements.slice(1);
  }
}

export function identity(size: number): Permutation {
  return Int32Array.from({ length: size }, (_, member) => member);
}

/** One swap and one rotation make every permutation of these members. */
export function generatorsOfAll(size: number, members: number[]): Permutation[] {
  const cycles = [members.slice(0, 2), members].slice(0, Math.max(0, members.length - 1));
  return cycles.map((cycle) => {
    const permutation = identity(size);
    cycle.forEach((member, at) => (permutation[member] = cycle[(at + 1) % cycle.length]!));
    return permutation;
  });
}

/** Makes one class of two, where each member names the least of its class. False if they were one already. */
export function join(leaders: Int32Array, a: number, b: number): boolean {
  const kept = Math.min(leaders[a]!, leaders[b]!);
  const dropped = Math.max(leaders[a]!, leaders[b]!);
  if (kept === dropped) return false;
  for (let member = dropped; member < leaders.length; member++) if (leaders[member] === dropped) leaders[member] = kept;
  return true;
}

/** A group that can swap two members can also swap their images under any of its permutations. */
function swappable(size: number, generators: Permutation[]): Int32Array {
  const leaders = identity(size);
  const swaps = generators
    .map((each) => each.filter((image, member) => image !== member))
    .filter((moved) => moved.length === 2);
  for (const swap of swaps)
    if (join(leaders, swap[0]!, swap[1]!)) for (const each of generators) swaps.push(swap.map((one) => each[one]!));
  return leaders;
}

function arrangementsOf(
  classOf: Int32Array,
  generators: Permutation[],
): { arrangements: Int32Array[]; needed: Permutation[] } {
  const found = new Map([[classOf.join(), classOf]]);
  const needed: Permutation[] = [];
  const after = (first: Permutation, arrangement: Int32Array): Int32Array => first.map((image) => arrangement[image]!);
  for (const generator of generators) {
    if (found.has(after(generator, classOf).join())) continue;
    needed.push(generator);
    for (const arrangement of found.values()) {
      for (const product of needed.map((each) => after(each, arrangement))) found.set(product.join(), product);
      if (found.size > MOST_TRIED)
        fail(`the symmetry has over ${MOST_TRIED} permutations to try`, undefined, 'too-large');
    }
  }
  return { arrangements: [...found.values()], needed };
}
