/**
 * The short forms of rsm's results. A trace as JSON repeats every variable in every state, so these tell it as the
 * terminal does. Each is undefined where there is nothing to save.
 */
import type { Trace } from '../../engines/evidence.js';
import { shortenedTrace } from '../../engines/kit/trace.js';
import type { DiffResult, ModelDiff } from '../diff/types.js';
import type { ExploreResult } from '../explore/types.js';
import type { MutantStatus, MutationResult } from '../mutate/types.js';
import { renderDiff } from '../report/diff/terminal.js';
import { renderPosition } from '../report/explore/lines.js';
import { paletteFor } from '../report/palette.js';
import { details, paragraphs } from '../report/result.js';
import { dialectOf } from '../report/story/changes.js';
import { storyOf } from '../report/story/index.js';
import { renderSweep } from '../report/sweep.js';
import { renderStory } from '../report/trace.js';
import { renderProfile } from '../report/profile.js';
import type { SweepResult } from '../sweep/types.js';
import type { Result } from '../verdict/result.js';

const PLAIN = paletteFor();
/** A text that had to be cut to fit a reply would lose its end, where the violation is. */
const LONGEST_TEXT = 12_000;
const TRACE_LENGTHS = [Infinity, 60, 20, 6];

export function shortResult(result: Result): object | undefined {
  if (!result.trace && !result.properties.some(({ trace }) => trace)) return undefined;
  const text = told((longest) =>
    paragraphs([
      ...renderProfile(result.profile, PLAIN),
      ...details({ ...withShortTraces(result, longest), advice: null }, PLAIN),
    ]),
  );
  const properties = result.properties.map(({ name, status }) => ({ name, status }));
  return { ...without(result, 'trace', 'why', 'blocked', 'profile', 'markedLine', 'engineOutput'), properties, text };
}

export function shortSweep(sweep: SweepResult): object | undefined {
  if (sweep.results.length === 0) return undefined;
  const text = told((longest) =>
    renderSweep({ ...sweep, results: sweep.results.map((entry) => withShortTraces(entry, longest)) }, PLAIN),
  );
  const results = sweep.results.map((entry) => {
    const { spec, name, config, verdict, reason, message, location, asExpected, warnings } = entry;
    const remarks = { location: location ?? undefined, warnings: warnings.length > 0 ? warnings : undefined };
    return { spec, name, config, verdict, reason, message, asExpected, ...remarks };
  });
  return { ...sweep, results, text };
}

export function shortMutation(result: MutationResult): object | undefined {
  const { original, mutants } = result;
  if (!original) return undefined;
  const those = (status: MutantStatus): object[] =>
    mutants
      .filter((mutant) => mutant.status === status)
      .map((mutant) => without(mutant, 'status', 'killedBy', 'reason', status === 'survived' ? 'message' : 'status'));
  return {
    ...without(result, 'mutants', 'original'),
    survived: those('survived'),
    undecided: those('undecided'),
    original: original.verdict === 'PASS' ? undefined : (shortResult(original) ?? original),
  };
}

export function shortWalk(walk: ExploreResult): object {
  const { answers, trace, spec } = walk;
  // The last command may have asked for another list of steps.
  const end = answers.findLast(({ position }) => position)?.position ?? walk.end;
  const dialect = dialectOf(spec);
  const text = told((longest) =>
    paragraphs([
      trace && trace.states.length > 1
        ? renderStory(storyOf('The walk', shortenedTrace(trace, longest), dialect, Infinity), PLAIN)
        : [],
      renderPosition(end, dialect, PLAIN),
    ]),
  );
  return {
    ...without(walk, 'start', 'end', 'trace'),
    answers: answers.map((answer) => without(answer, 'position', 'trace')),
    text,
  };
}

export function shortDiff(result: DiffResult): object | undefined {
  const models = 'results' in result ? result.results : [result];
  if (!models.some(({ gained, lost }) => gained ?? lost)) return undefined;
  const text = told((longest) => renderDiff(withShortRuns(result, longest), PLAIN));
  if (!('results' in result)) return { ...without(result, 'gained', 'lost'), text };
  const results = models.map(({ spec, status, verdict, message }) => ({ spec, status, verdict, message }));
  return { ...result, results, text };
}

export function withShortTraces<R extends Result>(result: R, longest: number): R {
  const cut = (trace: Trace): Trace => shortenedTrace(trace, longest);
  const properties = result.properties.map((each) => (each.trace ? { ...each, trace: cut(each.trace) } : each));
  return { ...result, properties, trace: result.trace && cut(result.trace) };
}

export function withShortRuns(result: DiffResult, longest: number): DiffResult {
  const cut = (trace: Trace | null): Trace | null => trace && shortenedTrace(trace, longest);
  const short = (each: ModelDiff): ModelDiff => ({ ...each, gained: cut(each.gained), lost: cut(each.lost) });
  return 'results' in result ? { ...result, results: result.results.map(short) } : short(result);
}

/** With as much of each trace as there is room for. */
function told(linesWith: (longestTrace: number) => string[]): string {
  let text = '';
  for (const longest of TRACE_LENGTHS) {
    text = linesWith(longest).join('\n').trim();
    if (text.length <= LONGEST_TEXT) break;
  }
  return text;
}

function without<T extends object>(whole: T, ...names: (keyof T)[]): object {
  return Object.fromEntries(Object.entries(whole).filter(([name]) => !names.includes(name as keyof T)));
}
