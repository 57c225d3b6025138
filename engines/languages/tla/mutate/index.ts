import { dirname, resolve } from 'node:path';
import { Refusal } from '../../../evidence.js';
import type { Edit } from '../../../kit/edits.js';
import { bareName } from '../../../kit/source.js';
import type { Task } from '../../../language.js';
import type { Mutation, Mutator } from '../../../mutation.js';
import { bodyOf } from '../algorithm.js';
import { loadGrammar } from '../grammar.js';
import { isInstalled } from '../libraries.js';
import { definitionAt, loadModel } from '../model.js';
import { locate } from '../pluscal/locate.js';
import { nodesIn } from '../syntax.js';
import { aligned } from '../layout.js';
import type { ScopedNode } from '../terms.js';
import { twin } from './twin.js';
import { untranslated } from './untranslated.js';
import { changesIn } from './walk.js';

export const mutator: Mutator = {
  mutations: (task) => loadGrammar().then(() => mutationsOf(task)),

  /** An algorithm with an empty translation is translated for each check. */
  finish(text) {
    const body = bodyOf(locate(text)?.translation);
    return body ? text.slice(0, body.start) + text.slice(body.end) : text;
  },

  definitions(task) {
    const model = untranslated(loadModel(task.spec, task));
    return (property) => definitionAt(model, bareName(property));
  },

  twin,
};

function mutationsOf(task: Task): Mutation[] {
  const model = untranslated(loadModel(task.spec, task));
  const home = resolve(dirname(model.root.file.path));
  const isOwn = (path: string): boolean => resolve(dirname(path)) === home || !isInstalled(dirname(path), task.sources);
  const unread = model.modules.find(({ file, tree, pluscal, definitions }) => {
    const lacksAlgorithm = pluscal && !pluscal.algorithm && definitions.some(({ node }) => node.end === 0);
    return isOwn(file.path) && (!tree || lacksAlgorithm);
  });
  if (unread) {
    throw new Refusal('unsupported', `rsm cannot mutate ${unread.file.path}: TLC reads it, but rsm's grammar does not`);
  }

  const { byModule, helpers } = changesIn(model);
  return [...byModule].flatMap(([{ file, tree, pluscal }, changes]) => {
    if (!isOwn(file.path)) return [];
    const nodes = [tree, pluscal?.algorithm].flatMap((top) => (top ? nodesIn(top) : []));
    const lists = nodes.filter(({ type }) => /^(conj|disj)_list$/.test(type));
    const holds = ({ node, scope }: ScopedNode, { start, end }: Edit): boolean =>
      scope.module.file === file && node.start <= start && end <= node.end;
    const all = changes.map(({ rule, edits }) => ({
      path: file.path,
      rule,
      ...aligned(file.text, lists, edits),
      alters: [...helpers].flatMap(([name, bodies]) =>
        bodies.some((body) => edits.some((edit) => holds(body, edit))) ? name : [],
      ),
    }));
    const distinct = new Map(all.map((each) => [`${each.start} ${each.end} ${each.text}`, each]));
    return [...distinct.values()].sort((a, b) => a.start - b.start);
  });
}
