/** States written as plain trees, and what trying every permutation says of them. A number below 100 is a member. */
import { plainOf } from '../../../../engines/core/audit/decode.js';
import { textOf } from '../../../../engines/core/reference/values.js';
import { Symmetry } from '../../../../engines/core/symmetry/symmetry.js';
import { mapOf } from '../../../../engines/core/values/maps.js';
import { setOf } from '../../../../engines/core/values/sets.js';
import { ValueStore } from '../../../../engines/core/values/store.js';
import { ATOM, list } from '../../../../engines/core/values/value.js';

export const upTo = (count) => [...Array(count).keys()];
export const set = (items) => ({ set: items });
export const map = (entries) => ({ map: entries });
export const cycle = (size, members) =>
  upTo(size).map((each) => (members.includes(each) ? members[(members.indexOf(each) + 1) % members.length] : each));
export const allOf = (size, members = upTo(size)) => [cycle(size, members.slice(0, 2)), cycle(size, members)];

export const GROUPS = {
  'all of five': allOf(5),
  'two sets': [...allOf(6, [0, 2, 4]), ...allOf(6, [1, 3, 5])],
  'the rotations of a ring': [cycle(6, upTo(6))],
  'a ring and its mirror': [cycle(5, upTo(5)), [0, 4, 3, 2, 1]],
  'the even permutations': [cycle(5, [0, 1, 2]), cycle(5, upTo(5))],
  'pairs that move as wholes': [cycle(6, [0, 1]), [2, 3, 4, 5, 0, 1], [2, 3, 0, 1, 4, 5]],
  'two sets that move in step': [
    [1, 0, 2, 4, 3, 5],
    [1, 2, 0, 4, 5, 3],
  ],
  'all of four, with no swap given': [cycle(4, [0, 1, 2]), cycle(4, upTo(4))],
};

export function permuted(tree, permutation) {
  if (typeof tree === 'number') return permutation[tree] ?? tree;
  const each = (parts) => parts.map((part) => permuted(part, permutation));
  return Array.isArray(tree) ? each(tree) : tree.set ? set(each(tree.set)) : map(each(tree.map));
}

export function everyPermutation(generators) {
  const group = new Map(generators.map((each) => [each.join(), each]));
  for (const each of group.values())
    for (const product of generators.map((next) => permuted(each, next))) group.set(product.join(), product);
  return [...group.values()];
}

export function shuffled(items, random) {
  return items
    .map((item) => [random(2 ** 20), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

/** Few kinds of value, so that members tie often. */
export function randomState(size, random) {
  const member = () => random(size);
  const some = (make, most) => upTo(random(most + 1)).map(make);
  const kinds = [
    () => map(upTo(size).map((key) => [key, 100 + random(2)])),
    () => map(upTo(size).map((key) => [key, member()])),
    () => map(shuffled(upTo(size), random).map((key, image) => [key, image])),
    () => map(upTo(size).map((key) => [key, set(some(member, 2))])),
    () => set(some(() => [member(), member()], size)),
    () => set(some(() => set([member(), member()]), size + 2)),
    () => map([[[member(), 100], set([set(some(member, 3))])]]),
    () => some(member, 2),
    () => 100,
  ];
  return upTo(2).map((at) => kinds[at === 1 && random(2) ? kinds.length - 1 : random(kinds.length)]());
}

/** A store of its own, which meets the members in this order. */
export function reducer(generators, order = upTo(generators[0].length), width = 2) {
  const store = new ValueStore(undefined, true);
  const atom = (member) => store.text(`m${member}`, ATOM);
  order.forEach(atom);
  const valueOf = (tree) => {
    if (typeof tree === 'number') return tree < 100 ? atom(tree) : tree;
    if (Array.isArray(tree)) return list(tree.map(valueOf));
    return tree.set
      ? setOf(store, tree.set.map(valueOf))
      : mapOf(
          store,
          tree.map.map((entry) => entry.map(valueOf)),
        );
  };
  const functions = set(generators.map((each) => map([...each.entries()])));
  const symmetry = Symmetry.ofAtoms(store, valueOf(functions), width);
  const plain = (tree) => plainOf(store.canonical(valueOf(tree)));
  const rowOf = (state) => Int32Array.from(state, (tree) => store.codeOf(valueOf(tree)));
  return {
    store,
    plain,
    rowOf,
    symmetry,
    text: (state) => textOf(plain(state)),
    canonical: (state) =>
      textOf(plainOf(list([...symmetry.representative(rowOf(state))].map((code) => store.decode(code))))),
  };
}

/** The form must be one of the state's images, and that of every other, in a store that has met other things first. */
export function faultsInCanonicalForms(generators, random, rounds) {
  const size = generators[0].length;
  const group = everyPermutation(generators);
  const [one, other] = [reducer(generators), reducer(generators, shuffled(upTo(size), random))];
  return upTo(rounds).flatMap(() => {
    const state = randomState(size, random);
    const images = group.map((each) => permuted(state, each));
    const form = one.canonical(state);
    const isRight =
      images.some((each) => one.text(each) === form) && images.every((each) => other.canonical(each) === form);
    return isRight ? [] : one.text(state);
  });
}
