import type { Evidence } from '../../evidence.js';
import type { Part } from './artefacts.js';
import { claimsOf, type Ast } from './ast.js';
import type { Graph } from './graph.js';
import { slipsIn } from './slips.js';

const COMMENT_OR_STRING = /#.*|"[^"\n]*"|'[^'\n]*'/g;
const PURE_CALLS = /^(len|all|any|range|sum|min|max|abs|set|list|sorted|return|not|and|or|in|if)$/;

export function vacuityIn(parts: Part[]): Evidence['vacuity'] {
  const each = (find: (part: Part) => string[] | undefined): string[] | undefined => {
    const lists = parts.map((part) => find(part)?.map((name) => (part.name ? `${name} in ${part.name}.fizz` : name)));
    return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
  };
  return {
    deadActions: each(deadActions),
    constantProperties: each(constantAssertions),
    otherSigns: each(({ ast, graph }) => ast && graph && [...slipsIn(ast, graph), ...untriggered(ast, graph)]),
  };
}

/** An action that is not enabled leaves no link in the graph. */
function deadActions({ ast, graph }: Part): string[] | undefined {
  const taken = graph?.actions;
  return ast && taken && actionsOf(ast).filter((name) => !taken.has(name));
}

function actionsOf({ actions, roles = [] }: Ast): string[] {
  const namesIn = (list: Ast['actions'] = []): string[] =>
    list.flatMap(({ name }) => (name && name !== 'Init' ? name : []));
  return [
    ...namesIn(actions),
    ...roles.flatMap((role) => namesIn(role.actions).map((name) => `${role.name ?? ''}.${name}`)),
  ];
}

/** FizzBee's way to write a leads-to is `always eventually` of "not waiting". This finds those where nothing ever waits. */
function untriggered(ast: Ast, { sometimesFalse }: Graph): string[] {
  return claimsOf(ast).flatMap(({ name, kind, settles }, index) =>
    kind === 'liveness' && !settles && !sometimesFalse.has(index)
      ? `${name} is true in every state, so it never waits for anything`
      : [],
  );
}

/** A call of one of the spec's own functions may read anything. */
function constantAssertions({ ast, graph }: Part): string[] | undefined {
  if (!ast || !graph) return undefined;
  const isConstant = (body: string): boolean =>
    [...body.replace(COMMENT_OR_STRING, '').matchAll(/([\p{L}_][\p{L}\p{N}_]*)(\s*[(.])?/gu)].every(
      ([, word = '', call]) =>
        !graph.variables.has(word) && !/^(__|before$|after$)/.test(word) && (!call || PURE_CALLS.test(word)),
    );
  return claimsOf(ast).flatMap(({ name, body }) => (body && isConstant(body) ? name : []));
}
