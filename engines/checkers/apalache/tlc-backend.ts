/** With `--backend=tlc` the result file has no trace, and calls a false assumption a violation. TLC's own text tells. */
import type { Evidence, Gap } from '../../evidence.js';
import { MORE_HEAP, opening, outOfMemory } from '../../kit/endings.js';
import { mapSteps } from '../../kit/trace.js';
import { initialTrace, traceOf } from '../tlc/trace.js';
import { FAIRNESS_INVARIANT, type HookReply } from './faults/protocol.js';

const UNHELPFUL =
  /^(TLC threw an unexpected exception|This was probably caused|See the User Output|The exception was a)/;
const PROGRESS = /^Progress\((\d+)\).* ([\d,]+) distinct states found.* ([\d,]+) states left on queue/gm;

export function statesIn(text: string): number | undefined {
  const count = [...text.matchAll(/^\d+ states generated, (\d+) distinct states found/gm)].at(-1)?.[1];
  return count === undefined ? undefined : Number(count);
}

/** TLC counts a state each time that init or a step gives it. */
export function tookStep(text: string): boolean {
  const initial = /^Finished computing initial states: (\d+)/m.exec(text)?.[1];
  const all = [...text.matchAll(/^(\d+) states generated, \d+ distinct states found/gm)].at(-1)?.[1];
  return Number(all) > Number(initial);
}

/** How far the search had come at its last report. */
export function progressIn(text: string): Evidence {
  const reports = [...text.matchAll(PROGRESS)].map((match) =>
    match.slice(1).map((each) => Number(each.replaceAll(',', ''))),
  );
  const [depth, distinctStates, queued] = reports.at(-1) ?? [];
  const before = reports.at(-2)?.[2];
  if (queued === undefined) return {};
  return {
    distinctStates,
    extent: { depth, queued, queueGrowing: before === undefined || before === queued ? undefined : queued > before },
  };
}

/** Why TLC stopped, where it found no counterexample. */
export function tlcFailure(text: string): Evidence {
  if (/OutOfMemoryError|ran out of memory/.test(text)) return { failure: undefined, gaps: [outOfMemory(MORE_HEAP)] };
  const start = text.search(/^(Error: |Semantic errors:|\*\*\*Parse Error)/m);
  if (start < 0) return {};
  const output = text.slice(start).replace(/^Error: /, '');
  const [paragraph = ''] = output.split(/^Error: /m);
  const lines = paragraph.split('\n').filter((line) => line.trim() && !UNHELPFUL.test(line));
  const message = `TLC stopped: ${lines.slice(0, 4).join(' ').replace(/^: /, '')}`;
  return { failure: { reason: 'evaluation-error', message, output: opening(output) } };
}

/** Why a run that had invariants for fairness says nothing of the property. Undefined if they did not stop it. */
export function fairnessGap(
  assumptions: NonNullable<HookReply['fairness']>,
  text: string,
  { failure }: Evidence,
): Gap | undefined {
  if (assumptions.length === 0) return undefined;
  const violated = new RegExp(
    String.raw`^Error: Invariant ${FAIRNESS_INVARIANT.replace('::', '_')}(\d+) is violated`,
    'm',
  );
  const broken = assumptions[Number(violated.exec(text)?.[1])];
  if (broken) {
    const action = /^(action(All|Any)|assign|)$/.test(broken.action) ? 'an action' : broken.action;
    return {
      reason: 'property-skipped',
      message: `fairness to ${action} is assumed where the step cannot take it, which rules out behaviours of the model`,
      advice: 'Put the action in the step, or assume fairness only of actions that the step can take.',
      location: broken.location,
    };
  }
  if (!failure) return undefined;
  const message = 'TLC could not tell whether the step can take each action that is assumed to be fair';
  return { reason: 'checker-fault', message, advice: 'Use --engine builtin.', location: assumptions[0]?.location };
}

export function readTlcText(stdout: string, step: string): Pick<Evidence, 'counterexample' | 'failure'> {
  const error = /^Error: (.*)/m.exec(stdout)?.[1] ?? '';
  if (error.startsWith('Assumption')) {
    return { failure: { reason: 'assumption-false', message: 'an assumption of the spec is false', output: error } };
  }
  const printed = [...stdout.matchAll(/^(?:State \d+: |Back to state \d+).*(?:\n.+)*/gm)].map(([text]) => text);
  const printedTrace = initialTrace(stdout) ?? traceOf(printed);
  if (!printedTrace) return {};
  // TLC's labels name parts of the generated TLA+, which the author never saw.
  const trace = mapSteps(printedTrace, ({ action, values }) => ({
    action: action === null || /^(?!q_)\w+$/.test(action) ? action : step,
    values,
  }));
  return {
    counterexample: {
      reason: 'invariant-violated',
      message: 'the invariant is violated',
      violated: [],
      trace,
    },
  };
}
