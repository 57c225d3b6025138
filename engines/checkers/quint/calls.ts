/**
 * Quint records every `nondet` in scope, whether or not the action used it, and no parameter. The places where an action
 * is called tell which are its own, and under what names.
 */
import type { ItfValue, Trace, TraceState } from '../../evidence.js';
import { canonical, itfInteger } from '../../kit/itf.js';
import { mapSteps } from '../../kit/trace.js';
import type { QuintEx, QuintOpDef } from '../../languages/quint/library.js';
import type { ParsedSpec } from '../../languages/quint/parse.js';
import { bodiesIn, nodesOf, reachedFrom } from '../../languages/quint/reach.js';

type Argument = { nondet: string } | { literal: ItfValue };

export interface Signature {
  action: string;
  parameters: string[];
  /** The arguments at each place where it is called. */
  calls: Argument[][];
  /** The names of the choices made within it. */
  choices: string[];
}

/** Leaves out an action that is anywhere given a computed argument, since its value is not recorded. */
export function signaturesIn({ inUse, table }: ParsedSpec): Signature[] {
  const definitions = inUse.flatMap(({ declarations }) => declarations.filter((each) => each.kind === 'def'));
  const byId = new Map(definitions.map((each) => [each.id, each]));
  const usedBy = (node: QuintEx): QuintOpDef | undefined => byId.get(table.get(node.id)?.id ?? -1n);
  const nodes = definitions.flatMap(({ expr }) => nodesOf(expr));

  const argumentOf = (node: QuintEx): Argument | undefined => {
    if (node.kind === 'int') return { literal: itfInteger(node.value) };
    if (node.kind === 'str' || node.kind === 'bool') return { literal: node.value };
    const meaning = node.kind === 'name' ? table.get(node.id) : undefined;
    return meaning?.kind === 'def' && meaning.qualifier === 'nondet' ? { nondet: meaning.name } : undefined;
  };
  const choicesIn = ({ expr }: QuintOpDef): string[] =>
    reachedFrom([expr], bodiesIn(table)).flatMap((node) =>
      node.kind === 'let' && node.opdef.qualifier === 'nondet' ? node.opdef.name : [],
    );
  const inTests = new Set(definitions.flatMap(({ qualifier, expr }) => (qualifier === 'run' ? nodesOf(expr) : [])));

  return definitions.flatMap((action): Signature | [] => {
    const { name, qualifier, expr } = action;
    if (qualifier !== 'action' || definitions.some((other) => other !== action && other.name === name)) return [];
    const sites = nodes.filter((node) => usedBy(node) === action && !inTests.has(node));
    const calls = sites.map((node) => (node.kind === 'app' ? node.args.map(argumentOf) : []));
    const parameters = expr.kind === 'lambda' ? expr.params.map((each) => each.name) : [];
    const isKnown = calls.every((args) => args.length === parameters.length && !args.includes(undefined));
    return isKnown ? { action: name, parameters, calls: calls as Argument[][], choices: choicesIn(action) } : [];
  });
}

export function withCalls(trace: Trace, signatures: Signature[]): Trace {
  return mapSteps(trace, (state) => withCall(state, signatures));
}

function withCall(state: TraceState, signatures: Signature[]): TraceState {
  const signature = signatures.find((each) => each.action === state.action?.replace(/^.*::/, ''));
  if (!signature || state.action === null) return state;
  const recorded = new Map(Object.entries(state.picks ?? {}));
  const possible = signature.calls
    .map((args) => args.map((each) => ('literal' in each ? each.literal : recorded.get(each.nondet))))
    .filter((values): values is ItfValue[] => !values.includes(undefined));
  const [values] = possible;
  if (!values || possible.some((each) => canonical(each) !== canonical(values))) return state;
  const picks = Object.fromEntries([
    ...signature.parameters.map((name, at): [string, ItfValue] => [name, values[at] ?? '']),
    ...[...recorded].filter(([name]) => signature.choices.includes(name)),
  ]);
  return canonical(picks) === canonical(state.picks ?? {})
    ? state
    : { ...state, call: { action: state.action, picks } };
}
