/** Leads a program through a model. A reply may fit several states, so it follows all that the program may be in. */
import { Refusal, type Trace } from '../../engines/evidence.js';
import { answerIn, type Answer, type Connection, type Request } from './driver.js';
import { lacking } from './model.js';
import { agrees } from './plain.js';
import { Reported } from './reported.js';
import type { Edge, StateSpace } from './state-space.js';
import type { Mismatch, Reply } from './types.js';

/** When time runs out, a reply still gets this much longer than the slowest, which tells a slow driver from a hung one. */
const GRACE_MS = 2000;

/** One way that the model explains the replies so far, from its end. */
interface Way {
  state: number;
  /** Missing at the start, and for a step that was refused. */
  edge?: Edge;
  before?: Way;
}

/** What a program was asked to do. */
export interface Script {
  start: number;
  labels: number[];
}

export interface Discovery {
  /** Its last request got the wrong reply. */
  script: Script;
  mismatch: Mismatch;
  trace: Trace;
}

export interface Limits {
  deadline: number;
  replyTimeoutMs: number;
  signal?: AbortSignal;
}

export class Trial {
  readonly reported: Reported;
  /** The first action whose reply fitted no edge, where the graph may lack the one that it would fit. */
  strayedAt: string | undefined;
  /** The program may have left the graph at its frontier, in a way that its replies do not show. */
  isOpen = false;
  private slowestMs = 0;
  /** Empty once the program has left the part of the model that is known. */
  private ways: Way[] = [];
  private script: Script = { start: 0, labels: [] };

  constructor(
    private readonly model: StateSpace,
    private readonly connection: Connection,
    private readonly limits: Limits,
  ) {
    this.reported = new Reported(model);
  }

  get states(): number[] {
    return this.ways.map(({ state }) => state);
  }

  get hasTime(): boolean {
    this.limits.signal?.throwIfAborted();
    return performance.now() < this.limits.deadline;
  }

  async reset(start: number): Promise<Discovery | undefined> {
    const values = this.model.valuesIn(start);
    this.script = { start, labels: [] };
    this.ways = [{ state: start }];
    this.isOpen = false;
    const answer = await this.ask({ op: 'reset', state: this.model.plainState(start) });
    const isRight = !answer.isRefused && agrees(values, answer.state);
    return isRight ? undefined : this.discovery(null, [{ state: this.partOf(start, answer) }], answer);
  }

  /** `onOutcome` gets each edge that the reply was compared with, and whether the reply fits it. */
  async step(label: number, onOutcome?: (edge: Edge, fits: boolean) => void): Promise<Discovery | undefined> {
    const { model } = this;
    const step = model.plainStep(model.labels[label] as Edge);
    const { action } = step;
    this.script.labels.push(label);
    const answer = await this.ask({ op: 'step', ...step });

    const next = new Map<number, Way>();
    const outcomes = this.ways.map(
      (way) => [way, model.edgesFrom(way.state).filter((edge) => edge.label === label)] as const,
    );
    for (const [way, edges] of outcomes) {
      const isUnmoved = answer.isRefused && edges.length === 0 && agrees(model.valuesIn(way.state), answer.state);
      const fitting = answer.isRefused ? [] : edges.filter(({ to }) => agrees(model.valuesIn(to), answer.state));
      if (isUnmoved) next.set(way.state, { state: way.state, before: way });
      for (const edge of fitting) next.set(edge.to, { state: edge.to, edge, before: way });
      if (fitting.length > 0) for (const edge of edges) onOutcome?.(edge, fitting.includes(edge));
    }
    const taken = [...next.values()].flatMap(({ edge }) => edge ?? []);
    if (!answer.isRefused) this.reported.note(action, answer.state, taken);

    // From the frontier there may be other outcomes, and the reply may be one of them.
    const mayBeElsewhere = this.isOpen || (!answer.isRefused && this.states.some((state) => model.isFrontier(state)));
    if (next.size > 0 || mayBeElsewhere) {
      this.ways = [...next.values()];
      this.isOpen = mayBeElsewhere && Object.keys(answer.state).length < model.variables.size;
      if (next.size === 0) this.strayedAt ??= action;
      return undefined;
    }
    const expected = outcomes.flatMap(([way, edges]): Reply[] =>
      edges.length > 0
        ? edges.map(({ to }) => ({ state: this.partOf(to, answer) }))
        : [{ refused: true, ...(answer.isRefused && { state: this.partOf(way.state, answer) }) }],
    );
    return this.discovery(step, expected, answer, outcomes[0]?.[1][0]);
  }

  /** Of a state, the variables that an answer has; all, if it has none. */
  private partOf(state: number, answer: Answer): object {
    const names = Object.keys(answer.state);
    const all = Object.entries(this.model.plainState(state));
    return Object.fromEntries(all.filter(([name]) => names.length === 0 || names.includes(name)));
  }

  private discovery(step: Mismatch['step'], replies: Reply[], { isRefused, state }: Answer, due?: Edge): Discovery {
    const { model, script } = this;
    const ways: Way[] = [];
    for (let way = this.ways[0]; way; way = way.before) ways.push(way);
    ways.reverse();
    if (step) ways.push({ state: due?.to ?? this.states[0] ?? 0, edge: due });
    const states = ways.map(({ state: at, edge }, index) => {
      const { action = null, picks = {} } = model.labels[script.labels[index - 1] ?? -1] ?? {};
      const name = action && !edge ? `${action} [not allowed]` : action;
      return { action: name, ...(Object.keys(picks).length > 0 && { picks }), values: model.valuesIn(at) };
    });
    const expected = [...new Map(replies.map((reply) => [JSON.stringify(reply), reply])).values()];
    const got: Reply = isRefused ? { refused: true, ...(Object.keys(state).length > 0 && { state }) } : { state };
    return { script, mismatch: { step, expected, got }, trace: { states, loop: null } };
  }

  private async ask(request: Request): Promise<Answer> {
    const { deadline, replyTimeoutMs } = this.limits;
    const started = performance.now();
    const patience = Math.min(replyTimeoutMs, Math.max(deadline - started, this.slowestMs + GRACE_MS));
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      const limit = patience < replyTimeoutMs ? '--timeout' : '--reply-timeout';
      const advice = `Answer each request with one line, and flush it. If it is only slow, raise ${limit}.`;
      const message = `the driver gave no reply in ${(patience / 1000).toFixed(1)} s`;
      timer = setTimeout(() => reject(new Refusal('driver-failed', message, { advice })), patience);
    });
    try {
      return this.vetted(answerIn(await Promise.race([this.connection.send(request), silence])));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { reason, message, ...details } = error.problem;
      const asked =
        request.op === 'reset' ? 'a reset' : `${request.action}, step ${this.script.labels.length} of a path`;
      throw new Refusal(reason, `${message} (at ${asked})`, details);
    } finally {
      clearTimeout(timer);
      this.slowestMs = Math.max(this.slowestMs, performance.now() - started);
    }
  }

  /** A misspelt variable would otherwise never be compared. */
  private vetted(answer: Answer): Answer {
    for (const name of Object.keys(answer.state)) {
      if (!this.model.variables.has(name)) {
        const { message, advice } = lacking('variable', name, this.model.variables);
        throw new Refusal('driver-failed', `${message}, which the driver reports`, { advice });
      }
    }
    return answer;
  }
}
