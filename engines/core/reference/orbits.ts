/**
 * Tells which values a group's permutations make of one another. It has no canonical form, as the search has. It keeps the
 * first value that it sees of each orbit, and looks for a permutation that turns a later one into it.
 */
import { mixed } from '../hash.js';
import { hasTooManyPermutations } from '../symmetry/limits.js';
import { permuted, swapOf, type Permutation } from './symmetry.js';
import { equal, textOf, type Plain } from './values.js';

/** By the name of a member. Members that a permutation could exchange have one colour, and others mostly do not. */
type Colours = ReadonlyMap<string, number>;

interface Coloured {
  value: Plain;
  colours: Colours;
}

export class Orbits {
  /** The group has every permutation within each. */
  private classes: string[][];
  /** The generators that those do not account for. */
  private readonly others: Permutation[];
  /** By text: the text of the first value that was seen of its orbit. */
  private readonly names = new Map<string, string>();
  /** By their colours: values that no permutation within the classes makes of one another. */
  private readonly seen = new Map<string, (Coloured & { name: string })[]>();

  /** `burn` is told of the work, and throws once there has been too much. */
  constructor(
    private readonly generators: Permutation[],
    private readonly burn: (work: number) => void,
  ) {
    this.classes = [...new Set(generators.flatMap((each) => [...each.keys()]))].map((member) => [member]);
    const moved = generators.map((each) => [...each.keys()].filter((member) => each.get(member) !== member));
    const swappable = moved.filter((members) => members.length === 2);
    for (const pair of swappable) {
      const joined = this.classes.filter((members) => pair.some((member) => members.includes(member)));
      if (joined.length === 1) continue;
      this.classes = [joined.flat(), ...this.classes.filter((members) => !joined.includes(members))];
      swappable.push(...generators.map((each) => pair.map((member) => each.get(member) ?? member)));
    }
    this.others = generators.filter((each) =>
      this.classes.some((members) => !members.includes(each.get(members[0]!) ?? members[0]!)),
    );
  }

  get isVast(): boolean {
    return hasTooManyPermutations(this.classes);
  }

  /** The same text for the values of one orbit, and for no others. */
  nameOf(value: Plain): string {
    const text = textOf(value);
    if (!this.names.has(text)) this.names.set(text, this.lookedUp(value, text));
    return this.names.get(text)!;
  }

  imagesOf(value: Plain): Plain[] {
    const images = new Map([[textOf(value), value]]);
    for (const each of images.values()) {
      this.burn(8 * this.generators.length);
      for (const image of this.generators.map((generator) => permuted(each, generator)))
        images.set(textOf(image), image);
    }
    return [...images.values()];
  }

  /** A value of a new orbit gives it this name. */
  private lookedUp(value: Plain, name: string): string {
    const start = new Map(this.classes.flatMap((members, at) => members.map((member) => [member, at])));
    const pending = [value];
    for (const each of pending) {
      const coloured = this.refined({ value: each, colours: start });
      const palette = paletteOf(coloured);
      const alike = this.seen.get(palette) ?? [];
      const known = alike.find((other) => this.canMatch(other, coloured));
      if (known && pending.length === 1) return known.name;
      if (known) continue;
      this.seen.set(palette, [...alike, { ...coloured, name }]);
      pending.push(...this.others.map((generator) => permuted(each, generator)));
    }
    return name;
  }

  /** Whether a permutation within the classes makes the first of the second. None is missed that keeps the colours. */
  private canMatch(first: Coloured, second: Coloured): boolean {
    const inOrder = ({ colours }: Coloured): string[] =>
      this.classes.flatMap((members) => members.toSorted((a, b) => colours.get(a)! - colours.get(b)!));
    const [targets, sources] = [inOrder(first), inOrder(second)];
    const guess = new Map(sources.map((member, at) => [member, targets[at]!]));
    if (equal(permuted(second.value, guess), first.value)) return true;

    const colours = targets.map((member) => first.colours.get(member));
    const tied = colours.findIndex((colour, at) => colour === colours[at + 1]);
    if (tied < 0) return false;
    const pinned = this.singledOut(first, targets[tied]!);
    const failed: string[] = [];
    for (const member of sources.filter((each) => second.colours.get(each) === colours[tied])) {
      if (failed.some((other) => equal(permuted(second.value, swapOf(member, other)), second.value))) continue;
      const tried = this.singledOut(second, member);
      if (paletteOf(tried) === paletteOf(pinned) && this.canMatch(pinned, tried)) return true;
      failed.push(member);
    }
    return false;
  }

  private singledOut({ value, colours }: Coloured, member: string): Coloured {
    return this.refined({ value, colours: new Map(colours).set(member, mixed(colours.get(member)!, 1)) });
  }

  /** Colours each member by what stands around it, until that tells no more of them apart. */
  private refined({ value, colours }: Coloured): Coloured {
    const { hash, places } = surroundings(value, colours);
    this.burn(1 + (places.length >> 1));
    const next = new Map([...colours].map(([member, colour]) => [member, mixed(mixed(hash, colour), 2)]));
    for (const [member, place] of places) next.set(member, (next.get(member)! + mixed(place, 3)) | 0);
    const [before, after] = [new Set(colours.values()).size, new Set(next.values()).size];
    return after > before && after < next.size ? this.refined({ value, colours: next }) : { value, colours: next };
  }
}

function paletteOf({ colours }: Coloured): string {
  return Int32Array.from(colours.values()).sort().join();
}

/** A hash of the coloured value, and one of the way to each member in it. */
function surroundings(value: Plain, colours: Colours): { hash: number; places: [member: string, place: number][] } {
  const places: [string, number][] = [];
  const hashOf = (part: Plain): number => {
    if (typeof part !== 'object') return hashOfText(String(part));
    if (part.kind === 'rule') return 0;
    if (part.kind === 'atom') {
      if (!colours.has(part.name)) return hashOfText(part.name);
      places.push([part.name, 1]);
      return mixed(5, colours.get(part.name)!);
    }
    if (part.kind === 'variant') return inOrder([part.label, part.value]);
    if ('entries' in part) return part.entries.reduce((sum, entry) => (sum + inOrder(entry)) | 0, 6);
    return part.kind === 'set'
      ? part.items.reduce<number>((sum, item) => (sum + inOrder([item])) | 0, 7)
      : inOrder(part.items);
  };
  const inOrder = (parts: Plain[]): number => {
    const start = places.length;
    let hash = 8;
    for (let at = 0; at < parts.length; at++) {
      const from = places.length;
      hash = mixed(mixed(hash, hashOf(parts[at]!)), at);
      for (let place = from; place < places.length; place++) places[place]![1] = mixed(places[place]![1], ~at);
    }
    for (let place = start; place < places.length; place++) places[place]![1] = mixed(places[place]![1], hash);
    return hash;
  };
  return { hash: hashOf(value), places };
}

function hashOfText(text: string): number {
  let hash = 9;
  for (let at = 0; at < text.length; at++) hash = mixed(hash, text.charCodeAt(at));
  return hash;
}
