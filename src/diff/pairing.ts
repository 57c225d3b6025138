/** Decides which model of the old version goes with which of the new. */
import { readFileSync } from 'node:fs';
import { languageOf } from '../../engines/registry.js';
import type { Problem } from '../../engines/evidence.js';
import type { Settings } from '../check/options.js';
import { traitsOf } from '../verdict/label.js';

export interface Candidate {
  path: string;
  /** Its path from the folder that is compared. */
  place: string;
  settings: Settings;
  /** It is an ERROR before any search. */
  fault?: Problem;
}

export type Pair = [old: Candidate | undefined, next: Candidate | undefined];

/** As in git, a file that went and one that came are the same if they have this share of their lines in common. */
const RENAMED_FROM = 0.5;

export function paired(old: Candidate[], next: Candidate[]): Pair[] {
  const partners = new Map<Candidate, Candidate>();
  const left = new Set(old);
  const join = (later: Candidate, earlier: Candidate | undefined): void => {
    if (earlier && !partners.has(later) && left.delete(earlier)) partners.set(later, earlier);
  };
  const unpaired = (): Candidate[] => next.filter((each) => !partners.has(each));

  // A model whose name, constants or configuration changed in rsm.json is still that spec's model.
  const keys: ((each: Candidate) => unknown[])[] = [
    (each) => [each.place, traits(each)],
    (each) => [each.place, traits({ ...each, settings: { ...each.settings, constants: {} } })],
    (each) => [each.place],
  ];
  for (const keyOf of keys) {
    const waiting = new Map<string, Candidate[]>();
    for (const each of left) {
      const key = JSON.stringify(keyOf(each));
      if (!waiting.get(key)?.push(each)) waiting.set(key, [each]);
    }
    for (const each of unpaired()) join(each, waiting.get(JSON.stringify(keyOf(each)))?.shift());
  }

  const strangers = (side: Candidate[], others: Candidate[]): { candidate: Candidate; lines: Set<string> }[] => {
    const places = new Set(others.map(({ place }) => place));
    return side
      .filter(({ place }) => !places.has(place))
      .map((candidate) => ({ candidate, lines: linesOf(candidate.path) }));
  };
  const gone = strangers([...left], next);
  const likenesses = (gone.length > 0 ? strangers(unpaired(), old) : []).flatMap(({ candidate: later, lines }) =>
    gone.flatMap(({ candidate: earlier, lines: others }) => {
      const share = [...lines].filter((line) => others.has(line)).length / Math.max(lines.size, others.size);
      const isAlike = share >= RENAMED_FROM && languageOf(later.path) === languageOf(earlier.path);
      return isAlike ? { later, earlier, share, hasSameTraits: traits(later) === traits(earlier) } : [];
    }),
  );
  likenesses.sort((a, b) => b.share - a.share || Number(b.hasSameTraits) - Number(a.hasSameTraits));
  for (const { later, earlier } of likenesses) join(later, earlier);

  return [...next.map((each): Pair => [partners.get(each), each]), ...[...left].map((each): Pair => [each, undefined])];
}

export function traits({ path, settings: { config, name, constants } }: Candidate): string {
  return traitsOf({ spec: path, config, name, constants });
}

function linesOf(path: string): Set<string> {
  try {
    return new Set(readFileSync(path, 'utf8').match(/\S(?:.*\S)?/g));
  } catch {
    // Its own comparison says why it cannot be read.
    return new Set();
  }
}
