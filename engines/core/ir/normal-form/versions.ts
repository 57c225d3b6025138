/** Makes each definition once for every way in which it is used: primed or not, and with some arguments postponed. */
import { ASSIGNS, READS_NEXT_STATE, READS_STATE, TEMPORAL, type Definition, type Term } from '../program.js';
import { TOP, type Context, type Defined, type Scopes, type TermMaker, type Version } from './scopes.js';

export class Versions {
  guessedWrong = false;
  readonly definitions: Definition[] = [];
  /** The versions that are being made, outermost first. */
  private readonly open: Version[] = [];

  constructor(
    private readonly terms: TermMaker,
    private readonly scopes: Scopes,
    /** The traits of recursive versions, by their keys. */
    private readonly guessed: Map<string, number>,
  ) {}

  traitsOf({ term, key }: Version): number {
    return term?.traits ?? this.guessed.get(key) ?? 0;
  }

  of(meaning: Defined, { primed, isInitial, scratch }: Context, lazy: boolean[] = []): Version {
    if (primed !== scratch.length > 0 && !meaning.block) {
      // What reads no variable is the same primed, and what has no prime is the same whatever is scratch.
      const plain = this.of(meaning, TOP, lazy);
      if (plain.term && !(plain.term.traits & (primed ? READS_STATE | READS_NEXT_STATE : READS_NEXT_STATE)))
        return plain;
    }
    const key = [meaning.source, primed, isInitial, ...lazy, ...scratch].join();
    const known = meaning.versions.get(key);
    if (known) {
      if (!known.term) for (const each of this.open.slice(this.open.indexOf(known))) each.isRecursive = true;
      return known;
    }
    const { source, expression, block } = meaning;
    const number = block ? this.scopes.copyOf(source) : this.definitions.length++;
    const version: Version = { key, number, isRecursive: false, needsArgumentText: false, isUsed: false };
    meaning.versions.set(key, version);
    this.open.push(version);
    const context = { ...meaning.context, primed, isInitial, scratch };
    const term =
      expression.kind === 'lambda'
        ? this.terms.lambda(expression, context, version, lazy)
        : this.terms.term(expression, context);
    version.term = term;
    this.open.pop();
    // It has used itself.
    if (version.isUsed) block?.definitions.push({ symbol: number, body: term });

    if (version.isRecursive) {
      const guess = this.guessed.get(key) ?? 0;
      this.guessedWrong ||= (term.traits & ~guess) !== 0;
      this.guessed.set(key, guess | term.traits);
    }
    if (!block) {
      const { params, body } =
        expression.kind === 'lambda' && term.kind === 'lambda' ? term : { params: [], body: term };
      this.definitions[number] = { params, body: asAction(source, params, body) };
    }
    return version;
  }
}

export function asAction(action: number, params: number[], body: Term): Term {
  if (!(body.traits & ASSIGNS) || body.traits & TEMPORAL) return body;
  const { site, traits, outermost } = body;
  return { kind: 'action', action, params, namesStep: false, body, site, traits, outermost };
}
