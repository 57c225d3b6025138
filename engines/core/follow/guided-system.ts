/**
 * A program's states, found by the steps that fit a log. It visits no other, so the model may have no end. A store never
 * lets a value go, so the states that are still wanted move to a new one from time to time.
 */
import type { ItfValue } from '../../evidence.js';
import { plainOf } from '../audit/decode.js';
import { CompiledSystem } from '../emit/compiled-system.js';
import type { Action } from '../emit/runtime.js';
import { asFailure, type Failure } from '../ir/failure.js';
import type { Program, Term } from '../ir/program.js';
import { actionNames } from '../ir/step-names.js';
import { Memory } from '../memory.js';
import type { Plain } from '../reference/values.js';
import { StateTable } from '../search/state-table.js';
import { withLazyPicks } from '../simulate/lazy-picks.js';
import type { Label, State } from '../system.js';
import { mapOf } from '../values/maps.js';
import { setOf } from '../values/sets.js';
import type { ValueStore } from '../values/store.js';
import { Compound, Deferred, MAP, RECORD, SET, Text, type STRING, type Value } from '../values/value.js';
import { actingTerms, branchOf, namingActionsIn, type Namer } from '../walk/branches.js';
import { Guide } from './guide.js';
import { Likeness, type IsSame } from './likeness.js';
import { namesBoundIn, Pins } from './pins.js';
import type { Wanted } from './wanted.js';

/** Returns false to stop. */
export type Visitor = (to: number, label: () => Label) => boolean;

/** The model's step without the other actions, or its initial condition. */
interface Branch {
  namer: Namer;
  body: Term;
  /** The names of its parameters and its own picks. */
  picks: Set<string>;
  /** The names of all that is chosen on the way to it too. */
  choices: Set<string>;
  pins: { byParams: Pins; byChoices: Pins };
  compiled?: Action;
}

/** In words, as a store weighs its values. Fewer would take less memory, and have the program compiled more often. */
const LEAST_WEIGHT_RENEWED = 2 ** 19;
const WEIGHT_OF_STATE = 24;
/** Moving what is wanted takes time too, so it waits until that is a small part of all. */
const GROWTH_BETWEEN_RENEWALS = 4;

export class GuidedSystem {
  /** By name, in the order in which they are written. */
  readonly actions = new Map<string, Branch>();
  compiled!: CompiledSystem;
  private readonly program: Program;
  private readonly init: Branch;
  private readonly indexes: Map<string, number>;
  private readonly from: State;
  private readonly to: State;
  private table!: StateTable;
  private likeness!: Likeness;
  private guide!: Guide;
  private heaviest = 0;

  /** The step that is being looked for. */
  private branch: Branch;
  private wanted: Wanted = {};
  private visit: Visitor = () => true;
  private failure: Failure | undefined;

  /** `variables` has the names that a log gives them. Throws Unsupported for a construct that cannot be compiled. */
  constructor(
    given: Program,
    private readonly variables: string[],
    private readonly isSame: IsSame,
  ) {
    const program = (this.program = withLazyPicks(given));
    const { init, step } = program;
    const symbols = [...new Set(namingActionsIn(program, step.body).map(({ action }) => action))];
    const names = actionNames(program, new Map(symbols.map((symbol) => [symbol, { namesSteps: true }])));
    for (const namer of [...symbols, undefined]) {
      const body = branchOf(program, step.body, namer);
      if (body) this.actions.set(names.get(namer ?? -1) ?? step.name, branchWith(program, namer, body));
    }
    this.branch = this.init = branchWith(program, undefined, init.body);
    this.indexes = new Map(variables.map((name, index) => [name, index]));
    [this.from, this.to] = [new Int32Array(variables.length), new Int32Array(variables.length)];
    this.renew(() => undefined);
  }

  get isCrowded(): boolean {
    return this.weight > this.heaviest;
  }

  /** With no state, it gives the initial ones. A Failure says why some steps may have been left out. */
  steps(from: number | undefined, wanted: Wanted, visit: Visitor): Failure | undefined {
    const state = from === undefined ? undefined : this.table.state(from, this.from);
    this.wanted = wanted;
    this.visit = visit;
    this.failure = undefined;
    if (!state || wanted.action !== undefined) {
      const branch = state ? this.actions.get(wanted.action!) : this.init;
      if (branch) this.take(branch, state);
    } else for (const branch of this.actions.values()) if (!this.take(branch, state)) break;
    return this.failure;
  }

  show(state: number): Record<string, ItfValue> {
    const values = Object.values(this.compiled.show(this.table.state(state)));
    return Object.fromEntries(this.variables.map((name, at) => [name, values[at]!]));
  }

  /** As the reference interpreter holds it. */
  plainState(state: number): Plain[] {
    return this.compiled.valuesIn(this.table.state(state)).map(plainOf);
  }

  /** The values that a line's picks stand for in a state, as far as the sets that they come from have them. */
  picksMeant(from: number, wanted: Wanted): Map<string, Plain> {
    const understood = (this.guide.understood = new Map<string, Value>());
    this.steps(from, wanted, () => false);
    this.guide.understood = undefined;
    return new Map([...understood].map(([name, value]) => [name, plainOf(value)]));
  }

  /** Forgets every state but those that `keep` moves, each of which gets a new number. */
  renew(keep: (moved: (state: number) => number) => void): void {
    const { program, variables, compiled: old, table: oldTable } = this;
    this.compiled = new CompiledSystem(program);
    const { runtime } = this.compiled;
    const { store } = runtime;
    this.table = new StateTable(variables.length, new Memory());
    this.likeness = new Likeness(store, this.isSame);
    this.guide = new Guide(program, runtime, this.likeness, variables);
    for (const branch of [this.init, ...this.actions.values()]) branch.compiled = undefined;

    const copy = copierTo(store);
    keep((state) => {
      const values = old.valuesIn(oldTable.state(state));
      return this.table.add(
        Int32Array.from(values, (value) => store.codeOf(copy(value))),
        -1,
      );
    });
    this.heaviest = LEAST_WEIGHT_RENEWED + GROWTH_BETWEEN_RENEWALS * this.weight;
  }

  private get weight(): number {
    return this.compiled.runtime.store.weight + this.table.count * (WEIGHT_OF_STATE + this.variables.length);
  }

  /** False if the visitor stopped it. */
  private take(branch: Branch, from: State | undefined): boolean {
    const { compiled, guide, wanted } = this;
    const action = (branch.compiled ??= compiled.ordered(branch.body, guide));
    this.branch = branch;
    guide.aim(wanted, wanted.namesChoices ? branch.pins.byChoices : branch.pins.byParams);
    const { trail } = compiled.runtime;
    if (trail.length > 0) trail.length = 0;
    try {
      const coverage = compiled.runtime.enumerate(action, from, this.onStep);
      if (typeof coverage === 'object') this.failure ??= coverage;
      return coverage !== 'stopped';
    } catch (error) {
      this.failure ??= asFailure(error);
      return true;
    }
  }

  private readonly label = (): Label => this.compiled.label();

  private readonly onStep = (): boolean => {
    const { runtime } = this.compiled;
    const { trail, next } = runtime;
    const { picks, state, namesChoices } = this.wanted;
    let own = trail.length - 1;
    while (own >= 0 && trail[own]!.action === undefined) own--;
    if (this.branch !== this.init && (own < 0 ? undefined : trail[own]!.action) !== this.branch.namer) return false;
    for (const name in picks) {
      const value = this.pickCalled(name, namesChoices ? 0 : Math.max(own, 0));
      if (value === undefined ? !namesChoices : !this.likeness.fits(value, picks[name])) return false;
    }
    for (const name in state) {
      const index = this.indexes.get(name);
      if (index === undefined) return false;
      // A variable with no value is the model's fault, which encoding the state reports.
      const value = next[index];
      if (value !== undefined && !this.likeness.fits(value, state[name])) return false;
    }
    return !this.visit(this.table.add(runtime.encodeNext(this.to), -1), this.label);
  };

  /** The last of that name that the step at hand has made, from this place of its trail on. */
  private pickCalled(name: string, first: number): Value | undefined {
    const { trail } = this.compiled.runtime;
    const skipsParams = this.wanted.namesChoices && this.branch.choices.has(name);
    for (let place = trail.length - 1; place >= first; place--) {
      const { action, symbols, values } = trail[place]!;
      if (skipsParams && action !== undefined) continue;
      for (let at = 0; at < symbols.length; at++) {
        const { name: own, partNames } = this.program.names[symbols[at]!]!;
        if (partNames ? !partNames.includes(name) : own !== name) continue;
        const given = values[at]!;
        const value = typeof given !== 'function' ? given : given.length === 0 ? given() : undefined;
        return partNames ? (value as Compound).items[partNames.indexOf(name)] : value;
      }
    }
    return undefined;
  }
}

function branchWith(program: Program, namer: Namer, body: Term): Branch {
  const own = namer === undefined ? [body] : namingActionsIn(program, body).filter(({ action }) => action === namer);
  const picks = namesBoundIn(
    program,
    own.flatMap((each) => [...actingTerms(program, each)]),
  );
  const choices = namesBoundIn(
    program,
    [...actingTerms(program, body)].filter(({ kind }) => kind === 'binder'),
  );
  const pins = { byParams: new Pins(program, body, new Set()), byChoices: new Pins(program, body, choices) };
  return { namer, body, picks, choices, pins };
}

/** Makes in this store the values of another. */
function copierTo(store: ValueStore): (value: Value) => Value {
  const copies = new Map<Compound, Value>();
  const made = (value: Compound): Value => {
    if (value instanceof Text) return store.text(value.text, value.kind as typeof STRING);
    // Only an endless set is stored by its rule, and every store starts with the same ones.
    if (value instanceof Deferred) return store.decode(value.code);
    const { kind, head } = value;
    const items = value.items.map(copy);
    if (kind === SET) return setOf(store, items);
    if (kind !== MAP && kind !== RECORD) return new Compound(kind, head && (copy(head) as Compound), items);
    const entries = head!.items.map((key, at) => [copy(key), items[at]!]);
    return mapOf(store, entries, kind);
  };
  const copy = (value: Value): Value => {
    if (typeof value !== 'object') return value;
    if (!copies.has(value)) copies.set(value, store.canonical(made(value)));
    return copies.get(value)!;
  };
  return copy;
}
