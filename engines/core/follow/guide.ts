/** Gives generated code, at each choice, only the members that can lead to the step which a log has. */
import type { Ordering } from '../emit/emitter.js';
import type { Runtime } from '../emit/runtime.js';
import { Failure } from '../ir/failure.js';
import type { Program, Term } from '../ir/program.js';
import { Random } from '../random.js';
import { drawFrom } from '../values/draw.js';
import { countOf, extentOf, membersOf } from '../values/sets.js';
import type { Compound, Value } from '../values/value.js';
import { guessesFor } from './guesses.js';
import type { Likeness } from './likeness.js';
import type { Pin, Pins } from './pins.js';
import type { Wanted } from './wanted.js';

/** How many members the choices that a line leaves open may try from one state. It takes a fraction of a second. */
const PATIENCE = 2 ** 20;
const PATIENCE_OF_GLANCE = 2 ** 12;
/** From a larger set. One is all it takes where the step does not depend on it. */
const DRAWS = 4;

export class Guide implements Ordering {
  action = -1;
  /** While there is one, it gets the member that each pick's name was taken for. */
  understood: Map<string, Value> | undefined;
  private wanted: Wanted = {};
  private pins!: Pins;
  private patience = 0;

  /** `variables` has the names that a log gives them. */
  constructor(
    private readonly program: Program,
    private readonly runtime: Runtime,
    private readonly likeness: Likeness,
    private readonly variables: string[],
  ) {}

  aim(wanted: Wanted, pins: Pins): void {
    this.wanted = wanted;
    this.pins = pins;
    this.patience = wanted.isGlance ? PATIENCE_OF_GLANCE : PATIENCE;
  }

  branches(_: Term, places: number[]): number[] {
    return places;
  }

  members(choice: Term, set: Compound): Iterable<Value> {
    let asked: Value[] = [];
    let isPinned = true;
    let last: Pin | undefined;
    for (const way of this.pins.of(choice)) {
      const pin = this.givenAmong(way);
      if (pin === undefined) isPinned = false;
      if (pin === undefined || pin === last) continue;
      const members = this.likeness.membersLike(set, this.valueOf(pin));
      if (typeof pin === 'string' && members.length > 0) this.understood?.set(pin, members[0]!);
      asked = last === undefined ? members : [...new Set([...asked, ...members])];
      last = pin;
    }
    if (isPinned) return asked;
    // Generated code clears `isRead`, and sets it on reading the member.
    const open = { isRead: true, [Symbol.iterator]: (): Iterator<Value> => this.everyMember(choice, set, asked, open) };
    return open;
  }

  private *everyMember(choice: Term, set: Compound, asked: Value[], use: { isRead: boolean }): Generator<Value> {
    const { name, partNames = [name] } =
      choice.kind === 'binder'
        ? this.program.names[choice.symbol]!
        : { name: this.variables[(choice as { variable: number }).variable]!, partNames: undefined };
    const isCompared = partNames.some((each) => this.valueOf(each) !== undefined);
    const isSmall = countOf(set) <= PATIENCE;
    let isWhole = isSmall;
    yield* asked;
    for (const member of isSmall ? membersOf(set) : this.drawn(set)) {
      if (this.patience-- <= 0) {
        isWhole = false;
        break;
      }
      yield member;
      // Nothing looked at this member, so every other would come to the same.
      if (!use.isRead && !isCompared) return;
    }
    if (isWhole) return;
    const message = `the log does not say what ${partNames.join(', ')} is, and it comes from a set ${extentOf(set)}`;
    this.runtime.skipped ??= new Failure('too-large', message, choice.site);
  }

  private *drawn(set: Compound): Generator<Value> {
    const { runtime, wanted } = this;
    if (!wanted.isGlance)
      for (const guess of guessesFor(wanted.before ?? wanted, runtime.now))
        yield* this.likeness.membersLike(set, guess);
    const random = new Random(0n);
    for (let draw = 0; draw < DRAWS; draw++) {
      const member = drawFrom(runtime.store, set, random);
      if (member !== undefined) yield member;
    }
  }

  private givenAmong(pins: Pin[]): Pin | undefined {
    for (const pin of pins) if (this.valueOf(pin) !== undefined) return pin;
    return undefined;
  }

  private valueOf(pin: Pin): unknown {
    const { picks, state } = this.wanted;
    const fields = typeof pin === 'string' ? picks : state;
    const name = typeof pin === 'string' ? pin : this.variables[pin]!;
    return fields && Object.hasOwn(fields, name) ? fields[name] : undefined;
  }
}
