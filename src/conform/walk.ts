/** Takes a program along a cover's paths, until it has tried every edge of a plan or gone wrong. */
import { Cover, type Opening, type Plan } from './cover.js';
import type { ReplayResult } from './replay-types.js';
import type { Edge, StateSpace } from './state-space.js';
import type { Discovery, Trial } from './trial.js';

/** A program that takes another outcome of a step this often in a row is taken never to give this one. */
export const MOST_MISSES = 25;
export const MAKE_IT_A_PICK =
  'Make the choice between those outcomes a pick, so that the driver can be told which to take.';
/** Once the program may have left the graph, no reply can be called wrong, so a path ends soon. */
const MOST_OPEN_STEPS = 20;

export interface Demands {
  /** The steps to try wherever the model forbids them, one for each label. */
  probes: Edge[];
  strict?: boolean;
}

export class Walk {
  /** False if time ran out. */
  isDone = false;
  /** The plan's edges whose step the program was asked to take, and those of them that were its outcome. */
  readonly offered = new Set<Edge>();
  readonly given = new Set<Edge>();
  private readonly cover: Cover;
  private readonly misses = new Map<Edge, number>();
  /** The sets of states, as the replies left them, in which forbidden steps have been tried. */
  private readonly probed = new Set<string>();
  private refusals = 0;

  constructor(
    private readonly model: StateSpace,
    private readonly trial: Trial,
    private readonly plan: Plan,
    private readonly demands: Demands,
    private readonly onTally?: (coverage: ReplayResult['coverage']) => void,
  ) {
    this.cover = new Cover(model, plan);
  }

  get coverage(): ReplayResult['coverage'] {
    return { edges: this.plan.edges.size, tried: this.given.size, forbidden: this.refusals };
  }

  async run(): Promise<Discovery | undefined> {
    for (let route; (route = this.cover.opening());) {
      const found = this.trial.hasTime ? await this.follow(route) : undefined;
      if (found ?? !this.trial.hasTime) return found;
    }
    this.isDone = true;
    return undefined;
  }

  private async follow({ start, edges, isPlanned }: Opening): Promise<Discovery | undefined> {
    const { cover, trial } = this;
    let found = (await trial.reset(start)) ?? (await this.arrive());
    let [here, ahead, openSteps] = [start as number | undefined, edges.toReversed(), 0];
    while (!found && here !== undefined && trial.hasTime) {
      if (ahead.length === 0 && !isPlanned) ahead = cover.onward(here).reverse();
      const edge = ahead.pop();
      if (!edge) break;
      const isNew = cover.isLeft(edge);
      found = (await trial.step(edge, this.noteOutcome)) ?? (await this.arrive());
      this.onTally?.(this.coverage);
      if (cover.taken.has(edge) && trial.states.includes(edge.to)) {
        this.misses.delete(edge);
        here = edge.to;
      } else {
        this.miss(edge);
        [here, ahead, isPlanned] = [trial.states[0], [], false];
      }
      // Ending at a new edge makes sure that each path gains something.
      if (trial.isOpen && ++openSteps > MOST_OPEN_STEPS && isNew) break;
    }
    return found;
  }

  private miss(edge: Edge): void {
    const misses = (this.misses.get(edge) ?? 0) + 1;
    this.misses.set(edge, misses);
    this.cover.missed.add(edge);
    if (misses >= MOST_MISSES) this.cover.close(edge);
  }

  /** Any outcome of a step is right, so the step is repeated for the others only where --strict wants them all. */
  private readonly noteOutcome = (edge: Edge, fits: boolean): void => {
    if (fits || !this.demands.strict) this.cover.taken.add(edge);
    if (!this.plan.edges.has(edge)) return;
    this.offered.add(edge);
    if (fits) this.given.add(edge);
  };

  /** Tries the steps that are forbidden in every state that the program may be in, unless that has been done. */
  private async arrive(): Promise<Discovery | undefined> {
    const { model, trial, plan } = this;
    const { states } = trial;
    const { probes } = this.demands;
    for (const state of states) this.cover.visit(state);
    if (probes.length === 0 || trial.isOpen || !states.some((state) => plan.states.has(state))) return undefined;
    const key = states.toSorted((a, b) => a - b).join();
    if (this.probed.has(key) || states.some((state) => model.isFrontier(state))) return undefined;
    this.probed.add(key);
    const allowed = new Set(states.flatMap((state) => model.edgesFrom(state).map(({ label }) => label)));
    for (const probe of probes.filter(({ label }) => !allowed.has(label))) {
      if (!trial.hasTime) break;
      const found = await trial.step(probe);
      if (found) return found;
      this.refusals++;
    }
    return undefined;
  }
}
