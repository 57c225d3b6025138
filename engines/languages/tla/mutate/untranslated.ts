/** A model in which each PlusCal algorithm stands in the place of its translation, so that a walk from Next ends there. */
import { awaitsTranslation, isTranslated } from '../algorithm.js';
import type { TlaModel, Module } from '../model.js';
import { fieldOf, nameOf, nodesIn, type Node } from '../syntax.js';

/** The types of the bodies that the translator's definitions get here. Only `Spec` has the algorithm's fairness. */
export const STEPS = 'algorithm_steps';
export const BEHAVIOURS = 'algorithm_behaviours';

export function untranslated(model: TlaModel): TlaModel {
  const modules = model.modules.map(withAlgorithmInPlace);
  return { ...model, modules, root: modules[0] ?? model.root };
}

function withAlgorithmInPlace(module: Module): Module {
  const { tree, pluscal } = module;
  if (!tree || !pluscal || !(isTranslated(module) || awaitsTranslation(module))) return module;
  const { algorithm, translation } = pluscal;
  const isWritten = ({ start }: Node): boolean => !translation || start < translation.start || start > translation.end;
  const nodes = algorithm ? nodesIn(algorithm) : [];
  const defined = nodes.filter(({ type }) => type === 'pcal_definitions').flatMap(({ children }) => children);
  const actions = nodes.flatMap((node) =>
    node.field === 'label' ? node : /^pcal_(process|proc_decl)$/.test(node.type) ? (fieldOf(node, 'name') ?? []) : [],
  );

  const leaf = (type: string, field: string | undefined, text = '', children: Node[] = []): Node => ({
    ...{ start: 0, end: 0 },
    ...{ type, field, text, children },
  });
  const generated = ['Spec', 'Init', 'Next', ...actions.map(({ text }) => text)].map((name) => {
    const body = leaf(name === 'Spec' ? BEHAVIOURS : STEPS, 'definition', '', [leaf('prime', 'symbol')]);
    return leaf('operator_definition', undefined, '', [leaf('identifier', 'name', name), body]);
  });
  const added = [...defined, ...generated];
  return {
    ...module,
    tree: { ...tree, children: [...tree.children.filter(isWritten), ...added] },
    definitions: [
      ...module.definitions.filter(({ node }) => isWritten(node)),
      ...added.map((node) => ({ name: nameOf(fieldOf(node, 'name') ?? node), node })),
    ],
  };
}
