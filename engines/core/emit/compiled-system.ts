/** A program, compiled to JavaScript and offered as a system. It shares no table with any other. */
import type { ItfValue } from '../../evidence.js';
import { stepActions, type StepAction } from '../ir/claims.js';
import { asFailure } from '../ir/failure.js';
import type { Choice, Program, Term } from '../ir/program.js';
import { actionNames } from '../ir/step-names.js';
import { Memory } from '../memory.js';
import type { Coverage, Label, State, System } from '../system.js';
import { itfOf } from '../values/print.js';
import { ValueStore } from '../values/store.js';
import type { Value } from '../values/value.js';
import { actionFunction } from './actions.js';
import { Chooser } from './chooser.js';
import { Conditions } from './conditions.js';
import type { Emitter, Ordering } from './emitter.js';
import { literalValue, writeCondition, writeValue } from './expressions.js';
import { actionsToCache } from './footprint.js';
import { primitivesOn, type Implementations } from './primitives.js';
import { Runtime, type Action, type Coder, type Mark } from './runtime.js';
import { Script } from './script.js';

interface Actions {
  init: Action;
  step: Action;
}

export class CompiledSystem implements System {
  readonly width: number;
  readonly runtime: Runtime;
  readonly conditions: Conditions;
  readonly chooser: Chooser;

  private readonly primitives: Implementations;
  private readonly fast: Actions;
  /** The same actions, slower, and telling how each step came about. They are compiled when first needed. */
  private traced: Actions | undefined;
  /** Each of those two again, with the chooser's order. */
  private readonly chosen: { fast?: Actions; traced?: Actions } = {};
  private readonly actions: Map<number, StepAction & { fired: boolean }>;
  private readonly actionNames: Map<number, string>;
  private readonly row: State;
  private coder: Coder | undefined;
  private visit: (to: State) => boolean = () => true;

  /** Throws Unsupported for a construct that cannot be compiled. */
  constructor(
    readonly program: Program,
    private readonly memory = new Memory(),
    /** `successors` keeps it up to date, and pays for that only if there is one. */
    readonly credit?: Emitter['credit'],
  ) {
    const { variables, texts, isUntyped } = program;
    const store = new ValueStore(
      memory,
      isUntyped,
      texts.map((text) => (typeof text === 'string' ? text : text.atom)),
    );
    this.width = variables.length;
    this.row = new Int32Array(this.width);
    this.runtime = new Runtime(store, program);
    this.chooser = new Chooser(this.runtime);
    this.primitives = primitivesOn(store);
    // Codes decide the order in which a pick goes through a set, and the author's own order is the least surprising.
    for (const text of texts) literalValue(this, text);
    this.actions = new Map([...stepActions(program)].map(([symbol, each]) => [symbol, { ...each, fired: false }]));
    this.actionNames = actionNames(program, this.actions);
    const cached = { actions: actionsToCache(program), row: this.row, visit: () => !this.visit(this.row) };
    this.fast = this.compileActions({ actions: this.actions, ...(credit ? { credit } : { cached }) });
    this.conditions = new Conditions(this.emitter({ runtime: new Runtime(store, program) }));
  }

  initial(visit: (state: State) => boolean): Coverage {
    this.visit = visit;
    return this.runtime.enumerate(this.fast.init, undefined, this.onStep);
  }

  successors(from: State, visit: (to: State) => boolean): Coverage {
    this.visit = visit;
    return this.runtime.enumerate(this.fast.step, from, this.onStep);
  }

  steps(from: State | undefined, visit: (to: State, label: () => Label) => boolean): Coverage {
    return this.namedSteps((this.traced ??= this.compileActions({ traced: true })), from, visit);
  }

  /** The successors or, with no state, the initial states, in the chooser's order. */
  chosenSuccessors(from: State | undefined, visit: (to: State) => boolean, coder: Coder): Coverage {
    const { chooser } = this;
    const actions = (this.chosen.fast ??= this.compileActions({ chooser }));
    this.visit = visit;
    this.coder = coder;
    chooser.begin();
    return this.runtime.enumerate(from ? actions.step : actions.init, from, this.onChosenStep);
  }

  /** The steps that make these choices. */
  chosenSteps(
    from: State | undefined,
    plan: Choice<Value>[],
    visit: (to: State, label: () => Label) => boolean,
  ): Coverage {
    const { chooser } = this;
    const actions = (this.chosen.traced ??= this.compileActions({ chooser, traced: true }));
    chooser.begin();
    return chooser.following(plan, () => this.namedSteps(actions, from, visit));
  }

  /** Compiles a part of the program for `runtime`, to leave a trail and take only the ways that it is given. */
  ordered(action: Term, chooser: Ordering): Action {
    const emitter = this.emitter({ chooser, traced: true });
    return emitter.script.run(actionFunction(emitter, action, new Map())) as Action;
  }

  /** By its symbol. Any other number stands for the step itself. */
  nameOfAction(symbol: number): string {
    return this.actionNames.get(symbol) ?? this.program.step.name;
  }

  valuesIn(state: State): Value[] {
    return Array.from(state, (code) => this.runtime.store.decode(code));
  }

  show(state: State): Record<string, ItfValue> {
    const { program, runtime } = this;
    return Object.fromEntries(
      this.valuesIn(state).map((value, at) => [program.variables[at]!, itfOf(runtime.store, value)]),
    );
  }

  /** The actions that no step so far has taken. A helper is one only where its caller has fired without it. */
  deadActions(): string[] {
    const hasFired = (action: number | undefined): boolean => action === undefined || this.actions.get(action)!.fired;
    return [...this.actions].flatMap(([symbol, { fired, namesSteps, isIdle, callers }]) =>
      !fired && (namesSteps || (!isIdle && [...callers].some(hasFired))) ? this.actionNames.get(symbol)! : [],
    );
  }

  /** How many things it has seen that the signs of vacuity rest on. None is ever taken back. */
  observations(): number {
    const fired = [...this.actions.values()].filter((action) => action.fired);
    return fired.length + this.conditions.premisesMet + this.runtime.slips.size;
  }

  private readonly onStep = (): boolean => !this.visit(this.runtime.encodeNext(this.row));

  private readonly onChosenStep = (): boolean => !this.visit(this.runtime.encodeNext(this.row, this.coder));

  private namedSteps(
    actions: Actions,
    from: State | undefined,
    visit: (to: State, label: () => Label) => boolean,
  ): Coverage {
    this.runtime.trail.length = 0;
    this.visit = (to) => visit(to, () => this.label());
    try {
      return this.runtime.enumerate(actions[from ? 'step' : 'init'], from, this.onStep);
    } catch (error) {
      throw Object.assign(asFailure(error), { action: this.actionOf(this.namingMarks()) }) as unknown;
    }
  }

  /** Those of the innermost action that names the step at hand: its own, and those of the picks made within it. */
  private namingMarks(trail = this.runtime.trail): Mark[] {
    return trail.slice(
      Math.max(
        0,
        trail.findLastIndex(({ action }) => action !== undefined),
      ),
    );
  }

  private actionOf([first]: Mark[]): string {
    return this.nameOfAction(first?.action ?? -1);
  }

  /** Of the step that left these marks, or else of the one at hand. */
  label(trail?: Mark[]): Label {
    const marks = this.namingMarks(trail);
    return { action: this.actionOf(marks), picks: this.picksIn(marks) };
  }

  choices(): Label['choices'] {
    if (this.program.isUntyped) return undefined;
    return this.picksIn(this.runtime.trail.filter(({ action }) => action === undefined));
  }

  private picksIn(marks: Mark[]): Label['picks'] {
    const picks = marks.flatMap(({ symbols, values }) =>
      values.flatMap((given, at): [string, ItfValue][] => {
        const value = this.shownArgument(given);
        const { name, partNames } = this.program.names[symbols[at]!]!;
        if (partNames && Array.isArray(value)) return value.map((part, place) => [partNames[place] ?? name, part]);
        return value === undefined ? [] : [[name, value]];
      }),
    );
    return Object.fromEntries(picks);
  }

  /** An operator has nothing to show, and nor has a lazy argument that turns out to have no value. */
  private shownArgument(given: Mark['values'][number]): ItfValue | undefined {
    if (typeof given === 'function' && given.length > 0) return undefined;
    try {
      return itfOf(this.runtime.store, typeof given === 'function' ? given() : given);
    } catch (error) {
      asFailure(error);
      return undefined;
    }
  }

  private compileActions(settings: Partial<Emitter>): Actions {
    const emitter = this.emitter(settings);
    const [init, step] = [this.program.init, this.program.step].map(({ body }) =>
      actionFunction(emitter, body, new Map()),
    );
    return emitter.script.run(`{ init: ${init!}, step: ${step!} }`) as Actions;
  }

  private emitter(settings: Partial<Emitter>): Emitter {
    const { program, runtime, primitives, memory } = this;
    const emitter: Emitter = {
      program,
      memory,
      runtime,
      primitives,
      traced: false,
      script: new Script(),
      premises: new Map(),
      actions: new Map(),
      value: (term, scope) => writeValue(emitter, term, scope),
      truth: (term, scope) => writeCondition(emitter, term, scope),
      action: (term, scope) => actionFunction({ ...emitter, chooser: undefined }, term, scope),
      ...settings,
    };
    return emitter;
  }
}
