/** Turns FizzBee's graph, which has a node at every choice, into one whose edges are whole steps. */
import type { GraphEdge, ItfValue, StateGraph } from '../../evidence.js';
import { standsAt, type Limit } from './graph.js';
import { choiceOf, type Picks } from './picks.js';
import type { Types } from './probe.js';
import { edgesFrom, isResting, labelAt, readLinkGraph, variablesAt, type Node, type LinkGraph } from './state-graph.js';
import { Threads } from './threads.js';
import { itfOfJson } from './values.js';

export interface Reader {
  types: Types;
  limits: Limit[];
  /** The author's line for a thread's place in the syntax tree. */
  lineAt: (place: string) => number;
}

/** `isCut` if it has more than `maxStates` states, and so only the nearest are kept. Throws if a file is damaged. */
export async function readWholeSteps(
  folder: string,
  reader: Reader,
  maxStates: number,
): Promise<{ graph: StateGraph; isCut: boolean }> {
  const nodes: Node[] = [];
  const links = await readLinkGraph(folder, (node) =>
    nodes.push(isResting(node) || !node.threads?.length ? node : { threads: node.threads.map(({ id }) => ({ id })) }),
  );
  const threads = new Threads(links, nodes, reader.lineAt);
  const places = placesIn(links, nodes, threads, reader.types);

  const numbers = new Map<Place, number>();
  let isCut = false;
  const numberOf = (node: number): number | undefined => {
    const place = places.get(node);
    if (place && !numbers.has(place)) {
      if (numbers.size < maxStates) numbers.set(place, numbers.size);
      else isCut = true;
    }
    return place && numbers.get(place);
  };
  const starts = endsOf(links, 0, {}).map(({ node }) => numberOf(node));
  const initial = new Set(starts.filter((start) => start !== undefined));
  const edges: GraphEdge[] = [];
  // If some initial states were left out, a run may be elsewhere from its start.
  const frontier = new Set(starts.includes(undefined) ? initial : []);
  for (const [place, from] of numbers) {
    const distinct = new Map<string, GraphEdge>();
    if (place.nodes.every((node) => reader.limits.some((limit) => standsAt(nodes[node] ?? {}, limit))))
      frontier.add(from);
    for (const source of place.nodes) {
      for (const link of edgesFrom(links, source)) {
        const { action, picks: actor } = threads.stepOf(source, labelAt(links, link));
        for (const { node, picks } of endsOf(links, links.targets[link] ?? 0, actor)) {
          const to = numberOf(node);
          if (to === undefined) frontier.add(from);
          else distinct.set(JSON.stringify([to, action, picks]), { from, to, action, picks });
        }
      }
    }
    for (const edge of distinct.values()) edges.push(edge);
  }
  const states = [...numbers.keys()].map(({ values }) => values);
  return {
    graph: { states, initial: [...initial], edges, frontier: [...frontier], hasBags: reader.types.hasBags },
    isCut,
  };
}

/** One state, with the nodes that differ only in what FizzBee notes beside it, such as the value last returned. */
interface Place {
  values: Record<string, ItfValue>;
  nodes: number[];
}

/** By resting node. */
function placesIn(links: LinkGraph, nodes: Node[], threads: Threads, types: Types): Map<number, Place> {
  const resting = [...nodes.entries()].filter(([index]) => links.resting[index]);
  const messagesIn = ({ channel_messages = {} }: Node): unknown[] => Object.values(channel_messages ?? {}).flat();
  const pauses = resting.some(([, node]) => node.threads?.length);
  const sends = resting.some(([, node]) => messagesIn(node).length > 0);

  const [byKey, byNode] = [new Map<string, Place>(), new Map<number, Place>()];
  for (const [index, node] of resting) {
    const values: Place['values'] = {};
    for (const [name, value] of variablesAt(node)) values[name] = types.itfOf(value, name);
    for (const { ref_string: name, params, fields } of (node.roles ?? []).flatMap((role) => role ?? [])) {
      if (name) values[name] = types.itfOf({ ...params, ...fields }, `#${name.replace('#', '')}`);
    }
    if (pauses) values['(running)'] = threads.runningAt(index);
    if (sends) values['(messages)'] = itfOfJson(messagesIn(node));

    const key = JSON.stringify(values);
    const place = byKey.get(key) ?? { values, nodes: [] };
    place.nodes.push(index);
    byKey.set(key, place);
    byNode.set(index, place);
  }
  return byNode;
}

/** Each way from a node through the choices of one step. A name that is chosen again keeps its last value. */
function endsOf(links: LinkGraph, start: number, picks: Picks): { node: number; picks: Picks }[] {
  const ways = new Map([['', { node: start, picks }]]);
  for (const way of ways.values()) {
    for (const link of links.resting[way.node] ? [] : edgesFrom(links, way.node)) {
      const next = { node: links.targets[link] ?? 0, picks: { ...way.picks, ...choiceOf(labelAt(links, link).Name) } };
      ways.set(JSON.stringify(next), next);
    }
  }
  return [...ways.values()].filter(({ node }) => links.resting[node]);
}
