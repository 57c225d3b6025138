/** Looks for a shorter way to make a program go wrong than the path on which it first did. */
import { Approaches } from './cover.js';
import type { StateSpace } from './state-space.js';
import type { Discovery, Script, Trial } from './trial.js';

/** Each search gives up after this long. */
const SEARCH_MS = 10_000;

export async function shortened(
  model: StateSpace,
  trial: Trial,
  first: Discovery,
  forbidden: boolean,
): Promise<Discovery> {
  let best = first;
  /** False if none of the scripts goes wrong. */
  const improve = async (scripts: Iterable<Script>, until: number): Promise<boolean> => {
    for (const script of scripts) {
      if (performance.now() > until || !trial.hasTime) break;
      const found = await play(model, trial, script, forbidden);
      if (found) return Boolean((best = found));
    }
    return false;
  };
  try {
    await improve(nearestFirst(model, best.script.labels.length, forbidden), performance.now() + SEARCH_MS);
    // A fault in state that the model lacks may need a way that is not the model's shortest.
    const until = performance.now() + SEARCH_MS;
    while (await improve(withoutAStretch(best.script), until));
  } catch {
    // The mismatch stands, whatever the program does afterwards.
  }
  return best;
}

/** Unless forbidden steps are on trial, it gives up at one. */
async function play(
  model: StateSpace,
  trial: Trial,
  { start, labels }: Script,
  forbidden: boolean,
): Promise<Discovery | undefined> {
  let found = await trial.reset(start);
  for (const label of labels) {
    const { states } = trial;
    const isAllowed = states.some((state) => model.edgesFrom(state).some((edge) => edge.label === label));
    if (found || states.length === 0 || !(isAllowed || forbidden)) break;
    found = await trial.step(label);
  }
  return found;
}

/** Each step of each state, by the shortest way there, as long as that is shorter than `length`. */
function* nearestFirst(model: StateSpace, length: number, forbidden: boolean): Generator<Script> {
  const approaches = new Approaches(model);
  for (const state of approaches.order) {
    const { start, edges } = approaches.to(state);
    if (edges.length + 1 >= length) return;
    const way = edges.map(({ label }) => label);
    const steps = new Set((forbidden ? model.labels : model.edgesFrom(state)).map(({ label }) => label));
    for (const label of steps) yield { start, labels: [...way, label] };
  }
}

/** The longest cuts first. The last step always stays. */
function* withoutAStretch({ start, labels }: Script): Generator<Script> {
  for (let size = labels.length - 1; size > 0; size--) {
    for (let at = 0; at + size < labels.length; at++) yield { start, labels: labels.toSpliced(at, size) };
  }
}
