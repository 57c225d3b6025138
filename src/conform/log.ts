/** Reads the lines of a log, which is JSON lines or an ITF trace. */
import { Refusal, type SourceLocation } from '../../engines/evidence.js';
import { isObject } from '../../engines/kit/json.js';
import { LOST } from '../../engines/kit/source.js';
import type { Entry } from './entry.js';
import { entriesOfTrace, opensTrace } from './itf-log.js';
import { Lines, LONGEST_LINE, parseLine } from './lines.js';
import type { LogFile } from './log-file.js';
import type { Work } from './pace.js';

export interface Line {
  entry: Entry;
  /** The run that it is in. */
  run: string;
  /** All that it has. A state of a trace has none. */
  fields: Record<string, unknown> | undefined;
  /** As it is written. */
  text?: string;
  log: LogFile;
  /** That of a line counts from 1, and that of a trace's state from 0. */
  number: number;
}

/** The lines of one process, in their order. */
export interface LineSource {
  /** How long it is, compared with the others. */
  size: number;
  next(): Work<Line | undefined>;
}

/** A trace is read whole. */
const LONGEST_TRACE = 2 ** 28;
const LONGEST_OPENING = 2 ** 16;

export class LogReader implements LineSource {
  isTrace = false;
  /** Blank ones too. */
  linesRead = 0;
  readonly size: number;
  private readonly texts: AsyncGenerator<string, undefined>;
  private readonly cutter = new Lines();
  private waiting: (string | Entry)[] = [];
  private taken = 0;
  private hasEnded = false;

  /** `vet` may throw a Refusal with no location. */
  constructor(
    readonly log: LogFile,
    private readonly by: string | undefined,
    private readonly vet?: (line: Line) => void,
  ) {
    this.texts = log.texts();
    this.size = log.bytes ?? 0;
  }

  /** Reads far enough to tell what kind of log it is. */
  async open(): Promise<void> {
    let text = '';
    const readWhile = async (wantsMore: () => boolean): Promise<void> => {
      for (let piece; wantsMore() && (piece = (await this.texts.next()).value) !== undefined;) text += piece;
    };
    await readWhile(() => text.length < LONGEST_OPENING && !/\}\s*[\r\n]/.test(text));
    this.isTrace = opensTrace(text);
    if (!this.isTrace) {
      this.cut(text);
      return;
    }
    await readWhile(() => text.length <= LONGEST_TRACE);
    if (text.length > LONGEST_TRACE) refuse(`${this.log.name} is a trace of over 256 MiB`);
    // A trace that time has cut short must not be called malformed, so it is read when its first state is asked for.
    [this.waiting, this.hasEnded] = [[text], true];
  }

  *next(): Work<Line | undefined> {
    for (;;) {
      const line = this.take();
      if (line || this.hasEnded) return line;
      yield this.fill();
    }
  }

  /** The next of the lines that have come already. It saves a long log the cost of waiting for each. */
  take(): Line | undefined {
    const { log, waiting } = this;
    try {
      if (this.isTrace && typeof waiting[0] === 'string') {
        this.waiting = entriesOfTrace(waiting[0]);
        return this.take();
      }
      while (this.taken < waiting.length) {
        const item = waiting[this.taken++] as string | Entry;
        const number = ++this.linesRead;
        if (typeof item === 'string' && !item.trim()) continue;
        const line =
          typeof item === 'string'
            ? readLine(item, this.by, log, number)
            : { entry: item, run: '', fields: undefined, log, number: number - 1 };
        this.vet?.(line);
        return line;
      }
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const location = { file: log.name, line: this.isTrace ? 1 : this.linesRead };
      throw new Refusal(error.problem.reason, error.message, { ...error.problem, location });
    }
  }

  private async fill(): Promise<void> {
    const { value: text } = await this.texts.next();
    const last = this.cutter.unfinished;
    if (text !== undefined) this.cut(text);
    else [this.waiting, this.taken, this.hasEnded] = [last ? [last] : [], 0, true];
  }

  private cut(text: string): void {
    [this.waiting, this.taken] = [this.cutter.add(text), 0];
    if (this.cutter.unfinished.length > LONGEST_LINE) refuse(`${this.log.name} has a line of over 16 MiB`);
  }
}

export function placeOf({ log, number, fields }: Line): SourceLocation {
  return { file: log.name, line: fields ? number : 1 };
}

/** Throws a Refusal with no location. */
function readLine(text: string, by: string | undefined, log: LogFile, number: number): Line {
  let fields: unknown;
  try {
    fields = parseLine(text, ['picks', 'state', by ?? '']);
  } catch {
    refuse('the line is not JSON', 'A log has one object on each line.');
  }
  if (!isObject(fields)) refuse('the line is not a JSON object', 'A log has one object on each line.');
  const [action, picks, state] = [fields.action ?? undefined, fields.picks ?? undefined, fields.state ?? undefined];
  if (action !== undefined && typeof action !== 'string') refuse('"action" is not a string');
  if (picks !== undefined && !isObject(picks)) refuse('"picks" is not an object');
  if (state !== undefined && !isObject(state)) refuse('"state" is not an object');
  if (action === undefined && Object.keys(state ?? {}).length + Object.keys(picks ?? {}).length === 0) {
    refuse('the line says nothing of a step', 'Give it an "action", "picks" or a "state", or leave it out.');
  }
  const entry = { action, picks, state } as Entry;
  const run = by === undefined ? '' : fields[by];
  if (typeof run !== 'string' && typeof run !== 'number') {
    refuse(`the line has no string or number "${String(by)}" to tell its run by`);
  }
  if (text.includes(LOST) && JSON.stringify([entry, run]).includes(LOST))
    refuse('the line has bytes that are not UTF-8');
  return { entry, run: String(run), fields, text, log, number };
}

function refuse(cause: string, advice?: string): never {
  throw new Refusal('bad-input', cause, { advice });
}
