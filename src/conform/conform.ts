/** Decides whether the runs in a log are behaviours of a model. */
import { combine, Refusal, type Evidence, type Gap, type SourceLocation } from '../../engines/evidence.js';
import { counted } from '../../engines/kit/text.js';
import { timeoutOf } from '../check/options.js';
import { explained, unknownIn } from './impossible.js';
import { linesOf, nameOf, readLine, type Line } from './log.js';
import { Logged } from './logged.js';
import { assertKnown, judgeOnModel, signsOfVacuity, type Sign } from './model.js';
import type { StateSpace } from './state-space.js';
import { Tracker, type Position } from './tracker.js';
import type { ConformOptions, ConformResult, Impossibility } from './types.js';

/** A timer fires at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A run that fits the graph fits the model, however much the graph lacks, but not if it may be wrong. */
const DOUBTS: Gap['reason'][] = ['checker-fault', 'unvetted-argument'];
const ALL_HIDDEN: Sign = {
  message: 'every action is hidden, so a line need only be possible at some later time',
  advice: 'Hide only the actions that the log leaves out.',
};

/** Never rejects. */
export async function conformLog(spec: string, path: string, options: ConformOptions = {}): Promise<ConformResult> {
  let reading: Reading | undefined;
  const result = await judgeOnModel(spec, options, (model) => (reading = new Reading(model, path, options)).evidence());
  const log = { path, steps: reading?.steps ?? 0, runs: reading?.runs.size ?? 0 };
  const runs = options.by === undefined ? 'the run is a behaviour' : `${counted(log.runs, 'run')}, each a behaviour`;
  return {
    ...result,
    message: result.verdict === 'PASS' ? `${runs} of the model, in ${counted(log.steps, 'step')}` : result.message,
    properties: [],
    compared: reading?.logged.compared ?? [],
    log,
    impossible: reading?.impossible ?? null,
  };
}

class Reading {
  steps = 0;
  impossible: Impossibility | undefined;
  readonly logged: Logged;
  /** Null for a run that has gone beyond the graph. */
  readonly runs = new Map<string, Position | null>();
  private readonly tracker: Tracker;
  private gap: Gap | undefined;

  constructor(
    private readonly model: StateSpace,
    private readonly path: string,
    private readonly options: ConformOptions,
  ) {
    const { hidden = [] } = options;
    assertKnown('action', hidden, model.actions, '--hidden');
    this.tracker = new Tracker(model, new Set(hidden));
    this.logged = new Logged(model, options.by);
  }

  async evidence(): Promise<Evidence> {
    const { model, path, options } = this;
    const timeUp = AbortSignal.timeout(Math.min(Math.ceil(timeoutOf(options)), LONGEST_TIMER_MS));
    const location = { file: nameOf(path), line: 0 };
    for await (const lines of linesOf(path, options.signal ? AbortSignal.any([timeUp, options.signal]) : timeUp)) {
      for (const line of lines) {
        location.line++;
        const ending = line.trim() ? this.take(line, location) : undefined;
        if (ending) return ending;
      }
    }
    const properties = [{ name: 'conformance' }];
    if (timeUp.aborted) {
      const message = `time ran out after ${counted(location.line, 'line')}`;
      return { properties, gaps: [{ reason: 'timeout', message, advice: 'Raise --timeout.' }] };
    }
    if (this.steps === 0) throw new Refusal('bad-input', `${location.file} is empty, so nothing was checked`);
    const gaps = (model.extent.gaps ?? []).filter(({ reason }) => DOUBTS.includes(reason));
    if (this.gap) return { properties, gaps: [this.gap, ...gaps] };
    const isAllHidden = [...model.actions].every((action) => options.hidden?.includes(action));
    const signs = [...this.logged.signs.values(), ...(isAllHidden ? [ALL_HIDDEN] : [])];
    return combine({ properties, gaps, failure: this.logged.shortfall() }, signsOfVacuity(signs, options.strict));
  }

  /** Gives evidence only if the line ends the reading. */
  private take(text: string, location: SourceLocation): Evidence | undefined {
    let line: Line;
    try {
      line = readLine(text, this.options.by);
      this.logged.vet(line);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { fault: { ...error.problem, location } };
    }
    this.steps++;
    const from = this.runs.get(line.run);
    if (from === null) return undefined;
    const next = this.tracker.after(from ?? this.tracker.start, line.entry);
    this.runs.set(line.run, next ?? null);
    if (!next) return this.misfit(from ?? this.tracker.start, line, { ...location });
    this.logged.note(line.entry);
    return undefined;
  }

  private misfit(from: Position, { entry, run }: Line, location: SourceLocation): Evidence | undefined {
    const { by } = this.options;
    const unknown = unknownIn(this.model, entry);
    if (unknown) return { fault: { reason: 'bad-input', ...unknown, location } };
    if (from.isOpen) {
      const message = 'the run goes beyond the part of the model that was explored';
      this.gap ??= { reason: 'search-cut', message, advice: 'Raise --max-states, or the bound in the spec.', location };
      return undefined;
    }
    const { allowed, message: why, advice } = explained(this.model, from, entry);
    for (const name in entry.state) this.logged.variables.add(name);
    this.impossible = { run: by === undefined ? null : run, got: entry, allowed };
    const message = by === undefined ? why : `${by} ${run}: ${why}`;
    return { counterexample: { reason: 'step-impossible', message, advice, location, violated: [], trace: null } };
  }
}
