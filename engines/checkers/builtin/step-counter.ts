/** Stands between a search and its system, and counts each action's steps and the states that it found first. */
import type { CompiledSystem } from '../../core/emit/compiled-system.js';
import { creditedActions } from '../../core/ir/claims.js';
import type { StateTable } from '../../core/search/state-table.js';
import type { Coverage, State, System } from '../../core/system.js';
import type { Profile } from '../../evidence.js';

type Count = Profile['actions'][number];

export class StepCounter implements System {
  readonly width: number;
  private readonly counts = new Map<string, Count>();
  private table: StateTable | undefined;
  /** The action of the step that is being visited, and how many states there were before it. */
  private current: Count | undefined;
  private before = 0;

  constructor(
    private readonly system: CompiledSystem,
    private readonly credit: NonNullable<CompiledSystem['credit']>,
  ) {
    this.width = system.width;
    for (const action of creditedActions(system.program)) this.countOf(action);
  }

  /** Counts the steps that `search` takes, and none that a trace or an audit takes again. */
  during(table: StateTable, search: () => void): void {
    this.table = table;
    search();
    this.countNewStates();
    this.table = this.current = undefined;
  }

  actions(): Count[] {
    this.countNewStates();
    return [...this.counts.values()].map((count) => ({ ...count }));
  }

  successors(from: State, visit: (to: State) => boolean): Coverage {
    const { system, table, credit } = this;
    if (!table) return system.successors(from, visit);
    credit.action = -1;
    return system.successors(from, (to) => {
      this.countNewStates();
      this.current = this.countOf(credit.action);
      this.current.steps++;
      const goesOn = visit(to);
      // A state that waited to be added would be credited to a later step.
      table.settle();
      return goesOn;
    });
  }

  initial: System['initial'] = (visit) => this.system.initial(visit);
  steps: System['steps'] = (from, visit) => this.system.steps(from, visit);
  show: System['show'] = (state) => this.system.show(state);

  private countNewStates(): void {
    const count = this.table?.count ?? this.before;
    if (this.current) this.current.newStates += count - this.before;
    this.before = count;
  }

  private countOf(action: number): Count {
    const name = this.system.nameOfAction(action);
    let count = this.counts.get(name);
    if (!count) this.counts.set(name, (count = { name, steps: 0, newStates: 0 }));
    return count;
  }
}
