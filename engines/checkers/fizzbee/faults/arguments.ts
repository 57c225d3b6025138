/**
 * FizzBee knows a paused action by its locals, but not by the arguments of the function that it is in. So two calls are
 * taken for one, once the variable that an argument came from has changed. A local of the caller keeps them apart.
 */
import type { Edit } from '../../../kit/edits.js';
import { parsePython, type PythonNode } from '../../../kit/python-tree.js';
import { assignmentsOf, changesOf, everyNode, fieldOf } from '../../../languages/fizz/python.js';
import { sitesIn, type Code, type Statement } from '../statements.js';
import { atomically } from './parallel.js';
import type { ParsedText } from './parsed-text.js';
import type { Program, Routine } from './program.js';

interface ForgetfulCall {
  call: NonNullable<Statement['callStmt']>;
  flow: string | undefined;
  /** Those that read a part of the state that changes. */
  args: Code[];
}

export function forgetfulCalls(program: Program): ForgetfulCall[] {
  const steps = program.routines.filter((each) => each.name !== 'Init' && !program.isAssertion(each));
  const storedIn = (node: PythonNode): string[] =>
    everyNode(node).flatMap((each) => fieldOf(each) ?? (program.variables.includes(each.text) ? each.text : []));
  const changed = steps
    .flatMap(({ nodes }) => nodes)
    .flatMap((node) => [
      ...assignmentsOf(node).flatMap(({ targets }) => targets),
      ...changesOf(node).flatMap(({ object, field }) => (field ? [] : object)),
    ]);
  const changing = new Set(changed.flatMap(storedIn));

  return steps
    .flatMap(({ definition = {} }) => sitesIn(definition))
    .flatMap(({ statement: { callStmt: call }, flow }) => {
      const callees = program.routines.filter(({ name }) => name === call?.name);
      if (!call || !callees.flatMap((each) => program.reachedFrom(each)).some(canStopInside)) return [];
      const args = (call.args ?? [])
        .flatMap(({ expr }) => expr ?? [])
        .filter(({ pyExpr = '' }) => storedIn(parsePython(pyExpr)).some((name) => changing.has(name)));
      return args.length > 0 ? { call, flow, args } : [];
    });
}

/** At a pause, or at a point of choice. */
function canStopInside({ definition = {} }: Routine): boolean {
  const sites = sitesIn(definition);
  return sites.some(({ statement, flow }) => statement.anyStmt ?? (flow !== 'FLOW_ATOMIC' && sites.length > 1));
}

export function rememberingArguments(program: Program, text: ParsedText): Edit[] {
  return forgetfulCalls(program).map(({ call, flow, args }) => {
    const { start, end } = text.spanOf(call);
    const passing = args.reduceRight(
      (code, arg, index) =>
        `${code.slice(0, text.startOf(arg) - start)}rsm_arguments[${index}]${code.slice(text.after(arg) - start)}`,
      text.whole.slice(start, end),
    );
    const values = `[${args.map(({ pyExpr = '' }) => pyExpr).join(', ')}]`;
    const lines = [...settingLocal('rsm_arguments', values), passing];
    return text.replacing(start, end, atomically(lines, flow));
  });
}

/** An assignment would count as the start of the action, and so move its first pause. A loop's variable does not. */
export function settingLocal(name: string, value: string): string[] {
  return [`for ${name} in [${value}]:`, '    if False:', '        pass'];
}
