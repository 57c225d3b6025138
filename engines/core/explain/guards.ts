/** Works out which guard blocks each action, from the ways to take a step that come to a halt. */
import type { Blocked } from '../../evidence.js';
import { canonical } from '../../kit/itf.js';
import { stepActions } from '../ir/claims.js';
import { ASSIGNS, termsReachedFrom, type Term, type TermOf } from '../ir/program.js';
import { actionNames } from '../ir/step-names.js';
import type { Moment } from '../reference/interpreter.js';
import { Attempts, type Halt } from './attempts.js';
import { atTop, type Inspector } from './inspector.js';

/** For one action: how many of the halts at one guard are looked at, and how many explanations are given in all. */
const MOST_AT_ONE_GUARD = 8;
const MOST_SHOWN = 3;

/** What has been seen of one action, in one state or in several. */
interface Tally {
  isTaken: boolean;
  /** By the guard: the first of the halts that came furthest. */
  halts: Map<Term, Halt[]>;
}

export class Guards {
  private readonly names: Map<number, string>;
  private readonly within = new Map<Term, TermOf<'action'>[]>();
  /** By name. A step has the name of the innermost action that can give one, and an action counts all within it. */
  private readonly steps = new Map<string, Tally>();
  private readonly actions = new Map<string, Tally>();

  constructor(private readonly inspector: Inspector) {
    this.names = actionNames(inspector.program, stepActions(inspector.program));
  }

  /** Tries the model's step in one more state. If that fails, the state counts for nothing. */
  try(moment: Moment): void {
    const halts: Halt[] = [];
    const attempts = new Attempts(this.inspector, (halt) => halts.push(halt));
    const { body, name: step } = this.inspector.program.step;
    const ways = [...attempts.ways(atTop(body, moment), { moment, actions: [], progress: 0 })];
    for (const { actions } of ways) {
      tallyOf(this.steps, this.stepNamedBy(actions)).isTaken = true;
      for (const name of [step, ...actions.map((action) => this.nameOf(action))])
        tallyOf(this.actions, name).isTaken = true;
    }
    for (const halt of halts) {
      const ahead = halt.ahead.flatMap((term) => this.actionsIn(term));
      const steps = ahead.filter(
        (action) => this.isStep(action) && !this.actionsIn(action.body).some((each) => this.isStep(each)),
      );
      const own = halt.isDetour || steps.length > 0 ? [] : [this.stepNamedBy(halt.way.actions)];
      for (const name of new Set([...own, ...steps.map((action) => this.nameOf(action))]))
        note(tallyOf(this.steps, name), halt);
      const concerned = (halt.isDetour ? ahead : [...halt.way.actions, ...ahead]).map((action) => this.nameOf(action));
      for (const name of new Set(halt.isDetour ? concerned : [step, ...concerned]))
        note(tallyOf(this.actions, name), halt);
    }
  }

  /** Of each action that names steps and could not be taken, in the order in which they are written. */
  ofSteps(): Blocked[] {
    const written = [...new Set([...this.names.values(), this.inspector.program.step.name])];
    return written.flatMap((name) => explained(name, this.steps.get(name)));
  }

  /** Of any action within the step. Empty if it could be taken. */
  ofAction(name: string): Blocked[] {
    return explained(name, this.actions.get(name));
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

  private actionsIn(term: Term): TermOf<'action'>[] {
    if (!(term.traits & ASSIGNS)) return [];
    if (!this.within.has(term))
      this.within.set(
        term,
        [...termsReachedFrom(this.inspector.program, term)].filter((each) => each.kind === 'action'),
      );
    return this.within.get(term)!;
  }
}

function tallyOf(tallies: Map<string, Tally>, name: string): Tally {
  if (!tallies.has(name)) tallies.set(name, { isTaken: false, halts: new Map() });
  return tallies.get(name)!;
}

function note({ halts }: Tally, halt: Halt): void {
  const known = halts.get(halt.at.term) ?? [];
  const lead = halt.way.progress - (known[0]?.way.progress ?? -1);
  if (lead > 0) halts.set(halt.at.term, [halt]);
  else if (lead === 0 && known.length < MOST_AT_ONE_GUARD) known.push(halt);
}

/** The guard that a way came furthest to is first. Each guard has its turn before one is shown with other values. */
function explained(action: string, tally: Tally | undefined): Blocked[] {
  if (!tally || tally.isTaken) return [];
  const guards = [...tally.halts.values()].sort((a, b) => b[0]!.way.progress - a[0]!.way.progress);
  const found = new Map<string, Blocked & { rank: number }>();
  const ranked = guards.flatMap((halts, rank) => halts.map((halt, turn) => ({ halt, rank, turn })));
  for (const { halt, rank } of ranked
    .filter(({ rank, turn }) => rank === 0 || turn === 0)
    .sort((a, b) => a.turn - b.turn)) {
    const why = halt.why();
    const key = why && [why.expression, why.location?.line, canonical(why.values)].join();
    if (key && !found.has(key)) found.set(key, { action, ...why, rank });
    if (found.size === MOST_SHOWN) break;
  }
  return [...found.values()].sort((a, b) => a.rank - b.rank).map(({ rank: _, ...blocked }) => blocked);
}
