import type { Checker, Checkup, Job } from '../../checker.js';
import type { Evidence } from '../../evidence.js';
import { grammarOf } from '../../kit/flags.js';
import { isCheck } from '../../languages/smt/command.js';
import { readScript } from '../../languages/smt/script.js';
import { premiseChecks } from './premises.js';
import { evidenceOf } from './read.js';
import { childPath, converse } from './solver.js';

const AFTER_A_CHECK = { sat: ['(get-model)'], unknown: ['(get-info :reason-unknown)'] };

async function examine(job: Job): Promise<Evidence> {
  const script = readScript(job.spec);
  const requests = script.commands.map((each) => ({
    text: each.text,
    after: isCheck(each) ? AFTER_A_CHECK : undefined,
  }));
  const premises = premiseChecks(script);
  return evidenceOf(job.spec, script, premises, await converse(job, [...requests, ...premises.requests]));
}

const checkup: Checkup = {
  name: 'z3',
  mode: 'check',
  optional: true,
  remedy: 'Reinstall rsm.',
  inspect: () => Promise.resolve({ path: childPath(), version: null }),
  breaks: 'claim 1',
  model: (outcome) => ({
    'small.smt2': `(declare-const n Int) (assert (not (< (mod n 3) ${outcome === 'passing' ? 3 : 2}))) (check-sat)`,
  }),
};

export const checker: Checker = {
  grammar: grammarOf({}),
  help: `SMT-LIB (.smt2), which has no flags:
  Assert the negation of a claim. It is proved if its check-sat is unsat.`,
  inputs: () => ({ files: [] }),
  programs: () => [],
  examine,
  checkup,
};
