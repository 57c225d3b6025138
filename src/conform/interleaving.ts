/** Looks for an order in which the model allows the lines of several logs, each of which keeps its own. */
import type { Failure } from '../../engines/core/ir/failure.js';
import type { Line, LineSource } from './log.js';
import type { Pace, Work } from './pace.js';
import { NARROWED, type Position, type Tracker } from './tracker.js';

/** A line that fits no step from there. */
export interface Misfit {
  from: Position;
  line: Line;
  /** Why it may have been possible all the same. */
  doubt: Failure | undefined;
  /** The next lines of the other logs, which fit none either. */
  others: Line[];
}

/** How many lines of each log have been taken, and where one order of those has led. */
interface Cut {
  taken: number[];
  position: Position;
  /** How many of those lines were impossible in another order. Each speaks for this one. */
  merit: number;
}

/** The lines of a log that some cut has yet to take. */
class Window {
  private lines: Line[] = [];
  private first = 0;
  private hasEnded = false;

  constructor(private readonly source: LineSource) {}

  at(place: number): Line | undefined {
    return this.lines[place - this.first];
  }

  *cover(low: number, high: number): Work<void> {
    if (2 * (low - this.first) > this.lines.length)
      [this.lines, this.first] = [this.lines.slice(low - this.first), low];
    while (!this.hasEnded && high >= this.first + this.lines.length) {
      const line = yield* this.source.next();
      if (line) this.lines.push(line);
      else this.hasEnded = true;
    }
  }
}

export interface Interleaving {
  tracker: Tracker;
  pace: Pace;
  /** How many cuts of one length it keeps. */
  breadth: number;
  /** It is called once for each line that is taken, with the positions that are still wanted. */
  onStep: (wanted: () => Position[]) => void;
}

/** It takes one more line in every way at once. If there is no order, it gives a line that stops one of the longest. */
export function* misfitAmong(
  sources: LineSource[],
  start: Position,
  { tracker, pace, breadth, onStep }: Interleaving,
): Work<Misfit | undefined> {
  const windows = sources.map((source) => new Window(source));
  const sizes = sources.map(({ size }) => (sources.every((each) => each.size > 0) ? size : 1));
  const refused = new WeakSet<Line>();
  let cuts: Cut[] = [{ taken: sources.map(() => 0), position: start, merit: 0 }];
  let doubt: Failure | undefined;
  for (;;) {
    for (const [log, window] of windows.entries()) {
      const places = cuts.map(({ taken }) => taken[log] as number);
      yield* window.cover(
        places.reduce((a, b) => Math.min(a, b)),
        places.reduce((a, b) => Math.max(a, b)),
      );
    }
    const longer = new Map<string, Cut>();
    for (const { taken, position, merit } of cuts) {
      for (const [log, window] of windows.entries()) {
        const place = taken[log] as number;
        const line = window.at(place);
        if (!line) continue;
        const next = tracker.after(position, line.entry) ?? (yield* tracker.search(position, line.entry));
        if (next.states.length === 0) {
          // An order that was lost here is lost for good, whatever a later line tells of the state.
          doubt = next.doubt === NARROWED ? NARROWED : (doubt ?? next.doubt);
          refused.add(line);
          continue;
        }
        const cut = { taken: taken.with(log, place + 1), position: next, merit: merit + Number(refused.has(line)) };
        const key = `${cut.taken.join()} ${next.states.join()} ${next.doubt?.message ?? ''}`;
        if (cut.merit > (longer.get(key)?.merit ?? -1)) longer.set(key, cut);
      }
      if (pace.isOver) yield;
    }
    if (longer.size === 0) {
      const [{ taken, position }] = cuts as [Cut];
      const [line, ...others] = windows.flatMap((window, log) => window.at(taken[log] as number) ?? []);
      return line && { from: position, line, doubt, others };
    }
    cuts = [...longer.values()];
    if (cuts.length > breadth) {
      cuts = likeliest(cuts, breadth, sizes);
      doubt = NARROWED;
    }
    onStep(() => cuts.map(({ position }) => position));
  }
}

/**
 * Processes mostly run side by side, so half of those that it keeps have taken about the same share of each log. The
 * others have the most merit, as where one process waits for what the others send, in an order that only it shows.
 */
function likeliest(cuts: Cut[], count: number, sizes: number[]): Cut[] {
  const imbalanceOf = ({ taken }: Cut): number =>
    taken.reduce((sum, lines, log) => sum + lines ** 2 / (sizes[log] ?? 1), 0);
  const byBalance = cuts
    .map((cut) => ({ cut, imbalance: imbalanceOf(cut) }))
    .sort((a, b) => a.imbalance - b.imbalance)
    .map(({ cut }) => cut);
  const balanced = byBalance.splice(0, count >> 1);
  return [...balanced, ...byBalance.sort((a, b) => b.merit - a.merit).slice(0, count - balanced.length)];
}
