/** Signs that a statement or a function does nothing. FizzBee takes an assignment to any new name for a local. */
import { distance } from 'fastest-levenshtein';
import { isSymmetric, type Ast } from './ast.js';
import type { Graph } from './graph.js';
import { assignedIn, definitionsOf, pythonOf, sitesIn, type Definition } from './statements.js';

const STRING = /"[^"\n]*"|'[^'\n]*'/g;
const FIELD_SET = /\.([\p{L}\w]+)\s*=(?!=)/gu;
const CHANGE_IN_PLACE =
  /(\]|\.[\p{L}\w]+)\s*[-+*|&]?=(?!=)|\.(add|append|clear|discard|extend|insert|pop|remove|update)\(/u;
const BARE_COMPARISON = /^[\p{L}\w.]+(\[.*?\])*\s*==/u;

interface Body {
  /** As a link names it: `Save` or `Client.Save`. */
  title: string;
  definition: Definition;
  isAction: boolean;
  /** Each statement's Python, with its strings emptied. */
  lines: string[];
  /** Those that `Init` sets, of its role. */
  fields: string[];
}

/** Each is a clause. */
export function slipsIn(ast: Ast, { variables, idleActions }: Graph): string[] {
  const constants = (ast.stmts ?? []).flatMap((each) => assignedIn(pythonOf(each)));
  const plain = [ast, ...(ast.roles ?? [])].flatMap(({ stmts = [] }) => stmts.map(pythonOf));
  const everything = [...definitionsOf(ast).flatMap(linesOf), ...plain];
  const bodies = bodiesIn(ast);
  const allFields = bodies.flatMap(({ fields }) => fields);

  return bodies.flatMap(({ title, definition, isAction, lines, fields }) => {
    const params = (definition.params ?? []).map(({ name }) => name);
    const assigned = lines.flatMap(assignedIn).filter((name) => !params.includes(name) && !/^(_|rsm_)/.test(name));
    const ignored = assigned.filter((name) => constants.includes(name));
    const unread = assigned.filter(
      (name) =>
        !variables.has(name) &&
        !constants.includes(name) &&
        mentions(lines, name) === assigned.filter((each) => each === name).length,
    );
    const strayFields = fieldsSetIn(lines).filter(
      (name) =>
        !allFields.includes(name) &&
        mentions(everything, name) === fieldsSetIn(everything).filter((each) => each === name).length,
    );
    const misspelt = (name: string, known: string[], spelling = (each: string): string => each): string[] =>
      known
        .filter((each) => distance(each.toLowerCase(), name.toLowerCase()) <= Math.min(2, (name.length - 1) / 2))
        .slice(0, 1)
        .map((each) => `${title} assigns ${name}, which nothing reads, where it may mean ${spelling(each)}`);
    const signs = [
      ...ignored.map((name) => `${title} assigns the constant ${name}, which has no effect`),
      ...unread.flatMap((name) =>
        [...misspelt(name, fields, (field) => `self.${field}`), ...misspelt(name, [...variables])].slice(0, 1),
      ),
      ...strayFields.flatMap((name) => misspelt(name, allFields)),
      ...sitesIn(definition)
        .filter(({ statement }) => BARE_COMPARISON.test(statement.pyStmt?.code ?? ''))
        .map(
          ({ statement }) =>
            `${title} compares where it may mean to assign: ${pythonOf(statement).replace(/\s+/g, ' ')}`,
        ),
    ];
    if (signs.length > 0) return signs;

    // `n = n` is meant to do nothing.
    const effective = lines.filter((line) => !/^(\S+)\s*=\s*\1$/.test(line));
    const writes = effective.some(
      (line) => CHANGE_IN_PLACE.test(line) || assignedIn(line).some((name) => variables.has(name)),
    );
    if (!isAction) {
      const isUnused = writes && mentions(everything, definition.name ?? '') === 0;
      return isUnused ? `the function ${title} changes the state, and nothing calls it` : [];
    }
    // Under symmetry, a step to a renamed state looks like one that changes nothing.
    const isQuery = lines.some((line) => line.startsWith('return '));
    const isIdle = idleActions.has(title) && !isQuery && !isSymmetric(ast) && (writes || unread.length > 0);
    return isIdle ? `the action ${title} assigns, and yet never changes the state` : [];
  });
}

function bodiesIn(ast: Ast): Body[] {
  return [{ ...ast, name: undefined }, ...(ast.roles ?? [])].flatMap(({ name: role, actions = [], functions = [] }) => {
    const fields = role ? fieldsSetIn(actions.filter(({ name }) => name === 'Init').flatMap(linesOf)) : [];
    return [...actions, ...functions].map((definition) => ({
      title: [role, definition.name].filter(Boolean).join('.'),
      definition,
      isAction: actions.includes(definition),
      lines: linesOf(definition),
      fields,
    }));
  });
}

function linesOf(definition: Definition): string[] {
  return sitesIn(definition).map(({ statement }) => {
    const { anyStmt } = statement;
    const code = pythonOf(statement).replace(STRING, '""');
    return anyStmt && !anyStmt.block ? code.replace(/^for (.*?) in /, '$1 = ') : code;
  });
}

function fieldsSetIn(lines: string[]): string[] {
  return lines.flatMap((line) => [...line.matchAll(FIELD_SET)].map(([, name = '']) => name));
}

function mentions(lines: string[], name: string): number {
  return lines.flatMap((line) => line.match(/[\p{L}\w]+/gu) ?? []).filter((word) => word === name).length;
}
