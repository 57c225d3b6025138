/** The constants that only size a model. Another value of one gives another instance, so it is no mutant. */
import { tokenise } from '../lexer.js';
import type { TlaModel } from '../model.js';
import { operatorOf } from '../shapes.js';
import { fieldOf, type Node } from '../syntax.js';
import type { ScopedNode } from '../terms.js';
import { referredTo } from './references.js';

/** Whether it names a constant that the configuration gives a value. */
export function isConfigured({ config, modules }: TlaModel, { type, text }: Node): boolean {
  const hasIt = ({ constants }: { constants: { name: string }[] }): boolean =>
    constants.some(({ name }) => name === text);
  return type === 'identifier_ref' && modules.some(hasIt) && hasIt(config);
}

/** Whether it is a module's definition of a number, or of a range or a set of numbers. */
export function definesSize(model: TlaModel, { node, scope }: ScopedNode): boolean {
  if (!scope.module.definitions.some((each) => each.node.children.at(-1) === node)) return false;
  if (node.type === 'finite_set_literal') return /^\{[\d\s,]+\}$/.test(node.text);
  const isNumber = (part: Node | undefined): boolean => {
    if (!part || part.type === 'nat_number') return part !== undefined;
    if (part.type === 'parentheses') return isNumber(part.children.at(-1));
    if (/^(plus|minus|mul)$/.test(operatorOf(part))) return hasNumbers(part);
    const inner = part.type === 'identifier_ref' ? referredTo(model, { node: part, scope }) : undefined;
    return isConfigured(model, part) || inner?.node.type === 'nat_number';
  };
  const hasNumbers = (part: Node): boolean => isNumber(fieldOf(part, 'lhs')) && isNumber(fieldOf(part, 'rhs'));
  return node.type === 'nat_number' || (operatorOf(node) === 'dots_2' && hasNumbers(node));
}

/** How often the modules use a defined name. Of a PlusCal algorithm, which is a comment, the translation counts. */
export function usesOf({ modules }: TlaModel, name: string): number {
  return modules.flatMap(({ file }) => [...tokenise(file.text)].filter(({ text }) => text === name)).length - 1;
}
