/** Takes a program along a cover's paths, until it has tried every edge or gone wrong. */
import { Cover, type Route } from './cover.js';
import type { Edge, StateSpace } from './state-space.js';
import type { Discovery, Trial } from './trial.js';
import type { ReplayOptions, ReplayResult } from './types.js';

/** A program that takes another outcome of a step this often in a row is taken never to give this one. */
const MOST_MISSES = 25;

export class Walk {
  /** False if time ran out. */
  isDone = false;
  /** The edges whose step the program was asked to take, and those of them that were its outcome. */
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
    private readonly options: Pick<ReplayOptions, 'forbidden' | 'strict'>,
    private readonly onTally?: (coverage: ReplayResult['coverage']) => void,
  ) {
    this.cover = new Cover(model);
  }

  get coverage(): ReplayResult['coverage'] {
    return { edges: this.model.edges.length, tried: this.given.size, forbidden: this.refusals };
  }

  async run(): Promise<Discovery | undefined> {
    for (let route; (route = this.cover.opening());) {
      const found = this.trial.hasTime ? await this.follow(route) : undefined;
      if (found ?? !this.trial.hasTime) return found;
      this.onTally?.(this.coverage);
    }
    this.isDone = true;
    return undefined;
  }

  private async follow({ start, edges }: Route): Promise<Discovery | undefined> {
    const { cover, trial } = this;
    let found = (await trial.reset(start)) ?? (await this.arrive());
    let [here, ahead] = [start as number | undefined, [...edges]];
    for (let length = 0; !found && here !== undefined && trial.hasTime; length++) {
      if (ahead.length === 0) ahead = cover.onward(here, length);
      const edge = ahead.shift();
      if (!edge) break;
      found = (await trial.step(edge.label, this.noteOutcome)) ?? (await this.arrive());
      const isOnCourse = cover.taken.has(edge) && trial.states.includes(edge.to);
      const misses = isOnCourse ? 0 : (this.misses.get(edge) ?? 0) + 1;
      this.misses.set(edge, misses);
      if (misses >= MOST_MISSES) cover.close(edge);
      [here, ahead] = isOnCourse ? [edge.to, ahead] : [trial.states[0], []];
    }
    return found;
  }

  /** Any outcome of a step is right, so the step is repeated for the others only where --strict wants them all. */
  private readonly noteOutcome = (edge: Edge, fits: boolean): void => {
    this.offered.add(edge);
    if (fits) this.given.add(edge);
    if (fits || !this.options.strict) this.cover.taken.add(edge);
  };

  /** Tries the steps that are forbidden in every state that the program may be in, unless that has been done. */
  private async arrive(): Promise<Discovery | undefined> {
    const { model, trial } = this;
    const { states } = trial;
    for (const state of states) this.cover.visit(state);
    if (!this.options.forbidden || states.length === 0 || trial.isOpen) return undefined;
    const key = states.toSorted((a, b) => a - b).join();
    if (this.probed.has(key) || states.some((state) => model.isFrontier(state))) return undefined;
    this.probed.add(key);
    const allowed = new Set(states.flatMap((state) => model.edgesFrom(state).map(({ label }) => label)));
    for (const { label } of model.labels.filter((each) => !allowed.has(each.label))) {
      if (!trial.hasTime) break;
      const found = await trial.step(label);
      if (found) return found;
      this.refusals++;
    }
    return undefined;
  }
}
