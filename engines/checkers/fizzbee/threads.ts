/** The actions that are under way in a graph's nodes. A thread does not name its role's instance; the link that began it does. */
import type { ItfValue } from '../../evidence.js';
import { itfInteger } from '../../kit/itf.js';
import { parseEngineJson } from '../../kit/json.js';
import { sha256 } from '../../kit/sources.js';
import { byCodePoint } from '../../kit/text.js';
import { actionOf, type Picks } from './picks.js';
import { edgesFrom, labelAt, type Label, type Node, type Scope, type LinkGraph } from './state-graph.js';
import { itfOfJson } from './values.js';

interface Step {
  action: string;
  picks: Picks;
}

const DELIVERY = /^channel-\d+-message-\d+$/;

export class Threads {
  /** By a thread's id, the link that began it. */
  private readonly origins = new Map<number | undefined, Label>();

  constructor(
    links: LinkGraph,
    private readonly nodes: Node[],
    private readonly lineAt: (place: string) => number,
  ) {
    for (const [source, { threads }] of nodes.entries()) {
      for (const link of edgesFrom(links, source)) {
        const label = labelAt(links, link);
        // A link with a renumbering leads to a node that another link made, with threads of its own.
        if (Object.keys(label.ThreadsMap ?? {}).length > 0) continue;
        for (const { id } of nodes[links.targets[link] ?? 0]?.threads ?? []) {
          if (!threads?.some((thread) => thread.id === id)) this.origins.set(id, label);
        }
      }
    }
  }

  /** The step that starts with a link from a resting node. */
  stepOf(node: number, label: Label): Step {
    const slot = /^thread-(\d+)$/.exec(label.Name)?.[1];
    if (slot === undefined) return begunBy(label);
    const origins = (this.nodes[node]?.threads ?? []).map(({ id }) => this.origins.get(id));
    const { action, picks } = begunBy(origins.find((origin) => origin?.ReqId === Number(slot)));
    return { action: `${action} (continued)`, picks };
  }

  /** In an order that does not depend on their slots. A digest stands for the rest: callers, and a loop's progress. */
  runningAt(node: number): ItfValue[] {
    return (this.nodes[node]?.threads ?? [])
      .map(({ id, stack = [] }) => {
        const { action, picks } = begunBy(this.origins.get(id));
        const top = stack.at(-1);
        const line = itfInteger(this.lineAt(top?.pc ?? ''));
        const locals = itfOfJson(localsIn({ vars: top?.vars, parent: top?.scope }));
        return { action, ...picks, line, locals, stack: sha256(JSON.stringify(itfOfJson(stack))).slice(0, 12) };
      })
      .sort((a, b) => byCodePoint(JSON.stringify(a), JSON.stringify(b)));
  }
}

/** Only `Init` begins with no link. */
function begunBy({ Name }: Label = { Name: 'Init' }): Step {
  return DELIVERY.test(Name) ? { action: 'deliver', picks: {} } : actionOf(Name);
}

function localsIn(scope: Scope | null | undefined): object {
  return scope ? { ...localsIn(scope.parent), ...(parseEngineJson(scope.vars ?? '{}') as object) } : {};
}
