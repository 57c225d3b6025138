/** The small changes that can be made to a Quint model. Each keeps its types and effects, so none needs a new check. */
import { flagValue, type Flag } from '../../kit/flags.js';
import type { SourceFile } from '../../kit/source.js';
import { ASSERTIONS, type Mutation, type MutationRule } from '../../mutation.js';
import { settleClaims } from './claims.js';
import { isApp } from './expressions.js';
import type { QuintEx, QuintLibrary } from './library.js';
import { ParsedSpec } from './parse.js';
import { bodiesIn, nodesOf, reachedFrom, reaching, type BodyOf } from './reach.js';
import type { Span } from './reparse.js';
import { sizesIn } from './sizes.js';

/** An expression of the model, with what a rule may ask about it. */
interface Site {
  node: QuintEx;
  span: Span;
  /** A condition of an action, or one conjunct of such a condition. */
  isGuard: boolean;
  /** It can run before the variables have values. */
  inInit: boolean;
  spanOf: (node: QuintEx) => Span | undefined;
}

type Change = Omit<Mutation, 'rule'>;

const replaced = ({ file, start, end }: Span, text: string): Change => ({ path: file.path, start, end, text });
const textOf = ({ file, start, end }: Span): string => file.text.slice(start, end);

/** Swaps an operator, wherever it stands among its operands. */
const swapping =
  (pairs: Record<string, [before: string, after: string]>) =>
  ({ node, span, spanOf }: Site): Change[] => {
    const pair = node.kind === 'app' && Object.hasOwn(pairs, node.opcode) ? pairs[node.opcode] : undefined;
    if (!pair || node.kind !== 'app') return [];
    let own = textOf(span).replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => ' '.repeat(comment.length));
    for (const { start, end } of node.args.flatMap((arg) => spanOf(arg) ?? [])) {
      own = own.slice(0, start - span.start) + ' '.repeat(end - start) + own.slice(end - span.start);
    }
    const start = span.start + own.indexOf(pair[0]);
    if (start < span.start) return [];
    const swapped = replaced({ ...span, start, end: start + pair[0].length }, pair[1]);
    // `or` binds more loosely than `and`, so between other conjuncts it needs brackets.
    if (!/^(and|or)$/.test(node.opcode) || own.includes('{')) return [swapped];
    const text = span.file.text.slice(span.start, start) + pair[1] + span.file.text.slice(swapped.end, span.end);
    return [/^\s*(and|or)\b/.test(span.file.text.slice(span.end)) ? replaced(span, `(${text})`) : swapped];
  };

const RULES: Partial<Record<MutationRule, (site: Site) => Change[]>> = {
  'drop-guard': ({ node, span, isGuard }) => (isGuard && node.kind !== 'bool' ? [replaced(span, 'true')] : []),
  'negate-guard': ({ node, span, isGuard, spanOf }) => {
    const target = isGuard ? span : isApp(node, 'ite') && node.args[0] && spanOf(node.args[0]);
    return target ? [replaced(target, `not(${textOf(target)})`)] : [];
  },
  'shift-comparison': swapping({ ilt: ['<', '<='], ilte: ['<=', '<'], igt: ['>', '>='], igte: ['>=', '>'] }),
  'shift-constant': ({ node, span }) => {
    if (node.kind === 'bool' && textOf(span) === String(node.value)) return [replaced(span, String(!node.value))];
    if (node.kind !== 'int' || !/^\d[\w]*$/.test(textOf(span))) return [];
    return [node.value + 1n, node.value - 1n].map((value) => replaced(span, value < 0n ? '(-1)' : String(value)));
  },
  'swap-and-or': swapping({ and: ['and', 'or'], or: ['or', 'and'] }),
  'swap-plus-minus': swapping({ iadd: ['+', '-'], isub: ['-', '+'] }),
  'swap-union-difference': swapping({ union: ['union', 'exclude'], exclude: ['exclude', 'union'] }),
  'leave-unchanged': ({ node, span, inInit }) => {
    const [variable, value] = isApp(node, 'assign') && !inInit ? node.args : [];
    if (variable?.kind !== 'name' || (value?.kind === 'name' && value.name === variable.name)) return [];
    return [replaced(span, `${variable.name}' = ${variable.name}`)];
  },
  'remove-action': ({ node, spanOf }) =>
    (isApp(node, 'actionAny') && node.args.length > 1 ? node.args : []).flatMap((branch) => {
      const span = spanOf(branch);
      const comma = span && /^\s*, */.exec(span.file.text.slice(span.end));
      const isBare = span && /[{,]\s*$/.test(span.file.text.slice(0, span.start).replace(/\/\/.*/g, ''));
      if (!span) return [];
      return isBare
        ? replaced({ ...span, end: span.end + (comma?.[0].length ?? 0) }, '')
        : replaced(span, `all { false, ${textOf(span)} }`);
    }),
};

export function mutationsOf(quint: QuintLibrary, files: SourceFile[], flags: Flag[]): Mutation[] {
  const spec = new ParsedSpec(quint, files, flagValue(flags, '--main'), files);
  const { invariants, temporal } = settleClaims(spec, flags);
  const visible = new Map(spec.visible());
  const rootsOf = (...texts: string[]): QuintEx[] =>
    texts
      .flatMap((text) => text.match(/[\w:]+/g) ?? [])
      .flatMap((name) => {
        const found = visible.get(name);
        return found?.kind === 'def' ? found.expr : [];
      });
  const bodyOf = bodiesWithConstants(spec);
  const bodiesBut =
    (isBarred: (body: QuintEx) => boolean): BodyOf =>
    (use) => {
      const body = bodyOf(use);
      return body && !isBarred(body) ? body : undefined;
    };
  const properties = new Set(rootsOf(...invariants, ...temporal).map(({ id }) => id));
  const inModel = bodiesBut(({ id }) => properties.has(id));
  const initRoots = rootsOf(flagValue(flags, '--init') ?? 'init');
  const roots = [...initRoots, ...rootsOf(flagValue(flags, '--step') ?? 'step')];
  // What an `assert` says is a property.
  const assertions = reachedFrom(roots, inModel).flatMap((node) => (isApp(node, 'assert') ? node.args : []));
  const asserted = idsOf(assertions.flatMap((each) => nodesOf(each)));
  const reached = (from: QuintEx[]): QuintEx[] =>
    reachedFrom(from, (use) => (asserted.has(use.id) ? undefined : inModel(use))).filter(({ id }) => !asserted.has(id));
  const [init, model] = [idsOf(reached(initRoots)), reached(roots)];

  const assigns = reaching((node) => isApp(node, 'assign'), inModel);
  // A property may well be about the model's actions, so only its other definitions count as its own.
  const modelIds = idsOf(model);
  const inProperty = bodiesBut((body) => modelIds.has(body.id) && assigns(body));
  const helpers = [...invariants, ...temporal]
    .map((name) => ({ name, from: rootsOf(name) }))
    .concat({ name: ASSERTIONS, from: assertions })
    .map(({ name, from }) => ({ name, ids: idsOf(reachedFrom(from, inProperty)) }));
  // A parameter may stand for an action.
  const isCondition = (node: QuintEx): boolean =>
    spec.table.get(node.id)?.kind !== 'param' && !isApp(node, 'assert') && !assigns(node);
  const conjuncts = (node: QuintEx): QuintEx[] => (isApp(node, 'and') ? node.args.flatMap(conjuncts) : [node]);
  const guards = new Set(
    model
      .flatMap((node) => (isApp(node, 'actionAll') ? node.args : []))
      .filter(isCondition)
      .flatMap(conjuncts)
      .map(({ id }) => id),
  );

  const spanOf = ({ id }: QuintEx): Span | undefined => spec.spanOf(id);
  const steps = model.filter(({ id }) => !init.has(id));
  const sizes = idsOf(sizesIn(spec, { model, steps }, bodyOf));
  const changes = model.flatMap((node) => {
    const span = sizes.has(node.id) ? undefined : spanOf(node);
    const site = span && { node, span, spanOf, isGuard: guards.has(node.id), inInit: init.has(node.id) };
    const alters = helpers.flatMap(({ name, ids }) => (ids.has(node.id) ? name : []));
    return Object.entries(RULES).flatMap(([rule, apply]) =>
      (site ? apply(site) : []).map((change) => ({ ...change, rule: rule as MutationRule, alters })),
    );
  });
  // Quint can state fairness only inside a property, but it is an assumption about the model.
  const fairness = reachedFrom(rootsOf(...temporal), bodyOf).filter((node) => isApp(node, 'weakFair', 'strongFair'));
  return [
    ...changes,
    ...fairness
      .flatMap((node) => spanOf(node) ?? [])
      .map((span) => ({ ...replaced(span, 'true'), rule: 'remove-fairness' as const })),
  ];
}

function idsOf(nodes: QuintEx[]): Set<bigint> {
  return new Set(nodes.map(({ id }) => id));
}

/** A constant's body is a tuple of the values that instances give it. */
function bodiesWithConstants({ table, inUse }: ParsedSpec): BodyOf {
  const overrides = inUse.flatMap(({ declarations }) =>
    declarations.flatMap((each) => (each.kind === 'instance' ? each.overrides : [])),
  );
  const definitions = bodiesIn(table);
  return (use) => {
    const found = table.get(use.id);
    if (found?.kind !== 'const') return definitions(use);
    const args = overrides.flatMap(([{ id }, value]) => (table.get(id)?.id === found.id ? value : []));
    return { kind: 'app', id: found.id, opcode: 'Tup', args };
  };
}
