/**
 * Whether one version can follow every run of the other, up to stuttering. Since a variable may be hidden, the follower
 * can be in any of a set of states: this is the subset construction, made only as far as the runs lead.
 */
import type { GraphEdge, Trace } from '../../engines/evidence.js';
import type { Projection } from './projection.js';

export interface Inclusion {
  /** A run that the follower surely lacks, with the fewest steps that change a shared variable. */
  trace: Trace | null;
  /** The comparison itself ran out of time or room. */
  stoppedBy?: 'time' | 'size';
}

export interface Limits {
  /** Of the pairs of a state and a set. */
  maxPairs: number;
  /** Lets the process breathe. False once time is up. */
  proceed: () => Promise<boolean>;
}

const MEMBERS_FOR_EACH_PAIR = 20;
const WORK_BETWEEN_BREATHS = 50_000;

/** The states that the follower may be in. They all look alike, and every hidden step from them stays among them. */
interface Subset {
  members: number[];
  /** It may have steps that its graph lacks. */
  isOpen: boolean;
  /** By view: the states that a step leads to, or their subset once a run has gone there. */
  next?: Map<number, number[] | Subset>;
  /** The leader's states that it has been paired with. */
  partners: Set<number>;
}

interface Pair {
  state: number;
  subset: Subset;
  previous?: Pair;
  edge?: GraphEdge;
}

export async function runMissingFrom(follower: Projection, leader: Projection, limits: Limits): Promise<Inclusion> {
  const subsets = new Subsets(follower);
  let [pairs, breathAt] = [0, 0];
  let level: Pair[] = [];
  const add = (queue: Pair[], pair: Pair): void => {
    const { partners } = pair.subset;
    if (partners.has(pair.state)) return;
    partners.add(pair.state);
    queue.push(pair);
    pairs++;
  };
  const breathe = async (): Promise<Inclusion['stoppedBy']> => {
    breathAt = pairs + subsets.size + WORK_BETWEEN_BREATHS;
    if (pairs + subsets.size / MEMBERS_FOR_EACH_PAIR > limits.maxPairs) return 'size';
    return (await limits.proceed()) ? undefined : 'time';
  };

  for (const state of leader.graph.initial) {
    const subset = subsets.after(subsets.start, leader.views[state] ?? -1);
    if (subset === 'none') return { trace: traceTo(leader, { state }) };
    if (subset !== 'unknown') add(level, { state, subset });
  }
  while (level.length > 0) {
    const deeper: Pair[] = [];
    // A hidden step adds nothing to the length of a run, so a level is closed under those before it is left.
    for (const isHidden of [true, false]) {
      for (const previous of level) {
        const stoppedBy = pairs + subsets.size > breathAt ? await breathe() : undefined;
        if (stoppedBy) return { trace: null, stoppedBy };
        for (const edge of leader.edgesFrom[previous.state] ?? []) {
          const view = leader.views[edge.to] ?? -1;
          if (isHidden !== (view === leader.views[previous.state])) continue;
          const subset = isHidden ? previous.subset : subsets.after(previous.subset, view);
          if (subset === 'none') return { trace: traceTo(leader, { state: edge.to, previous, edge }) };
          if (subset !== 'unknown') add(isHidden ? level : deeper, { state: edge.to, subset, previous, edge });
        }
      }
    }
    level = deeper;
  }
  return { trace: null };
}

class Subsets {
  /** Where the follower is before its initial state. */
  readonly start: Subset;
  /** The states that have gone into sets so far. */
  size = 0;
  private readonly known = new Map<string, Subset>();

  constructor(private readonly follower: Projection) {
    const { graph, isCut, frontier } = follower;
    // A search that was cut before any state had all its steps may lack initial states too.
    const isOpen = isCut && graph.initial.every((state) => frontier.has(state));
    this.start = { members: [], isOpen, next: this.byView(graph.initial), partners: new Set() };
  }

  /** `unknown` where the answer lies beyond a cut. */
  after(from: Subset, view: number): Subset | 'none' | 'unknown' {
    const { edgesFrom, hidesVariables } = this.follower;
    // A step that is not known could lead to a state that looks like one that is.
    if (from.isOpen && hidesVariables) return 'unknown';
    from.next ??= this.byView(from.members.flatMap((state) => edgesFrom[state] ?? []).map(({ to }) => to));
    const found = from.next.get(view);
    if (!found) return from.isOpen ? 'unknown' : 'none';
    if (!Array.isArray(found)) return found;
    const subset = this.closed(found, view);
    from.next.set(view, subset);
    return subset;
  }

  private byView(states: number[]): Map<number, number[]> {
    const groups = new Map<number, number[]>();
    for (const state of states) {
      const view = this.follower.views[state] ?? -1;
      if (!groups.get(view)?.push(state)) groups.set(view, [state]);
    }
    this.size += states.length;
    return groups;
  }

  private closed(states: number[], view: number): Subset {
    const { edgesFrom, views, isCut, frontier, hidesVariables } = this.follower;
    const reached = new Set(states);
    for (const state of hidesVariables ? reached : [])
      for (const { to } of edgesFrom[state] ?? []) if (views[to] === view) reached.add(to);
    const members = [...reached].sort((a, b) => a - b);
    const key = members.join();
    this.size += members.length;
    const subset = this.known.get(key) ?? {
      members,
      isOpen: isCut && members.some((state) => frontier.has(state)),
      partners: new Set(),
    };
    this.known.set(key, subset);
    return subset;
  }
}

function traceTo({ graph }: Projection, last: Omit<Pair, 'subset'>): Trace {
  const states: Trace['states'] = [];
  for (let at: typeof last | undefined = last; at; at = at.previous) {
    const { action = null, picks = {} } = at.edge ?? {};
    states.push({ action, ...(Object.keys(picks).length > 0 && { picks }), values: graph.states[at.state] ?? {} });
  }
  return { states: states.reverse(), loop: null };
}
