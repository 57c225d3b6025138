/** Tells the conditions that are there so that later code has a value. A change to one would only make that code fail. */
import type { ModelStatement } from './model.js';
import type { PythonNode } from '../../kit/python-tree.js';
import { assignmentsOf, callOf } from './python.js';

const NOT_EMPTY = /^(?:len\((.+)\)(?:>0|>=1|!=0)?|(.+)!=\[\]|([\w.]+))$/;

const bare = (node: PythonNode | undefined): string | undefined => node?.text.replace(/\s/g, '');

/** `condition` is a conjunct of the site's guard. */
export function isProtective(
  condition: PythonNode,
  { statement, within, file }: ModelStatement,
  sites: ModelStatement[],
): boolean {
  const scope = statement.body.length > 0 ? statement : (within.at(-1) ?? statement);
  const later = sites
    .flatMap((each) => (each.file === file ? each.nodes : []))
    .filter(({ from, to }) => from >= condition.to && to <= scope.end);
  const stores = later.filter(({ kind }) => kind === 'AssignStatement').flatMap(assignmentsOf);
  const lookups = later.filter((node) => !stores.some(({ targets }) => targets.includes(node))).flatMap(lookupsOf);

  const [key, operator, collection] = condition.children.map(bare);
  if (operator === 'in') return lookups.some((each) => each.collection === collection && each.key === key);
  const filled = NOT_EMPTY.exec(bare(condition) ?? '')?.findLast(Boolean);
  return (
    filled !== undefined &&
    lookups.some(({ collection: used, key: at = '0' }) => used === filled && /^(0|-1)$/.test(at))
  );
}

/** What a node fails without: the member at a key, or with no key, any member. */
function lookupsOf(node: PythonNode): { collection?: string; key?: string }[] {
  const [collection, subscript] = node.children;
  if (subscript?.kind === 'Subscript') return [{ collection: bare(collection), key: bare(subscript)?.slice(1, -1) }];
  const { name = '', receiver, args = [] } = callOf(node) ?? {};
  if (args.length > 1) return [];
  const argument = bare(args[0]?.value);
  if (receiver) return /^(pop|remove|index)$/.test(name) ? [{ collection: bare(receiver), key: argument }] : [];
  return /^(min|max)$/.test(name) ? [{ collection: argument }] : [];
}
