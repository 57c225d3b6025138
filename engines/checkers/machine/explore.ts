/** Runs the search and the goal check in slices, and reports what they found in the spec's own terms. */
import type { Evidence } from '../../evidence.js';
import type { Host } from '../../host.js';
import { roomWithin } from '../../kit/memory.js';
import type { Condition, Machine, Transition } from '../../languages/machine/spec.js';
import { Memory, OutOfMemory } from '../../core/memory.js';
import { GoalCheck } from './goal.js';
import type { Layout } from './layout.js';
import { profileOf } from './profile.js';
import { confirmTrap, confirmViolation, pathThrough, replayOf, type Path } from './replay.js';
import { PackedSearch } from './search.js';

const SLICE_MS = 25;
const SAMPLED_STATES = 50_000;

export interface Dropped {
  transition: Transition;
  field: string;
  value: unknown;
}

export interface Findings {
  layout: Layout;
  states: number;
  /** What ended the work early. */
  stopped: 'time' | 'memory' | 'max_states' | undefined;
  extent: Evidence['extent'];
  /** The field that took the most values, when there were too many states. */
  widest: { field: string; values: number } | undefined;
  overflow: Dropped | undefined;
  notInteger: Dropped | undefined;
  /** Every reachable state was visited. */
  exhaustive: boolean;
  /** The shortest counterexample of each broken invariant, shortest first. */
  violations: Map<Condition, Path>;
  /** Undefined if there is no goal, or it was not decided. */
  goal: { states: number; trap: Path | undefined } | undefined;
  /** Undefined unless the search was exhaustive. */
  neverFired: Transition[] | undefined;
  profile: Evidence['profile'];
}

export async function explore(
  machine: Machine,
  proceed: Host['proceed'],
  heap?: string,
  wantsProfile = false,
): Promise<Findings> {
  const search = new PackedSearch(machine, new Memory(roomWithin(heap)));
  const inSlices = async (start: () => Pick<PackedSearch, 'advance'>): Promise<Findings['stopped']> => {
    try {
      return (await runInSlices(start(), () => proceed({ states: search.count }))) ? undefined : 'time';
    } catch (error) {
      if (error instanceof OutOfMemory) return 'memory';
      throw error;
    }
  };
  const pathTo = async (index: number): Promise<Path> => {
    const states = search.pathTo(index);
    const path = pathThrough(machine, states.length, (at) => search.layout.decode(search.states, states[at]!));
    // A counterexample stands although time runs out, so it is replayed to its end.
    await runInSlices(replayOf(path), () => proceed({ states: search.count }).then(() => true));
    return path;
  };

  let stopped = (await inSlices(() => search)) ?? (search.full ? 'max_states' : undefined);
  const [overflow, notInteger] = [search.rules.overflow, search.rules.notInteger].map(
    (step) =>
      step && {
        transition: machine.transitions[step.transition]!,
        field: machine.fields[step.field]!,
        value: search.layout.valueIn(search.states, step.from, step.field),
      },
  );
  const exhaustive = !stopped && !overflow && !notInteger;

  const violations = new Map<Condition, Path>();
  for (const [index, state] of search.violations) {
    const [invariant, path] = [machine.invariants[index]!, await pathTo(state)];
    confirmViolation(invariant, path.at(path.length - 1).state);
    violations.set(invariant, path);
  }

  let goal: Findings['goal'];
  if (machine.goal && exhaustive) {
    const condition = machine.goal;
    let check: GoalCheck | undefined;
    stopped = await inSlices(() => (check = new GoalCheck(search, condition)));
    const trap = check?.trapped === undefined ? undefined : await pathTo(check.trapped);
    if (trap) confirmTrap(machine, condition, trap.at(trap.length - 1).state);
    if (check && !stopped) goal = { states: check.goalStates, trap };
  }

  return {
    layout: search.layout,
    states: search.count,
    stopped,
    extent: stopped && !exhaustive ? search.extent() : undefined,
    widest: stopped && !exhaustive ? widestField(machine, search) : undefined,
    overflow,
    notInteger,
    exhaustive,
    violations,
    goal,
    neverFired: exhaustive ? machine.transitions.filter((_, index) => !search.hasFired(index)) : undefined,
    profile: wantsProfile ? profileOf(machine, search) : undefined,
  };
}

/** Pauses often enough for signals, time-outs and other work to be heard. False if it was told to stop. */
export async function runInSlices(
  task: Pick<PackedSearch, 'advance'>,
  proceed: () => Promise<boolean>,
): Promise<boolean> {
  for (let limit = 256, paused = performance.now(); ;) {
    const started = performance.now();
    if (!task.advance(limit)) return true;
    const now = performance.now();
    if (now - started < SLICE_MS / 8) limit *= 2;
    if (now - paused < SLICE_MS) continue;
    if (!(await proceed())) return false;
    paused = performance.now();
  }
}

function widestField({ fields }: Machine, { layout, states, count }: PackedSearch): Findings['widest'] {
  const stride = Math.ceil(count / SAMPLED_STATES);
  const spreads = fields.map((field, index) => {
    const values = new Set();
    for (let state = count - 1; state >= 0; state -= stride) values.add(layout.valueIn(states, state, index));
    return { field, values: values.size };
  });
  return spreads.reduce((widest, each) => (each.values > widest.values ? each : widest));
}
