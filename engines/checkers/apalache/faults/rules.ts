/** The known faults of `quint verify`: where each can touch a model, and how the model is mended to avoid it. */
import type { Gap, SourceLocation } from '../../../evidence.js';
import { allOf, definition, headOf, named, TRUE } from '../../../languages/quint/expressions.js';
import type { QuintDef, QuintEx } from '../../../languages/quint/library.js';
import { nodesOf } from '../../../languages/quint/reach.js';
import { Definitions } from './definitions.js';
import { domainOf } from './domains.js';
import { fairnessChecksOf } from './fairness.js';
import { enumerationsOfInfiniteSets, finitenessTestsOfInfiniteSets } from './infinite-sets.js';
import { safetyPartOf } from './safety.js';

export const ROOTS = ['q::init', 'q::step', 'q::inv', 'q::inductiveInv', 'q::temporalProps'];

/** A flat module, with the definitions that `quint verify` adds to it. */
export class CheckedModule extends Definitions {
  /** All that the checker evaluates. */
  readonly nodes = this.reachedFrom(...ROOTS);

  constructor(
    declarations: QuintDef[],
    readonly onTlc: boolean,
  ) {
    super(declarations);
  }

  get searchesForLoops(): boolean {
    return !this.onTlc && !this.bodyOf('q::inductiveInv');
  }

  partialOperations(): QuintEx[] {
    return this.nodes.filter((node) => domainOf(node, this, this.onTlc));
  }
}

interface Rule {
  name: string;
  message: string;
  advice: string;
  touches(model: CheckedModule): { id: bigint }[];
  /** Changes the model in place, and gives the declarations that replace or join its own. */
  mend?(model: CheckedModule, parse: (text: string) => QuintDef): QuintDef[];
  /** It can fake a counterexample as well as hide one. */
  fakes?: boolean;
}

/**
 * Quint rounds towards zero. These divide nothing negative, and there everyone agrees.
 * In TLA+ a parameter may not share its name with anything of the author's.
 */
const TRUNCATING = [
  'pure def q::abs(q__n: int): int = if (q__n < 0) -q__n else q__n',
  'pure def q::idiv(q__a: int, q__b: int): int = if ((q__a < 0) == (q__b < 0)) q::abs(q__a) / q::abs(q__b) else -(q::abs(q__a) / q::abs(q__b))',
  'pure def q::imod(q__a: int, q__b: int): int = if (q__a < 0) -(q::abs(q__a) % q::abs(q__b)) else q::abs(q__a) % q::abs(q__b)',
];

const RULES: Rule[] = [
  {
    name: 'negative-division',
    message: 'the checker and Quint differ on / and % of a negative number',
    advice: 'Divide only what cannot be negative.',
    touches: divisionsIn,
    mend(model, parse) {
      for (const node of divisionsIn(model)) Object.assign(node, { opcode: `q::${headOf(node)}` });
      return TRUNCATING.map(parse);
    },
  },
  {
    name: 'undefined-operation',
    message: 'the checker makes up a value for an undefined operation',
    advice: 'Use total operators, such as put for set.',
    touches: (model) => model.partialOperations(),
    // It takes a search of its own, on the model that definedness.ts makes.
    mend: () => [],
  },
  {
    name: 'safety-without-loop',
    message: 'Apalache misses a violation of always(...) on a run that never repeats a state',
    advice: 'State the condition as an invariant.',
    touches: (model) => (model.searchesForLoops && safetyPartOf(model).invariant !== TRUE ? [{ id: 0n }] : []),
    mend: (model) => [
      definition('val', 'q::inv', allOf(model.bodyOf('q::inv') ?? TRUE, safetyPartOf(model).invariant)),
    ],
  },
  {
    name: 'history-without-loop',
    message: 'Apalache misses a violation of this temporal property on a run that never repeats a state',
    advice: 'Use --backend=tlc, or state the property as an invariant.',
    touches: (model) => (model.searchesForLoops ? safetyPartOf(model).rest : []),
  },
  {
    name: 'infinite-set',
    message: 'Apalache takes Int and Nat for empty sets where it has to list their members',
    advice: 'Use a finite set there, such as 0.to(9).',
    touches: (model) => (model.onTlc ? [] : enumerationsOfInfiniteSets(model.nodes, model)),
    fakes: true,
  },
  {
    name: 'infinite-set-called-finite',
    message: 'isFinite is taken to be true of every set, Int and Nat among them',
    advice: 'Compare the set with Int or Nat instead, or use --engine builtin.',
    touches: (model) => (model.onTlc ? [] : finitenessTestsOfInfiniteSets(model.nodes, model)),
    fakes: true,
  },
  {
    name: 'fairness-outside-step',
    message: 'TLC passes any property that assumes fairness to an action outside the step',
    advice: 'Use --engine builtin, which notices that.',
    touches: (model) => (model.onTlc ? fairnessChecksOf(model).map(({ assumption }) => assumption) : []),
    // It takes invariants of its own, which fairness.ts makes.
    mend: () => [],
  },
  {
    name: 'name-collision',
    message: 'two names that differ only in :: and _ become one in the TLA+ that TLC is given',
    advice: 'Rename one of them.',
    touches: collisionsIn,
    mend(model) {
      const taken = new Set([...model.declarations.map(({ name }) => name), ...model.nodes.map(headOf)].map(inTla));
      const uses = model.declarations.flatMap((each) => (each.kind === 'def' ? nodesOf(each.expr) : []));
      for (const declaration of collisionsIn(model)) {
        const old = declaration.name;
        while (taken.has(inTla(declaration.name))) declaration.name += '_';
        taken.add(inTla(declaration.name));
        for (const use of uses.filter((node) => headOf(node) === old)) {
          Object.assign(
            use,
            use.kind === 'app' ? { opcode: declaration.name } : { ...named(declaration.name), id: use.id },
          );
        }
      }
      return [];
    },
  },
];

function divisionsIn(model: CheckedModule): QuintEx[] {
  const isNatural = (expr: QuintEx): boolean =>
    /^(size|length)$/.test(headOf(expr)) || (model.literal(expr) ?? -1n) >= 0n;
  return model.nodes.filter(
    (node) => node.kind === 'app' && /^i(div|mod)$/.test(node.opcode) && !node.args.every(isNatural),
  );
}

function inTla(name: string): string {
  return name.replaceAll('::', '_');
}

/** Of two names, the one to change: never one that Quint itself gives to TLC. */
function collisionsIn({ onTlc, declarations, nodes }: CheckedModule): QuintDef[] {
  if (!onTlc) return [];
  const locals = nodes.flatMap((node): { name: string }[] =>
    node.kind === 'lambda' ? node.params : node.kind === 'let' ? [node.opdef] : [],
  );
  const values = declarations.filter(({ kind }) => kind === 'var' || kind === 'def');
  const names = [...values, ...locals].map(({ name }) => name);
  const yields = (name: string, other: string): boolean =>
    other.startsWith('q::') || (name.includes('::') && !name.startsWith('q::'));
  return values.filter(({ name }) =>
    names.some((other) => other !== name && inTla(other) === inTla(name) && yields(name, other)),
  );
}

export interface Exposure {
  rule: string;
  /** What to report if the model is not mended. */
  gap: Gap;
  mendable: boolean;
  fakes: boolean;
}

export function exposuresOf(model: CheckedModule, locate: (id: bigint) => SourceLocation | undefined): Exposure[] {
  return RULES.flatMap((rule) => {
    const [first] = rule.touches(model);
    if (!first) return [];
    const { name, message, advice, fakes = false } = rule;
    return {
      rule: name,
      gap: { reason: 'checker-fault', message, advice, location: locate(first.id) },
      mendable: 'mend' in rule,
      fakes,
    };
  });
}

/** The declarations of the mended model. Undefined if no fault touches it. */
export function mended(model: CheckedModule, parse: (text: string) => QuintDef): QuintDef[] | undefined {
  let declarations: QuintDef[] | undefined;
  for (const rule of RULES) {
    const current = declarations ? new CheckedModule(declarations, model.onTlc) : model;
    if (rule.mend && rule.touches(current).length > 0) declarations = joined(current, rule.mend(current, parse));
  }
  return declarations;
}

export function joined({ declarations }: CheckedModule, added: QuintDef[]): QuintDef[] {
  return [...declarations.filter(({ name }) => !added.some((each) => each.name === name)), ...added];
}
