/** What it takes to follow a log through a model, and how a graph offers that. */
import type { Wanted } from '../../engines/core/follow/wanted.js';
import type { Visitor } from '../../engines/core/follow/guided-system.js';
import { Failure } from '../../engines/core/ir/failure.js';
import type { Label } from '../../engines/core/system.js';
import type { Blocked, Gap, ItfValue, SourceLocation } from '../../engines/evidence.js';
import { isObject } from '../../engines/kit/json.js';
import { isInstanceName } from '../../engines/languages/fizz/roles.js';
import { agrees } from './plain.js';
import type { StateSpace } from './state-space.js';
import type { Fields, Step } from './types.js';

export type { Visitor, Wanted };

/** States go by numbers. A Failure says why some steps may have been left out. */
export interface Followed {
  readonly variables: ReadonlySet<string>;
  readonly actions: ReadonlySet<string>;
  /** Why even a log that fits is not known to be right. */
  readonly gaps: Gap[];
  /** Of one action, or of all. Undefined if they are not known. */
  picksOf(action?: string): ReadonlySet<string> | undefined;
  /** Whether it is the name of something in the model, as that of an action which names no step is. */
  defines(name: string): boolean;
  /** Those that fit. With no state, it gives the initial states. */
  steps(from: number | undefined, wanted: Wanted, visit: Visitor): Failure | undefined;
  /** Whether only one state can have these values. */
  isWhole(state: object): boolean;
  valuesIn(state: number): Record<string, ItfValue>;
  plainState(state: number): Fields;
  plainStep(label: Label): Step;
  /** Whether steps change the state, but never these variables. */
  areConstant(variables: Iterable<string>): boolean;
  /** Whether some state has no step. */
  canHalt(): boolean;
  /** The guards that keep this step from being taken, and the sets that lack one of its picks. */
  guardsOf?(state: number, wanted: Wanted): { blocked: Blocked[]; lacks: Blocked[] };
  placeOf?(failure: Failure): SourceLocation | undefined;
  /** It has met so many states that it is time to `renew` it. */
  readonly isCrowded?: boolean;
  /** Forgets every state but those that `keep` moves, each of which gets a new number. */
  renew?(keep: (moved: (state: number) => number) => void): void;
}

export const BEYOND_THE_GRAPH = new Failure('too-large', 'the run goes beyond the part of the model that was explored');
/** A run that fits the graph fits the model, however much the graph lacks, but not if it may be wrong. */
const DOUBTS: Gap['reason'][] = ['checker-fault', 'unvetted-argument'];
const START: Label = { action: 'init', picks: {} };

export class FollowedGraph implements Followed {
  readonly gaps: Gap[];

  constructor(private readonly space: StateSpace) {
    this.gaps = (space.extent.gaps ?? []).filter(({ reason }) => DOUBTS.includes(reason));
  }

  get variables(): Set<string> {
    return this.space.variables;
  }

  get actions(): Set<string> {
    return this.space.actions;
  }

  picksOf(action?: string): Set<string> | undefined {
    return action !== undefined && this.space.deadActions.includes(action) ? undefined : this.space.picksOf(action);
  }

  defines(): boolean {
    return false;
  }

  steps(from: number | undefined, wanted: Wanted, visit: Visitor): Failure | undefined {
    const { space } = this;
    const { action, picks, state } = wanted;
    const leadsTo = (to: number): boolean => !state || hasValues(space.valuesIn(to), wanted);
    if (from === undefined) {
      space.initial.filter(leadsTo).every((to) => visit(to, () => START));
      // A graph may have been cut before it had them all.
      return space.initial.some((each) => space.isFrontier(each)) ? BEYOND_THE_GRAPH : undefined;
    }
    for (const edge of space.edgesFrom(from)) {
      if (action !== undefined && action !== edge.action) continue;
      if ((!picks || agrees(edge.picks, picks)) && leadsTo(edge.to) && !visit(edge.to, () => edge)) break;
    }
    return space.isFrontier(from) ? BEYOND_THE_GRAPH : undefined;
  }

  /** A checker's state may hold more than it shows, such as the place that each process has come to. */
  isWhole(): boolean {
    return false;
  }

  valuesIn(state: number): Record<string, ItfValue> {
    return this.space.valuesIn(state);
  }

  plainState(state: number): Fields {
    return this.space.plainState(state);
  }

  plainStep(label: Label): Step {
    return this.space.plainStep(label);
  }

  areConstant(variables: Iterable<string>): boolean {
    return this.space.areConstant(variables);
  }

  canHalt(): boolean {
    return this.space.states.some((state) => this.space.edgesFrom(state).length === 0);
  }
}

/** Whether a state has the values that are wanted of it. */
export function hasValues(values: Record<string, ItfValue>, { state = {}, omitsParameters }: Wanted): boolean {
  if (!omitsParameters) return agrees(values, state);
  return Object.entries(state).every(([name, got]) => {
    const instance = isInstanceName(name) ? values[name] : undefined;
    return isObject(instance) && isObject(got) ? agrees(instance, got) : agrees(values, { [name]: got });
  });
}
