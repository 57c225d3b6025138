/** Makes one module, in which a name means one thing, of the main module and all that it uses. */
import type { Member } from './instances.js';
import type { QuintDef, QuintEx } from './library.js';
import type { Linker } from './link.js';
import { nodesOf } from './reach.js';

/** The main module's variables and assumptions, the definitions that `isRoot` accepts, and all that these use. */
export function flatten(linker: Linker, isRoot: (name: string) => boolean): QuintDef[] {
  const { main, copies, table } = linker;
  for (const definition of main.module.declarations) {
    if (definition.kind === 'assume') linker.copyOf({ definition, home: main });
    const member =
      definition.kind === 'var' || definition.kind === 'def' ? main.members.get(definition.name) : undefined;
    if (member && (definition.kind === 'var' || isRoot(member.definition.name))) linker.copyOf(member);
  }

  const names = new UniqueNames();
  // A trace shows the names of variables, so they choose first, and the main module's before others.
  const rank = ([{ definition, home }]: [Member, QuintDef]): number =>
    (home === main ? 0 : 2) + (definition.kind === 'var' ? 0 : 1);
  for (const [member, copy] of [...copies].sort((a, b) => rank(a) - rank(b))) {
    const { home, definition } = member;
    const { prefix, root } = home.instance;
    const spellings = [...root.members].flatMap(([name, each]) => (each === member ? name : []));
    const shortest = spellings.sort((a, b) => a.length - b.length)[0] ?? definition.name;
    names.give(copy, prefix + shortest, `${prefix}${home.module.name}::${definition.name}`);
  }

  const declarations = [...copies.values()];
  for (const node of declarations.flatMap(bodyOf).flatMap((body) => nodesOf(body))) {
    // Apalache needs the parameters of all its operators to differ.
    if (node.kind === 'lambda') for (const param of node.params) names.give(param, `${param.name}_${param.id}`);
    if (node.kind === 'let') names.give(node.opdef, node.opdef.name, `${node.opdef.name}_${node.opdef.id}`);
    const name = names.of(table.get(node.id)?.id);
    if (name && node.kind === 'name') node.name = name;
    if (name && node.kind === 'app') node.opcode = name;
  }
  return declarations;
}

function bodyOf(declaration: QuintDef): QuintEx[] {
  if (declaration.kind === 'assume') return [declaration.assumption];
  return declaration.kind === 'def' ? [declaration.expr] : [];
}

class UniqueNames {
  private readonly byId = new Map<bigint | undefined, string>();
  private readonly taken = new Set<string>();

  /** Renames it to the first of the candidates that is free. */
  give(named: { id: bigint; name: string }, ...candidates: [string, ...string[]]): void {
    let name = candidates.find((each) => !this.taken.has(each)) ?? candidates[0];
    while (this.taken.has(name)) name += '_';
    this.taken.add(name);
    this.byId.set(named.id, name);
    named.name = name;
  }

  of(id: bigint | undefined): string | undefined {
    return this.byId.get(id);
  }
}
