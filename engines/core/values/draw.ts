/** Draws a member of a set at random, without building the set. Any member may come up, though not equally often. */
import type { Random } from '../random.js';
import { add, integer, negate, subtract } from './integers.js';
import { Endless, Filtered, Interval, Lists, Powerset, Product, Union } from './lazy-sets.js';
import { built, countOf, isWorthBuilding, setOf } from './sets.js';
import type { ValueStore } from './store.js';
import { Compound, list, SET, SMALL, type Integer, type Value } from './value.js';

/** The most parts of a list, or of a subset of what is too large to go through, as a number of bits. */
const LENGTH_BITS = 4;
const LARGEST_GONE_THROUGH = 2 ** 12;

/** The sizes, in bits, of integers from an endless set. Those of 32 bits leave room for a product, or a long sum. */
const INTEGER_BITS = { unbounded: [4, 16, 64, 256], within32Bits: [4, 15] };

/** Undefined if the set is empty, or the draw missed it, as it may miss a set that has a condition. */
export function drawFrom(store: ValueStore, set: Compound, random: Random): Value | undefined {
  const draw = (from: Compound): Value | undefined => drawFrom(store, from, random);
  const several = (from: Compound): Value[] =>
    Array.from({ length: Number(ofAnySize(LENGTH_BITS, random)) }, () => draw(from)).filter(isDrawn);

  if (set.kind === SET) return set.items[random.below(set.items.length)];
  if (countOf(set) === 0) return undefined;
  if (set instanceof Interval) return drawBetween(set.low, set.high, random);
  if (set instanceof Lists) return list(several(set.base));
  if (set instanceof Endless) return drawEndless(store, set, random);
  if (set instanceof Union) return draw(set.sources[random.below(set.sources.length)]!);
  if (set instanceof Filtered) {
    const member = draw(set.sources[0]!);
    return member !== undefined && set.test(member) ? member : undefined;
  }
  if (set instanceof Powerset) {
    const { base } = set;
    if (!isWorthBuilding(base) || countOf(base) > LARGEST_GONE_THROUGH) return setOf(store, several(base));
    // Tossing a fair coin for each member would hardly ever give a subset that is nearly empty, or nearly whole.
    const { items } = built(base);
    const share = random.below(items.length + 1);
    return new Compound(
      SET,
      undefined,
      items.filter(() => random.below(items.length) < share),
    );
  }
  const parts = (set as Product).factors.map((factor) => drawInsistently(() => draw(factor)));
  return parts.every(isDrawn) ? (set as Product).memberWith(parts) : undefined;
}

/** A product of many factors would hardly ever be hit, if a miss of one were a miss of all. */
function drawInsistently(draw: () => Value | undefined): Value | undefined {
  let member = draw();
  for (let tries = 1; member === undefined && tries < 64; tries++) member = draw();
  return member;
}

/** Half of the draws are even. The others lie near an end, or near zero, where guards and slips mostly are. */
function drawBetween(low: Integer, high: Integer, random: Random): Integer {
  const span = subtract(high, low);
  const bits = typeof span === 'number' ? 32 - Math.clz32(span) : span.toString(2).length;
  const manner = random.below(8);
  if (manner < 4) {
    const distance = ofAnySize(bits, random);
    const [start, isUp] = manner < 2 && low < 0 && high > 0 ? [0, manner === 0] : manner < 3 ? [low, true] : [high];
    const near = isUp ? add(start, distance) : subtract(start, distance);
    if (low <= near && near <= high) return near;
  }
  if (typeof span === 'number') return add(low, random.below(span + 1));
  for (;;) {
    const offset = random.bits(bits);
    if (offset <= span) return add(low, integer(offset));
  }
}

function drawEndless(store: ValueStore, { name, memberSort }: Endless, random: Random): Value {
  const sizes = INTEGER_BITS[store.isUntyped ? 'within32Bits' : 'unbounded'];
  const magnitude = ofAnySize(sizes[random.below(sizes.length)]!, random);
  if (memberSort === 'a string') return store.text(`s${String(magnitude)}`);
  return name === 'Int' && random.below(2) === 0 ? negate(magnitude) : magnitude;
}

/** A natural number below 2^bits, with each count of bits as likely as any other. */
function ofAnySize(bits: number, random: Random): Integer {
  const count = random.below(bits + 1);
  return 2 ** count <= SMALL ? random.below(2 ** count) : integer(random.bits(count));
}

function isDrawn(member: Value | undefined): member is Value {
  return member !== undefined;
}
