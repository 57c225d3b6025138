/** TLC's parser says where it gave up. rsm's own front end, reading the same modules, can often say what to mend. */
import { Refusal, type Evidence, type Problem } from '../../evidence.js';
import type { Task } from '../../language.js';
import { loadModel } from '../../languages/tla/model.js';
import { withTranslations } from '../../languages/tla/pluscal/model.js';

/** TLC's own words stay in the problem's output. */
export async function inPlainWords(evidence: Evidence, task: Task): Promise<Evidence> {
  const kind = evidence.fault ? 'fault' : 'failure';
  const theirs = evidence[kind];
  if (theirs?.reason !== 'parse-error' || theirs.advice || !theirs.location) return evidence;
  const ours = await ownProblem(task);
  // A mistake comes before the place where it is noticed. With advice to use TLC, the front end has found no cause.
  const { file, line } = theirs.location;
  const isSame = ours?.reason === theirs.reason && ours.location?.file === file && ours.location.line <= line;
  return isSame && !ours.advice?.includes('--engine tlc') ? { ...evidence, [kind]: { ...theirs, ...ours } } : evidence;
}

async function ownProblem(task: Task): Promise<Problem | undefined> {
  const { lowerModel } = await import('../../languages/tla/lower/index.js');
  try {
    lowerModel(withTranslations(loadModel(task.spec, task)), task.sources);
    return undefined;
  } catch (error) {
    return error instanceof Refusal ? error.problem : undefined;
  }
}
