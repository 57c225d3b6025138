/**
 * FizzBee knows a state by its JSON, which has neither the order of a dict, a set or a bag, nor the type of a collection
 * or a key. Of the states that look alike it checks only the first. An added variable, which describes what the JSON
 * leaves out, keeps them apart.
 */
import type { Edit } from '../../../kit/edits.js';
import { assignmentsOf, callOf, changesOf } from '../../../languages/fizz/python.js';
import { isInit, statementsIn } from '../../../languages/fizz/syntax.js';
import { DESCRIPTION } from '../state-graph.js';
import { sitesIn, type Site } from '../statements.js';
import { forgetfulCalls, settingLocal } from './arguments.js';
import { atomically } from './parallel.js';
import type { ParsedText } from './parsed-text.js';
import { nodesAt, type Program } from './program.js';
import type { ValueClass, ValueKind } from './value-class.js';
import type { ValueFlow } from './value-flow.js';

/** What a spec's states may differ in, unseen by FizzBee. */
export interface HiddenDifferences {
  /** The variables and fields in which the spec depends on an order. */
  ordered: string[];
  /** Those that may hold unlike values with the same JSON. */
  ambiguous: string[];
  /** The functions whose calls may differ in their arguments alone. */
  functions: string[];
  /** Every field that the spec names, since a role cannot list its own. */
  fields: string[];
}

const WRITTEN_ALIKE: ValueKind[][] = [
  ['list', 'tuple', 'set', 'bag'],
  ['dict', 'record'],
];

export function hiddenDifferences(program: Program, flow: ValueFlow): HiddenDifferences {
  const used = flow.order.used();
  const holding = (test: (value: ValueClass) => boolean): string[] =>
    [...flow.variables, ...flow.fields].flatMap(([name, value]) => (value.withContents().some(test) ? name : []));
  return {
    ordered: holding((value) => used.has(value) && value.mayBe('dict', 'set', 'bag')),
    ambiguous: holding(isAmbiguous),
    functions: forgetfulCalls(program).map(({ call }) => call.name ?? ''),
    fields: [...flow.fields.keys()],
  };
}

function isAmbiguous(value: ValueClass): boolean {
  if (value.mayBe('function')) return true;
  if (WRITTEN_ALIKE.some((kinds) => kinds.filter((kind) => value.mayBe(kind)).length > 1)) return true;
  return value.mayBe('dict') && value.keys.mayBe('numeral') && value.keys.mayBe('number', 'boolean', 'blank', 'tuple');
}

/** Starlark has no recursion, so this goes level by level. The result is a bag, so that it has no order of its own. */
function describer({ fields, ordered }: HiddenDifferences): string {
  return `
def rsm_describe(variables, with_scalars):
    ordered = ${JSON.stringify(ordered)}
    level = [((name,), v, name in ordered) for name, v in variables]
    facts = []
    roles = {}
    for depth in range(20):
        inner = []
        for path, v, in_order in level:
            t = type(v)
            if t in ("int", "float", "bool", "string", "NoneType", "symmetric_value"):
                if with_scalars:
                    facts.append((path, v))
                continue
            detail = None
            if t == "role":
                detail = v.__id__
                if str(detail) not in roles:
                    roles[str(detail)] = True
                    inner.extend([((detail, k), getattr(v, k), k in ordered) for k in ${JSON.stringify(fields)} if hasattr(v, k)])
            elif t in ("record", "struct"):
                inner.extend([(path + (k,), getattr(v, k), k in ordered) for k in dir(v)])
            elif t in ("list", "tuple"):
                inner.extend([(path + (i,), e, in_order) for i, e in enumerate(v)])
            elif t in ("dict", "genericmap"):
                detail = v.keys() if in_order else bag(v.keys())
                inner.extend([(path + (k,), e, in_order) for k, e in v.items()])
            elif t in ("set", "genericset", "bag"):
                detail = [e for e in v] if in_order else None
                inner.extend([(path + (e,), e, in_order) for e in v])
            elif t == "function":
                detail = str(v)
            facts.append((path, t, detail))
        level = inner
    return bag(facts)
`;
}

/** Defines the function that `describing` calls. */
export function definitionOfDescriber(differences: HiddenDifferences, text: ParsedText): Edit {
  const end = text.whole.length;
  return { start: end, end, text: describer(differences) };
}

/** An expression for what the state's JSON leaves out, or with the scalars, for all of the state. */
function describing({ variables }: Program, withScalars: boolean): string {
  return `rsm_describe([${variables.map((name) => `("${name}", ${name})`).join(', ')}], ${withScalars ? 'True' : 'False'})`;
}

/** Brings the description up to date at the end of `Init`, and in the same step as each change. */
export function keepingDescription(program: Program, text: ParsedText, withScalars: boolean): Edit[] {
  const update = `${DESCRIPTION} = ${describing(program, withScalars)}`;
  const init = statementsIn(text.whole).find(isInit);
  const last = init?.body.at(-1);
  if (!last) return [];
  // The older `init:` block can call no function.
  const first = init?.keyword === 'init' ? `${DESCRIPTION} = None` : update;
  const edits = [text.replacing(last.start, last.end, [text.whole.slice(last.start, last.end), first])];

  // The state variables do not exist until `Init` ends, so what it calls is covered from the other callers.
  const inits = program.routines.filter(({ name }) => name === 'Init');
  const early = new Set(inits.flatMap((routine) => program.reachedFrom(routine)));
  const updating = program.routines.filter((each) => each.definition && !early.has(each) && !program.isAssertion(each));
  const needsUpdate = (site: Site): boolean => {
    const { pyStmt, callStmt, anyStmt } = site.statement;
    // Outside `atomic`, a choice shares a step with the next statement, and a block around it would end that step.
    if (!(pyStmt ?? callStmt ?? (anyStmt && !anyStmt.block && site.flow === 'FLOW_ATOMIC'))) return false;
    return nodesAt([site]).some((node) => {
      const call = callOf(node);
      const targets = assignmentsOf(node).flatMap((each) => each.targets);
      if (changesOf(node).length > 0 || targets.some((target) => program.variables.includes(target.text))) return true;
      return call && program.mayChangeState(call) && !updating.some(({ name }) => name === call.name);
    });
  };
  for (const { statement, flow } of updating
    .flatMap(({ definition = {} }) => sitesIn(definition))
    .filter(needsUpdate)) {
    const { start, end } = text.spanOf(statement.pyStmt ?? statement.callStmt ?? statement.anyStmt ?? {});
    edits.push(text.replacing(start, end, atomically([text.whole.slice(start, end), update], flow)));
  }
  return edits;
}

/**
 * FizzBee joins the parts of a composition or a refinement by their steps, but gives the steps through a point of choice
 * only to the first state that gets there. A local that holds the state from before the action keeps those points apart.
 */
export function rememberingSource(program: Program, text: ParsedText): Edit[] {
  return program.routines.flatMap(({ name, definition }) => {
    const isAction = definition && program.actions.includes(definition) && name !== 'Init';
    const first = definition?.block?.stmts?.[0];
    if (!isAction || !first || definition.block?.flow !== 'FLOW_ATOMIC') return [];
    const lines = [...settingLocal('rsm_source', describing(program, true)), ''];
    return text.replacing(text.startOf(first), text.startOf(first), lines);
  });
}
