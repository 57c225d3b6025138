/** What Apalache calls a deadlock: a depth within its bound that no run of the model gets past. */
import { storedState } from '../../core/audit/decode.js';
import { CompiledSystem } from '../../core/emit/compiled-system.js';
import { Explainer } from '../../core/explain/index.js';
import type { BreadthFirstSearch } from '../../core/search/breadth-first.js';
import { runOf, traceOf } from '../../core/search/trace.js';
import type { Blocked, Evidence } from '../../evidence.js';

/** Apalache's own `--max-steps`. */
const DEFAULT_STEPS = 10;

/** For a search that has finished. */
export function standstillIn(search: BreadthFirstSearch, maxSteps = DEFAULT_STEPS): Evidence {
  const states = search.stuck.count > 0 ? longestRunWithin(search, maxSteps) : undefined;
  if (!states) return {};
  return {
    counterexample: {
      reason: 'deadlock',
      message: 'deadlock: no path can take another step',
      advice: 'If the model is meant to stop, give it a step that changes nothing there, or name --engine builtin.',
      violated: [],
      trace: traceOf(search.system, runOf(search.table, states)),
      blocked: blockedAtEnd(search, states),
    },
  };
}

/** Only a system that was compiled from a program has guards to name. */
function blockedAtEnd(search: BreadthFirstSearch, run: number[]): Blocked[] | undefined {
  const { system } = search;
  if (!(system instanceof CompiledSystem)) return undefined;
  return new Explainer(system.program).blocked(storedState({ system, search }, run.at(-1)!), undefined, run.length - 1);
}

/** The states of a longest run of the model, if every run ends in fewer steps than the bound. */
function longestRunWithin({ system, table, initialCount }: BreadthFirstSearch, bound: number): number[] | undefined {
  /** For each state whose runs are all known: the steps of the longest, and the state that comes next in it. */
  const known = new Map<number, { steps: number; next?: number }>();
  const stepsFrom = (state: number): number => known.get(state)?.steps ?? 0;
  const furthest = (states: number[]): number | undefined =>
    states.length > 0 ? states.reduce((best, each) => (stepsFrom(each) > stepsFrom(best) ? each : best)) : undefined;
  const successorsOf = (state: number): number[] => {
    const found = new Set<number>();
    system.successors(table.state(state), (to) => Boolean(found.add(table.find(to))));
    return [...found];
  };

  const initial = Array.from({ length: initialCount }, (_, state) => state);
  const path = [{ state: -1, targets: initial, tried: 0 }];
  const onPath = new Set<number>();
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const target = top.targets[top.tried++];
    if (target === undefined) {
      const next = furthest(top.targets);
      known.set(top.state, { steps: next === undefined ? 0 : stepsFrom(next) + 1, next });
      onPath.delete(top.state);
      path.pop();
    } else if (onPath.has(target) || path.length - 1 + stepsFrom(target) >= bound) {
      return undefined;
    } else if (!known.has(target)) {
      onPath.add(target);
      path.push({ state: target, targets: successorsOf(target), tried: 0 });
    }
  }
  const run: number[] = [];
  for (let state = known.get(-1)?.next; state !== undefined; state = known.get(state)?.next) run.push(state);
  return run.length > 0 ? run : undefined;
}
