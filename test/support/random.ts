import fc from 'fast-check';

/** Gives whole numbers below a bound, the same ones for the same seed. */
export function seededRandom(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 }).values();
  return (bound) => numbers.next().value % bound;
}
