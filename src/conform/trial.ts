/** Leads a program through a model. A reply may fit several states, so it follows all that the program may be in. */
import { Refusal, type Problem, type Trace } from '../../engines/evidence.js';
import { lastWords } from '../../engines/kit/endings.js';
import { answerIn, Breakdown, type Answer, type Connection, type Request } from './driver.js';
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
  /** Only the action and the picks of each count. */
  steps: Edge[];
}

export interface Discovery {
  /** Its last request got the wrong reply, which is a mismatch, or none, which is a failure. */
  script: Script;
  /** By step, the model's state before it. */
  states: number[];
  trace: Trace;
  mismatch?: Mismatch;
  failure?: Problem;
  isHang?: boolean;
}

class Silence extends Breakdown {}

export interface Limits {
  deadline: number;
  replyTimeoutMs: number;
  signal?: AbortSignal;
}

/** What a trace adds to the name of a step that the model forbids. */
export const NOT_ALLOWED = ' [not allowed]';

export class Trial {
  /** The requests so far. */
  readonly requests = { steps: 0, resets: 0 };
  readonly reported: Reported;
  /** The first action whose reply fitted no edge, where the graph may lack the one that it would fit. */
  strayedAt: string | undefined;
  /** The program may have left the graph at its frontier, in a way that its replies do not show. */
  isOpen = false;
  /** Its reply to a reset has had a variable. */
  hasToldStart = false;
  private slowestMs = 0;
  /** Empty once the program has left the part of the model that is known. */
  private ways: Way[] = [];
  private script: Script = { start: 0, steps: [] };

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
    this.script = { start, steps: [] };
    this.ways = [{ state: start }];
    this.isOpen = false;
    this.requests.resets++;
    const answer = await this.ask({ op: 'reset', state: this.model.plainState(start) });
    if (answer instanceof Breakdown) return this.breakdown(answer);
    this.hasToldStart ||= Object.keys(answer.state).length > 0;
    const isRight = !answer.isRefused && agrees(values, answer.state);
    return isRight ? undefined : this.discovery(null, [{ state: this.partOf(start, answer) }], answer);
  }

  /** `onOutcome` gets each edge that the reply was compared with, and whether the reply fits it. */
  async step(asked: Edge, onOutcome?: (edge: Edge, fits: boolean) => void): Promise<Discovery | undefined> {
    const { model } = this;
    const step = model.plainStep(asked);
    const { action } = step;
    const { label } = asked;
    this.script.steps.push(asked);
    this.requests.steps++;
    const answer = await this.ask({ op: 'step', ...step });
    if (answer instanceof Breakdown) return this.breakdown(answer);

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
    return this.discovery(step, expected, answer);
  }

  /** Of a state, the variables that an answer has; all, if it has none. */
  private partOf(state: number, answer: Answer): object {
    const names = Object.keys(answer.state);
    const all = Object.entries(this.model.plainState(state));
    return Object.fromEntries(all.filter(([name]) => names.length === 0 || names.includes(name)));
  }

  private discovery(step: Mismatch['step'], replies: Reply[], { isRefused, state }: Answer): Discovery {
    const expected = [...new Map(replies.map((reply) => [JSON.stringify(reply), reply])).values()];
    const got: Reply = isRefused ? { refused: true, ...(Object.keys(state).length > 0 && { state }) } : { state };
    return { ...this.wayHere(), mismatch: { step, expected, got } };
  }

  /** The program is ended, so that the next reset starts another. */
  private async breakdown(error: Breakdown): Promise<Discovery> {
    const { stderr } = await this.connection.close();
    const failure = { ...error.problem, ...(stderr && { output: lastWords({ stdout: '', stderr }) }) };
    return { ...this.wayHere(), failure, isHang: error instanceof Silence };
  }

  /** The model's side of the script, up to the state that its last request should have led to. */
  private wayHere(): Pick<Discovery, 'script' | 'states' | 'trace'> {
    const { model, script } = this;
    const asked = script.steps.at(-1);
    const dueFrom = ({ state }: Way): Edge | undefined =>
      model.edgesFrom(state).find(({ label }) => label === asked?.label);
    const last = (this.ways.find(dueFrom) ?? this.ways[0]) as Way;
    const due = dueFrom(last);
    const ways: Way[] = asked ? [{ state: due?.to ?? last.state, edge: due }] : [];
    for (let way: Way | undefined = last; way; way = way.before) ways.push(way);
    const states = ways.reverse().map(({ state, edge }, index) => {
      const { action = null, picks = {} } = script.steps[index - 1] ?? {};
      const name = action && !edge ? action + NOT_ALLOWED : action;
      return { action: name, ...(Object.keys(picks).length > 0 && { picks }), values: model.valuesIn(state) };
    });
    return { script, states: ways.slice(0, -1).map(({ state }) => state), trace: { states, loop: null } };
  }

  private async ask(request: Request): Promise<Answer | Breakdown> {
    const { deadline, replyTimeoutMs } = this.limits;
    const started = performance.now();
    const patience = Math.min(replyTimeoutMs, Math.max(deadline - started, this.slowestMs + GRACE_MS));
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      const limit = patience < replyTimeoutMs ? '--timeout' : '--reply-timeout';
      const advice = `Answer each request with one line, and flush it. If it is only slow, raise ${limit}.`;
      const message = `the driver gave no reply in ${(patience / 1000).toFixed(1)} s`;
      timer = setTimeout(() => reject(new Silence(message, { advice })), patience);
    });
    try {
      return this.vetted(answerIn(await Promise.race([this.connection.send(request), silence])));
    } catch (error) {
      if (error instanceof Breakdown) return error;
      throw error;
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
