/**
 * Asks whether the premises of each proof can hold together. It does so in a second pass over the script, because a
 * check that is added to the first would change the solver that Z3 picks for the author's own.
 */
import type { Evidence, Gap } from '../../evidence.js';
import { locationOf, type SourceFile } from '../../kit/source.js';
import { isCheck, type ScriptCommand } from '../../languages/smt/command.js';
import { hypothesisOf, premisesOf } from '../../languages/smt/premises.js';
import type { Check, Standing } from '../../languages/smt/scopes.js';
import type { Script } from '../../languages/smt/script.js';
import { answerOf, type Reply, type Request } from './protocol.js';

const BUILDS_THE_STACK = /^(assert|declare-|define-|push$|pop$|reset|set-logic$|set-option$)/;

export interface PremiseChecks {
  /** They follow the script's own commands. */
  requests: Request[];
  /** For an assertion, the index of the request that checks it together with those below it. */
  indexAfter: Map<ScriptCommand, number>;
  /** The same with only the assertion's hypothesis in its place. */
  indexWithin: Map<ScriptCommand, number>;
}

export function premiseChecks({ commands, checks }: Script): PremiseChecks {
  const checkIndexes = commands.flatMap((command, index) => (isCheck(command) ? index : []));
  const dependants = new Map<ScriptCommand, number[]>();
  const hypotheses = new Map<ScriptCommand, { term: string; premisesOfChecks: number[] }>();
  for (const [at, check] of checks.entries()) {
    const own = checkIndexes.slice(at, at + 1);
    const { certain, likely } = premisesOf(check);
    for (const { command } of [certain ?? [], likely ?? []].flat())
      dependants.set(command, [...(dependants.get(command) ?? []), ...own]);
    const term = hypothesisOf(check, commands);
    if (term && check.top) hypotheses.set(check.top.command, { term, premisesOfChecks: own });
  }

  const found: PremiseChecks = { requests: [], indexAfter: new Map(), indexWithin: new Map() };
  const add = (request: Request): number => commands.length + found.requests.push(request) - 1;
  const last = commands.findLastIndex((command) => dependants.has(command) || hypotheses.has(command));
  if (last >= 0) add({ text: '(reset)' });
  for (const command of commands.slice(0, last + 1)) {
    const hypothesis = hypotheses.get(command);
    if (hypothesis) {
      add({ text: `(push) (assert ${hypothesis.term})` });
      found.indexWithin.set(command, add({ text: '(check-sat)', premisesOfChecks: hypothesis.premisesOfChecks }));
      add({ text: '(pop)' });
    }
    if (BUILDS_THE_STACK.test(command.name)) add({ text: command.text });
    const premisesOfChecks = dependants.get(command);
    if (premisesOfChecks) found.indexAfter.set(command, add({ text: '(check-sat)', premisesOfChecks }));
  }
  return found;
}

/** What contradictory premises make of a claim that was proved. Nothing, unless Z3 showed the contradiction. */
export function contradictionUnder(
  claim: Check & { name: string },
  { indexAfter, indexWithin }: PremiseChecks,
  replies: ReadonlyMap<number, Reply>,
  file: SourceFile,
): Pick<Evidence, 'gaps' | 'vacuity'> {
  const isContradictory = (premises: Standing | undefined, indexes = indexAfter): premises is Standing => {
    const reply = premises && replies.get(indexes.get(premises.command) ?? -1);
    return reply !== undefined && answerOf(reply) === 'unsat';
  };
  const lineOf = ({ command }: Standing): number => locationOf(file, command.offset).line;
  const { certain, likely } = premisesOf(claim);
  if (isContradictory(certain)) {
    const gap: Gap = {
      reason: 'property-skipped',
      message: `the premises up to line ${lineOf(certain)} contradict each other, so any claim follows from them`,
      advice: 'Correct the premises. If the negated claim is among them, assert it last.',
      location: locationOf(file, certain.command.offset),
    };
    return { gaps: [gap] };
  }
  const signs = [
    isContradictory(likely) &&
      `the assertions up to line ${lineOf(likely)} contradict each other, so ${claim.name} holds whatever its last one says`,
    isContradictory(claim.top, indexWithin) &&
      `the premises within the assertion on line ${lineOf(claim.top)} are never true, so ${claim.name} holds whatever it concludes`,
  ];
  return { vacuity: { otherSigns: signs.filter((sign) => sign !== false).slice(0, 1) } };
}
