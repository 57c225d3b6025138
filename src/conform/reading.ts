/** One reading of the logs, from their first lines to their last, or to a line that the model cannot take. */
import { Refusal, combine, type Evidence, type Gap, type SourceLocation } from '../../engines/evidence.js';
import { BEYOND_THE_GRAPH, type Followed, type Wanted } from './followed.js';
import { explained, unknownIn } from './impossible.js';
import { misfitAmong, type Misfit } from './interleaving.js';
import { inTermsOf } from './itf-log.js';
import { emptiness, type LogFile } from './log-file.js';
import { LogReader, placeOf, type Line, type LineSource } from './log.js';
import { Logged } from './logged.js';
import { isImpossibleInAnyOrder } from './loosely.js';
import { signsOfVacuity, type Sign } from './model.js';
import type { Pace, Work } from './pace.js';
import { NARROWED, Tracker, UNREACHED, type Limits, type Position } from './tracker.js';
import type { ConformOptions, Impossibility } from './log-types.js';

/** What a reading gives where only one of a greater breadth can decide. */
export const TOO_NARROW: Evidence = {};

const PROPERTIES = [{ name: 'conformance' }];
const ALL_HIDDEN: Sign = {
  message: 'every action is hidden, so a line need only be possible at some later time',
  advice: 'Hide only the actions that the log leaves out.',
};
const MID_RUN = 'If the log starts in the middle of a run, pass --mid-run.';
/** An impossible line is explained from this many of the states that the run may be in. */
const MOST_SOURCES = 200;

export class Reading {
  steps = 0;
  runs = 0;
  impossible: Impossibility | undefined;
  /** The line at which it turned out too narrow. */
  stuck: SourceLocation | undefined;
  readonly logged: Logged;
  private readonly hidden: Wanted[];
  private readonly tracker: Tracker;
  private readers: LogReader[] = [];
  private start: Position | undefined;
  private gap: Gap | undefined;

  constructor(
    private readonly model: Followed,
    private readonly logs: LogFile[],
    private readonly options: ConformOptions,
    private readonly limits: Limits,
    private readonly pace: Pace,
  ) {
    this.hidden = (options.hidden ?? []).map((action) => ({ action }));
    this.tracker = new Tracker(model, this.hidden, limits, pace);
    this.logged = new Logged(model, options.by);
  }

  get linesRead(): number {
    return this.readers.reduce((sum, { linesRead }) => sum + linesRead, 0);
  }

  *evidence(): Work<Evidence> {
    const { model, options, logged } = this;
    const processes: LogReader[] = [];
    for (const log of this.logs) {
      const reader = new LogReader(log, options.by, (line) => {
        if (!line.fields) line.entry = inTermsOf(model, line.entry);
        logged.vet(line);
      });
      this.readers.push(reader);
      yield reader.open();
      // A trace is a whole run, and so no part of another.
      const ending = reader.isTrace ? yield* this.followOne(reader) : void processes.push(reader);
      if (ending) return ending;
    }
    const [only, another] = processes;
    const ending = another ? yield* this.followSeveral(processes) : only && (yield* this.followOne(only));
    if (ending) return ending;

    if (this.runs === 0) throw emptiness(this.logs);
    if (this.gap) return { properties: PROPERTIES, gaps: [this.gap, ...model.gaps] };
    const isAllHidden = [...model.actions].every((action) => options.hidden?.includes(action));
    const signs = [...logged.signs.values(), ...(isAllHidden ? [ALL_HIDDEN] : [])];
    return combine(
      { properties: PROPERTIES, gaps: model.gaps, failure: logged.shortfall() },
      signsOfVacuity(signs, options.strict),
    );
  }

  private *followOne(reader: LogReader): Work<Evidence | undefined> {
    const { tracker, model } = this;
    /** Null for a run that has gone where it cannot be followed. */
    const runs = new Map<string, Position | null>();
    for (let line; (line = reader.take() ?? (yield* reader.next()));) {
      const { entry, run } = line;
      let from = runs.get(run);
      if (!entry.isStart) this.steps++;
      if (from === null) continue;
      if (!from) from = this.startOfRun(line);
      const next = tracker.after(from, entry) ?? (yield* tracker.search(from, entry));
      runs.set(run, next.states.length > 0 ? next : null);
      const ending = next.states.length > 0 ? undefined : this.ending({ from, line, doubt: next.doubt, others: [] });
      if (ending) return ending;
      if (this.pace.isOver) yield;
      if (model.isCrowded) this.keepOnly([...runs.values()].filter((position) => position !== null));
    }
    if (reader.isTrace && runs.size === 0) throw emptiness([reader.log]);
    return undefined;
  }

  private *followSeveral(readers: LogReader[]): Work<Evidence | undefined> {
    const { tracker, pace, model } = this;
    const onStep = (wanted: () => Position[]): void => {
      this.steps++;
      if (model.isCrowded) this.keepOnly(wanted());
    };
    for (const sources of this.options.by === undefined ? [readers] : yield* byRun(readers)) {
      const before = this.steps;
      const search = { tracker, pace, breadth: this.limits.breadth, onStep };
      const misfit = yield* misfitAmong(sources, this.usualStart(), search);
      if (misfit) this.steps++;
      if (this.steps > before) this.runs++;
      const ending = misfit && this.ending(yield* this.settled(misfit, readers));
      if (ending) return ending;
    }
    return undefined;
  }

  /** The same without its doubt, if one of the lines that wait can be shown to fit no order at all. */
  private *settled(misfit: Misfit, readers: LogReader[]): Work<Misfit> {
    const { model, options, hidden, pace } = this;
    if (misfit.doubt !== NARROWED || options.by !== undefined) return misfit;
    const looseness = { model, logs: readers.map(({ log }) => log), hidden, isMidRun: options.midRun === true, pace };
    this.stuck = placeOf(misfit.line);
    const waiting = [misfit.line, ...misfit.others];
    for (const line of waiting)
      if (yield* isImpossibleInAnyOrder(line, looseness))
        return { from: misfit.from, line, doubt: undefined, others: waiting.filter((each) => each !== line) };
    return misfit;
  }

  private startOfRun({ entry }: Line): Position {
    this.runs++;
    const usual = this.usualStart();
    return entry.isStart && !usual.isMidRun ? this.tracker.start(false, entry) : usual;
  }

  private usualStart(): Position {
    this.start ??= this.tracker.start(this.options.midRun === true);
    if (this.start.states.length > 0 || this.start.doubt) return this.start;
    throw new Refusal('no-initial-state', 'the model has no initial state, so nothing was checked');
  }

  private keepOnly(positions: Position[]): void {
    this.tracker.keepOnly(this.start ? [this.start, ...positions] : positions);
  }

  /** Undefined if other runs can still be judged. */
  private ending(misfit: Misfit): Evidence | undefined {
    const { model, limits } = this;
    const { line, doubt, others } = misfit;
    for (const each of [line, ...others]) {
      const unknown = unknownIn(model, each.entry);
      if (unknown) return { fault: { reason: 'bad-input', ...unknown, location: placeOf(each) } };
    }
    if (!doubt) return this.violation(misfit);
    const location = placeOf(line);
    if (doubt === NARROWED && limits.breadth < limits.maxStates) {
      this.stuck = location;
      return TOO_NARROW;
    }
    if (doubt.kind !== 'too-large') {
      const message = `${doubt.message}, on the way to ${location.file}:${location.line}`;
      return { fault: { reason: 'evaluation-error', message, location: model.placeOf?.(doubt) ?? location } };
    }
    const isLimit = doubt === NARROWED || doubt === UNREACHED;
    const what = misfit.from.isMidRun
      ? 'no reachable state was found to start from'
      : 'no step was found for this line';
    const message = doubt === BEYOND_THE_GRAPH ? doubt.message : `${what}, but ${doubt.message}`;
    const advice =
      doubt === BEYOND_THE_GRAPH
        ? 'Raise --max-states, or the bound in the spec.'
        : `Log more of the picks and the state${isLimit ? ', or raise --max-states' : ''}.`;
    this.gap ??= { reason: 'search-cut', message: this.headed(line, message), advice, location };
    return undefined;
  }

  private violation({ from, line, others }: Misfit): Evidence {
    const { model, options } = this;
    const { action, picks, state, isStart } = line.entry;
    const isFirst = from === this.start || isStart === true;
    const found = isStart
      ? { message: `it is not ${options.midRun ? 'a reachable' : 'an initial'} state`, advice: [], allowed: [] }
      : explained(model, this.tracker.sourcesOf(from, MOST_SOURCES), line.entry);
    const waiting = others.map(placeOf);
    const run = options.by !== undefined && line.fields ? line.run : null;
    this.impossible = { run, got: { action, picks, state }, allowed: found.allowed, ...(waiting[0] && { waiting }) };

    const places = waiting.map(({ file, line: number }) => `${file}:${number}`).join(', ');
    const message = this.headed(line, found.message + (places && `; nor can ${places} come next`));
    const advice = [...found.advice, ...(isFirst && !options.midRun ? [MID_RUN] : [])].join('\n') || undefined;
    const blocked = 'blocked' in found ? found.blocked : undefined;
    const location = placeOf(line);
    return {
      counterexample: { reason: 'step-impossible', message, advice, location, blocked, violated: [], trace: null },
    };
  }

  private headed({ run, fields, number }: Line, message: string): string {
    const { by } = this.options;
    if (!fields) return `state ${number}: ${message}`;
    return by === undefined ? message : `${by} ${run}: ${message}`;
  }
}

/** A run's lines may be anywhere in each log, so all are read before any is judged. */
function* byRun(readers: LogReader[]): Work<Iterable<LineSource[]>> {
  const runs = new Map<string, Line[][]>();
  for (const [log, reader] of readers.entries()) {
    for (let line; (line = yield* reader.next());) {
      const lines = runs.get(line.run) ?? readers.map((): Line[] => []);
      runs.set(line.run, lines);
      lines[log]?.push({ ...line, fields: NO_FIELDS, text: undefined });
    }
  }
  return [...runs.values()].map((logs) => logs.map(sourceOf));
}

const NO_FIELDS = {};

function sourceOf(lines: Line[]): LineSource {
  let taken = 0;
  return {
    size: lines.length + 1,
    // eslint-disable-next-line require-yield
    *next() {
      return lines[taken++];
    },
  };
}
