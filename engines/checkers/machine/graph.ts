/** A machine's state graph, with what cut it in the spec's own terms. */
import { Memory } from '../../core/memory.js';
import { BreadthFirstSearch } from '../../core/search/breadth-first.js';
import { exportGraph } from '../../core/search/export-graph.js';
import type { Evidence, StateGraph } from '../../evidence.js';
import type { Host } from '../../host.js';
import { roomWithin } from '../../kit/memory.js';
import type { Machine } from '../../languages/machine/spec.js';
import { runInSlices } from './explore.js';
import { failureOf, gapsOf } from './report.js';
import { MachineSystem } from './system.js';

export async function graphOf(
  machine: Machine,
  proceed: Host['proceed'],
  heap?: string,
): Promise<Evidence & { graph: StateGraph }> {
  const system = new MachineSystem(machine);
  const memory = new Memory(roomWithin(heap));
  const search = new BreadthFirstSearch(system, { capacity: machine.maxStates, memory });
  const inTime = await runInSlices(search, () => proceed({ states: search.table.count }));
  const stopped = !inTime ? 'time' : search.outOfMemory ? 'memory' : search.cut ? 'max_states' : undefined;
  const graph = exportGraph(search);
  const taken = new Set(graph.edges.map(({ action }) => action));
  const labels = new Set(machine.transitions.map(({ label }) => label));
  return {
    graph,
    vacuity: { deadActions: [...labels].filter((label) => !taken.has(label)) },
    failure: failureOf(system.dropped['not-integer']),
    gaps: gapsOf(machine, { stopped, overflow: system.dropped.overflow, widest: undefined }),
    finished: graph.frontier.length === 0,
    hasInitialState: true,
    distinctStates: graph.states.length,
  };
}
