/** Finds the counterexample of a run, and the bounds that could have faked it. */
import type { Counterexample, ViolationReason } from '../../evidence.js';
import type { Run } from '../../host.js';
import type { Artefacts, Part } from './artefacts.js';
import { claimsOf, interleaves, refinementOf } from './ast.js';
import { announcedFailure, type Announcement, type Closing } from './closing.js';
import { panicked } from './diagnosis.js';
import type { SearchMode } from './flags.js';
import { standsAt, type Limit } from './graph.js';
import { assumesFairChoice } from './properties.js';
import { loopStart, traceOf, type Link } from './trace.js';

export interface Failure {
  counterexample: Counterexample;
  part: Part | undefined;
  /** Whether this limit may have caused the failure by cutting the graph. */
  mayStemFrom: (limit: Limit) => boolean;
  /** The failure rests on the whole graph, not only on the states of its trace. */
  global: boolean;
}

const DESCRIPTIONS: Partial<Record<ViolationReason, string>> = {
  'transition-violated': 'a step violates the assertion',
  'liveness-violated': 'a behaviour violates the liveness assertion',
  'state-unreachable': 'no reachable state satisfies the assertion',
  'refinement-violated': 'a step has no counterpart in the abstract spec',
  deadlock: 'deadlock: no action is enabled in the last state',
};

export function failureIn(run: Run, closing: Closing, artefacts: Artefacts, search: SearchMode): Failure | undefined {
  const { parts } = artefacts;
  const part =
    parts.find(({ errorPath, graph }) => errorPath ?? graph?.failed.length) ??
    parts.find(({ missed }) => missed?.certain) ??
    parts.find(({ graph, config }) => config && !graph);
  const isComposed = artefacts.compositionFailed || crashedDrawingComposition(run);
  const found = isComposed ? ofComposition(closing, artefacts) : ofPart(run, closing, part, search);
  if (!found) return undefined;

  const { reason } = found;
  const path = part?.errorPath ?? part?.missed?.path ?? [];
  const lasso = reason === 'liveness-violated';
  const start = lasso ? (part?.missed?.start ?? loopStart(path)) : undefined;
  const global = reason === 'state-unreachable' || (lasso && part !== undefined && assumesFairChoice(part));
  const refinement = reason === 'refinement-violated' ? refinementOf(artefacts.ast) : undefined;
  const counterexample: Counterexample = {
    reason,
    message: (DESCRIPTIONS[reason] ?? 'the assertion is violated') + (part?.name ? ` in ${part.name}.fizz` : ''),
    advice:
      reason === 'deadlock'
        ? 'If the model is meant to stop there, add "deadlock_detection: false" to its front matter.'
        : undefined,
    violated: refinement ? [refinement] : found.names,
    trace: path.length > 0 ? traceOf(path, start) : null,
  };

  // Being stuck, in a state or in a loop, is what a bound can fake: it withholds the action that would move on.
  const stuck = lasso ? path.slice(start ?? -1) : reason === 'deadlock' ? path.slice(-1) : [];
  const mayStemFrom = (limit: Limit): boolean => {
    if (!global) return stuck.some(({ Node }) => standsAt(Node, limit));
    if (limit.name === 'max_actions') return (closing.visited ?? Infinity) >= limit.value;
    return !part?.ast || interleaves(part.ast);
  };
  return { counterexample, part, mayStemFrom, global };
}

function ofPart(run: Run, closing: Closing, part: Part | undefined, search: SearchMode): Announcement | undefined {
  const recorded = part && recordedFailure(part);
  if (recorded) return recorded;
  if (part?.missed?.certain) return { reason: 'liveness-violated', names: [part.missed.assertion] };
  if (part?.errorPath) {
    // A simulation has no closing mark, so its last failure is the engine's own.
    const text = search.simulated
      ? run.stdout.slice(run.stdout.lastIndexOf('\nFAILED: Model checker failed') + 1)
      : closing.text;
    const announced = announcedFailure(text);
    if (announced?.reason === 'liveness-violated' && announced.names.length === 0) {
      return { ...announced, names: lastCheckedLiveness(text, part) };
    }
    return announced ?? { reason: 'invariant-violated', names: [] };
  }
  // With no file to back it, text counts only if the search ended by itself: else the last words may be the spec's.
  if (search.simulated || run.stoppedBy !== 'exit' || panicked(run)) return undefined;
  return announcedFailure(closing.text) ?? announcedFailure(run.stderr);
}

function recordedFailure({ ast, errorPath, graph }: Part): Announcement | undefined {
  const claims = claimsOf(ast);
  const last: Link | undefined = errorPath?.at(-1);
  const candidates: [ViolationReason, number[] | undefined][] = [
    ['invariant-violated', last?.Node.failedInvariants?.[0] ?? graph?.failed],
    ['transition-violated', last?.FailedInvariants?.[0]],
  ];
  const [reason, indexes] = candidates.find(([, failed]) => failed?.length) ?? [];
  return reason && indexes && { reason, names: indexes.flatMap((index) => claims[index]?.name ?? []) };
}

/** An entry of an `invariants:` block has no name to print, but FizzBee stops at the first that fails. */
function lastCheckedLiveness(text: string, { ast }: Part): string[] {
  const checked = text.match(/^Checking (always eventually|eventually always)/gm)?.length ?? 0;
  const claim = claimsOf(ast).filter(({ kind }) => kind === 'liveness')[checked - 1];
  return claim ? [claim.name] : [];
}

/** FizzBee can crash as it draws a composition's broken step, before it has written any file. */
function crashedDrawingComposition(run: Run): boolean {
  return panicked(run) && /^main\.dumpComposedFailed(Node|Transition)\(/m.test(run.stderr);
}

function ofComposition({ text }: Closing, { ast }: Artefacts): Announcement {
  const [, what, indexes = ''] =
    /^Composed (state|transition) failed invariants: map\[0:\[([\d ]+)\]/m.exec(text) ?? [];
  const names = (indexes.match(/\d+/g) ?? []).flatMap((index) => claimsOf(ast)[Number(index)]?.name ?? []);
  return { reason: what === 'transition' ? 'transition-violated' : 'invariant-violated', names };
}
