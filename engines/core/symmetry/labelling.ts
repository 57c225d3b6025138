/**
 * Finds the permutation that puts a state in its canonical form, without trying them all.
 *
 * The members are sorted by their signatures, which are hashes of the places where each stands. Members with one
 * signature share a cell. Mostly those are twins: swapping them changes nothing, so their order cannot matter. If they
 * are not, the cells are refined by how their members relate to other cells. If that is not enough either, each member
 * of a cell is put first in turn, except where an automorphism shows that it would give what another has given.
 *
 * A hash only guides the search. Where two collide it takes longer, and finds a canonical form all the same.
 */
import { mixed } from '../hash.js';
import type { ValueStore } from '../values/store.js';
import { identity, join, type Group, type Permutation } from './group.js';
import { addPlaces, hashUnder, isImage, textUnder, type Outline } from './outline.js';

/** The members in a row that is cut into cells. Each class of the group has its own stretch of the row. */
interface Partition {
  row: Int32Array;
  /** By member: where its cell starts. */
  cells: Int32Array;
}

/** The end of one way through the search. */
interface Leaf {
  permutation: Permutation;
  hash: number;
  /** The arrangement, and then the members that were put first. */
  path: number[];
}

const SETTLED = -1;
const UNKNOWN = -1;

export class Labelling {
  private readonly size: number;
  /** By arrangement, before any signature has been looked at. */
  private readonly starts: Partition[];
  /** By place in the row: the member that whatever stands there is to become. */
  private readonly targets: Int32Array;
  private readonly signatures: Int32Array;
  private readonly scratch: Int32Array;
  private readonly unmoved: Permutation;
  private readonly first: Partition;
  private readonly result: Permutation;

  private state: Outline[] = [];
  private leaves: Leaf[] = [];
  private automorphisms: Permutation[] = [];

  constructor(
    private readonly store: ValueStore,
    private readonly group: Group,
  ) {
    const { size, classes, arrangements } = group;
    this.size = size;
    this.targets = Int32Array.from(classes.flat());
    const offsets = classes.map(([least]) => this.targets.indexOf(least!));
    this.starts = arrangements.map((arrangement) => {
      const cells = arrangement.map((number) => offsets[number]!);
      return { cells, row: identity(size).sort((a, b) => cells[a]! - cells[b]!) };
    });
    this.signatures = new Int32Array(size);
    this.scratch = new Int32Array(size);
    this.unmoved = identity(size);
    this.first = { row: new Int32Array(size), cells: new Int32Array(size) };
    this.result = new Int32Array(size);
  }

  /** The state has the variables that can hold members. The result is only lent. */
  canonical(state: Outline[]): Permutation {
    this.state = state;
    this.sign();
    const { starts, first } = this;
    if (starts.length === 1 && this.unsettledCell(this.sortedBySignature(starts[0]!)) === SETTLED)
      return this.permutationOf(first, this.result);

    this.leaves = [];
    this.automorphisms = [];
    if (starts.length === 1) this.search(first, [0]);
    else for (const number of this.leastArrangements()) this.search(this.sortedBySignature(starts[number]!), [number]);
    return this.leaves.reduce((best, leaf) => (this.precedes(leaf, best) ? leaf : best)).permutation;
  }

  /** A variable's share in the signatures depends on its value alone, so it is worked out once for each value. */
  private sign(): void {
    const { state, signatures, scratch, size } = this;
    for (let member = 0; member < size; member++) signatures[member] = 0;
    for (let at = 0; at < state.length; at++) {
      const outline = state[at]!;
      if (outline.members.length === 0) continue;
      if (!outline.signatures) {
        addPlaces(outline, 0, scratch.fill(0), false);
        outline.signatures = listed(scratch);
      }
      const shares = outline.signatures;
      for (let member = 0; member < size; member++)
        signatures[member] = mixed(signatures[member]! + at, shares[member]!);
    }
  }

  private sortedBySignature({ row, cells }: Partition): Partition {
    const { first, size } = this;
    for (let at = 0; at < size; at++) {
      first.row[at] = row[at]!;
      first.cells[at] = cells[at]!;
    }
    split(first, this.signatures);
    return first;
  }

  private leastArrangements(): number[] {
    const hashes = this.starts.map((start) =>
      this.sortedBySignature(start).row.reduce((hash, member) => mixed(hash + 1, this.signatures[member]!), 0),
    );
    const least = hashes.reduce((a, b) => Math.min(a, b));
    return [...hashes.keys()].filter((number) => hashes[number] === least);
  }

  /** Where the first cell starts whose members are not all twins. */
  private unsettledCell({ row, cells }: Partition): number {
    for (let at = 1; at < row.length; at++) {
      const start = cells[row[at]!]!;
      if (start !== at && !this.areTwins(row[start]!, row[at]!)) return start;
    }
    return SETTLED;
  }

  private areTwins(a: number, b: number): boolean {
    for (const outline of this.state) {
      if (outline.members.length === 0) continue;
      const twins = (outline.twins ??= this.twinsIn(outline));
      if (twins[a] !== twins[b]) return false;
    }
    return true;
  }

  /** By member, the least one of its class that it can be swapped with and leave the value as it is. */
  private twinsIn(outline: Outline): number[] {
    const signatures = outline.signatures!;
    const twins = new Array<number>(this.size).fill(UNKNOWN);
    for (const members of this.group.classes) {
      for (const first of members) {
        if (twins[first] !== UNKNOWN) continue;
        const alike = members.filter((each) => twins[each] === UNKNOWN && signatures[each] === signatures[first]);
        // Mostly they are all twins. Two tests show that, since one swap and one rotation make every permutation.
        const areAll =
          alike.length > 3 && this.cycleKeeps(outline, alike.slice(0, 2)) && this.cycleKeeps(outline, alike);
        for (const each of alike)
          if (areAll || each === first || this.cycleKeeps(outline, [first, each])) twins[each] = first;
      }
    }
    return twins;
  }

  private cycleKeeps(outline: Outline, cycle: number[]): boolean {
    const { unmoved } = this;
    for (let at = 0; at < cycle.length; at++) unmoved[cycle[at]!] = cycle[(at + 1) % cycle.length]!;
    const isKept = isImage(outline, outline, unmoved);
    for (const member of cycle) unmoved[member] = member;
    return isKept;
  }

  /** Gives the length of the path at which the search is to go on. An automorphism can make that a much shorter one. */
  private search(partition: Partition, path: number[]): number {
    let start = this.unsettledCell(partition);
    while (start !== SETTLED && this.refine(partition)) start = this.unsettledCell(partition);
    if (start === SETTLED) return this.reached(this.permutationOf(partition, new Int32Array(this.size)), path);

    const { row, cells } = partition;
    const cell = listed(row).filter((member) => cells[member] === start);
    const tried: number[] = [];
    for (const member of cell) {
      if (this.isLikeOneOf(tried, member, cells)) continue;
      tried.push(member);
      const child = { row: row.slice(), cells: cells.slice() };
      this.scratch.fill(1)[member] = 0;
      split(child, this.scratch);
      const resumeAt = this.search(child, [...path, member]);
      if (resumeAt < path.length) return resumeAt;
    }
    return path.length;
  }

  /** Whether that has split a cell. */
  private refine(partition: Partition): boolean {
    const { state, scratch } = this;
    scratch.fill(0);
    for (let at = 0; at < state.length; at++) {
      if (state[at]!.members.length === 0) continue;
      hashUnder(state[at]!, partition.cells);
      addPlaces(state[at]!, mixed(-1, at), scratch, true);
    }
    return split(partition, scratch);
  }

  private isLikeOneOf(tried: number[], member: number, cells: Int32Array): boolean {
    if (tried.length === 0) return false;
    const orbits = this.unmoved.slice();
    for (const each of this.automorphisms) {
      if (each.every((image, from) => cells[image] === cells[from]))
        each.forEach((image, from) => join(orbits, from, image));
    }
    return tried.some((other) => orbits[other] === orbits[member] || this.areTwins(other, member));
  }

  /** If an earlier leaf has the same image, all that lies beyond the fork of their paths is a copy of what was searched. */
  private reached(permutation: Permutation, path: number[]): number {
    const isOnlyLeaf = path.length === 1 && this.starts.length === 1;
    const hash = isOnlyLeaf ? 0 : this.state.reduce((all, each) => mixed(all, hashUnder(each, permutation)), 0);
    for (const earlier of this.leaves) {
      if (earlier.hash !== hash) continue;
      const automorphism = permutation.map((image) => earlier.permutation.indexOf(image));
      if (!this.state.every((each) => isImage(each, each, automorphism))) continue;
      this.automorphisms.push(automorphism);
      return path.findIndex((choice, at) => choice !== earlier.path[at]);
    }
    this.leaves.push({ permutation, hash, path });
    return path.length;
  }

  private precedes(a: Leaf, b: Leaf): boolean {
    const textOf = ({ permutation }: Leaf): string =>
      this.state.map((each) => textUnder(this.store, each, permutation)).join();
    return a.hash === b.hash ? textOf(a) < textOf(b) : a.hash < b.hash;
  }

  private permutationOf({ row }: Partition, into: Permutation): Permutation {
    for (let at = 0; at < row.length; at++) into[row[at]!] = this.targets[at]!;
    return into;
  }
}

/** Sorts each cell by these keys, and cuts it where they differ. False if no cell was cut. */
function split({ row, cells }: Partition, keys: Int32Array): boolean {
  for (let at = 1; at < row.length; at++) {
    const member = row[at]!;
    let place = at;
    for (; place > cells[member]! && keys[row[place - 1]!]! > keys[member]!; place--) row[place] = row[place - 1]!;
    row[place] = member;
  }
  let isCut = false;
  for (let at = 1; at < row.length; at++) {
    const member = row[at]!;
    const before = row[at - 1]!;
    if (cells[member] === at) continue;
    isCut ||= keys[member] !== keys[before];
    cells[member] = keys[member] === keys[before] ? cells[before]! : at;
  }
  return isCut;
}

/** A plain array is far cheaper to make and to keep than a typed one. */
function listed(words: Int32Array): number[] {
  const list = new Array<number>(words.length);
  for (let at = 0; at < words.length; at++) list[at] = words[at]!;
  return list;
}
