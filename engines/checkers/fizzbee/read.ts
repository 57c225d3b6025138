/** Reads one FizzBee run. Pure, so that it tests on recordings. */
import type { Bound, Evidence, Gap } from '../../evidence.js';
import { OMISSION, type Run } from '../../host.js';
import { unrecognised } from '../../kit/endings.js';
import { flagValue } from '../../kit/flags.js';
import type { SourceFile } from '../../kit/source.js';
import type { Artefacts, Part } from './artefacts.js';
import { boundsInGraph, boundsOf, hookBounds, type Setting } from './bounds.js';
import { announcesPass, closingOf, graphSize, progressIn, type Closing } from './closing.js';
import { breakdown, deprecations, parseProblem } from './diagnosis.js';
import { searchModeOf, type SearchMode } from './flags.js';
import { assumesFairChoice, checksLiveness, hasLiveness, propertiesOf } from './properties.js';
import { vacuityIn } from './vacuity.js';
import { failureIn, type Failure } from './violation.js';

export interface Reading {
  /** Holds a counterexample even if one of the reached bounds may have faked it. */
  evidence: Evidence;
  /** The outcome rests on the whole graph. */
  global: boolean;
  /** Equal for two runs that built the same graphs; undefined if a graph was not completed. */
  graphSizes: string | undefined;
}

const DEPTH_FIRST: Gap = {
  reason: 'search-cut',
  message: 'the search was not breadth-first and may have met max_actions, so it can miss states inside that bound',
  advice: 'Drop --exploration_strategy.',
};

const GRAPHLESS: Gap = {
  reason: 'unsound-setting',
  message: '--experimental_no_graph skips crashes and exists assertions, and mistakes cycles for deadlocks',
  advice: 'Drop --experimental_no_graph.',
};

const GUIDED: Gap = {
  reason: 'search-cut',
  message: 'the search only followed the given trace',
  advice: 'Drop --trace, --trace-file and --trace-extend.',
};

export function readRun(run: Run, artefacts: Artefacts, spec: SourceFile, setting: Setting): Reading {
  const search = searchModeOf(setting.flags);
  search.simulated ||= run.stdout.startsWith('Simulation mode is enabled');
  const closing = closingOf(run.stdout, search.graphless);
  const size = graphSize(closing.text);
  const failure = failureIn(run, closing, artefacts, search);
  const { parts } = artefacts;

  const common: Evidence = {
    fault: parseProblem(run, spec),
    properties: propertiesOf(artefacts, search.guided),
    propertyAdvice: 'Add one at the top level, such as "always assertion Safe:" with a body that returns a condition.',
    distinctStates: parts.length === 1 && !search.simulated ? size?.states : undefined,
    vacuity: vacuityIn(parts),
    sampled: search.simulated ? { advice: 'Drop -x to search every state.', seed: seedOf(run, setting) } : undefined,
    warnings: parts
      .filter((part) => assumesFairChoice(part) && hasLiveness(part))
      .map(() => 'the "liveness" option assumes that every choice is fair, which passes specs that strict fails')
      .concat(deprecations(run)),
  };
  const outcome = failure
    ? refuted(failure, parts, search, setting)
    : {
        bounds: search.guided ? [] : parts.flatMap((part) => boundsInGraph(part, setting)),
        ...(/time|memory/.test(run.stoppedBy) && !size && progressIn(run.stdout)),
        ...(breakdown(run, spec) ?? completion(run, closing, parts, search)),
      };
  return {
    evidence: { ...common, ...outcome, bounds: [...hookBounds(setting.flags), ...(outcome.bounds ?? [])] },
    global: failure?.global ?? true,
    graphSizes: size && [...parts.map(({ graph }) => graph?.nodes), size.nodes].join(),
  };
}

function refuted(
  { counterexample, part, mayStemFrom, global }: Failure,
  parts: Part[],
  search: SearchMode,
  setting: Setting,
): Evidence {
  const { reason } = counterexample;
  if (search.graphless && reason === 'deadlock') return { gaps: [GRAPHLESS] };
  const own: Bound[] = part ? boundsOf(part, mayStemFrom, setting) : [];
  const mayBeShallower = global || reason === 'liveness-violated';
  if (
    search.depthFirst &&
    mayBeShallower &&
    own.some(({ name, reached }) => reached && name.startsWith('max_actions'))
  ) {
    return { gaps: [DEPTH_FIRST] };
  }
  // A step may lack a counterpart only because the abstract spec's search was cut.
  const others = reason === 'refinement-violated' ? parts.filter((each) => each !== part) : [];
  return { counterexample, bounds: [...own, ...others.flatMap((each) => boundsInGraph(each, setting))] };
}

/** For a run that exited 0 and found nothing. The banner counts only where the artefacts bear it out. */
function completion(run: Run, closing: Closing, parts: Part[], search: SearchMode): Evidence {
  const missing = (what: string): Evidence => ({ failure: unrecognised(`FizzBee exited 0, but ${what}`, run) });
  if (search.simulated) {
    const runs = /^(?:Stopped after|PASSED:) [1-9]\d* (?:simulation )?runs/m.test(run.stdout.slice(-2000));
    return runs ? {} : missing('completed no simulation run');
  }
  const complaint = /^[ \t]*(?:Error|WARNING: Trace execution incomplete|Model checker stopped|Interrupted).*/im.exec(
    closing.text,
  );
  if (complaint) return missing(`said: ${complaint[0].trim()}`);
  if (!announcesPass(closing.text)) return missing('gave no verdict');
  if (search.graphless) return { gaps: [GRAPHLESS] };
  if (search.guided) return { gaps: [GUIDED] };

  if (closing.text.includes(OMISSION) || run.stderr.includes(OMISSION)) return missing('printed more than rsm keeps');
  if (closing.queued !== 0) return missing('did not show an empty queue');
  if (!parts.every(({ ast, config, graph }) => ast && config?.options && graph)) {
    return missing('its state graph or its settings are missing or damaged');
  }
  // The closing text is that of the part that ran last.
  const last = parts.find(({ name }) => name === undefined) ?? parts.at(-1);
  if (!last || last.graph?.nodes !== graphSize(closing.text)?.nodes) return missing('its state graph is incomplete');
  if (checksLiveness(last) && hasLiveness(last) && !/^[ \t]*Checking (always|eventually) /im.test(closing.text)) {
    return missing('did not check liveness');
  }
  if (parts.some(({ config }) => config?.continuePathOnInvariantFailures)) {
    const message = 'continue_path_on_invariant_failures hides violated transition assertions';
    return { gaps: [{ reason: 'unsound-setting', message, advice: 'Remove that option.' }] };
  }
  const atDepth = parts.some(({ graph }) => graph?.reached.some(({ name }) => name === 'max_actions'));
  return search.depthFirst && atDepth ? { gaps: [DEPTH_FIRST] } : { finished: true, hasInitialState: true };
}

function seedOf(run: Run, { flags }: Setting): string | undefined {
  return /^FAILED.*\nseed: (-?\d+)$/m.exec(run.stdout)?.[1] ?? flagValue(flags, '--seed');
}
