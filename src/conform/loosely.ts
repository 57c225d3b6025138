/**
 * Shows a line of one process to be impossible without trying each order of the others' lines. It lets those come in any
 * order and any number of times, which allows more than the logs do. A line that still fits nothing fits no interleaving.
 */
import type { Followed, Wanted } from './followed.js';
import type { LogFile } from './log-file.js';
import { LogReader, type Line } from './log.js';
import type { Pace, Work } from './pace.js';
import { Tracker } from './tracker.js';

/** It is a short cut, so it gives up early. */
const MOST_KINDS_OF_STEP = 500;
const MOST_STEPS_FOR_A_LINE = 50_000;

export interface Looseness {
  model: Followed;
  logs: LogFile[];
  hidden: Wanted[];
  isMidRun: boolean;
  pace: Pace;
}

/** False if it cannot tell. It reads the logs again. */
export function* isImpossibleInAnyOrder(
  stuck: Line,
  { model, logs, hidden, isMidRun, pace }: Looseness,
): Work<boolean> {
  const steps = new Map<string, Wanted>();
  for (const log of logs.filter((each) => each !== stuck.log)) {
    const reader = new LogReader(log, undefined);
    yield reader.open();
    for (let line; (line = yield* reader.next());) {
      const step = { action: line.entry.action, picks: line.entry.picks };
      if (steps.set(JSON.stringify(step), step).size > MOST_KINDS_OF_STEP) return false;
    }
  }
  const unlogged = [...hidden, ...steps.values()];
  const maxStates = Math.ceil(MOST_STEPS_FOR_A_LINE / (unlogged.length + 1));
  const tracker = new Tracker(model, unlogged, { breadth: maxStates, maxStates }, pace);
  const reader = new LogReader(stuck.log, undefined);
  yield reader.open();
  let position = tracker.start(isMidRun);
  for (let line; (line = yield* reader.next()) && line.number <= stuck.number;) {
    position = tracker.after(position, line.entry) ?? (yield* tracker.search(position, line.entry));
    if (position.doubt || model.isCrowded) return false;
    if (position.states.length === 0) return true;
  }
  return false;
}
