/**
 * A system's states and steps, numbered for walking. A state's steps are worked out when they are first asked for, so
 * following one run touches only its own states. Whatever is about the whole model unfolds all of it.
 */
import { Memory } from '../../engines/core/memory.js';
import { StateTable } from '../../engines/core/search/state-table.js';
import type { Label, System } from '../../engines/core/system.js';
import type { Evidence, GraphEdge, ItfValue } from '../../engines/evidence.js';
import { canonical } from '../../engines/kit/itf.js';
import { fieldsOf, Layout } from './plain.js';
import type { Fields, Step } from './types.js';

type Values = Record<string, ItfValue>;

export interface Edge extends GraphEdge, Label {
  /** The same number for the same action with the same picks. */
  label: number;
}

/** What only the whole of a state space can tell. */
interface Whole {
  states: number[];
  edges: Edge[];
  variables: Set<string>;
  actions: Set<string>;
}

export class StateSpace {
  /** The actions that no edge has. */
  readonly deadActions: string[];
  private readonly table: StateTable;
  private starts: number[] | undefined;
  /** By state, once it is unfolded. */
  private readonly outgoing: (Edge[] | undefined)[] = [];
  private readonly shown: (Values | undefined)[] = [];
  private readonly frontier = new Set<number>();
  private readonly labelNumbers = new Map<string, number>();
  private readonly firstEdges: Edge[] = [];
  private shortNames: Map<string, string> | undefined;
  private unfolded: Whole | undefined;
  private layouts: { state: Layout; picks: Layout } | undefined;

  /** `extent` has the bounds and the gaps of the search behind the system. */
  constructor(
    private readonly system: System,
    readonly extent: Evidence = {},
  ) {
    this.table = new StateTable(system.width, new Memory());
    this.deadActions = extent.vacuity?.deadActions ?? [];
  }

  get initial(): number[] {
    if (this.starts) return this.starts;
    const starts = new Set<number>();
    this.system.initial((state) => (starts.add(this.table.add(state, -1)), true));
    return (this.starts = [...starts]);
  }

  edgesFrom(from: number): Edge[] {
    return (this.outgoing[from] ??= this.unfold(from));
  }

  /** Whether some of its steps are not known, since a bound or a limit lies there. */
  isFrontier(state: number): boolean {
    this.edgesFrom(state);
    return this.frontier.has(state);
  }

  /** With the variables under the checker's names. */
  writtenIn(state: number): Values {
    return this.system.show(this.table.state(state));
  }

  valuesIn(state: number): Values {
    return (this.shown[state] ??= this.withShortNames(this.writtenIn(state)));
  }

  changes({ from, to }: GraphEdge, variable: string): boolean {
    const [before, after] = [this.valuesIn(from)[variable], this.valuesIn(to)[variable]];
    return before === undefined || after === undefined ? before !== after : canonical(before) !== canonical(after);
  }

  get states(): number[] {
    return this.whole().states;
  }

  get edges(): Edge[] {
    return this.whole().edges;
  }

  get variables(): Set<string> {
    return this.whole().variables;
  }

  get actions(): Set<string> {
    return this.whole().actions;
  }

  /** By label, the first edge that has it. */
  get labels(): Edge[] {
    this.whole();
    return this.firstEdges;
  }

  get isComplete(): boolean {
    this.whole();
    return this.frontier.size === 0;
  }

  /** Of one action, or of all. */
  picksOf(action?: string): Set<string> {
    const edges = this.labels.filter((edge) => action === undefined || edge.action === action);
    return new Set(edges.flatMap(({ picks }) => Object.keys(picks)));
  }

  /** Whether steps change the state, but never these variables, so that a program that does nothing has them right. */
  areConstant([...variables]: Iterable<string>): boolean {
    const moves = this.edges.filter(({ from, to }) => from !== to);
    return moves.length > 0 && !moves.some((edge) => variables.some((name) => this.changes(edge, name)));
  }

  /** As a program is told it. */
  plainState(state: number): Fields {
    return fieldsOf(this.valuesIn(state), this.layout().state);
  }

  plainStep({ action, picks }: Label): Step {
    return { action, picks: fieldsOf(picks, this.layout().picks.part(action)) };
  }

  private unfold(from: number): Edge[] {
    const { table, labelNumbers } = this;
    const edges = new Map<string, Edge>();
    const coverage = this.system.steps(table.state(from), (target, labelOf) => {
      const { action, picks, choices } = labelOf();
      const key = canonical([action, picks]);
      const edge = {
        from,
        to: table.add(target, from),
        action,
        picks,
        ...(choices && { choices }),
        label: labelNumbers.get(key) ?? labelNumbers.size,
      };
      if (!labelNumbers.has(key)) labelNumbers.set(key, this.firstEdges.push(edge) - 1);
      const identity = `${edge.label} ${edge.to}`;
      if (!edges.has(identity)) edges.set(identity, edge);
      return true;
    });
    if (coverage !== 'complete') this.frontier.add(from);
    return [...edges.values()];
  }

  private whole(): Whole {
    if (this.unfolded) return this.unfolded;
    const states = [...this.initial];
    // The table numbers states as it meets them, so it grows under this loop.
    for (let state = 0; state < this.table.count; state++) {
      states[state] = state;
      this.edgesFrom(state);
    }
    const variables = new Set<string>();
    for (const state of states) for (const name in this.valuesIn(state)) variables.add(name);
    const actions = new Set([...this.firstEdges.map(({ action }) => action), ...this.deadActions]);
    return (this.unfolded = { states, edges: states.flatMap((state) => this.edgesFrom(state)), variables, actions });
  }

  private layout(): { state: Layout; picks: Layout } {
    if (this.layouts) return this.layouts;
    const layouts = { state: new Layout(), picks: new Layout() };
    for (const state of this.states) fieldsOf(this.valuesIn(state), layouts.state);
    for (const { action, picks } of this.labels) fieldsOf(picks, layouts.picks.part(action));
    return (this.layouts = layouts);
  }

  /** Quint names a variable after the instance that holds it, which a program need know of only if there are two. */
  private withShortNames(values: Values): Values {
    const names = (this.shortNames ??= shortNamesOf(Object.keys(values)));
    if (names.size === 0) return values;
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [names.get(name) ?? name, value]));
  }
}

export function shortNamesOf(all: string[]): Map<string, string> {
  const short = (name: string): string => name.replace(/^.*::/, '');
  const isAlone = (name: string): boolean => all.every((each) => each === name || short(each) !== short(name));
  return new Map(all.filter((name) => name.includes('::') && isAlone(name)).map((name) => [name, short(name)]));
}
