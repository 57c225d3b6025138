/** Finds the one state that stands for all those which differ from it only by a permutation of model values. */
import { fail } from '../ir/failure.js';
import type { State } from '../system.js';
import { mapOf } from './maps.js';
import { built, setOf } from './sets.js';
import type { ValueStore } from './store.js';
import { compareUntyped } from './untyped.js';
import { ATOM, Compound, LAZY, MAP, SET, SMALL, STRING, type Value } from './value.js';

const LARGEST_GROUP = 50_000;

/** From the code of a value to that of its image. It starts with the model values, and remembers what it works out. */
type Permutation = Map<number, number>;

export class Symmetry {
  private readonly permutations: Permutation[];
  private readonly least: State;

  /** `generators` is a set of functions on model values. `isStructural` makes the least state that of the language's order. */
  constructor(
    private readonly store: ValueStore,
    generators: Compound,
    width: number,
    private readonly isStructural: boolean,
  ) {
    this.permutations = groupOf(built(generators).items.flatMap((each) => permutationOf(each as Compound)));
    this.least = new Int32Array(width);
  }

  representative(state: State): State {
    const { least, store } = this;
    least.set(state);
    for (const permutation of this.permutations) {
      let word = 0;
      let image = 0;
      while (word < state.length && (image = this.image(permutation, state[word]!)) === least[word]) word++;
      if (word === state.length) continue;
      const isLess = this.isStructural
        ? compareUntyped(store, store.decode(image), store.decode(least[word]!)) < 0
        : image < least[word]!;
      if (isLess) for (; word < state.length; word++) least[word] = this.image(permutation, state[word]!);
    }
    return least;
  }

  private image(permutation: Permutation, code: number): number {
    if (code < SMALL) return code;
    let image = permutation.get(code);
    if (image === undefined)
      permutation.set(code, (image = this.store.codeOf(this.permuted(permutation, this.store.decode(code)))));
    return image;
  }

  private permuted(permutation: Permutation, value: Value): Value {
    const { store } = this;
    if (typeof value !== 'object' || value.kind === STRING || value.kind === ATOM || value.kind === LAZY) return value;
    const imageOf = (part: Value): Value => store.decode(this.image(permutation, store.codeOf(part)));
    const items = value.items.map(imageOf);
    if (value.kind === SET) return setOf(store, items);
    return value.kind === MAP
      ? mapOf(
          store,
          value.head!.items.map((key, at) => [imageOf(key), items[at]!]),
        )
      : new Compound(value.kind, undefined, items);
  }
}

function permutationOf({ kind, head, items }: Compound): Permutation[] {
  if (kind !== MAP && items.length === 0) return [];
  const [keys, values] = [head?.items ?? [], items].map((list) =>
    list.map((each) => ((each as Compound).kind === ATOM ? (each as Compound).code : 0)),
  );
  if (kind !== MAP || keys!.includes(0) || keys!.join() !== values!.toSorted((a, b) => a - b).join())
    fail('a symmetry must be a set of permutations of model values');
  return [new Map(keys!.map((key, at) => [key, values![at]!]))];
}

/** All that the generators give, but the identity. */
function groupOf(generators: Permutation[]): Permutation[] {
  const atoms = [...new Set(generators.flatMap((each) => [...each.keys()]))];
  const group = new Map([[atoms.join(), atoms]]);
  const needed: Permutation[] = [];
  for (const generator of generators) {
    const after = (images: number[], permutation: Permutation): number[] =>
      images.map((atom) => permutation.get(atom) ?? atom);
    if (group.has(after(atoms, generator).join())) continue;
    needed.push(generator);
    for (const images of group.values()) {
      for (const product of needed.map((each) => after(images, each))) group.set(product.join(), product);
      if (group.size > LARGEST_GROUP)
        fail(`the symmetry has over ${LARGEST_GROUP} permutations`, undefined, 'too-large');
    }
  }
  return [...group.values()].slice(1).map((images) => new Map(atoms.map((atom, at) => [atom, images[at]!])));
}
