/** FizzBee's state graph in flat arrays. Nodes are numbered breadth first, from the root, which is 0. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseEngineJson } from '../../kit/json.js';
import { forEachEntry, readMessage } from '../../kit/protobuf.js';
import type { Graph } from '../../core/search/graph.js';

/** A function's arguments, or a block's locals. */
export interface Scope {
  /** JSON. */
  vars?: string;
  parent?: Scope | null;
}

export interface Node {
  name?: string;
  state?: Record<string, unknown>;
  roles?: ({ ref_string?: string; params?: object; fields?: object } | null)[] | null;
  threads?: { id?: number; stack?: { name?: string; pc?: string; vars?: string; scope?: Scope }[] }[] | null;
  channel_messages?: Record<string, unknown> | null;
  stats?: { totalActions?: number; counts?: Record<string, number> };
  /** File index to indexes into that file's assertions. */
  failedInvariants?: Record<string, number[]> | null;
  /** By file and assertion, whether a liveness or `exists` assertion's body is true here. */
  witness?: boolean[][];
}

export interface Label {
  /** An action (`Client#0.Save`), a choice (`Any:v=3`, `Stmt:0`, `For:1`), `thread-0`, `crash` and so on. */
  Name: string;
  Type?: string;
  /** The slot of the thread that an action starts. */
  ReqId?: number;
  /** Set where the threads' slots were renumbered. */
  ThreadsMap?: Record<string, number> | null;
}

/** A whole step leads from a resting node, through nodes that are not, to a resting node. */
export interface LinkGraph extends Graph {
  size: number;
  /** By node: 1 if it is resting. */
  resting: ArrayLike<number>;
  /** By edge: an index into `labels`. */
  labelOf: ArrayLike<number>;
  labels: Label[];
}

/** The variables that rsm may add, which are no part of the model: see merged-states.ts and initial-states.ts. */
export const DESCRIPTION = 'rsm_description';
export const TICK = 'rsm_tick';

/** The repeated field that each kind of file holds, by the start of its name. */
const ENTRY_FIELDS = { nodes_: 1, adjacency_lists_: 2 };
const LINK_FIELDS = { source: 1, target: 2, name: 3, slot: 7, renumbering: 8, type: 9 };

/** Other nodes are points of choice in the middle of a step. */
export function isResting(node: Node): boolean {
  return node.name === 'yield' || node.name === 'crash';
}

export function isChoice({ Name }: Label): boolean {
  return /^(Any|Stmt|For):/.test(Name);
}

export function variablesAt({ state = {} }: Node): [string, unknown][] {
  return Object.entries(state).filter(([name]) => name !== DESCRIPTION && name !== TICK);
}

/** Parts of nodes as text, to compare or to search. */
export function jsonOf(parts: unknown): string {
  return JSON.stringify(parts, (_key, value: unknown) => (typeof value === 'bigint' ? value.toString() : value));
}

/** A node's threads' places in the syntax tree. */
export function placesOf({ threads }: Node): string[] {
  return (threads ?? []).map(({ stack }) => stack?.at(-1)?.pc ?? '');
}

async function forEachIn(
  folder: string,
  prefix: keyof typeof ENTRY_FIELDS,
  visit: (entry: Buffer) => void,
): Promise<number> {
  // A failure's trace is written in the same form, as `nodes_errors.pb`.
  const shards = readdirSync(folder).filter((name) => name.startsWith(prefix) && /\d\.pb$/.test(name));
  for (const shard of shards.sort()) await forEachEntry(join(folder, shard), ENTRY_FIELDS[prefix], visit);
  return shards.length;
}

/** Nodes are too large to keep, so each is parsed only when asked for. Throws if a file is damaged. */
export async function forEachNode(folder: string, visit: (read: () => Node, index: number) => void): Promise<void> {
  let index = 0;
  await forEachIn(folder, 'nodes_', (json) => visit(() => parseEngineJson(json.toString()) as Node, index++));
}

/** Links come in the order of their sources. Returns whether there is a file of them; throws if one is damaged. */
export async function forEachLink(
  folder: string,
  visit: (source: number, target: number, label: Label) => void,
): Promise<boolean> {
  const shards = await forEachIn(folder, 'adjacency_lists_', (link) => {
    let [source, target] = [0, 0];
    const renumbering: Record<string, number> = {};
    const label: Label = { Name: '', Type: '', ReqId: 0, ThreadsMap: renumbering };
    readMessage(link, {
      [LINK_FIELDS.source]: (reader) => (source = reader.uint32()),
      [LINK_FIELDS.target]: (reader) => (target = reader.uint32()),
      [LINK_FIELDS.name]: (reader) => (label.Name = reader.string()),
      [LINK_FIELDS.type]: (reader) => (label.Type = reader.string()),
      [LINK_FIELDS.slot]: (reader) => (label.ReqId = reader.int32()),
      [LINK_FIELDS.renumbering]: (reader) => Object.assign(renumbering, integerMapEntry(reader.bytes())),
    });
    visit(source, target, label);
  });
  return shards > 0;
}

function integerMapEntry(entry: Uint8Array): Record<number, number> {
  let [key, value] = [0, 0];
  readMessage(entry, { 1: (reader) => (key = reader.int32()), 2: (reader) => (value = reader.int32()) });
  return { [key]: value };
}

/** `visit` may note what it needs of each node. */
export async function readLinkGraph(folder: string, visit: (node: Node, index: number) => void): Promise<LinkGraph> {
  const resting: number[] = [];
  await forEachNode(folder, (read, index) => {
    const node = read();
    resting.push(Number(isResting(node) || !node.threads?.length));
    visit(node, index);
  });

  const offsets = new Int32Array(resting.length + 1);
  const [targets, labelOf]: [number[], number[]] = [[], []];
  const labels: Label[] = [];
  const known = new Map<string, number>();
  const found = await forEachLink(folder, (source, target, label) => {
    // FizzBee makes this link up for a node that has none.
    if (label.Name === 'end' && source === target) return;
    // After a crash, the middle of a step can keep the name "crash".
    if (isChoice(label)) resting[source] = 0;
    const key = JSON.stringify(label);
    if (!known.has(key)) known.set(key, labels.push(label) - 1);
    labelOf.push(known.get(key) ?? 0);
    offsets[source + 1] = targets.push(target);
  });
  if (!found) throw new SyntaxError('the state graph has no links');
  for (let node = 0; node < resting.length; node++) offsets[node + 1] ||= offsets[node] ?? 0;
  return {
    size: resting.length,
    initial: [0],
    offsets,
    targets: Int32Array.from(targets),
    resting: Uint8Array.from(resting),
    labelOf: Int32Array.from(labelOf),
    labels,
  };
}

export function edgesFrom({ offsets }: Graph, node: number): number[] {
  const first = offsets[node] ?? 0;
  return Array.from({ length: (offsets[node + 1] ?? 0) - first }, (_, index) => first + index);
}

export function labelAt({ labels, labelOf }: LinkGraph, edge: number): Label {
  return labels[labelOf[edge] ?? -1] ?? { Name: '' };
}
