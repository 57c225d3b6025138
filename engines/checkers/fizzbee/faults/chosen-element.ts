/** A chosen dict, list or record belongs to the state before the choice, so a change to it is lost. A role does not. */
import type { Edit } from '../../../kit/edits.js';
import { parsePython, type PythonNode } from '../../../kit/python-tree.js';
import { assignmentsOf, callOf, changesOf, everyNode, fieldOf, operandsOf } from '../../../languages/fizz/python.js';
import { localForElement } from '../picks.js';
import { lineOf, sitesIn, type Binding } from '../statements.js';
import { meaningOfAnyCall } from './choices.js';
import { nodesAt, type Program, type Routine } from './program.js';
import type { Finding, Rule } from './rule.js';
import type { ParsedText } from './parsed-text.js';

/** These give a part of what they are given, and change nothing. */
const VIEWS = /^(get|values|items|keys|list|tuple|enumerate|zip|reversed|sorted|min|max)$/;

export const chosenElement: Rule = (program, text) => {
  const roleFields = roleFieldsOf(program);
  return program.routines.flatMap(({ definition = {} }) =>
    sitesIn(definition).flatMap(({ statement, flow }, index, sites): Finding[] => {
      const { anyStmt, forStmt } = statement;
      const choice = anyStmt ?? (forStmt && forksIn(forStmt, flow) ? forStmt : undefined);
      const name = choice?.loopVars?.[0] ?? '';
      if (!choice || !/^[\p{L}\w]+$/u.test(name) || meaningOfAnyCall(choice, text)) return [];
      const collection = everyNode(parsePython(choice.iterExpr?.pyExpr ?? ''));
      if (!collection.some(({ kind }) => kind === 'VariableName') || isFresh(collection[2])) return [];
      const scope = choice.block ? sitesIn(choice) : sites.slice(index + 1);
      if (!changes(nodesAt(scope), name, { program, roleFields, seen: new Set() })) return [];

      const repeatable = collection.every((node) => /^(range|len)$/.test(callOf(node)?.name ?? 'len') || isView(node));
      const atomic = (choice.block?.flow ?? flow) === 'FLOW_ATOMIC';
      if (anyStmt && atomic && repeatable && !choice.fairness) return [{ edits: byIndex(choice, name, text) }];
      const doubt = {
        line: lineOf(choice),
        message: `FizzBee loses changes to "${name}", the element chosen on line ${lineOf(choice)}`,
        advice: 'Choose an index or a key instead, and write through it: items[i]["field"] = value.',
      };
      return [{ doubt }];
    }),
  );
};

function forksIn(loop: Binding, flow: string | undefined): boolean {
  return (loop.flow ?? flow) === 'FLOW_PARALLEL';
}

function isView(node: PythonNode): boolean {
  return VIEWS.test(callOf(node)?.name ?? '');
}

/** A collection whose elements are made on the spot, and so are no part of the state. */
function isFresh(collection: PythonNode | undefined): boolean {
  if (!collection) return false;
  if (collection.kind !== 'ArrayExpression') return callOf(collection)?.name === 'range';
  return operandsOf(collection).every(
    (each) => /^(Array|Dictionary)Expression$/.test(each.kind) || callOf(each)?.name === 'record',
  );
}

/** The fields that roles have and records do not. */
function roleFieldsOf(program: Program): Set<string> {
  const keywords = (wanted: (name: string) => boolean): string[] =>
    program.nodes
      .flatMap((node) => callOf(node) ?? [])
      .flatMap(({ name, args }) => (wanted(name) ? args.flatMap(({ keyword }) => keyword ?? []) : []));
  const ofSelf = program.nodes.flatMap((node) => (node.children[0]?.text === 'self' ? (fieldOf(node) ?? []) : []));
  const ofRecords = keywords((name) => name === 'record');
  return new Set([...ofSelf, ...keywords((name) => program.isRole(name))].filter((name) => !ofRecords.includes(name)));
}

interface ChangeQuery {
  program: Program;
  roleFields: Set<string>;
  seen: Set<string>;
}

/** Whether these nodes change `name` or a part of it: directly, under another name, or in a function. */
function changes(nodes: PythonNode[], name: string, query: ChangeQuery): boolean {
  const { program, roleFields, seen } = query;
  const aliases = new Set([name]);
  const isPart = (node: PythonNode | undefined): boolean => {
    if (!node) return false;
    if (node.kind === 'VariableName') return aliases.has(node.text);
    const call = callOf(node);
    if (call)
      return isView(node) && (isPart(call.receiver) || call.args.some(({ value }) => !call.receiver && isPart(value)));
    if (node.kind !== 'MemberExpression')
      return /^(Parenthesized|Conditional)/.test(node.kind) && operandsOf(node).some(isPart);
    return !isRoleField(node.children[0], fieldOf(node)) && isPart(node.children[0]);
  };
  const isRoleField = (object: PythonNode | undefined, field = ''): boolean =>
    object?.text === name && roleFields.has(field);
  const follow = (callee: Routine, param: string): boolean => {
    const key = `${program.routines.indexOf(callee)} ${param}`;
    return !seen.has(key) && changes(callee.nodes, param, { ...query, seen: seen.add(key) });
  };
  return nodes.some((node) => {
    for (const { targets, values } of assignmentsOf(node)) {
      if (values.some(isPart)) for (const target of targets) aliases.add(target.text);
    }
    const call = callOf(node);
    // A role may have a function that is named like a list's.
    const isOwn = call && program.routines.some((routine) => routine.name === call.name);
    return (
      changesOf(node).some(({ object, field }) => !isRoleField(object, field) && isPart(object) && !isOwn) ||
      (call !== undefined &&
        program.passed(call).some(({ callee, param, value }) => isPart(value) && follow(callee, param)))
    );
  });
}

/** Chooses a place in the collection, and takes the element from the new state. */
function byIndex(choice: Binding, name: string, text: ParsedText): Edit[] {
  const { iterExpr = {}, conditionExpr, block } = choice;
  const [place, collection] = [localForElement(name), `(${iterExpr.pyExpr ?? ''})`];
  const condition = conditionExpr ? ` if (${conditionExpr.pyExpr ?? ''})` : '';
  const places = `[(${place}, repr(${name})) for ${place}, ${name} in enumerate(${collection})${condition}]`;
  const binding = `${name} = [${name} for ${name} in ${collection}][${place}[0]]`;
  const [start, end] = [text.startOf(choice), text.after(conditionExpr ?? iterExpr)];
  if (!block) return [text.replacing(start, end, [`${place} = oneof ${places}`, binding])];
  const first = text.startOf(block.stmts?.[0] ?? {});
  return [{ start, end, text: `oneof ${place} in ${places}` }, text.replacing(first, first, [binding, ''])];
}
