/**
 * Gives generated code the branches of a choice, and the members of a set, in a random order. The first way that such
 * code finds is a random step, and it finds none only after it has tried every way, or has said that it gave up.
 */
import { Failure } from '../ir/failure.js';
import type { Choice, Term } from '../ir/program.js';
import { Random } from '../random.js';
import { drawFrom } from '../values/draw.js';
import { contains } from '../values/membership.js';
import { built, countOf, isWorthBuilding, membersOf } from '../values/sets.js';
import { SET, type Compound, type Value } from '../values/value.js';
import type { Runtime } from './runtime.js';

/** A set of up to this many members is shuffled. From a larger one, members are drawn. */
const LARGEST_SHUFFLED = { built: 2 ** 12, lazy: 2 ** 6 };
/** The part of its patience that a pick spends on drawing. The rest is for the picks around it. */
const SHARE_OF_DRAWS = 1 / 32;

export class Chooser {
  random = new Random(0n);
  /** How many members a pick may try, with those of the picks within it, before it gives up. */
  patience = 0;
  /** The symbol of the innermost action that names the step at hand, or -1. */
  action = -1;
  /** The innermost choice that is open. */
  latest: Alternatives | undefined;
  tried = 0;
  private plan: Choice<Value>[] | undefined;

  constructor(readonly runtime: Runtime) {}

  /** Those that led to the step at hand, or to the failure that ended it, from the first to the last. */
  get choices(): Choice<Value>[] {
    const choices: Choice<Value>[] = [];
    for (let open = this.latest; open; open = open.outer) choices.push({ term: open.term, taken: open.value! });
    return choices.reverse();
  }

  begin(): void {
    this.action = -1;
    this.latest = undefined;
    this.tried = 0;
  }

  /** Makes the choices of an earlier step again, wherever they still can be made. */
  following<T>(plan: Choice<Value>[], take: () => T): T {
    this.plan = plan;
    try {
      return take();
    } finally {
      this.plan = undefined;
    }
  }

  /** `places` has the number of each branch. */
  branches(term: Term, places: number[]): Alternatives {
    const planned = this.plan && this.planned(term);
    return new Alternatives(this, term, planned === undefined ? places : [planned], undefined);
  }

  members(term: Term, set: Compound): Alternatives {
    const planned = this.plan && this.planned(term);
    if (planned !== undefined && contains(this.runtime.store, set, planned))
      return new Alternatives(this, term, [planned], set);
    const isSmall =
      set.kind === SET
        ? set.items.length <= LARGEST_SHUFFLED.built
        : countOf(set) <= LARGEST_SHUFFLED.lazy && isWorthBuilding(set);
    return new Alternatives(this, term, isSmall ? built(set).items : undefined, set);
  }

  /** One step may come to a term several times, as it does under a `forall`. */
  private planned(term: Term): Value | undefined {
    let times = 0;
    for (let open = this.latest; open; open = open.outer) if (open.term === term) times++;
    return this.plan!.find((choice) => choice.term === term && times-- === 0)?.taken;
  }
}

/** One choice. It is its own iterator, and that iterator's result, so that a step allocates little. */
class Alternatives {
  readonly outer: Alternatives | undefined;
  done = false;
  value: Value | undefined = undefined;
  /** Generated code clears this, and sets it on reading the member. If that played no part, no other will do better. */
  isRead = true;

  private tries = 0;
  private place = 0;
  private readonly triedBefore: number;
  private rest: Iterator<Value, undefined> | undefined = undefined;

  /** A pick has a set, and `items` if they are few. */
  constructor(
    private readonly chooser: Chooser,
    readonly term: Term,
    private items: Value[] | undefined,
    private readonly set: Compound | undefined,
  ) {
    this.outer = chooser.latest;
    this.triedBefore = chooser.tried;
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(): this {
    const { chooser } = this;
    chooser.latest = this.outer;
    this.value = !this.isRead ? undefined : this.items ? this.shuffled(this.items) : this.drawn(this.set!);
    if (this.value === undefined) this.done = true;
    else chooser.latest = this;
    return this;
  }

  /** Fisher and Yates's shuffle, a member at a time. The first mostly does, and needs no copy. */
  private shuffled(items: Value[]): Value | undefined {
    const left = items.length - this.tries;
    if (left === 0 || (this.set && !this.mayTry())) return undefined;
    if (this.tries === 1) this.items = items = items.slice();
    if (this.tries++ > 0) items[this.place] = items[left]!;
    return items[(this.place = this.chooser.random.below(left))];
  }

  /** After some draws, it goes through the whole set if it has the patience. */
  private drawn(set: Compound): Value | undefined {
    const { random, patience, runtime } = this.chooser;
    while (this.tries < patience * SHARE_OF_DRAWS) {
      if (!this.mayTry()) return undefined;
      this.tries++;
      const member = drawFrom(runtime.store, set, random);
      if (member !== undefined) return member;
    }
    if (countOf(set) > patience / 2) {
      this.giveUp();
      return undefined;
    }
    this.rest ??= membersOf(set)[Symbol.iterator]() as Iterator<Value, undefined>;
    const { value } = this.rest.next();
    return value !== undefined && this.mayTry() ? value : undefined;
  }

  private mayTry(): boolean {
    const { chooser } = this;
    if (chooser.tried++ - this.triedBefore < chooser.patience) return true;
    this.giveUp();
    return false;
  }

  private giveUp(): void {
    this.chooser.runtime.skipped = new GaveUp(this.term.site);
  }
}

/** Some ways were left untried, so it is not known that there is no step. */
export class GaveUp extends Failure {
  constructor(site: number) {
    super('too-large', 'a pick has too many members to try them all, and none of those drawn led to a step', site);
  }
}
