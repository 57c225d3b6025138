/**
 * Spreads a check over threads. All of them evaluate, and the main thread alone stores what they find, in the order
 * of the states. So there is one table, and the states get the same numbers in it as on one thread.
 */
import type { Adder, BreadthFirstSearch, Lookahead } from '../search/breadth-first.js';
import type { LeafLookahead } from '../search/liveness.js';
import type { State } from '../system.js';
import type { Crew } from './crew.js';
import { Schedule, type Work } from './schedule.js';
import { STUCK } from './scout.js';

export class StepsAhead implements Lookahead {
  private schedule: Schedule;
  private readonly work: Work;
  private readonly row: State;
  private readonly key: Int32Array | undefined;

  constructor(
    private readonly crew: Crew,
    search: BreadthFirstSearch,
  ) {
    const { conditions, width } = crew.system;
    const row = (this.row = new Int32Array(width));
    this.key = conditions.reduction && new Int32Array(conditions.reduction.width);
    this.work = {
      count: () => search.table.count,
      taskAt(first) {
        const isDeeper = first >= search.levelEnd;
        const invariants = search.invariants.map((each) => conditions.invariants.indexOf(each));
        const depth = search.depth + Number(isDeeper);
        return {
          task: { kind: 'steps', depth, invariants, needsEdges: search.keepsEdges },
          end: isDeeper ? Infinity : search.levelEnd,
        };
      },
      write: (state, input) => input.append(search.table.state(state, row)),
    };
    this.schedule = new Schedule(crew, this.work);
  }

  has(state: number): boolean {
    return this.schedule.has(state);
  }

  replay(add: Adder): boolean {
    const { schedule, row, key } = this;
    const { output } = schedule;
    let { place } = schedule;
    const count = output[place++]!;
    for (let step = 0; step < count; step++) {
      for (let word = 0; word < row.length; word++) row[word] = output[place++]!;
      if (key) for (let word = 0; word < key.length; word++) key[word] = output[place++]!;
      add(row, key);
    }
    schedule.place = place;
    return count !== STUCK;
  }

  end(): void {
    this.schedule = new Schedule(this.crew, this.work);
    this.crew.release();
  }
}

export function leavesAhead(crew: Crew): LeafLookahead {
  return (leaves, count, write) => {
    const task = { kind: 'leaves' as const, leaves: leaves.map(({ origin }) => origin) };
    return new Schedule(crew, { count: () => count, taskAt: () => ({ task, end: count }), write });
  };
}
