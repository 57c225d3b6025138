/** Finds the one state that stands for all those which differ from it only by a permutation of members. */
import { mixed } from '../hash.js';
import { fail } from '../ir/failure.js';
import type { State } from '../system.js';
import { integer } from '../values/integers.js';
import { compare } from '../values/order.js';
import { built } from '../values/sets.js';
import type { ValueStore } from '../values/store.js';
import { compareUntyped } from '../values/untyped.js';
import { ATOM, Compound, LIST, MAP, TUPLE, VARIANT, type Value } from '../values/value.js';
import { generatorsOfAll, Group, identity, type Permutation } from './group.js';
import { Images } from './images.js';
import { Labelling } from './labelling.js';
import type { Interchangeable, Layout, Member } from './layout.js';
import { hasTooManyPermutations } from './limits.js';
import { Outlines, Position, type Outline } from './outline.js';

/** Few enough to stay in a processor's cache. */
const RECENT_WORDS = 2 ** 17;

export class Symmetry {
  private readonly outlines: Outlines;
  private readonly labelling: Labelling;
  private readonly images: Images;
  /** The variables that can hold members, and their values in the last state, most of which the next one shares. */
  private readonly variables: number[];
  private readonly last: Outline[];
  private readonly key: State;
  /** Many steps lead to a state that was met a moment ago. A slot has a row, its key, and a 1 once it is filled. */
  private readonly recent: Int32Array;
  private readonly recentRows: number;
  private readonly isVast: boolean;
  private permutations: Permutation[] | undefined;

  private constructor(
    private readonly store: ValueStore,
    private readonly group: Group,
    members: Value[],
    private readonly positions: (Position | undefined)[],
  ) {
    this.outlines = new Outlines(store, group.orbits);
    this.labelling = new Labelling(store, group);
    this.images = new Images(
      store,
      members.map((member) => store.codeOf(member)),
    );
    this.variables = [...positions.keys()].filter((variable) => positions[variable]);
    this.last = this.variables.map((variable) => this.outlines.of(positions[variable]!, 0));
    this.isVast = hasTooManyPermutations(group.classes);
    this.key = new Int32Array(positions.length);
    this.recentRows = 2 ** Math.max(0, Math.floor(Math.log2(RECENT_WORDS / (2 * positions.length + 1))));
    this.recent = new Int32Array(this.recentRows * (2 * positions.length + 1));
  }

  /** Under the group that a set of functions on atoms generates. An atom is a member wherever it stands. */
  static ofAtoms(store: ValueStore, generators: Compound, width: number): Symmetry {
    const functions = built(generators).items.map(entriesOfPermutation);
    const atoms = [...new Set(functions.flatMap((each) => [...each.keys()]))].sort(compare);
    const permutations = functions.map((each) =>
      identity(atoms.length).map((member) => atoms.indexOf(each.get(atoms[member]!) ?? atoms[member]!)),
    );
    const anywhere = new Position();
    anywhere.keys = anywhere.items = anywhere;
    atoms.forEach((atom, member) => anywhere.members.set(store.codeOf(atom), member));
    const positions = Array.from({ length: width }, () => anywhere);
    return new Symmetry(store, new Group(atoms.length, permutations), atoms, positions);
  }

  /** Under every permutation of each set. */
  static ofSets(store: ValueStore, { sets, layouts }: Interchangeable): Symmetry {
    const members: Value[] = [];
    const numbers = sets.map((set) => set.map((member) => members.push(valueOf(store, member)) - 1));
    const positionOf = (layout: Layout | null | undefined): Position | undefined => {
      if (!layout) return undefined;
      const position = new Position();
      for (const member of layout.sets.flatMap((set) => numbers[set]!))
        position.members.set(store.codeOf(members[member]!), member);
      position.keys = positionOf(layout.keys && { sets: [], items: layout.keys, named: [] });
      position.items = positionOf(layout.items);
      for (const [name, part] of layout.named) position.named.set(name, positionOf(part)!);
      return position;
    };
    const generators = numbers.flatMap((set) => generatorsOfAll(members.length, set));
    return new Symmetry(store, new Group(members.length, generators), members, layouts.map(positionOf));
  }

  /** It depends only on the structure of the state's values. The row is only lent. */
  representative(state: State): State {
    const { recent, key } = this;
    const { length } = key;
    let hash = 0;
    for (let word = 0; word < length; word++) hash = mixed(hash + word, state[word]!);
    const slot = (hash & (this.recentRows - 1)) * (2 * length + 1);
    let same = 0;
    while (same < length && recent[slot + same] === state[same]) same++;
    if (same === length && recent[slot + 2 * length] === 1) {
      for (let word = 0; word < length; word++) key[word] = recent[slot + length + word]!;
      return key;
    }
    this.permuted(state, this.labelling.canonical(this.outlinesIn(state)));
    for (let word = 0; word < length; word++) {
      recent[slot + word] = state[word]!;
      recent[slot + length + word] = key[word]!;
    }
    recent[slot + 2 * length] = 1;
    return key;
  }

  /**
   * The code of a view under a symmetry of atoms. What it sees depends on which image it is shown, and TLC shows it the
   * least in the language's order. Where there are too many images for that, the view's own value is made canonical.
   */
  viewed(state: State, viewOf: (state: State) => Value): number {
    const { store } = this;
    if (!this.isVast) return store.codeOf(viewOf(this.least(state)));
    const outline = this.outlines.of(this.positions[0]!, store.codeOf(viewOf(state)));
    return this.images.codeOf(outline, this.labelling.canonical([outline]));
  }

  private least(state: State): State {
    const { store, images, key } = this;
    const outlines = this.outlinesIn(state);
    key.set(state);
    for (const permutation of (this.permutations ??= this.group.everyPermutation())) {
      let word = 0;
      let image = 0;
      while (word < key.length && (image = images.codeOf(outlines[word]!, permutation)) === key[word]) word++;
      if (word < key.length && compareUntyped(store, store.decode(image), store.decode(key[word]!)) < 0)
        this.permuted(state, permutation);
    }
    return key;
  }

  private outlinesIn(state: State): Outline[] {
    const { variables, last } = this;
    for (let at = 0; at < variables.length; at++) {
      const variable = variables[at]!;
      if (last[at]!.code !== state[variable]) last[at] = this.outlines.of(this.positions[variable]!, state[variable]!);
    }
    return last;
  }

  /** Of the state that `outlinesIn` was last given. */
  private permuted(state: State, permutation: Permutation): State {
    const { variables, last, key } = this;
    for (let word = 0; word < key.length; word++) key[word] = state[word]!;
    for (let at = 0; at < variables.length; at++) key[variables[at]!] = this.images.codeOf(last[at]!, permutation);
    return key;
  }
}

/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- A string has the fields of a Compound. */
function valueOf(store: ValueStore, member: Member): Value {
  if (typeof member === 'string') return store.text(member);
  if ('integer' in member) return integer(BigInt(member.integer));
  return new Compound(VARIANT, store.text(member.label), [new Compound(TUPLE, undefined, [])]);
}
/* eslint-enable @typescript-eslint/no-unsafe-class-instance-assignment */

function entriesOfPermutation(value: Value): Map<Value, Value> {
  const isAtom = (each: Value): boolean => typeof each === 'object' && each.kind === ATOM;
  if (typeof value === 'object' && (value.kind === MAP || (value.kind === LIST && value.items.length === 0))) {
    const [keys, images] = [value.head?.items ?? [], value.items];
    if (keys.every((key) => isAtom(key) && images.includes(key)))
      return new Map(keys.map((key, at) => [key, images[at]!]));
  }
  return fail('a symmetry must be a set of permutations of model values');
}
