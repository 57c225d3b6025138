/**
 * The properties and fairness of a model that the built-in checker cannot take. Their meaning is the syntax of all that
 * they use, so comments and layout do not count, but names do.
 */
import type { AnatomyReader } from '../../anatomy.js';
import { DEADLOCK_FREE } from '../../kit/deadlock.js';
import { sha256 } from '../../kit/sources.js';
import { namesIn } from './config.js';
import { tokenise } from './lexer.js';
import { loadModel } from './model.js';
import { withTranslations } from './pluscal/model.js';
import { reach } from './reach.js';
import { nodesIn, type Node } from './syntax.js';

export const anatomyOf: AnatomyReader = (task) => {
  const { modules, config } = withTranslations(loadModel(task.spec, task), undefined);
  const wordsIn = (text: string): string[] => [...tokenise(text)].map((token) => token.text);
  // The kinds of the nodes carry what the columns of a bulleted list mean.
  const formOf = (node: Node): string => JSON.stringify([wordsIn(node.text), nodesIn(node).map(({ type }) => type)]);
  const meaningOf = (name: string): string => {
    const substitutes = config.constants.filter((each) => each.kind === 'substitution').map(({ value }) => value.text);
    const { names } = reach(modules, [name]);
    const bindings = config.constants.filter((each) => names.has(each.name));
    const used = substitutes.filter((each) => bindings.some(({ value }) => value.text === each));
    const forms = [
      ...reach(modules, [name, ...used]).definitions.map(({ node }) => formOf(node)),
      ...bindings.map(({ text }) => wordsIn(text).join(' ')),
      ...modules.flatMap(({ tree, file }) => (tree ? [] : wordsIn(file.text).join(' '))),
    ];
    return sha256(forms.sort().join());
  };

  const checked = (['INVARIANT', 'PROPERTY', 'POSTCONDITION'] as const).flatMap((section) => namesIn(config, section));
  const mayEnd = config.entries.findLast(({ section }) => section === 'CHECK_DEADLOCK')?.text === 'FALSE';
  const conditions = reach(modules, namesIn(config, 'SPECIFICATION')).definitions.flatMap(({ node }) =>
    fairnessIn(node, []),
  );
  return {
    step: namesIn(config, 'NEXT')[0] ?? 'Next',
    properties: [
      ...checked.map((name) => ({ name, meanings: [meaningOf(name)] })),
      ...(mayEnd ? [] : [{ name: DEADLOCK_FREE, meanings: [DEADLOCK_FREE] }]),
    ],
    fairness: conditions.map(({ node, bounds }) => ({
      name: wordsIn(node.children[1]?.text ?? '')[0] ?? '',
      text: node.text.startsWith('S') ? 'strong' : 'weak',
      meanings: [[node, ...bounds].map(formOf).join()],
    })),
  };
};

/** Each condition, with the quantifiers around it. */
function fairnessIn(node: Node, bounds: Node[]): { node: Node; bounds: Node[] }[] {
  if (node.type === 'fairness') return [{ node, bounds }];
  const inner = [...bounds, ...node.children.filter(({ field }) => field === 'bound')];
  return node.children.flatMap((child) => fairnessIn(child, inner));
}
