/** A spec's routines, with their Python parsed. */
import { parsePython, type PythonNode } from '../../../kit/python-tree.js';
import { assignmentsOf, callOf, changesOf, everyNode, type Call } from '../../../languages/fizz/python.js';
import type { Ast } from '../ast.js';
import { actionsIn, assignedIn, definitionsOf, pythonOf, sitesIn, type Definition, type Site } from '../statements.js';

/** A definition, a `func` or a `def`, with every node of its Python. */
export interface Routine {
  name: string | undefined;
  params: string[];
  nodes: PythonNode[];
  /** Undefined for a `def`. */
  definition?: Definition;
}

export function nodesAt(sites: Site[]): PythonNode[] {
  return sites.flatMap(({ statement }) => everyNode(parsePython(pythonOf(statement))));
}

export class Program {
  readonly routines: Routine[];
  readonly actions: Definition[];
  /** The names that the top level assigns. */
  readonly constants: string[];

  /** `variables` are those of the state, and `modules` the texts of the `.star` files. */
  constructor(
    readonly ast: Ast,
    readonly variables: string[],
    modules: string[],
  ) {
    this.actions = actionsIn(ast);
    this.constants = (ast.stmts ?? []).flatMap((each) => assignedIn(pythonOf(each)));
    const plain = [ast, ...(ast.roles ?? [])].flatMap(({ stmts = [] }) => stmts.map(pythonOf));
    this.routines = [
      ...definitionsOf(ast).map((definition) => ({
        name: definition.name,
        params: (definition.params ?? []).map(({ name = '' }) => name),
        nodes: nodesAt(sitesIn(definition)),
        definition,
      })),
      ...[...plain, ...modules]
        .map((code) => parsePython(code))
        .flatMap(everyNode)
        .filter(({ kind }) => kind === 'FunctionDefinition')
        .map((node) => ({
          name: node.children[1]?.text,
          params: (node.children[2]?.children ?? [])
            .filter(({ kind, text }) => kind === 'VariableName' && text !== 'self')
            .map(({ text }) => text),
          nodes: everyNode(node),
        })),
    ];
  }

  get nodes(): PythonNode[] {
    return this.routines.flatMap(({ nodes }) => nodes);
  }

  isRole(name: string): boolean {
    return this.ast.roles?.some((role) => role.name === name) ?? false;
  }

  isAssertion({ definition }: Routine): boolean {
    return this.ast.invariants?.some((each) => each === definition) ?? false;
  }

  /** Whether a call makes a role, or comes to one of the spec's own routines that changes something. */
  mayChangeState({ name }: Call): boolean {
    const changes = (node: PythonNode): boolean =>
      changesOf(node).length > 0 ||
      assignmentsOf(node).some(({ targets }) => targets.some(({ text }) => this.variables.includes(text)));
    const reached = this.routines.filter((each) => each.name === name).flatMap((each) => this.reachedFrom(each));
    return this.isRole(name) || reached.some(({ nodes }) => nodes.some(changes));
  }

  /** Where a call's arguments go. */
  passed({ name, args }: Call): { callee: Routine; param: string; value: PythonNode }[] {
    return this.routines
      .filter((callee) => callee.name === name)
      .flatMap((callee) =>
        args.map(({ keyword, value }, index) => ({ callee, param: keyword ?? callee.params[index] ?? '', value })),
      );
  }

  /** A routine, and all that it may call. */
  reachedFrom(start: Routine): Routine[] {
    const reached = new Set([start]);
    for (const { nodes } of reached) {
      const called = new Set(nodes.flatMap((node) => callOf(node)?.name ?? []));
      for (const routine of this.routines) if (called.has(routine.name ?? '')) reached.add(routine);
    }
    return [...reached];
  }
}
