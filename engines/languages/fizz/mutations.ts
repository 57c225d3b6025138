/** The small changes that can be made to a FizzBee model. */
import type { Edit } from '../../kit/edits.js';
import type { SourceFile } from '../../kit/source.js';
import type { Mutation, MutationRule } from '../../mutation.js';
import { isInInit, modelOf, targetsOf, type ModelStatement } from './model.js';
import { isProtective } from './protection.js';
import type { PythonNode } from '../../kit/python-tree.js';
import { callOf, everyNode, operandsOf, subscriptOf } from './python.js';
import { sizeTestOf } from './sizes.js';
import { sorterOf, type Sorter } from './sorts.js';
import { everyStatement, indexOf, spanOf, variablesOf, type Span, type SourceStatement } from './syntax.js';

interface MutationContext {
  sites: ModelStatement[];
  sortOf: Sorter;
  variables: Set<string>;
}

type Rule = (site: ModelStatement, model: MutationContext) => Edit[];

const replaced = ({ from, to }: PythonNode, text: string): Edit => ({ start: from, end: to, text });
const rewritten = ({ start, end }: Span, text: string): Edit => ({ start, end, text });
const oneLine = (code: PythonNode): string =>
  code.text.replace(
    /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\s*(?:#.*|\\)?\n\s*/g,
    (_, string?: string) => string ?? ' ',
  );
const operatorOf = ({ kind, children }: PythonNode): PythonNode | undefined =>
  /^(BinaryExpression|UpdateStatement)$/.test(kind) ? children[1] : undefined;

function conjunctsOf(condition: PythonNode | undefined): PythonNode[] {
  if (!condition || condition.kind === 'Boolean') return [];
  const inner = condition.kind === 'ParenthesizedExpression' ? operandsOf(condition)[0] : condition;
  return inner && operatorOf(inner)?.text === 'and' ? operandsOf(inner).flatMap(conjunctsOf) : [condition];
}

/** Those of `a if c else b` and of a comprehension. */
function conditionsIn({ children }: PythonNode): PythonNode[] {
  return children.filter((_, index) => children[index - 1]?.kind === 'if');
}

const swapping =
  (pairs: Record<string, string>, applies: (operands: PythonNode[], sortOf: Sorter) => boolean = () => true): Rule =>
  ({ nodes }, { sortOf }) =>
    nodes.flatMap((node) => {
      const operator = operatorOf(node);
      const other = operator && Object.hasOwn(pairs, operator.text) && pairs[operator.text];
      return other && applies(operandsOf(node), sortOf) ? replaced(operator, other) : [];
    });

const SET_METHODS = new Map([
  ['union', 'difference'],
  ['difference', 'union'],
  ['add', 'discard'],
  ['discard', 'add'],
  ['remove', 'add'],
]);

const swapSetMethods: Rule = ({ nodes }, { sortOf }) =>
  nodes.flatMap((node) => {
    const { name = '', receiver } = callOf(node) ?? {};
    const [method, other] = [node.children[0]?.children.at(-1), SET_METHODS.get(name)];
    return method && other && sortOf(receiver) === 'set' ? replaced(method, other) : [];
  });

const swapSetOperators = swapping({ '|': '-', '-': '|', '|=': '-=', '-=': '|=' }, (operands, sortOf) =>
  operands.some((each) => sortOf(each) === 'set'),
);

const swapSigns = swapping(
  { '+': '-', '-': '+', '+=': '-=', '-=': '+=' },
  (operands, sortOf) => !operands.some(sortOf),
);

/** `xs[n + 1]` for `xs[n - 1]` is mostly out of range. A slice is clipped, and a remainder wraps around. */
const swapPlusMinus: Rule = (site, model) => {
  const sumsIn = (node: PythonNode): PythonNode[] =>
    /^(Binary|Parenthesized)Expression$/.test(node.kind) && operatorOf(node)?.text !== '%'
      ? [node, ...operandsOf(node).flatMap(sumsIn)]
      : [];
  const indexes = site.nodes.flatMap(subscriptOf).flatMap(sumsIn);
  return swapSigns({ ...site, nodes: site.nodes.filter((node) => !indexes.includes(node)) }, model);
};

const shiftConstants: Rule = ({ nodes }) => {
  // Another index is mostly out of range, and the arguments of a symmetry only size the search.
  const fixed = new Set(
    nodes.flatMap((node) => {
      const call = callOf(node);
      if (call?.receiver?.text === 'symmetry' || /^(pop|print|fail)$/.test(call?.name ?? '')) return everyNode(node);
      return node.kind === 'MemberExpression' ? node.children.slice(1).flatMap(everyNode) : [];
    }),
  );
  return nodes.flatMap((node) => {
    if (fixed.has(node)) return [];
    if (node.kind === 'Boolean') return replaced(node, node.text === 'True' ? 'False' : 'True');
    if (node.kind !== 'Number' || !/^\d+$/.test(node.text)) return [];
    const value = BigInt(node.text);
    return [value + 1n, value - 1n].map((each) => replaced(node, each < 0n ? '(-1)' : String(each)));
  });
};

/** Whether it may change the state. Leaving out the assignment of a local would only leave that undefined. */
function writes(site: ModelStatement, { variables }: MutationContext): boolean {
  const { plain } = site;
  const call = plain?.kind === 'ExpressionStatement' && plain.children[0] && callOf(plain.children[0]);
  if (call) return !/^(print|fail)$/.test(call.name);
  const isState = ({ kind, text }: PythonNode): boolean => kind === 'MemberExpression' || variables.has(text);
  const targets = targetsOf(site);
  return plain?.kind === 'DeleteStatement' || (targets.length > 0 && targets.every(isState));
}

const removeAction: Rule = ({ statement, within, file }, { sites }) => {
  const parent = within.at(-1);
  if (statement.keyword === 'action' && statement.name !== 'Init') {
    // Neither a role nor a spec may be empty.
    const isAlone = !sites.some(
      (each) => each.statement !== statement && each.statement.keyword === 'action' && each.within.at(-1) === parent,
    );
    return [isAlone ? rewritten(spanOf(statement.body), 'require False') : rewritten(statement, '')];
  }
  const isBranch = parent?.tokens[0]?.text === 'oneof' && indexOf(parent.tokens, 'in') === parent.tokens.length;
  const branches = parent?.body.filter(({ keyword = '' }) => !/^(elif|else)$/.test(keyword)) ?? [];
  if (!isBranch || branches.length < 2 || !branches.includes(statement)) return [];
  const whole = parent.body.filter(
    ({ start }) => start >= statement.start && start < (branches[branches.indexOf(statement) + 1]?.start ?? Infinity),
  );
  const hasOwnLine = /\n[ \t]*$/.test(file.text.slice(0, statement.start));
  return [rewritten(spanOf(whole), hasOwnLine ? '' : 'require False')];
};

const removeFairness: Rule = ({ statement: { tokens } }) => {
  const at = indexOf(tokens, 'fair');
  const [word, next] = [tokens[at], tokens[at + (tokens[at + 1]?.text === '<' ? 4 : 1)]];
  return word && next ? [{ start: word.start, end: next.start, text: '' }] : [];
};

const splitAtomic: Rule = (site, model) => {
  const { statement, within } = site;
  const [word] = statement.tokens;
  if (word?.text !== 'atomic' || statement.name === 'Init' || isInInit(site)) return [];
  const inside = model.sites.filter((each) => each.within.includes(statement));
  const isShielded = ({ within: around }: ModelStatement): boolean =>
    around.slice(within.length + 1).some(({ tokens }) => tokens[0]?.text === 'atomic');
  const isLoop = ({ keyword }: SourceStatement): boolean => keyword === 'for' || keyword === 'while';
  const hasPauses = inside.filter(({ plain }) => plain).length > 1 || everyStatement([statement]).some(isLoop);

  // Outside a role, FizzBee can call a `func` only from atomic code.
  const functions = model.sites.flatMap((each) => (each.statement.keyword === 'func' ? each.statement.name : []));
  const calls = ({ nodes }: ModelStatement): boolean => nodes.some((node) => functions.includes(callOf(node)?.name));
  const mayPause = within[0]?.keyword === 'role' || !inside.some((each) => calls(each) && !isShielded(each));
  return hasPauses && mayPause ? [rewritten(word, 'serial')] : [];
};

const RULES: Record<MutationRule, Rule> = {
  'drop-guard': ({ guard }) => conjunctsOf(guard).map((each) => replaced(each, 'True')),
  'negate-guard': ({ guard, nodes }) =>
    [...conjunctsOf(guard), ...nodes.flatMap(conditionsIn)].map((each) => replaced(each, `not (${oneLine(each)})`)),
  'shift-comparison': swapping({ '<': '<=', '<=': '<', '>': '>=', '>=': '>' }),
  'shift-constant': shiftConstants,
  'swap-and-or': swapping({ and: 'or', or: 'and' }),
  'swap-plus-minus': swapPlusMinus,
  'swap-union-difference': (site, model) => [...swapSetOperators(site, model), ...swapSetMethods(site, model)],
  'leave-unchanged': (site, model) =>
    site.within.some(({ name }) => name) && !isInInit(site) && writes(site, model)
      ? [rewritten(site.statement, 'pass')]
      : [],
  'remove-action': removeAction,
  'remove-fairness': removeFairness,
  'split-atomic': splitAtomic,
};

export function mutationsOf(spec: SourceFile, modules: SourceFile[], whole = spec): Mutation[] {
  const sites = modelOf(spec, modules, whole);
  const variables = new Set(variablesOf(spec.text));
  const model: MutationContext = { sites, sortOf: sorterOf(sites), variables };
  const isSize = sizeTestOf(sites, [spec, ...modules]);
  return sites
    .filter((site) => !isSize(site))
    .flatMap((site) => {
      const spared = conjunctsOf(site.guard).filter((each) => isProtective(each, site, sites));
      return Object.entries(RULES).flatMap(([rule, apply]) =>
        apply(site, model)
          .filter(({ start, end }) => !spared.some(({ from, to }) => from <= start && end <= to))
          .map((edit) => ({
            ...edit,
            path: site.file.path,
            rule: rule as MutationRule,
            ...(site.sharedWith.length > 0 && { alters: site.sharedWith }),
          })),
      );
    });
}
