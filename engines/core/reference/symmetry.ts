/** Permutes the model values in a state. */
import { fail } from '../ir/failure.js';
import { entriesOf, functionOf } from './untyped-primitives.js';
import { membersOf, setOf, textOf, type Mapping, type Plain, type PlainSet } from './values.js';

type Permutation = Map<string, Plain>;

const MOST_PRODUCTS = 20_000;

/** Gives all the states that these permutations, applied again and again, make of one. */
export function symmetricImages(generators: PlainSet): (state: Plain[]) => Plain[][] {
  const permutations = membersOf(generators).map(
    (each): Permutation => new Map(entriesOf(each as Mapping).map(([key, image]) => [textOf(key), image])),
  );
  const identity = [
    ...new Map(
      permutations.flatMap((each) => [...each.values()].map((atom) => [textOf(atom), atom] as const)),
    ).values(),
  ];
  const group = new Map([[identity.map(textOf).join(), identity]]);
  for (const images of group.values()) {
    if (group.size * permutations.length > MOST_PRODUCTS) fail('the symmetry is too large', undefined, 'too-large');
    for (const product of permutations.map((each) => images.map((atom) => permuted(each, atom))))
      group.set(product.map(textOf).join(), product);
  }
  const all = [...group.values()].map(
    (images): Permutation => new Map(identity.map((atom, at) => [textOf(atom), images[at]!])),
  );
  return (state) => all.map((permutation) => state.map((value) => permuted(permutation, value)));
}

function permuted(permutation: Permutation, value: Plain): Plain {
  const image = (part: Plain): Plain => permuted(permutation, part);
  if (typeof value !== 'object' || value.kind === 'variant' || value.kind === 'rule') return value;
  if (value.kind === 'atom') return permutation.get(textOf(value)) ?? value;
  return value.kind === 'set'
    ? setOf(value.items.map(image))
    : functionOf(entriesOf(value).map(([key, each]) => [image(key), image(each)]));
}
