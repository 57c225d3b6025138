/** Decides a set of constraints on Z3. */
import { abnormalEnd } from '../../engines/kit/endings.js';
import { numeralOf } from '../../engines/checkers/z3/model.js';
import { answerOf, type Reply, type Request } from '../../engines/checkers/z3/protocol.js';
import { parseSExpr, printSExpr } from '../../engines/languages/smt/sexpr.js';
import { complaintIn, converse, reasonUnknownIn, type Conversation } from '../../engines/checkers/z3/solver.js';
import { timeoutOf, type CheckOptions } from '../check/options.js';
import { withHost } from '../run/host.js';
import type { SmtTerm } from './terms.js';
import { translateConstraint } from './translate.js';

export interface ConstraintSet {
  variables: { name: string; type: 'Int' | 'Real' | 'Bool' }[];
  /** Expressions for Z3's Python API, all of which must hold together. */
  constraints: string[];
}

/** Only `unsat` is a proof. */
export type Solution =
  | { status: 'sat'; model: Record<string, string> }
  /** `vacuous`: the last constraint is a negated claim, and the premises before it contradict each other. */
  | { status: 'unsat'; vacuous?: true }
  | { status: 'unknown' | 'timeout' | 'error'; message: string };

export type SolveOptions = Pick<CheckOptions, 'timeoutMs' | 'signal'>;

export async function solve(set: ConstraintSet, options: SolveOptions = {}): Promise<Solution> {
  try {
    const variables = declare(set.variables);
    const terms = [...variables.values()];
    const values = terms.length > 0 ? `(get-value (${terms.map(({ smt }) => smt).join(' ')}))` : '(echo "()")';
    const statements: Request[] = [
      ...terms.map(({ smt, sort }) => ({ text: `(declare-const ${smt} ${sort})` })),
      ...set.constraints.map((source) => ({ text: `(assert ${translated(source, variables)})` })),
    ];
    const hasPremises = set.constraints.length > 1 && statements.at(-1)?.text.startsWith('(assert (not ');
    const premiseCheck = { text: '(check-sat)', premisesOfChecks: [statements.length] };
    const requests = [
      ...statements,
      {
        text: '(check-sat)',
        // An irrational value has no numeral, so the values are asked for again as decimals.
        after: { sat: [values, '(set-option :pp.decimal true)', values], unknown: ['(get-info :reason-unknown)'] },
      },
      ...(hasPremises ? [{ text: '(reset)' }, ...statements.slice(0, -1), premiseCheck] : []),
    ];
    const supervision = { timeoutMs: timeoutOf(options), signal: options.signal };
    return solutionOf(await withHost(supervision, (host) => converse(host, requests)), [...variables.keys()]);
  } catch (error) {
    return { status: 'error', message: (error as Error).message };
  }
}

/** Z3 sees only names of our own making. */
function declare(variables: ConstraintSet['variables']): Map<string, SmtTerm> {
  const terms = new Map<string, SmtTerm>();
  for (const { name, type } of variables) {
    if (!/^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name))
      throw new Error(`${JSON.stringify(name)} is no variable name`);
    if (terms.has(name)) throw new Error(`the variable ${name} is declared twice`);
    if (!['Int', 'Real', 'Bool'].includes(type)) throw new Error(`${name} must be Int, Real or Bool, not ${type}`);
    terms.set(name, { sort: type, smt: `v${terms.size}` });
  }
  return terms;
}

function translated(source: string, variables: Map<string, SmtTerm>): string {
  try {
    return translateConstraint(source, variables);
  } catch (error) {
    const shown = JSON.stringify(source).slice(0, 200);
    throw new Error(`Failed to parse constraint: ${shown}: ${(error as Error).message}`, { cause: error });
  }
}

function solutionOf({ run, replies, complete }: Conversation, names: string[]): Solution {
  const failed = replies.find((reply) => reply.failed);
  if (failed) return { status: 'error', message: `Z3 failed: ${complaintIn(failed)}` };
  if (run.stoppedBy === 'time') return { status: 'timeout', message: 'the time limit passed before Z3 answered' };
  const [reply, ofPremises] = complete ? replies : [];
  const answer = reply && answerOf(reply);
  if (!answer) return { status: 'error', message: abnormalEnd('Z3', run)?.failure?.message ?? 'Z3 gave no answer' };
  if (answer === 'unknown') return { status: 'unknown', message: `unknown (${reasonUnknownIn(reply)})` };
  if (answer === 'sat') return { status: 'sat', model: modelIn(reply, names) };
  return ofPremises && answerOf(ofPremises) === 'unsat' ? { status: 'unsat', vacuous: true } : { status: 'unsat' };
}

function modelIn({ after }: Reply, names: string[]): Record<string, string> {
  const [exact, , decimal] = after.map((text) => parseSExpr(text ?? ''));
  const entries = names.map((name, index): [string, string] => {
    const value = exact?.[index]?.[1] ?? 'unknown';
    if (value === 'true' || value === 'false') return [name, value === 'true' ? 'True' : 'False'];
    return [name, numeralOf(value) ?? numeralOf(decimal?.[index]?.[1]) ?? printSExpr(value)];
  });
  return Object.fromEntries(entries);
}
