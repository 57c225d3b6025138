/** One walk through a model: the states so far, and what can be said of the last. It also runs in a page. */
import { Explainer } from '../../engines/core/explain/index.js';
import { itfOfPlain, stateFromItf } from '../../engines/core/explain/itf.js';
import type { Failure } from '../../engines/core/ir/failure.js';
import { READS_STATE, type Program, type Term } from '../../engines/core/ir/program.js';
import type { Named } from '../../engines/core/ir/specification.js';
import { NO_LOCALS } from '../../engines/core/reference/interpreter.js';
import { equal, type Plain } from '../../engines/core/reference/values.js';
import { built, failureOf, type Given } from '../../engines/core/walk/members.js';
import { Stepper, type Action, type Found, type Step } from '../../engines/core/walk/stepper.js';
import type { ItfValue, Trace } from '../../engines/evidence.js';
import { readArguments } from './arguments.js';
import { CommandError, type Position, type Turn } from './types.js';

/** An action, with the arguments that were typed after its name. */
export interface Call {
  action: Action;
  args: string;
}

export interface Candidate extends Step {
  turn: Turn;
}

/** For each action in a first list. Counts, unlike times, give a step the same number on every machine. */
const LISTED = { steps: 10, initialStates: 20, tries: 5000 };
/** For one action that is asked for by name, and for the initial states. */
const THOROUGH_TRIES = 100_000;
const DEFAULT_LIMIT_MS = 5000;

export class Walk {
  readonly stepper: Stepper;
  private readonly taken: Candidate[] = [];

  /** `limitMs` is for each action and each expression. */
  constructor(
    readonly program: Program,
    private readonly limitMs = DEFAULT_LIMIT_MS,
  ) {
    this.stepper = new Stepper(program);
  }

  /** Undefined until an initial state is chosen. */
  get state(): Plain[] | undefined {
    return this.taken.at(-1)?.to;
  }

  /** It is -1 before the initial state. */
  get depth(): number {
    return this.taken.length - 1;
  }

  get route(): Turn[] {
    return this.taken.map(({ turn }) => turn);
  }

  get trace(): Trace | null {
    const states = this.taken.map(({ action, picks, to }, at) => ({
      action: at === 0 ? null : action,
      ...(picks.size > 0 && { picks: this.shown(picks) }),
      values: this.shown(this.byName(to)),
    }));
    return states.length > 0 ? { states, loop: null } : null;
  }

  /** Those that could lead on from here. */
  get actions(): Action[] {
    return this.state ? this.stepper.actions : [this.stepper.init];
  }

  take(step: Candidate): void {
    this.taken.push(step);
  }

  backTo(depth: number): void {
    this.taken.length = depth + 1;
  }

  search({ action, args }: Call, most: number, tries = THOROUGH_TRIES): Omit<Found, 'steps'> & { steps: Candidate[] } {
    const given = this.givenIn({ action, args });
    this.stepper.allow(this.limitMs);
    const found = this.stepper.stepsOf(action, this.state, { most, tries, given }, Math.max(this.depth, 0));
    return { ...found, steps: found.steps.map((step, place) => ({ ...step, turn: [action.name, args, place] })) };
  }

  /** Lists the steps of these calls, up to `scale` times as many as at first. */
  survey(calls: Call[], scale: number): { position: Position; listed: Candidate[] } {
    const { state } = this;
    const most = scale * (state ? LISTED.steps : LISTED.initialStates);
    const tries = scale * (state && calls.every(({ args }) => !args) ? LISTED.tries : THOROUGH_TRIES);
    const results = calls.map((call) => ({ ...call.action, ...this.search(call, most, tries) }));
    const listed = results.flatMap(({ steps }) => steps);
    const { failures, ...claims } = this.claims();
    const [before, last] = [this.taken.at(-2), this.taken.at(-1)];
    const position: Position = {
      depth: state ? this.depth : null,
      after:
        before && last
          ? { action: last.action, picks: this.shown(last.picks), replaced: this.differing(before.to, last.to) }
          : null,
      values: this.shown(this.byName(state ?? [])),
      ...claims,
      steps: listed.map(({ action, picks, to }, at) => ({
        number: at + 1,
        action,
        picks: this.shown(picks),
        changes: this.differing(to, state),
      })),
      cut: results.flatMap(({ name, rest, pickNames }) => (rest ? { action: name, rest, pickNames } : [])),
      disabled: results.flatMap(({ name, steps, rest, failure }) => (steps.length > 0 || rest || failure ? [] : name)),
      failures: [
        ...failures,
        ...results.flatMap(({ name, failure, body }) => (failure ? this.described(name, failure, body) : [])),
      ],
    };
    return { position, listed };
  }

  /** The term is of `program`, which is this model's or was lowered from the same spec. Throws a Failure if it has no value. */
  valueOf({ name, body }: Named<Term>, program = this.program): ItfValue {
    if (!this.state && body.traits & READS_STATE)
      throw new CommandError('choose an initial state first, by its number');
    const interpreter = program === this.program ? this.stepper : new Stepper(program);
    const values = new Map(this.byName(this.state ?? []));
    const now = program.variables.map((variable) => values.get(variable));
    interpreter.allow(this.limitMs);
    const value = interpreter.value(body, NO_LOCALS, { now, next: interpreter.unassigned, depth: this.depth });
    return itfOfPlain(interpreter, built(value), name);
  }

  givenIn({ action, args }: Call): Given {
    const { program } = this;
    const { name: called, pickNames } = action;
    const entries = readArguments(args, Boolean(program.isUntyped)).map(({ name: written, value }, at) => {
      const name = written ?? pickNames[at];
      if (name !== undefined && [...pickNames, ...program.variables].includes(name))
        return [name, stateFromItf({ ...program, variables: [name] }, { [name]: value })[0] as Plain] as const;
      const takes = pickNames.length > 0 ? `takes ${pickNames.join(', ')}` : 'takes no argument';
      throw new CommandError(`${called} ${takes}${name === undefined ? '' : `, and ${name} is no variable either`}`);
    });
    const twice = entries.find(([name], at) => entries.findIndex(([other]) => other === name) < at);
    if (twice) throw new CommandError(`${twice[0]} is given twice`);
    return new Map(entries);
  }

  described(name: string, { message, site }: Failure, { site: whole }: Term): Position['failures'][number] {
    const { locations } = this.program;
    return { name, message, location: locations[site ?? -1] ?? locations[whole] ?? null };
  }

  private claims(): Pick<Position, 'violated' | 'outside' | 'failures'> {
    const { program, stepper, state, depth } = this;
    const before = this.taken.at(-2)?.to;
    const failures: Position['failures'] = [];
    const falseAmong = (claims: Named<Term>[], now: Plain[] | undefined, next?: Plain[]): Claim[] =>
      (now ? claims : []).flatMap(({ name, body }) => {
        const moment = { now: now ?? [], next: next ?? stepper.unassigned, depth: next ? depth - 1 : depth };
        try {
          stepper.allow(this.limitMs);
          if (stepper.holds(body, NO_LOCALS, moment)) return [];
          return { name, explain: () => new Explainer(program).whyFalse(body, moment.now, moment.depth, next) };
        } catch (error) {
          failures.push(this.described(name, failureOf(error), body));
          return [];
        }
      });
    const broken = [...falseAmong(program.invariants, state), ...falseAmong(program.stepProperties, before, state)];
    const outside = [...falseAmong(program.constraints, state), ...falseAmong(program.stepConstraints, before, state)];
    return {
      violated: broken.map(({ name, explain }) => ({ name, why: explain() })),
      outside: outside.map(({ name }) => name),
      failures,
    };
  }

  private differing(state: Plain[], other: Plain[] | undefined): Record<string, ItfValue> {
    return this.shown(this.byName(state).filter(([, value], at) => !other || !equal(value, other[at] as Plain)));
  }

  private byName(state: Plain[]): [string, Plain][] {
    return state.map((value, at) => [String(this.program.variables[at]), value]);
  }

  private shown(values: Iterable<[string, Plain]>): Record<string, ItfValue> {
    return Object.fromEntries([...values].map(([name, value]) => [name, itfOfPlain(this.stepper, value)]));
  }
}

interface Claim {
  name: string;
  explain: () => Position['violated'][number]['why'];
}
