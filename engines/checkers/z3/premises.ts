/**
 * Asks whether the premises of each proof can hold together. It does so in a second pass over the script, because a
 * check that is added to the first would change the solver that Z3 picks for the author's own.
 */
import type { Evidence, Gap } from '../../evidence.js';
import { locationOf, type SourceFile } from '../../kit/source.js';
import { isCheck, type ScriptCommand } from '../../languages/smt/command.js';
import { premisesOf } from '../../languages/smt/premises.js';
import type { Check, Standing } from '../../languages/smt/scopes.js';
import type { Script } from '../../languages/smt/script.js';
import { answerOf, type Reply, type Request } from './protocol.js';

const BUILDS_THE_STACK = /^(assert|declare-|define-|push$|pop$|reset|set-logic$|set-option$)/;

export interface PremiseChecks {
  /** They follow the script's own commands. */
  requests: Request[];
  /** For an assertion, the index of the request that checks it together with those below it. */
  indexAfter: Map<ScriptCommand, number>;
}

export function premiseChecks({ commands, checks }: Script): PremiseChecks {
  const checkIndexes = commands.flatMap((command, index) => (isCheck(command) ? index : []));
  const dependants = new Map<ScriptCommand, number[]>();
  for (const [at, check] of checks.entries()) {
    const { certain, likely } = premisesOf(check);
    for (const { command } of [certain ?? [], likely ?? []].flat())
      dependants.set(command, (dependants.get(command) ?? []).concat(checkIndexes[at] ?? []));
  }
  const requests: Request[] = dependants.size > 0 ? [{ text: '(reset)' }] : [];
  const indexAfter = new Map<ScriptCommand, number>();
  for (const command of commands) {
    if (indexAfter.size === dependants.size) break;
    if (BUILDS_THE_STACK.test(command.name)) requests.push({ text: command.text });
    const premisesOfChecks = dependants.get(command);
    if (!premisesOfChecks) continue;
    indexAfter.set(command, commands.length + requests.length);
    requests.push({ text: '(check-sat)', premisesOfChecks });
  }
  return { requests, indexAfter };
}

/** What contradictory premises make of a claim that was proved. Nothing, unless Z3 showed the contradiction. */
export function contradictionUnder(
  claim: Check & { name: string },
  replyAfter: (assertion: ScriptCommand) => Reply | undefined,
  file: SourceFile,
): Pick<Evidence, 'gaps' | 'vacuity'> {
  const isContradictory = (premises: Standing | undefined): premises is Standing => {
    const reply = premises && replyAfter(premises.command);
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
  if (!isContradictory(likely)) return {};
  const sign = `the assertions up to line ${lineOf(likely)} contradict each other, so ${claim.name} holds whatever its last one says`;
  return { vacuity: { otherSigns: [sign] } };
}
