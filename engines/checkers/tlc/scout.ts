/**
 * The built-in checker, at TLC's service. It is several times faster, so it can tell how large a model is, which
 * actions fire and how short a counterexample can be, each of which would cost TLC another run or a slower one.
 */
import type { Job } from '../../checker.js';
import type { Evidence } from '../../evidence.js';
import { comparableTime } from '../../kit/endings.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { TERMINATING } from '../../languages/tla/pluscal/translate.js';
import { answerAtOnce, tryAtOnce } from '../builtin/at-once.js';
import type { LoweredRequest } from '../builtin/protocol.js';
import { searchApart } from '../builtin/searcher.js';
import { examineWith } from '../builtin/tla.js';
import { asksForServer } from './distributed/settings.js';
import { OLD_TLC } from './faults/rules.js';

export const MOST_STATES_REPEATED = 100_000;
/** A sweep's own process has other work, so there the first look is another's, which may have to start. */
const FIRST_LOOK_IN_SWEEP_MS = 800;
/** A busy machine can make the smallest search late, but not this long as well. */
const FEWEST_STATES_OF_LARGE = 200;

type Searcher = Parameters<typeof examineWith>[1];

export class Scout {
  private readonly started = performance.now();
  private look: Promise<Evidence> | undefined;
  private whole: Promise<Evidence> | undefined;
  /** Its searches share the job's workspace, so they take turns. */
  private latest: Promise<Evidence> = Promise.resolve({});
  private glancing: AbortController | undefined;

  constructor(private readonly job: Job) {}

  /** Whether the model would outlast TLC's short run. The answer takes a fraction of a second. */
  async isLarge(): Promise<boolean> {
    const { distinctStates = 0 } = await this.firstLook();
    return (await this.isSlow()) && distinctStates >= FEWEST_STATES_OF_LARGE;
  }

  /** Whether that fraction of a second was too short for the search. */
  async isSlow(): Promise<boolean> {
    const { gaps = [] } = await this.firstLook();
    return gaps.some(({ reason }) => reason === 'timeout');
  }

  /** Whether the built-in checker has met nothing, so far, that it cannot evaluate. */
  async canFollow(): Promise<boolean> {
    const { fault, failure, gaps = [] } = await this.firstLook();
    return !fault && !failure && gaps.every(({ reason }) => reason !== 'search-cut');
  }

  /** The whole check, made once. By default it may take about as long as TLC has. */
  check(limitMs?: number): Promise<Evidence> {
    return (this.whole ??= this.firstLook().then((first) =>
      isSettled(first) ? first : this.ask(searchApart, limitMs),
    ));
  }

  /** That check, if it is wanted and TLC's search was small enough to repeat. */
  secondOpinionOn({ distinctStates = 0, sampled, version }: Evidence): Promise<Evidence> | undefined {
    if (!this.job.wantsSecondOpinion || sampled) return undefined;
    // A PASS of the old TLC needs it at any size, but a large search on several machines cannot be repeated on one.
    const isOld = version === OLD_TLC;
    const isRepeated = distinctStates <= MOST_STATES_REPEATED || (isOld && !asksForServer(this.job.flags));
    return isRepeated ? this.check(isOld ? Infinity : undefined) : undefined;
  }

  /** The check without SYMMETRY and VIEW. */
  checkUnreduced(limitMs?: number): Promise<Evidence> {
    return this.ask((job, request) => {
      const specification = { ...request.model.specification, symmetry: [], view: [] };
      return searchApart(job, { ...request, model: { ...request.model, specification } });
    }, limitMs);
  }

  /** Undefined if the built-in checker cannot tell. */
  async deadActions({ modules }: TlaModel): Promise<string[] | undefined> {
    const { finished, vacuity } = await (this.whole ?? this.firstLook());
    if (finished) return vacuity?.deadActions;
    const optional = modules.some(({ pluscal }) => pluscal) ? [TERMINATING] : [];
    const found = await this.ask(async (job, request) => {
      const asked: LoweredRequest = { ...request, actions: { optional } };
      return (job.services ? undefined : await answerAtOnce(asked)) ?? searchApart(job, asked);
    });
    return found.vacuity?.deadActions;
  }

  /** What a search on one core meets in so long, or until there is other work. It may run beside TLC. */
  async glance(limitMs: number): Promise<Evidence> {
    const look = this.firstLook();
    const { signal } = (this.glancing = new AbortController());
    const first = await look;
    if (isSettled(first)) return first;
    const found = await this.inTurn(async (job, request) => {
      if (signal.aborted) return {};
      const run: Job['run'] = (command) =>
        job.run({ ...command, watch: (text, stop) => (signal.aborted ? stop() : command.watch?.(text, stop)) });
      // A sweep's process could not be stopped, and the progress that is shown is TLC's.
      const proceed = (): Promise<boolean> => Promise.resolve(true);
      return searchApart({ ...job, run, proceed, services: undefined, cores: () => 1 }, request);
    }, limitMs);
    return (found.distinctStates ?? 0) >= (first.distinctStates ?? 0) ? found : first;
  }

  /** Waits for a search that is still under way, so that it does not outlive its job. */
  async end(): Promise<void> {
    this.glancing?.abort();
    await this.latest;
  }

  private firstLook(): Promise<Evidence> {
    return (this.look ??= this.job.services
      ? this.ask(searchApart, FIRST_LOOK_IN_SWEEP_MS)
      : this.ask((_, request) => tryAtOnce(request)));
  }

  private ask(
    search: Searcher,
    limitMs = comparableTime({ durationMs: performance.now() - this.started }),
  ): Promise<Evidence> {
    this.glancing?.abort();
    return this.inTurn(search, limitMs);
  }

  private inTurn(search: Searcher, limitMs: number): Promise<Evidence> {
    return (this.latest = this.latest.then(() => this.run(search, limitMs)));
  }

  /** A crash of the second checker is no reason to lose what the first has found. */
  private async run(search: Searcher, limitMs: number): Promise<Evidence> {
    const { job } = this;
    const deadline = performance.now() + limitMs;
    const limited: Job = {
      ...job,
      // That size is the JVM's.
      heap: undefined,
      run: (command) => job.run({ ...command, timeoutMs: limitMs }),
      proceed: async (progress) => (await job.proceed(progress)) && performance.now() < deadline,
    };
    try {
      return await examineWith(limited, search);
    } catch (error) {
      return { fault: { reason: 'internal-error', message: String(error) } };
    }
  }
}

/** Anything else is tried again by a process with a deeper stack and more time. */
function isSettled({ finished, counterexample, fault, failure, gaps }: Evidence): boolean {
  return Boolean(finished ?? counterexample) && !(fault ?? failure ?? gaps?.length);
}
