/** TLC, with the built-in checker repeating its search. TLC computes some values wrongly, and its output cannot show it. */
import type { Checker, Job } from '../../checker.js';
import { amend, combine, type Evidence } from '../../evidence.js';
import { counted, grouped } from '../../kit/text.js';
import { loadModel } from '../../languages/tla/model.js';
import { withTranslations } from '../../languages/tla/pluscal/model.js';
import { nodesIn } from '../../languages/tla/syntax.js';
import { requestFor } from '../builtin/tla-request.js';
import { examine as examineOnTlc } from './examine.js';
import { OLD_TLC, WAY_UP } from './faults/rules.js';
import { checker as tlc } from './index.js';
import { inPlainWords } from './plain-words.js';
import { MOST_STATES_REPEATED, Scout } from './scout.js';
import { surveyed } from './survey.js';

/** Whoever has a counterexample is waiting to read it. */
const MOST_STATES_OF_A_VIOLATION = 10_000;
const OLD_FAULT = `TLC ${OLD_TLC} computes some values wrongly, and its output cannot show it`;
const SEE_EACH =
  'One of them is wrong; please report it. --engine builtin, and --no-second-opinion, show what each finds alone.';

export const checker: Checker = { ...tlc, examine };

async function examine(job: Job): Promise<Evidence> {
  if (job.mutant) return tlc.examine(job);
  const scout = new Scout(job);
  const evidence = await inPlainWords(await surveyed(job, scout, () => examineTwice(job, scout)), job);
  if (!evidence.counterexample) return evidence;
  const { withExplanation } = await import('../builtin/explain.js');
  return withExplanation(
    evidence,
    () => requestFor(withTranslations(loadModel(job.spec, job)), job).model.specification,
  );
}

async function examineTwice(job: Job, scout: Scout): Promise<Evidence> {
  const theirs = await examineOnTlc(job, scout);
  const onPass = passed(theirs) ? scout.secondOpinionOn(theirs) : undefined;
  const isDoubted = onPass !== undefined || isSuspectViolation(theirs, job);
  if (!job.wantsSecondOpinion || !(isDoubted || hasSettledFew(theirs))) return unconfirmed(theirs);

  let ours = await (onPass ?? scout.check());
  // TLC has passed a temporal property under SYMMETRY or VIEW only if its count is of a search without them.
  const isReduced = ours.gaps?.some(({ reason }) => reason === 'unsound-setting');
  if (onPass && isReduced && Number(ours.distinctStates) < Number(theirs.distinctStates))
    ours = await scout.checkUnreduced(theirs.version === OLD_TLC ? Infinity : undefined);
  // This throws if the check was cancelled meanwhile, which must leave no verdict to be cached.
  await job.proceed({ states: theirs.distinctStates ?? 0 });
  return withSettledConfirmed(isDoubted ? weighed(theirs, ours) : theirs, ours);
}

function passed({ finished, properties, counterexample, fault, failure, sampled, gaps }: Evidence): boolean {
  return Boolean(finished && properties?.length && !(counterexample ?? fault ?? failure ?? sampled ?? gaps?.length));
}

function isSuspectViolation(theirs: Evidence, job: Job): boolean {
  const { counterexample, fault, sampled, version, distinctStates = 0 } = theirs;
  if (!counterexample || fault || sampled || distinctStates > MOST_STATES_OF_A_VIOLATION) return false;
  // The built-in checker does not know the properties that these flags add.
  if (job.flags.some(({ name }) => name === '-invlevel' || name === '-postCondition')) return false;
  return version === OLD_TLC || buildsFunctions(job);
}

/** The false alarms that later builds are known to raise come from comparing functions, or sets of them. */
function buildsFunctions(job: Job): boolean {
  return loadModel(job.spec, job).modules.some(
    ({ tree }) => tree && nodesIn(tree).some(({ type }) => type === 'function_literal' || type === 'set_of_functions'),
  );
}

/** A check that has run out of time has none left for a second search. */
function hasSettledFew({ counterexample, properties, distinctStates = 0 }: Evidence): boolean {
  return Boolean(counterexample && properties?.some(({ holds }) => holds)) && distinctStates <= MOST_STATES_REPEATED;
}

/** An invariant holds beside a violation on the terms of a PASS: nobody disagrees, and the old TLC needs a second. */
function withSettledConfirmed(theirs: Evidence, ours: Evidence = {}): Evidence {
  const [count = 0, ourCount = 0] = [theirs.distinctStates, ours.distinctStates];
  const disagrees = ours.finished
    ? ourCount !== count
    : Boolean(ours.counterexample ?? ours.failure) || ourCount > count;
  const stands = (name: string): boolean =>
    !disagrees && (theirs.version !== OLD_TLC || Boolean(ours.properties?.find((each) => each.name === name)?.holds));
  const properties = theirs.properties?.map((each) => (each.holds ? { ...each, holds: stands(each.name) } : each));
  return { ...theirs, properties };
}

function unconfirmed(theirs: Evidence): Evidence {
  return theirs.version === OLD_TLC && passed(theirs)
    ? combine(theirs, { warnings: [`${OLD_FAULT}. ${WAY_UP}.`] })
    : withSettledConfirmed(theirs);
}

/** What stands, of a PASS or a violation on TLC, once the built-in checker has had its say. */
export function weighed(theirs: Evidence, ours: Evidence): Evidence {
  const doubted = (message: string, advice = SEE_EACH, location = ours.fault?.location): Evidence =>
    amend(theirs, {
      counterexample: undefined,
      failure: undefined,
      gaps: [{ reason: 'checker-fault', message, advice, location }],
    });

  if (theirs.counterexample) {
    const { violated, message, location } = theirs.counterexample;
    const claim = [...violated, message].join(': ');
    // Under a VIEW, the order of a search decides which states it meets.
    return passed(ours) && !hasView(ours)
      ? doubted(`TLC reports a counterexample (${claim}), but the built-in checker finds none`, SEE_EACH, location)
      : theirs;
  }

  if (ours.counterexample && !ours.fault) {
    // The interpreter has taken each of its steps, so it stands whatever TLC missed.
    const warnings = [
      'TLC passes this model. The counterexample is that of the built-in checker, which repeated the search.',
    ];
    return amend(theirs, { counterexample: ours.counterexample, finished: undefined, warnings });
  }
  // An assumption that has no value to the built-in checker is a limit of that checker, and says nothing of the search.
  const { fault, failure } = ours;
  const error = fault?.reason === 'assumption-false' ? fault : failure?.reason === 'evaluation-error' && failure;
  if (error) return doubted(`TLC passes it, but to the built-in checker ${error.message}`, SEE_EACH, error.location);

  const [count = 0, ourCount = 0] = [theirs.distinctStates, ours.distinctStates];
  const isWhole = ours.finished === true && !fault && !failure && !ours.gaps?.length;
  // A search that was cut short has still found the states that it counts.
  if (!hasView(ours) && (ourCount > count || (isWhole && ourCount < count)))
    return doubted(
      `TLC counts ${counted(count, 'state')}, but the built-in checker ${isWhole ? '' : 'at least '}${grouped(ourCount)}`,
    );
  if (isWhole) return { ...theirs, blocked: ours.blocked, secondOpinion: { engine: 'builtin', states: ourCount } };

  if (theirs.version !== OLD_TLC) return theirs;
  const why = (fault ?? failure ?? ours.gaps?.[0])?.message ?? 'the search did not finish';
  return doubted(`${OLD_FAULT}, and there is no second opinion: ${why}`, `${WAY_UP}.`);
}

function hasView({ bounds = [] }: Evidence): boolean {
  return bounds.some(({ name }) => name === 'VIEW');
}
