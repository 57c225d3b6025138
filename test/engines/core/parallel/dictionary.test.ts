/** Values pass between two stores that have met them in different orders. */
import { expect, test } from 'vitest';
import { Memory } from '../../../../engines/core/memory.js';
import { Dictionary } from '../../../../engines/core/parallel/dictionary.js';
import { mapOf } from '../../../../engines/core/values/maps.js';
import { setOf } from '../../../../engines/core/values/sets.js';
import { ValueStore } from '../../../../engines/core/values/store.js';
import { ATOM, Compound, list, RECORD, SMALL, VARIANT } from '../../../../engines/core/values/value.js';
import { seededRandom } from '../../../support/random.js';

function side(names) {
  const store = new ValueStore();
  for (const name of names) store.text(name);
  return { store, dictionary: new Dictionary(store, new Memory()) };
}

/** Gives a function that delivers the message. */
function sent(from, to, codes) {
  const words = Int32Array.from(codes);
  const definitions = from.dictionary.encode(words);
  return () => (to.dictionary.decode(words, definitions), [...words]);
}

function randomValue(store, next, depth) {
  const pick = (choices) => choices[next(choices.length)];
  const name = () => store.text(pick(['a', 'b', 'c']));
  const part = () => randomValue(store, next, depth - 1);
  const some = (make) => Array.from({ length: pick([0, 1, 2, 3]) }, make);
  const leaves = [name, () => store.text('a', ATOM), () => pick([0, 1 - SMALL, SMALL - 1, true, false, -(2n ** 70n)])];
  const compounds = [
    () => list(some(part)),
    () => setOf(store, some(part)),
    () => new Compound(VARIANT, name(), [part()]),
    () =>
      mapOf(
        store,
        some(() => [part(), part()]),
      ),
    () =>
      mapOf(
        store,
        some(() => [name(), part()]),
        RECORD,
      ),
  ];
  return pick(depth === 0 ? leaves : compounds)();
}

test.for([1, 2, 3])('each value arrives as itself, though messages cross (seed %i)', (seed) => {
  const sides = [side(['a', 'b', 'c']), side(['c', 'b', 'a'])];
  const codesIn = ({ store }, round) => {
    const random = seededRandom(1000 * seed + round);
    return Array.from({ length: 20 }, (_, at) => store.codeOf(randomValue(store, random, at % 4)));
  };
  for (let round = 0; round < 12; round++) {
    const deliveries = sides.map((from, at) => sent(from, sides[1 - at], codesIn(from, round + 7 * at)));
    for (const [at, deliver] of deliveries.entries()) expect(deliver()).toEqual(codesIn(sides[1 - at], round + 7 * at));
  }
});

test('a value may be nested more deeply than the stack allows', () => {
  const [from, to] = [side([]), side(['a'])];
  const nested = ({ store }) => {
    let code = 0;
    for (let depth = 0; depth < 50_000; depth++) code = store.codeOf(list([store.decode(code)]));
    return code;
  };
  expect(sent(from, to, [nested(from)])()).toEqual([nested(to)]);
});
