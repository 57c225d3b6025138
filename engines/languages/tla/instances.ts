/** The modules that a model brings in through INSTANCE, and the way to each. */
import type { Module, TlaModel } from './model.js';
import type { Instance } from './outline.js';
import { fieldOf, type Node } from './syntax.js';
import { extended } from './terms.js';

/** A module of a file, or one that is written inside another. */
export interface AnyModule extends Module {
  /** For a nested module: the module of its file. */
  outermost?: Module;
}

/** An INSTANCE, and the module in which it stands. */
export interface Instantiation {
  module: AnyModule;
  instance: Instance;
}

export interface InstantiatedModule {
  module: AnyModule;
  /** Outermost first. */
  route: Instantiation[];
}

/** A module is listed once for each way in which it is instantiated, with all that it extends. */
export function instantiatedModules({ modules, root }: TlaModel): InstantiatedModule[] {
  const all = modules.flatMap((module) => [module, ...nestedIn(module, module)]);
  const below = (top: AnyModule, route: Instantiation[]): InstantiatedModule[] =>
    extended(all, top).flatMap((module) => [
      ...(route.length > 0 ? [{ module, route }] : []),
      ...ownInstancesOf(module).flatMap((instance) => {
        const named = all.filter(({ stem }) => stem === instance.module);
        const target = named.find(({ file }) => file === module.file) ?? named[0];
        if (!target || route.some((step) => step.instance === instance)) return [];
        return below(target, [...route, { module, instance }]);
      }),
    ]);
  return below(root, []);
}

function nestedIn(module: Module, outermost: Module): AnyModule[] {
  return innerTreesOf(module).flatMap((tree) => {
    const instances = module.instances.filter(({ node }) => contains(tree, node));
    const nested = { ...module, tree, stem: fieldOf(tree, 'name')?.text ?? '', instances, outermost };
    return [nested, ...nestedIn(nested, outermost)];
  });
}

function ownInstancesOf(module: Module): Instance[] {
  return module.instances.filter(({ node }) => !innerTreesOf(module).some((tree) => contains(tree, node)));
}

function innerTreesOf({ tree }: Module): Node[] {
  return tree?.children.filter(({ type }) => type === 'module') ?? [];
}

function contains(outer: Node, inner: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
