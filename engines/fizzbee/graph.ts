/** Reads the state graph that FizzBee writes after a pass. It is the only sign of a search that a bound cut. */
import { createReadStream, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { limitIn, LIMIT_NAMES, type LimitName, type StateConfig } from './settings.js';

export interface Node {
  name?: string;
  state?: Record<string, unknown>;
  roles?: ({ ref_string?: string; fields?: unknown } | null)[] | null;
  threads?: { stack?: { name?: string }[] }[] | null;
  channel_messages?: unknown;
  stats?: { totalActions?: number; counts?: Record<string, number> };
  /** File index to indexes into that file's assertions. */
  failedInvariants?: Record<string, number[]> | null;
}

export interface Limit {
  name: LimitName;
  value: number;
  /** Set for an entry of `action_options`. */
  action?: string;
}

export interface Graph {
  nodes: number;
  /** The limits that some node stands at. */
  reached: Limit[];
  /** The assertions that some node breaks, by index. */
  failed: number[];
}

const NODE_FIELD = 0x0a;

export function limitsOf(config: StateConfig): Limit[] {
  const scopes = [[undefined, config.options] as const, ...Object.entries(config.actionOptions ?? {})];
  return scopes
    .flatMap(([action, limits]) => LIMIT_NAMES.map((name) => ({ name, value: limitIn(limits, name), action })))
    .filter(({ value }) => value !== 0);
}

export function standsAt(node: Node, { name, value, action }: Limit): boolean {
  if (name === 'max_concurrent_actions') {
    const threads = isResting(node) ? (node.threads ?? []) : [];
    // A stack names the role but not its instance, so a limit for each instance is counted over all of them.
    const counted = threads.filter(({ stack }) => !action || stack?.[0]?.name === withoutInstance(action));
    return counted.length >= value;
  }
  if (!action) return (node.stats?.totalActions ?? 0) >= value;

  // `Role#0.Act` limits one instance, `Role#.Act` each instance, and `Role.Act` all of them together.
  const counts = Object.entries(node.stats?.counts ?? {})
    .filter(([taken]) => [taken, taken.replace(/#\d+/, '#'), withoutInstance(taken)].includes(action))
    .map(([, count]) => count);
  return (action.includes('#') ? Math.max(0, ...counts) : counts.reduce((sum, count) => sum + count, 0)) >= value;
}

/** Other nodes are points of choice in the middle of a step. */
export function isResting(node: Node): boolean {
  return node.name === 'yield' || node.name === 'crash';
}

function withoutInstance(action: string): string {
  return action.replace(/#\d*/, '');
}

/** Undefined when the files are missing or damaged. */
export async function readGraph(folder: string, limits: Limit[]): Promise<Graph | undefined> {
  let nodes = 0;
  const reached = new Set<Limit>();
  const failed = new Set<number>();
  try {
    for (const shard of readdirSync(folder).filter((name) => /^nodes_.*\.pb$/.test(name))) {
      await forEachRecord(join(folder, shard), (json) => {
        const node = JSON.parse(json) as Node;
        if (!node.stats) throw new SyntaxError('a node has no statistics');
        nodes++;
        for (const limit of limits) if (!reached.has(limit) && standsAt(node, limit)) reached.add(limit);
        for (const index of node.failedInvariants?.[0] ?? []) failed.add(index);
      });
    }
  } catch {
    return undefined;
  }
  return nodes > 0 ? { nodes, reached: [...reached], failed: [...failed] } : undefined;
}

/** A shard is a protobuf message of one repeated string field. It can be far larger than memory should grow. */
async function forEachRecord(path: string, visit: (record: string) => void): Promise<void> {
  let pending = Buffer.alloc(0);
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) {
    pending = Buffer.concat([pending, chunk as Buffer]);
    for (let record = nextRecord(pending); record; record = nextRecord(pending)) {
      visit(pending.toString('utf8', record.start, record.end));
      pending = pending.subarray(record.end);
    }
  }
  if (pending.length > 0) throw new SyntaxError(`${path} is cut short`);
}

function nextRecord(bytes: Buffer): { start: number; end: number } | undefined {
  if (bytes.length > 0 && bytes[0] !== NODE_FIELD) throw new SyntaxError('not a list of nodes');
  let length = 0;
  for (let at = 1; at < bytes.length; at++) {
    const byte = bytes.readUInt8(at);
    length += (byte & 0x7f) * 128 ** (at - 1);
    if (byte < 0x80) return at + 1 + length <= bytes.length ? { start: at + 1, end: at + 1 + length } : undefined;
  }
  return undefined;
}
