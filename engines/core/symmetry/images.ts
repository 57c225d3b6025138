/** Builds and stores what a permutation makes of a value. */
import { mixed } from '../hash.js';
import { placeOf } from '../values/sets.js';
import type { ValueStore } from '../values/store.js';
import { Compound, SET, type Value } from '../values/value.js';
import type { Permutation } from './group.js';
import type { Outline } from './outline.js';

const RECENT = 2 ** 18;

export class Images {
  /** Recent images: an outline's id, what became of its members, and the code of the result. */
  private readonly recent = new Float64Array(3 * RECENT);

  /** `codes` has those of the members. */
  constructor(
    private readonly store: ValueStore,
    private readonly codes: number[],
  ) {}

  codeOf(outline: Outline, permutation: Permutation): number {
    const { id, member, members } = outline;
    if (member >= 0) return this.codes[permutation[member]!]!;
    // Only the members within a value matter, so a message has few images however many permutations there are.
    let digits = 0;
    let hash = id;
    let isMoved = false;
    for (let at = 0; at < members.length; at++) {
      const image = permutation[members[at]!]!;
      isMoved ||= image !== members[at];
      digits = digits * permutation.length + image;
      hash = (Math.imul(hash, 31) + image) | 0;
    }
    if (!isMoved) return outline.code;
    if (digits > Number.MAX_SAFE_INTEGER) return this.built(outline, permutation);

    const { recent } = this;
    const slot = 3 * (mixed(id, hash << 8) & (RECENT - 1));
    if (recent[slot] !== id || recent[slot + 1] !== digits) {
      recent[slot + 2] = this.built(outline, permutation);
      recent[slot] = id;
      recent[slot + 1] = digits;
    }
    return recent[slot + 2]! | 0;
  }

  private built({ code, keys, items }: Outline, permutation: Permutation): number {
    const { store } = this;
    const { kind, head } = store.decode(code) as Compound;
    const imageOf = (part: Outline): Value => store.decode(this.codeOf(part, permutation));
    if (kind === SET) {
      const codes = items.map((item) => this.codeOf(item, permutation)).sort((a, b) => a - b);
      return store.codeOf(
        new Compound(
          SET,
          undefined,
          codes.map((each) => store.decode(each)),
        ),
      );
    }
    const values = items.map(imageOf);
    if (!keys?.members.length) return store.codeOf(new Compound(kind, head, values));
    const domain = imageOf(keys) as Compound;
    const placed = values.slice();
    for (let at = 0; at < values.length; at++) placed[placeOf(store, domain, imageOf(keys.items[at]!))] = values[at]!;
    return store.codeOf(new Compound(kind, domain, placed));
  }
}
