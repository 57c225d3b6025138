/** Works out which guard blocks each action, from the ways to take a step that come to a halt. */
import type { Blocked, Why } from '../../evidence.js';
import { canonical } from '../../kit/itf.js';
import { stepActions } from '../ir/claims.js';
import { ASSIGNS, termsReachedFrom, type Term, type TermOf } from '../ir/program.js';
import { actionNames } from '../ir/step-names.js';
import type { Moment } from '../reference/interpreter.js';
import { Attempts, type Halt, type Way } from './attempts.js';
import { atTop, namesIn, type Inspector } from './inspector.js';

/** For one action: how many of the halts at one guard are looked at, and how many explanations are given in all. */
const MOST_AT_ONE_GUARD = 8;
const MOST_SHOWN = 3;

/** What has been seen of one action, in one state or in several. */
interface Tally {
  isTaken: boolean;
  /** A way to take it had no value, or was too much work. */
  isUnknown: boolean;
  /** By the guard: the first of the halts that came furthest. */
  halts: Map<Term, Halt[]>;
}

export class Guards {
  private readonly names: Map<number, string>;
  private readonly within = new Map<Term, TermOf<'action'>[]>();
  /** By name. A step has the name of the innermost action that can give one, and an action counts all within it. */
  private readonly steps = new Map<string, Tally>();
  private readonly actions = new Map<string, Tally>();

  /** With the names of some actions, it tries only the branches that concern them. */
  constructor(
    private readonly inspector: Inspector,
    private readonly wanted?: string[],
  ) {
    this.names = actionNames(inspector.program, stepActions(inspector.program));
  }

  /** Tries the model's step in one more state. */
  try(moment: Moment): void {
    const attempts = new Attempts(this.inspector, {
      onHalt: (halt) => {
        for (const tally of this.talliesOf(halt.way, halt.ahead, halt.isDetour)) note(tally, halt);
      },
      wants: (way, ahead) =>
        !this.wanted || this.concerned(way, this.actionsIn(ahead)).some((name) => this.wanted?.includes(name)),
      onFailure: (_, way, ahead) => {
        for (const tally of this.talliesOf(way, ahead)) tally.isUnknown = true;
      },
    });
    const start = atTop(this.inspector.program.step.body, moment);
    for (const way of attempts.ways(start, { moment, actions: [], progress: 0 }))
      for (const tally of this.talliesOf(way, [])) tally.isTaken = true;
  }

  /** Of each action that names steps and could not be taken. Those that came furthest are first. */
  ofSteps(): Blocked[] {
    const written = [...new Set([...this.names.values(), this.inspector.program.step.name])];
    const ranked = written.map((name) => ({ name, progress: progressOf(this.steps.get(name)) }));
    ranked.sort((a, b) => b.progress - a.progress);
    // Beside one that got somewhere, a line is enough for an action that could not even start.
    return ranked.flatMap(({ name, progress }) =>
      explained(name, this.steps.get(name), progress > 0 || ranked[0]!.progress === 0),
    );
  }

  /** Of any action within the step. Empty if it could be taken, and undefined if that is not known. */
  ofAction(name: string): Blocked[] | undefined {
    const tally = this.actions.get(name);
    return tally?.isUnknown && !tally.isTaken ? undefined : explained(name, tally);
  }

  /** Of an action that is known never to fire, so that a state which could not be tried leaves no doubt. */
  furthestOf(name: string): Blocked[] {
    const tally = this.actions.get(name);
    return explained(name, tally && { ...tally, isUnknown: false }, false).slice(0, 1);
  }

  /** Those of the actions that a way is within, unless it goes on by a detour, and of those that lie ahead of it. */
  private talliesOf(way: Way, terms: readonly Term[], isDetour = false): Tally[] {
    const ahead = this.actionsIn(terms);
    const isInnermost = ({ body }: TermOf<'action'>): boolean =>
      !this.actionsIn([body]).some((each) => this.isStep(each));
    const steps = ahead
      .filter((action) => this.isStep(action) && isInnermost(action))
      .map((action) => this.nameOf(action));
    if (steps.length === 0 && !isDetour) steps.push(this.stepNamedBy(way.actions));
    const actions = isDetour ? ahead.map((action) => this.nameOf(action)) : this.concerned(way, ahead);
    return [
      ...new Set([
        ...steps.map((name) => tallyOf(this.steps, name)),
        ...actions.map((name) => tallyOf(this.actions, name)),
      ]),
    ];
  }

  private concerned({ actions }: Way, ahead: TermOf<'action'>[]): string[] {
    return [this.inspector.program.step.name, ...[...actions, ...ahead].map((action) => this.nameOf(action))];
  }

  private nameOf({ action }: TermOf<'action'>): string {
    return this.names.get(action) ?? this.inspector.program.names[action]!.name;
  }

  /** A branch that has no name goes by its line. */
  private isStep(action: TermOf<'action'>): boolean {
    return action.namesStep || this.nameOf(action).startsWith(`${this.inspector.program.step.name} at line `);
  }

  private stepNamedBy(actions: readonly TermOf<'action'>[]): string {
    const innermost = actions.findLast((action) => this.isStep(action));
    return innermost ? this.nameOf(innermost) : this.inspector.program.step.name;
  }

  private actionsIn(terms: readonly Term[]): TermOf<'action'>[] {
    const { program, interpreter } = this.inspector;
    const found = terms.flatMap((term) => {
      if (!(term.traits & ASSIGNS)) return [];
      if (!this.within.has(term))
        this.within.set(
          term,
          [...termsReachedFrom(program, term)].filter((each) => each.kind === 'action'),
        );
      return this.within.get(term)!;
    });
    interpreter.burn(1 + found.length);
    return found;
  }
}

function tallyOf(tallies: Map<string, Tally>, name: string): Tally {
  if (!tallies.has(name)) tallies.set(name, { isTaken: false, isUnknown: false, halts: new Map() });
  return tallies.get(name)!;
}

function note({ halts }: Tally, halt: Halt): void {
  const known = halts.get(halt.at.term) ?? [];
  const lead = halt.way.progress - (known[0]?.way.progress ?? -1);
  if (lead > 0) halts.set(halt.at.term, [halt]);
  else if (lead === 0 && known.length < MOST_AT_ONE_GUARD) known.push(halt);
}

function progressOf(tally: Tally | undefined): number {
  return Math.max(-1, ...Array.from(tally?.halts.values() ?? [], ([first]) => first!.way.progress));
}

/**
 * The guard that a way came furthest to is first. If it `repeats`, that one is given for other picks too, once each of
 * the others has had its turn.
 */
function explained(action: string, tally: Tally | undefined, repeats = true): Blocked[] {
  if (!tally || tally.isTaken || tally.isUnknown) return [];
  const [furthest = [], ...others] = [...tally.halts.values()].sort((a, b) => b[0]!.way.progress - a[0]!.way.progress);
  const rest = distinct(
    others.map(([first]) => first!),
    MOST_SHOWN - 1,
  );
  return [...distinct(furthest, repeats ? MOST_SHOWN - rest.length : 1), ...rest].map((why) => ({ action, ...why }));
}

/** Two halts are alike if they differ only in picks that the guard does not use. */
function distinct(halts: Halt[], most: number): Why[] {
  const found = new Map<string, Why>();
  for (const halt of halts) {
    if (found.size === most) break;
    const why = halt.why();
    if (!why) continue;
    const used = namesIn(why.expression).map((name) =>
      Object.hasOwn(why.bindings, name) ? why.bindings[name]! : name,
    );
    const key = canonical([why.expression, used, why.values]);
    if (!found.has(key)) found.set(key, why);
  }
  return [...found.values()];
}
