/** Turns FizzBee's error path into a trace. */
import type { ItfValue, Trace, TraceState } from '../../evidence.js';
import { isObject } from '../../kit/json.js';
import { lassoOf } from '../../kit/trace.js';
import { actionOf, choiceOf } from './picks.js';
import { forEachNode, isChoice, jsonOf, variablesAt, type Label, type Node } from './state-graph.js';
import { itfOfJson } from './values.js';

const CONTINUED = ' (continued)';

export interface Link extends Label {
  Node: Node;
  FailedInvariants?: Node['failedInvariants'];
}

export function isPath(value: unknown): value is Link[] {
  const isLink = (link: unknown): boolean => isObject(link) && typeof link.Name === 'string' && isObject(link.Node);
  return Array.isArray(value) && value.length > 0 && value.every(isLink);
}

/** A path from the root of the graph in `folder`, in the form of FizzBee's own error path. */
export async function linksAlong(folder: string, steps: { label: Label; node: number }[]): Promise<Link[]> {
  const path = [{ label: { Name: 'Init' }, node: 0 }, ...steps];
  const nodes = new Map<number, Node>(path.map(({ node }) => [node, {}]));
  await forEachNode(folder, (read, index) => nodes.has(index) && nodes.set(index, read()));
  return path.map(({ label, node }) => ({ ...label, Node: nodes.get(node) ?? {} }));
}

/** Where a lasso's loop starts. FizzBee does not mark it: the last node repeats an earlier one. */
export function loopStart(path: Link[]): number | undefined {
  if (path.at(-1)?.Name === 'stutter') return path.length - 2;
  const keys = path.map(({ Node }) => identity(Node));
  const first = keys.indexOf(keys.at(-1) ?? '');
  return first < path.length - 1 ? first : undefined;
}

/** `start` is where the loop starts, for a lasso. */
export function traceOf(path: Link[], start: number | undefined): Trace {
  const trace: Trace = { states: [], loop: null };
  const running = new Map<number, string>();
  /** By a thread's id, the step that began it. */
  const origins = new Map<number | undefined, string | null>();

  for (const [index, link] of path.entries()) {
    const previous = path[index - 1];
    // A choice inside a step is a link of its own, which ends the step that the link before it began.
    const continues = previous && previous.Node.name !== 'yield' && isChoice(link);
    const state: TraceState = (continues && trace.states.pop()) || {
      action: previous ? nameOf(link, running) : null,
      values: {},
    };
    const picks = { ...actionOf(state.action ?? '').picks, ...state.picks, ...choiceOf(link.Name) };
    if (Object.keys(picks).length > 0) state.picks = picks;
    const call = previous && crashOf(link, previous.Node, origins);
    for (const { id } of link.Node.threads ?? []) if (!origins.has(id)) origins.set(id, state.action);
    trace.states.push({ ...state, ...(call && { call }), values: valuesOf(link.Node) });
    if (index === start) trace.loop = trace.states.length - 1;
  }
  const { states, loop } = trace;
  if (loop === null || loop === states.length - 1) return trace;
  return states.at(-1)?.action === 'stutter' ? { states: states.slice(0, -1), loop } : lassoOf(states, loop);
}

/** A role's crash names the role. Any other ends one action midway, and only the thread that is gone tells which. */
function crashOf(
  { Name, Node }: Link,
  before: Node,
  origins: Map<number | undefined, string | null>,
): TraceState['call'] {
  if (Name !== 'crash') return Name.startsWith('crash-role ') ? actionOf(Name) : undefined;
  // A loop's last node is an earlier one, whose threads have other ids.
  const left = (Node.threads ?? []).map(({ id, stack }) => ({ id, stack: jsonOf(stack) }));
  const strangers = (before.threads ?? []).filter(({ id }) => !left.some((each) => each.id === id));
  const gone = strangers.find(({ stack }) => !left.some((each) => each.stack === jsonOf(stack))) ?? strangers.at(-1);
  const began = gone && (origins.get(gone.id) ?? gone.stack?.[0]?.name);
  if (!began) return undefined;
  const { action, picks } = actionOf(began.replace(CONTINUED, ''));
  return { action: 'crash', picks: { ...picks, during: action } };
}

/** FizzBee calls the later steps of an action `thread-N`. */
function nameOf({ Name, Type, ReqId, ThreadsMap }: Link, running: Map<number, string>): string {
  if (Type === 'action' && ReqId !== undefined) running.set(ReqId, Name);
  const resumed = running.get(Number(/^thread-(\d+)$/.exec(Name)?.[1]));
  if (Object.entries(ThreadsMap ?? {}).some(([from, to]) => Number(from) !== to)) running.clear();
  return resumed ? resumed + CONTINUED : Name;
}

function identity({ state, roles, threads, channel_messages }: Node): string {
  return jsonOf([state, roles ?? [], (threads ?? []).map(({ stack }) => stack), channel_messages]);
}

function valuesOf(node: Node): Record<string, ItfValue> {
  const instances = (node.roles ?? []).flatMap((role) =>
    role?.ref_string ? [[role.ref_string, role.fields] as const] : [],
  );
  return Object.fromEntries([...variablesAt(node), ...instances].map(([name, value]) => [name, itfOfJson(value)]));
}
