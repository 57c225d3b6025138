/**
 * The modules of CommunityModules came to define and to pass on more names after the release 2025.09. A spec that defines
 * one of those itself, as many do `Range` or `Max`, was written for the older release, and gets that.
 */
import type { Module } from '../../model.js';
import { nodesIn, type Node } from '../../syntax.js';
import { NATIVE } from '../operators.js';
import { additionsTo, operatorsOf, passedOnBy, type Release } from './index.js';

export function releaseFor(modules: Module[]): Release {
  const files = new Map(modules.map((module) => [module.stem, module]));
  const isOlder = ({ tree }: Module): boolean => {
    if (!tree) return false;
    const imports = importsIn(
      tree.children.flatMap((unit) => (unit.type === 'local_definition' ? unit.children : unit)),
    );
    const [now, before] = [namesFrom(imports, files, 'newer'), namesFrom(imports, files, 'older')];
    const isAdded = ({ type, text }: Node): boolean => type === 'identifier' && now.has(text) && !before.has(text);
    return now.size > before.size && nodesIn(tree).some(isAdded);
  };
  return modules.some(isOlder) ? 'older' : 'newer';
}

/** The names that rsm's own modules give to one who imports these. */
function namesFrom(imports: string[], files: Map<string, Module>, release: Release): Set<string> {
  const reached = new Set(imports);
  const names = new Set<string>();
  for (const module of reached) {
    const file = files.get(module);
    for (const next of file ? importsIn(file.tree?.children ?? []) : passedOnBy(module, release)) reached.add(next);
    const hidden = release === 'older' ? additionsTo(module) : [];
    const defined = file ? [] : [...operatorsOf(module), ...Object.keys(NATIVE[module] ?? {})];
    for (const name of defined) if (!hidden.includes(name)) names.add(name);
  }
  return names;
}

function importsIn(units: Node[]): string[] {
  return units
    .flatMap(({ type, children }) => (type === 'extends' ? children : type === 'instance' ? children.slice(0, 1) : []))
    .map(({ text }) => text);
}
