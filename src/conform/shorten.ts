/** Looks for a shorter way to make a program go wrong than the path on which it first did. */
import { Approaches } from './routes.js';
import type { Edge, StateSpace } from './state-space.js';
import type { Discovery, Script, Trial } from './trial.js';

/** Each search gives up after this long. */
const SEARCH_MS = 10_000;

/** `probes` has the steps that may be tried where the model forbids them. */
export async function shortened(model: StateSpace, trial: Trial, first: Discovery, probes: Edge[]): Promise<Discovery> {
  const approaches = new Approaches(model);
  const probed = new Set(probes.map(({ label }) => label));
  let best = first;
  /** False if none of the scripts goes wrong. */
  const improve = async (scripts: Iterable<Script>, until = performance.now() + SEARCH_MS): Promise<boolean> => {
    for (const script of scripts) {
      if (performance.now() > until || !trial.hasTime) break;
      const found = await play(model, trial, script, probed);
      if (found && isAlike(found, first)) return Boolean((best = found));
      if (found?.failure && found.script.steps.length === 0) throw new Error('the program no longer starts');
    }
    return false;
  };
  try {
    await improve(endingsOf(first, approaches));
    // Each further try at a hang would cost the whole limit for a reply.
    if (first.isHang) return best;
    await improve(nearestFirst(model, approaches, best, probes));
    // A fault in state that the model lacks may need a way that is not the model's shortest.
    const until = performance.now() + SEARCH_MS;
    while ((await improve(withoutALoop(best), until)) || (await improve(withoutAStretch(best.script), until)));
  } catch {
    // What was found stands, whatever the program does afterwards.
  }
  return best;
}

/** Any mismatch refutes the program. A failure must be the same one, since the first may have left damage behind. */
function isAlike(found: Discovery, first: Discovery): boolean {
  if (!found.failure || !first.failure) return !found.failure && !first.failure;
  const [step, firstStep] = [found.script.steps.at(-1), first.script.steps.at(-1)];
  if (step?.label === firstStep?.label) return true;
  return step?.action === firstStep?.action && found.failure.message === first.failure.message;
}

/** It gives up at a forbidden step that is not on trial. */
async function play(
  model: StateSpace,
  trial: Trial,
  { start, steps }: Script,
  probed: ReadonlySet<number>,
): Promise<Discovery | undefined> {
  let found = await trial.reset(start);
  for (const step of steps) {
    const { states } = trial;
    const isAllowed = states.some((state) => model.edgesFrom(state).some(({ label }) => label === step.label));
    if (found || states.length === 0 || !(isAllowed || probed.has(step.label)) || !trial.hasTime) break;
    found = await trial.step(step);
  }
  return found;
}

/** The last step, then the last two, four and so on, each by the shortest way to where they began. */
function* endingsOf({ script: { steps }, states }: Discovery, approaches: Approaches): Generator<Script> {
  for (let kept = 1; kept < steps.length; kept *= 2) {
    const { start, edges } = approaches.to(states[steps.length - kept] as number);
    if (edges.length + kept < steps.length) yield { start, steps: edges.concat(steps.slice(-kept)) };
  }
}

/** Each step of each state by the shortest way there. Ties are tried too, so that the plan does not pick the winner. */
function* nearestFirst(model: StateSpace, approaches: Approaches, best: Discovery, probes: Edge[]): Generator<Script> {
  const { steps } = best.script;
  for (const state of approaches.order) {
    const { start, edges } = approaches.to(state);
    if (edges.length >= steps.length) return;
    for (const step of new Map([...probes, ...model.edgesFrom(state)].map((each) => [each.label, each])).values())
      if (!best.failure || step.action === steps.at(-1)?.action) yield { start, steps: [...edges, step] };
  }
}

/** Without the steps that change nothing, and then without a stretch that comes back to its state, the longest first. */
function* withoutALoop({ script: { start, steps }, states }: Discovery): Generator<Script> {
  const moves = steps.filter((_, at) => at === steps.length - 1 || states[at] !== states[at + 1]);
  if (moves.length < steps.length) yield { start, steps: moves };
  const lastVisits = new Map(states.map((state, at) => [state, at]));
  const loops = states.map((state, at) => ({ at, size: (lastVisits.get(state) as number) - at }));
  for (const { at, size } of loops.filter((loop) => loop.size > 0).sort((a, b) => b.size - a.size))
    yield { start, steps: steps.toSpliced(at, size) };
}

/** The longest cuts first. The last step always stays. */
function* withoutAStretch({ start, steps }: Script): Generator<Script> {
  for (let size = steps.length - 1; size > 0; size--) {
    for (let at = 0; at + size < steps.length; at++) yield { start, steps: steps.toSpliced(at, size) };
  }
}
