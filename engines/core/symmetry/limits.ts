/** The most permutations that are ever tried one by one. */
export const MOST_TRIED = 50_000;

/** Of a group that has every permutation within each of these classes. */
export function hasTooManyPermutations(classes: unknown[][]): boolean {
  return classes.flatMap((members) => members.map((_, at) => at + 1)).reduce((a, b) => a * b, 1) > MOST_TRIED;
}
