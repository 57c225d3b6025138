/** A program, compiled to JavaScript and offered as a system. It shares no table with any other. */
import type { ItfValue } from '../../evidence.js';
import { implicationsIn, stepActions, variablesReadBy, type StepAction } from '../ir/claims.js';
import { asFailure } from '../ir/failure.js';
import type { Program, Term } from '../ir/program.js';
import type { Named } from '../ir/specification.js';
import { actionNames } from '../ir/step-names.js';
import { Memory } from '../memory.js';
import type { Property } from '../property.js';
import type { Coverage, Label, Predicate, State, System } from '../system.js';
import { itfOf } from '../values/print.js';
import { ValueStore } from '../values/store.js';
import type { Value } from '../values/value.js';
import { actionFunction } from './actions.js';
import type { Emitter } from './emitter.js';
import { writeValue } from './expressions.js';
import { writeProperty, type Leaves } from './formulas.js';
import { memoizePredicate } from './memoize.js';
import { primitivesOn, type Implementations } from './primitives.js';
import { Runtime, type Action } from './runtime.js';
import { Script } from './script.js';

interface Actions {
  init: Action;
  step: Action;
}

export class CompiledSystem implements System {
  readonly width: number;
  readonly runtime: Runtime;
  readonly invariants: Predicate[];
  readonly witnesses: Predicate[];
  /** Building one evaluates the sets that it quantifies over. */
  readonly temporal: Named<() => Property>[];

  private readonly primitives: Implementations;
  private readonly fast: Actions;
  /** The same actions, slower, and telling how each step came about. They are compiled when first needed. */
  private traced: Actions | undefined;
  private readonly actions: Map<number, StepAction & { fired: boolean }>;
  private readonly actionNames: Map<number, string>;
  private readonly premises = new Map<Term, { met: boolean }>();
  private readonly row: State;
  private visit: (to: State) => boolean = () => true;

  /** Throws Unsupported for a construct that cannot be compiled. */
  constructor(
    readonly program: Program,
    memory = new Memory(),
  ) {
    const store = new ValueStore(memory);
    this.width = program.variables.length;
    this.row = new Int32Array(this.width);
    this.runtime = new Runtime(store, program.variables);
    this.primitives = primitivesOn(store);
    // Codes decide the order in which a pick goes through a set, and the author's own order is the least surprising.
    for (const text of program.strings) store.text(text);
    this.actions = new Map([...stepActions(program)].map(([symbol, each]) => [symbol, { ...each, fired: false }]));
    this.actionNames = actionNames(program, this.actions.keys());
    for (const { body } of program.invariants)
      for (const term of implicationsIn(program, body)) this.premises.set(term, { met: false });

    const emitter = this.emitter(false);
    const { script } = emitter;
    const conditions = [...program.invariants, ...program.witnesses];
    const parts = [
      actionsOf(emitter),
      `[${conditions.map(({ body }) => script.arrow([], () => emitter.value(body, new Map()))).join()}]`,
      `[${program.temporal.map(({ body }) => script.arrow(['leaves'], () => writeProperty(emitter, body, new Map()))).join()}]`,
    ];
    const [fast, tests, builders] = script.run(`[${parts.join()}]`) as [
      Actions,
      (() => boolean)[],
      ((leaves: Leaves) => Property)[],
    ];
    this.fast = fast;
    const predicates = conditions.map(({ name, body }, at): Predicate => {
      const [holds, read] = [this.inState(tests[at]!), variablesReadBy(program, body)];
      return { name, holds: read.length < this.width ? memoizePredicate(holds, read, memory) : holds };
    });
    this.invariants = predicates.slice(0, program.invariants.length);
    this.witnesses = predicates.slice(program.invariants.length);
    this.temporal = program.temporal.map(({ name }, at) => ({ name, body: () => builders[at]!(this.leaves()) }));
  }

  initial(visit: (state: State) => boolean): Coverage {
    this.visit = visit;
    return this.enumerate(this.fast.init, undefined, this.onStep);
  }

  successors(from: State, visit: (to: State) => boolean): Coverage {
    this.visit = visit;
    return this.enumerate(this.fast.step, from, this.onStep);
  }

  steps(from: State | undefined, visit: (to: State, label: () => Label) => boolean): Coverage {
    if (!this.traced) {
      const emitter = this.emitter(true);
      this.traced = emitter.script.run(actionsOf(emitter)) as Actions;
    }
    this.runtime.trail.length = 0;
    this.visit = (to) => visit(to, () => this.label());
    try {
      return this.enumerate(this.traced[from ? 'step' : 'init'], from, this.onStep);
    } catch (error) {
      throw Object.assign(asFailure(error), { action: this.label().action }) as unknown;
    }
  }

  valuesIn(state: State): Value[] {
    return Array.from(state, (code) => this.runtime.store.decode(code));
  }

  show(state: State): Record<string, ItfValue> {
    return Object.fromEntries(this.valuesIn(state).map((value, at) => [this.program.variables[at]!, itfOf(value)]));
  }

  /** The actions that no step so far has taken. A helper is one only where its caller has fired without it. */
  deadActions(): string[] {
    const hasFired = (action: number | undefined): boolean => action === undefined || this.actions.get(action)!.fired;
    return [...this.actions].flatMap(([symbol, { fired, namesSteps, isIdle, callers }]) =>
      !fired && (namesSteps || (!isIdle && [...callers].some(hasFired))) ? this.actionNames.get(symbol)! : [],
    );
  }

  /** The implications whose premise has not been true in any state so far. */
  unmetImplications(): { name: string; site: number }[] {
    return this.program.invariants.flatMap(({ name, body }) => {
      const terms = implicationsIn(this.program, body);
      const met = new Set(terms.filter((term) => this.premises.get(term)!.met).map(({ site }) => site));
      return terms.flatMap(({ site }) => (met.has(site) ? [] : { name, site }));
    });
  }

  private readonly onStep = (): boolean => !this.visit(this.runtime.encodeNext(this.row));

  private enumerate(action: Action, from: State | undefined, onStep: () => boolean): Coverage {
    this.runtime.enter(from);
    return action(onStep) ? 'stopped' : (this.runtime.skipped ?? 'complete');
  }

  private inState(holds: () => boolean): (state: State) => boolean {
    return (state) => {
      this.runtime.enter(state);
      return holds();
    };
  }

  private leaves(): Leaves {
    const { runtime } = this;
    const { next, store } = runtime;
    const leadsTo = (to: State): boolean =>
      next.every((value, at) => value === undefined || store.codeOf(value) === to[at]);
    return {
      state: (holds) => ({ op: 'state', holds: this.inState(holds) }),
      step: (holds) => ({
        op: 'step',
        holds(from, to) {
          runtime.enter(from);
          for (let at = 0; at < next.length; at++) next[at] = store.decode(to[at]!);
          return holds();
        },
      }),
      fair: (strong, action, site) => ({
        op: 'fair',
        strong,
        site,
        ways: (from, visit) => this.enumerate(action, from, () => (visit(leadsTo), false)),
      }),
    };
  }

  /** The innermost action that names the step at hand, with its arguments and the picks made within it. */
  private label(): Label {
    const { trail } = this.runtime;
    const start = trail.findLastIndex(({ action }) => action !== undefined);
    const picks = trail
      .slice(Math.max(0, start))
      .flatMap(({ symbols, values }) =>
        values.flatMap((value, at): [string, ItfValue][] =>
          typeof value === 'function' ? [] : [[this.program.names[symbols[at]!]!.name, itfOf(value)]],
        ),
      );
    const action = start < 0 ? this.program.step.name : this.actionNames.get(trail[start]!.action!)!;
    return { action, picks: Object.fromEntries(picks) };
  }

  private emitter(traced: boolean): Emitter {
    const { program, runtime, primitives } = this;
    const emitter: Emitter = {
      program,
      runtime,
      primitives,
      traced,
      script: new Script(),
      premises: traced ? new Map<Term, { met: boolean }>() : this.premises,
      actions: traced ? new Map<number, { fired: boolean }>() : this.actions,
      value: (term, scope) => writeValue(emitter, term, scope),
      action: (term, scope) => actionFunction(emitter, term, scope),
    };
    return emitter;
  }
}

function actionsOf({ program, action }: Emitter): string {
  return `{ init: ${action(program.init.body, new Map())}, step: ${action(program.step.body, new Map())} }`;
}
