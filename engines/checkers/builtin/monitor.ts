/** Watches a check: which phase it is in, which variables grow and, on request, what each action adds. */
import type { CompiledSystem } from '../../core/emit/compiled-system.js';
import { OutOfMemory } from '../../core/memory.js';
import type { BreadthFirstSearch } from '../../core/search/breadth-first.js';
import { Census } from '../../core/search/census.js';
import type { Evidence, Phase, Profile } from '../../evidence.js';
import { largestFirst } from '../../kit/profile.js';
import type { StepCounter } from './step-counter.js';

const REPORT_EVERY_MS = 200;
/** The first reports come sooner, for a search that is given only a moment. */
const FIRST_PAUSE_MS = 10;

/** A limit may end the process at any moment, so each report is all that would then be known. */
export type OnProgress = (soFar: Evidence) => void;

export class Monitor {
  private census: Census | undefined;
  private reported = -Infinity;
  private pauseMs = FIRST_PAUSE_MS;
  /** How long the queue was at the last report. */
  private queued: number | undefined;

  constructor(
    private readonly system: CompiledSystem,
    private readonly search: BreadthFirstSearch,
    /** Present if a profile is wanted. */
    private readonly counter: StepCounter | undefined,
    private readonly onProgress: OnProgress | undefined,
  ) {}

  searching(): void {
    if (!this.onProgress || performance.now() - this.reported < this.pauseMs) return;
    this.pauseMs = Math.min(1.5 * this.pauseMs, REPORT_EVERY_MS);
    this.onProgress(this.unfinished());
    this.reported = performance.now();
  }

  /** `known` is what the earlier phases have found. */
  begin(phase: Phase, known: Evidence): void {
    this.onProgress?.({ ...known, extent: { phase } });
  }

  /** Of a search that has states left to expand. */
  unfinished(): Evidence {
    const { variables } = this.system.program;
    const census = this.takeCensus();
    const growing = census
      ?.growing()
      .map((at) => ({ name: variables[at]!, distinctValues: census.distinctValues[at]! }));
    const { table, depth, expanded } = this.search;
    const queued = table.count - expanded;
    const queueGrowing = this.queued === undefined ? undefined : queued >= this.queued;
    this.queued = queued;
    return { distinctStates: table.count, extent: { depth, queued, queueGrowing, growing }, profile: this.profile() };
  }

  profile(): Profile | undefined {
    const { system, counter } = this;
    const census = counter && this.takeCensus();
    if (!census) return undefined;
    const variables = system.program.variables.map((name, at) => ({
      name,
      distinctValues: census.distinctValues[at]!,
    }));
    return largestFirst({ variables, actions: counter.actions() });
  }

  /** With no memory left, the counts are those of the states that it had room for. */
  private takeCensus(): Census | undefined {
    let { census } = this;
    // One that runs out of memory is left half updated, so the next starts afresh.
    this.census = undefined;
    try {
      (census ??= new Census(this.search)).update();
      this.census = census;
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
    }
    return census;
  }
}
