/** The search's canonical forms and the audit's orbits, each against trying every permutation. */
import { describe, expect, test } from 'vitest';
import { Orbits } from '../../../../engines/core/reference/orbits.js';
import { seededRandom } from '../../../support/random.js';
import {
  allOf,
  everyPermutation,
  faultsInCanonicalForms,
  GROUPS,
  map,
  permuted,
  randomState,
  reducer,
  set,
  shuffled,
  upTo,
} from './values.js';

const ROUNDS = Number(process.env.RSM_ROUNDS ?? 30);

const orbitsOf = (generators) =>
  new Orbits(
    generators.map((each) => new Map(each.map((image, member) => [`m${member}`, `m${image}`]))),
    () => undefined,
  );

describe.for(Object.keys(GROUPS))('under %s', (name) => {
  const generators = GROUPS[name];

  test('a state has the same canonical form as all its images, in any store', () => {
    expect(faultsInCanonicalForms(generators, seededRandom(1), ROUNDS)).toEqual([]);
  });

  test('the audit gives two states one name exactly if one is an image of the other', () => {
    const [random, group, size] = [seededRandom(2), everyPermutation(generators), generators[0].length];
    const [orbits, { plain, text }] = [orbitsOf(generators), reducer(generators)];
    // Any permutation at all makes states that look alike, and that the group may or may not relate.
    const states = upTo(ROUNDS / 3)
      .map(() => randomState(size, random))
      .flatMap((state) => upTo(4).map(() => permuted(state, shuffled(upTo(size), random))));
    const least = states.map((state) => group.map((each) => text(permuted(state, each))).sort()[0]);
    const names = states.map((state) => orbits.nameOf(plain(state)));
    expect(names.map((each) => names.indexOf(each))).toEqual(least.map((each) => least.indexOf(each)));
  });
});

const functions = (size) =>
  upTo(size ** size).map((n) => map(upTo(size).map((at) => [at, Math.floor(n / size ** at) % size])));
const subsets = (items) => upTo(2 ** items.length).map((n) => set(items.filter((_, at) => n & (1 << at))));
const pairs = (size) => upTo(size).flatMap((a) => upTo(size).map((b) => [a, b]));

test.for([
  ['functions from five members to themselves', 47, 5, () => functions(5)],
  ['relations on three members', 104, 3, () => subsets(pairs(3))],
  ['graphs on five members', 34, 5, () => subsets(pairs(5).flatMap(([a, b]) => (a < b ? set([a, b]) : [])))],
])('the %s have %i orbits, as is known', ([, count, size, values]) => {
  const [{ canonical, plain }, orbits] = [reducer(allOf(size), undefined, 1), orbitsOf(allOf(size))];
  expect(new Set(values().map((value) => canonical([value]))).size).toBe(count);
  expect(new Set(values().map((value) => orbits.nameOf(plain(value)))).size).toBe(count);
});

describe('with twelve members that no refinement tells apart', () => {
  const partitions = (left, most = left) =>
    left === 0
      ? [[]]
      : upTo(Math.min(left, most)).flatMap((at) => partitions(left - at - 1, at + 1).map((rest) => [at + 1, ...rest]));
  const rings = (lengths) =>
    lengths.flatMap((length, ring) => {
      const start = lengths.slice(0, ring).reduce((a, b) => a + b, 0);
      return upTo(length).map((at) => [start + at, start + ((at + 1) % length)]);
    });

  test.for([
    ['a map', (edges) => map(edges)],
    ['a set of edges', (edges) => set(edges.map(set))],
  ])('each way to form rings, as %s, is one orbit', ([, written]) => {
    const random = seededRandom(3);
    const [{ canonical, plain }, orbits] = [reducer(allOf(12), undefined, 1), orbitsOf(allOf(12))];
    const images = partitions(12).map((lengths) =>
      upTo(3).map(() => permuted(written(rings(lengths)), shuffled(upTo(12), random))),
    );
    for (const nameOf of [(value) => canonical([value]), (value) => orbits.nameOf(plain(value))]) {
      const names = images.map((each) => [...new Set(each.map(nameOf))]);
      expect(names.map(({ length }) => length)).toEqual(Array(77).fill(1));
      expect(new Set(names.flat()).size).toBe(77);
    }
  });

  test('only the image that wins is stored', () => {
    const { store, symmetry, rowOf } = reducer(allOf(12), undefined, 1);
    const row = rowOf([map(rings([2, 2, 2, 3, 3]))]);
    const before = store.weight;
    symmetry.representative(row);
    const taken = store.weight - before;
    rowOf([map(rings([5, 7]))]);
    expect(taken).toBeLessThanOrEqual(store.weight - before - taken);
  });
});
