/**
 * Finds a state's steps on the reference interpreter, one action at a time and only as many as are asked for. It never
 * builds a set that it picks from, so that set may be huge or endless.
 */
import { withoutChecks } from '../explain/inspector.js';
import { fail, Failure } from '../ir/failure.js';
import { ASSIGNS, type Program, type Term, type TermOf } from '../ir/program.js';
import { actionNames } from '../ir/step-names.js';
import { where } from '../reference/untyped-primitives.js';
import { bound, Interpreter, NO_LOCALS, type Locals, type Moment } from '../reference/interpreter.js';
import { eachMemberOf, equal, textOf, type Plain, type PlainSet } from '../reference/values.js';
import { actingTerms, branchOf, choiceIn, namingActionsIn, type Namer } from './branches.js';
import { askedOf, built, failureOf, sizeIfKnown, type Given } from './members.js';

export interface Action {
  name: string;
  namer: Namer;
  /** The model's step, without the branches of other actions. */
  body: Term;
  /** The names of its parameters, then of its picks, and then of the variables that it takes from a set. */
  pickNames: string[];
}

export interface Step {
  action: string;
  picks: Map<string, Plain>;
  to: Plain[];
}

export interface Search {
  /** It stops at this many steps, or after trying this many members of the sets that it picks from. */
  most: number;
  tries: number;
  given: Given;
}

export interface Found {
  steps: Step[];
  /** There are more steps, or there may be among the members that were not tried. */
  rest?: 'more' | 'untried';
  /** What ended the search, if the model has no value for an expression or fails an assertion. */
  failure?: Failure;
}

/** A moment within a step, with what names the step so far. */
interface Marked extends Moment {
  mark?: { namer: Namer; picks: [symbol: number, read: Reader][] };
}

type Reader = (moment: Moment) => unknown;
type Lambda = TermOf<'lambda'>;

/** Of a larger set, the members are taken as they come, and not in the language's order. */
const LARGEST_SORTED = 256n;
const TOO_SLOW = 'it takes longer than --timeout allows';
const OUT_OF_TRIES = new Failure('too-large', 'there are too many choices to try');

export class Stepper extends Interpreter {
  readonly init: Action;
  /** In the order in which they are written. */
  readonly actions: Action[];
  private attempt!: Search & { isPartial: boolean };
  /** What gives each picked member to a term that reads it. */
  private readonly readers = new WeakSet<object>();

  constructor(program: Program) {
    super(program);
    const { init, step } = program;
    const symbols = [...new Set(namingActionsIn(program, step.body).map(({ action }) => action))];
    const names = actionNames(program, new Map(symbols.map((symbol) => [symbol, { namesSteps: true }])));
    this.init = this.actionOf(init.name, undefined, init.body);
    this.actions = [...symbols, undefined].flatMap((namer) => {
      const body = branchOf(program, step.body, namer);
      return body ? this.actionOf(names.get(namer ?? -1) ?? step.name, namer, body) : [];
    });
  }

  /** From now, for all that it is asked until this is called again. */
  allow(milliseconds: number): void {
    // The clock is read as fuel is burnt, so the fuel must be a number that can go down.
    Object.assign(this, { fuel: Number.MAX_SAFE_INTEGER, deadline: performance.now() + milliseconds });
  }

  /** With no state, it gives the ways to the initial states. */
  stepsOf(action: Action, from: Plain[] | undefined, search: Search, depth = 0): Found {
    const { given, most } = search;
    const { variables } = this.program;
    const steps = new Map<string, Step>();
    const found = (rest: Omit<Found, 'steps'>): Found => ({ steps: [...steps.values()], ...rest });
    const start: Marked = {
      now: from ?? this.unassigned,
      next: this.unassigned,
      depth,
      mark: { namer: undefined, picks: [] },
    };
    this.attempt = { ...search, isPartial: false };
    try {
      for (const { next, mark } of this.ways(action.body, NO_LOCALS, start)) {
        if (mark && mark.namer !== action.namer) continue;
        const picks = this.picksIn(mark, { now: start.now, next, depth });
        const to = variables.map((name, at) => built(next[at] ?? fail(`the variable ${name} gets no value`)));
        const fits = ([name, value]: [string, Plain]): boolean => {
          const actual = picks.get(name) ?? to[variables.indexOf(name)];
          return actual !== undefined && equal(actual, value);
        };
        if (![...given].every(fits)) continue;
        const key = [...(from ? picks.values() : []), ...to].map(textOf).join(' ');
        if (steps.has(key)) continue;
        if (steps.size === most) return found({ rest: 'more' });
        steps.set(key, { action: action.name, picks, to });
      }
    } catch (error) {
      return found(error === OUT_OF_TRIES ? { rest: 'untried' } : { failure: failureOf(error) });
    }
    return found(this.attempt.isPartial ? { rest: 'untried' } : {});
  }

  override *ways(term: Term, locals: Locals, moment: Marked): Generator<Marked, void> {
    const { mark } = moment;
    if (!mark || !(term.traits & ASSIGNS)) return yield* super.ways(term, locals, moment);
    const picked = (symbols: number[], from: Locals): NonNullable<Marked['mark']>['picks'] =>
      symbols.map((symbol) => [symbol, from.get(symbol)!]);

    if (term.kind === 'action' && term.namesStep)
      return yield* this.ways(term.body, locals, {
        ...moment,
        mark: { namer: term.action, picks: picked(term.params, locals) },
      });
    if (term.kind === 'binder' && term.binder === 'exists') {
      for (const member of this.choices(term, this.pickedFrom(term.set, locals, moment))) {
        let reads = 0;
        const reader = (): Plain => (reads++, member);
        this.readers.add(reader);
        const inner = locals.with(term.symbol, reader);
        const picks = [...mark.picks, ...picked([term.symbol], inner)];
        yield* this.ways(term.body, inner, { ...moment, mark: { ...mark, picks } });
        // Nothing looked at this member, so every other would come to the same.
        if (reads === 0) return;
      }
      return;
    }
    if (term.kind === 'assign' && term.isMember && moment.next[term.variable] === undefined) {
      for (const member of this.choices(term, this.pickedFrom(term.value, locals, moment)))
        yield { ...moment, next: moment.next.with(term.variable, member) };
      return;
    }
    yield* super.ways(term, locals, moment);
  }

  /** Passing a picked member to an action does not count as reading it. */
  override entered(term: Term, locals: Locals, moment: Marked, remembers?: boolean): [Term, Locals] {
    if (!moment.mark || (term.kind !== 'call' && term.kind !== 'apply'))
      return super.entered(term, locals, moment, remembers);
    const { params } = term.kind === 'call' ? this.program.definitions[term.definition]! : (term.operator as Lambda);
    const readers = term.args.map((arg) => {
      const reader = arg.kind === 'local' ? locals.get(arg.symbol) : undefined;
      return reader && this.readers.has(reader) ? reader : undefined;
    });
    const args = term.args.map((arg, at): Term => (readers[at] ? { ...arg, kind: 'literal', value: false } : arg));
    const [body, inner] = super.entered({ ...term, args }, locals, unmarked(moment), remembers);
    return [body, readers.reduce((names, reader, at) => (reader ? names.with(params[at]!, reader) : names), inner)];
  }

  /** An action that is only tried, under ENABLED, is no part of the step, and so has no mark. */
  override holds(term: Term, locals: Locals, moment: Marked): boolean {
    const value = this.value(term, locals, moment);
    return typeof value === 'boolean' ? value : fail('a condition is neither true nor false', term.site);
  }

  override value(term: Term, locals: Locals, moment: Marked): Plain {
    try {
      return super.value(term, locals, unmarked(moment));
    } catch (error) {
      const { kind, message, site = term.site } = failureOf(error);
      const isLate = kind === 'too-large' && performance.now() > this.deadline;
      return fail(isLate ? TOO_SLOW : message, this.program.locations[site] ? site : term.site, kind);
    }
  }

  /** A filter of a set that is known by its rule is kept as a rule too. */
  private pickedFrom(written: Term, locals: Locals, moment: Marked): PlainSet {
    const term = withoutChecks(written);
    if (term.kind !== 'binder' || term.binder !== 'filter') return this.value(written, locals, moment) as PlainSet;
    return where(this.pickedFrom(term.set, locals, moment), (member) =>
      this.holds(term.body, bound(locals, [term.symbol], [member]), moment),
    );
  }

  private *choices(pick: Term, set: PlainSet): Generator<Plain, void> {
    const { attempt } = this;
    const size = sizeIfKnown(set);
    const isSmall = size !== undefined && size <= LARGEST_SORTED;
    const asked =
      !isSmall && attempt.given.size > 0 && askedOf(set, choiceIn(this.program, pick)!.names, attempt.given);
    if (asked) return yield* asked;
    for (const member of isSmall ? [...eachMemberOf(set)].sort(this.order) : eachMemberOf(set)) {
      // eslint-disable-next-line @typescript-eslint/only-throw-error
      if (--attempt.tries < 0) throw OUT_OF_TRIES;
      yield member;
    }
    // An endless set has run out of the members that it can give.
    if (size === undefined) attempt.isPartial = true;
  }

  private picksIn(mark: Marked['mark'], moment: Moment): Map<string, Plain> {
    const entries = (mark?.picks ?? []).flatMap(([symbol, get]): [string, Plain][] => {
      const value = shownArgument(get, moment);
      const { name, partNames } = this.program.names[symbol]!;
      if (partNames && typeof value === 'object' && value.kind === 'list')
        return value.items.map((part, at) => [partNames[at] ?? name, part]);
      return value === undefined ? [] : [[name, value]];
    });
    return new Map(entries);
  }

  private actionOf(name: string, namer: Namer, body: Term): Action {
    const { program } = this;
    const own = namer === undefined ? [body] : namingActionsIn(program, body).filter(({ action }) => action === namer);
    const terms = own.flatMap((each) => [...actingTerms(program, each)]);
    const symbols = [
      ...own.flatMap((each) => (each.kind === 'action' ? each.params : [])),
      ...terms.flatMap((term) => (term.kind === 'binder' && term.binder === 'exists' ? term.symbol : [])),
    ];
    const pickNames = [
      ...symbols.flatMap((symbol) => program.names[symbol]!.partNames ?? program.names[symbol]!.name),
      ...terms.flatMap((term) => (term.kind === 'assign' && term.isMember ? program.variables[term.variable]! : [])),
    ];
    return { name, namer, body, pickNames: [...new Set(pickNames)] };
  }
}

function unmarked(moment: Marked): Moment {
  return moment.mark ? { now: moment.now, next: moment.next, depth: moment.depth } : moment;
}

/** An operator has nothing to show, and nor has a lazy argument that turns out to have no value. */
function shownArgument(get: Reader, moment: Moment): Plain | undefined {
  try {
    const given = get(moment);
    const value = typeof given === 'function' ? (given as (args: [], at: Moment) => unknown)([], moment) : given;
    return value === undefined ? undefined : built(value as Plain);
  } catch (error) {
    failureOf(error);
    return undefined;
  }
}
