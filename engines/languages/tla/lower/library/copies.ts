/** A user's copy of a library module is read as it is, but for the operators that TLC computes with Java code. */
import { sha256 } from '../../../../kit/sources.js';
import { tokenise } from '../../lexer.js';
import type { Module } from '../../model.js';
import { fieldOf, nameOf, nodesIn, parse, type Node } from '../../syntax.js';
import { fieldsOf } from '../../terms.js';
import { declared } from '../meanings.js';
import { comesWithTlc, LIBRARY, moduleText, wordsOf } from './index.js';
import { refusedIn } from './refused.js';
import { RELEASED_DEFINITIONS } from './released.js';

/** The type of a reference to rsm's own definitions of a module, which no text can have. */
export const OWN_MODULE_REFERENCE = 'own_module_ref';

/** The definitions in the module whose names TLC has Java code for. */
export function namedLikeJava({ stem, tree }: Pick<Module, 'stem' | 'tree'>): Node[] {
  if (!comesWithTlc(stem) && !Object.hasOwn(RELEASED_DEFINITIONS, stem)) return [];
  const names = [...wordsOf(LIBRARY.get(stem)?.inJava), ...Object.keys(refusedIn(stem))];
  return (tree?.children ?? [])
    .flatMap((unit) => (unit.type === 'local_definition' ? unit.children : unit))
    .filter((unit) => unit.type === 'operator_definition' && names.includes(nameOf(fieldOf(unit, 'name') ?? unit)));
}

/** It is the same whatever the layout and the comments. */
export function digestOf({ text }: Node): string {
  return sha256([...tokenise(text)].map((token) => token.text).join(' ')).slice(0, 8);
}

/** A user's own operator that only shares its name with one of CommunityModules keeps its meaning, as it does on TLC under rsm. */
export function isLibraryDefinition(stem: string, definition: Node): boolean {
  return comesWithTlc(stem) || wordsOf(RELEASED_DEFINITIONS[stem]).includes(digestOf(definition));
}

/** The module's tree, in which each such operator of the library calls rsm's own. */
export function withOwnOperators(stem: string, tree: Node): Node {
  const replaced = new Set(namedLikeJava({ stem, tree }).filter((each) => isLibraryDefinition(stem, each)));
  const rewritten = (unit: Node): Node => {
    if (unit.type === 'local_definition') return { ...unit, children: unit.children.map(rewritten) };
    if (!replaced.has(unit)) return unit;
    return {
      ...unit,
      children: unit.children.map((part) => (part.field === 'definition' ? ownCall(stem, unit) : part)),
    };
  };
  return replaced.size > 0 ? { ...tree, children: tree.children.map(rewritten) } : tree;
}

function ownCall(stem: string, definition: Node): Node {
  const parameters = fieldsOf(definition, 'parameter').map((each) => declared(each).name);
  const call = `${fieldOf(definition, 'name')?.text ?? ''}${parameters.length > 0 ? `(${parameters.join(', ')})` : ''}`;
  const text = moduleText('Call', `Call == LET RsmOwn == INSTANCE ${stem} IN RsmOwn!${call}`);
  const nodes = nodesIn(parse(text)?.module ?? definition);
  const reference = nodes.find(({ type }) => type === 'instance')?.children[0];
  if (reference) reference.type = OWN_MODULE_REFERENCE;
  // A fault in the call is shown at the definition.
  for (const node of nodes) Object.assign(node, { start: definition.start, end: definition.end });
  return nodes.find(({ type }) => type === 'let_in') ?? definition;
}
