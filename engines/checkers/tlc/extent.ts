/** How far a search had come, from TLC's reports of progress. */
import type { Evidence } from '../../evidence.js';
import type { Command } from '../../host.js';
import { namesIn } from '../../languages/tla/config.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { CODES, type Message } from './messages.js';

const REPORT_SECONDS = { least: 2, most: 60 };
const REPORTS_WITH_LOOP_SEARCH = 20;
const REPORT = /^Progress\((\d+)\).*?([\d,]+) states left on queue/;
const INITIAL = /([\d,]+) (?:distinct states? generated|of them distinct)/;

/**
 * TLC otherwise reports once a minute, and 1.7.4 always does. With a temporal property, it also stops to search for a
 * loop at each report, so there the reports are only as many as it takes to have a late one when time runs out.
 */
export function reportingOften(command: Command, { config }: TlaModel, deadline = Infinity): Command {
  const { least, most } = REPORT_SECONDS;
  const spread = Math.floor((deadline - Date.now()) / 1000 / REPORTS_WITH_LOOP_SEARCH);
  const seconds = namesIn(config, 'PROPERTY').length > 0 ? Math.min(Math.max(least, spread), most) : least;
  return { ...command, env: { ...command.env, JDK_JAVA_OPTIONS: `-Dtlc2.TLC.progressInterval=${seconds}` } };
}

export function extentOf(messages: Message[]): Pick<Evidence, 'extent' | 'distinctStates'> {
  const numberOf = (digits = ''): number => Number(digits.replaceAll(',', ''));
  const started = messages.find(({ code }) => code === CODES.initialStates || code === CODES.initialStatesWithRepeats);
  const initial = numberOf(INITIAL.exec(started?.text ?? '')?.[1]);
  const reports = messages.flatMap(({ code, text }) => {
    const [, depth, queued] = (code === CODES.progress ? REPORT.exec(text) : null) ?? [];
    return depth ? [{ depth: numberOf(depth), queued: numberOf(queued) }] : [];
  });
  const last = reports.at(-1);
  if (!last) return initial > 0 ? { distinctStates: initial } : {};
  // A stop can empty the queue.
  if (last.queued === 0) return { extent: { depth: last.depth } };
  const before = reports.at(-2)?.queued ?? initial;
  return { extent: { ...last, queueGrowing: last.queued === before ? undefined : last.queued > before } };
}
