/** TLC's known faults that the source shows. Each rule says which result it puts in doubt, and finds its construct. */
import type { Evidence, Gap, Problem, SourceLocation } from '../../../evidence.js';
import { locationOf } from '../../../kit/source.js';
import { namesIn } from '../../../languages/tla/config.js';
import {
  conjunctsOf,
  formulaNamed,
  formulasIn,
  isAlways,
  subformulasOf,
  TEMPORAL,
} from '../../../languages/tla/formula.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { reach } from '../../../languages/tla/reach.js';
import { nodesIn, type Node } from '../../../languages/tla/syntax.js';
import { isConstant } from '../../../languages/tla/terms.js';
import { FEWER_CASES } from '../diagnosis.js';
import { livenessCases } from './cases.js';
import { PLAIN_COMPOSITION } from './composition.js';

export const OLD_TLC = '1.7.4';
export const WAY_UP = 'Run `rsm install tlc` for a newer TLC';

interface Rule {
  name: string;
  onlyOld: boolean;
  doubts: (evidence: Evidence) => boolean;
  find: (model: TlaModel, evidence: Evidence) => Node | undefined;
  /** What stands in the place of the result. */
  outcome: { gap: Gap } | { failure: Omit<Problem, 'location'> };
}

const passed = ({ finished, counterexample }: Evidence): boolean => finished === true && !counterexample;
const failedWith = (words: RegExp) => (evidence: Evidence) => words.test(evidence.failure?.message ?? '');
const fault = (message: string, advice: string): Rule['outcome'] => ({
  gap: { reason: 'checker-fault', message, advice },
});

const MOVE_ALWAYS = "Put P in the initial condition and P' in the next-state action, or check P as an INVARIANT.";
const PROGRESS_KEYS = /^"(duration|generated|distinct|queue|diameter|stats)"$/;
const ONLY_REPORTS = /^(Print|PrintT|TLCSet)$/;

const RULES: Rule[] = [
  {
    name: 'a cut by the clock or by progress',
    onlyOld: false,
    doubts: passed,
    find: progressReadIn,
    outcome: {
      gap: {
        reason: 'search-cut',
        message: "the steps allowed depend on the time or on the search's own progress, which is no bound of the model",
        advice: 'Bound the variables in place of TLCGet or JavaTime, and limit the time with --timeout.',
      },
    },
  },
  {
    name: 'too many cases of fairness',
    onlyOld: true,
    doubts: (evidence) => passed(evidence) || failedWith(/tautology|NegativeArraySize/)(evidence),
    find: (model) => (livenessCases(model) >= 2 ** 31 ? formulasIn(model, 'PROPERTY')[0]?.node : undefined),
    outcome: fault(
      `TLC ${OLD_TLC} miscounts with this many strong fairness conditions, and skips a temporal property`,
      FEWER_CASES,
    ),
  },
  {
    name: 'a constant inside a temporal formula',
    onlyOld: true,
    doubts: ({ counterexample }) => counterexample?.reason === 'liveness-violated',
    find: constantInLiveness,
    outcome: fault(
      `TLC ${OLD_TLC} ignores a constant formula inside a temporal one, so its counterexample may be false`,
      `${WAY_UP}, or move the condition into the set of a quantifier.`,
    ),
  },
  {
    name: '[]P in the specification',
    onlyOld: true,
    doubts: ({ counterexample }) => counterexample !== undefined && counterexample.reason !== 'liveness-violated',
    find: alwaysInSpecification,
    outcome: fault(
      `TLC ${OLD_TLC} ignores a conjunct []P of the specification, so its trace may be no behaviour of it`,
      MOVE_ALWAYS,
    ),
  },
  {
    name: '[]P in the specification, refused',
    onlyOld: false,
    doubts: failedWith(/cannot handle the temporal formula line/),
    find: (model, { failure }) => {
      const node = alwaysInSpecification(model);
      return node && placeOf(model, node)?.line === failure?.location?.line ? node : undefined;
    },
    outcome: {
      failure: {
        reason: 'unsupported',
        message: 'TLC cannot handle a conjunct []P in the specification',
        advice: MOVE_ALWAYS,
      },
    },
  },
  {
    name: 'action composition, switched off',
    onlyOld: false,
    doubts: (evidence) => evidence.version !== OLD_TLC && failedWith(/not support action composition/)(evidence),
    find: compositionIn,
    outcome: {
      failure: {
        reason: 'unsupported',
        message: String.raw`TLC can get \cdot wrong where this model uses it`,
        advice: PLAIN_COMPOSITION,
      },
    },
  },
  {
    name: 'Unicode operators',
    onlyOld: true,
    doubts: ({ failure }) => failure?.reason === 'parse-error',
    find: unicodeIn,
    outcome: {
      failure: {
        reason: 'parse-error',
        message: `TLC ${OLD_TLC} cannot read Unicode operators`,
        advice: `${WAY_UP}, or write them in ASCII.`,
      },
    },
  },
];

/** The evidence, less what a known fault could have decided. */
export function allowingForFaults(model: TlaModel, evidence: Evidence): Evidence {
  if (evidence.fault) return evidence;
  const old = evidence.version === OLD_TLC;
  for (const { onlyOld, doubts, find, outcome } of RULES) {
    const node = (old || !onlyOld) && doubts(evidence) ? find(model, evidence) : undefined;
    if (!node) continue;
    const location = placeOf(model, node);
    if ('failure' in outcome) return { ...evidence, failure: { ...outcome.failure, location } };
    const gaps = [{ ...outcome.gap, location }, ...(evidence.gaps ?? [])];
    return { ...evidence, counterexample: undefined, failure: undefined, gaps };
  }
  return evidence;
}

function progressReadIn({ modules, config }: TlaModel): Node | undefined {
  const sections = ['CONSTRAINT', 'ACTION_CONSTRAINT', 'SPECIFICATION', 'NEXT'] as const;
  const roots = sections.flatMap((section) => namesIn(config, section));
  const { definitions, names } = reach(modules, roots);
  if (!names.has('TLCGet') && !names.has('JavaTime')) return undefined;
  const nodes = definitions.flatMap(({ node }) => nodesIn(node));
  const calls = (operator: RegExp): Node[] =>
    nodes.filter(({ type, children }) => type === 'bound_op' && operator.test(children[0]?.text ?? ''));
  const reported = new Set(calls(ONLY_REPORTS).flatMap(nodesIn));
  const keys = calls(/^TLCGet$/).flatMap(({ children }) => children.slice(1));
  // A key that is not written out may be any string that the definitions hold.
  const candidates = keys.every(({ type }) => type === 'string' || type === 'nat_number') ? keys : nodes;
  const constrained = reach(modules, [...namesIn(config, 'CONSTRAINT'), ...namesIn(config, 'ACTION_CONSTRAINT')]);
  const clocks = constrained.names.has('JavaTime') ? nodes.filter(({ text }) => text === 'JavaTime') : [];
  return [...candidates.filter(({ text }) => PROGRESS_KEYS.test(text)), ...clocks].find((node) => !reported.has(node));
}

function constantInLiveness(model: TlaModel, { counterexample }: Evidence): Node | undefined {
  const suspects = counterexample?.violated.length ? counterexample.violated : namesIn(model.config, 'PROPERTY');
  return suspects
    .flatMap((name) => formulaNamed(model, name) ?? [])
    .flatMap(subformulasOf)
    .filter(({ operator }) => TEMPORAL.includes(`(${operator})`))
    .flatMap(subformulasOf)
    .find((formula) => formula.operator === 'plain' && isConstant(formula))?.node;
}

function alwaysInSpecification(model: TlaModel): Node | undefined {
  return formulasIn(model, 'SPECIFICATION')
    .flatMap(conjunctsOf)
    .find((formula) => isAlways(formula, 'plain'))?.node;
}

function compositionIn({ modules, config }: TlaModel): Node | undefined {
  const { definitions } = reach(modules, namesIn(config));
  return definitions.flatMap(({ node }) => nodesIn(node)).find(({ type }) => type === 'cdot');
}

function unicodeIn({ modules }: TlaModel): Node | undefined {
  return modules
    .flatMap(({ tree }) => (tree ? nodesIn(tree) : []))
    .find(({ type, children, text }) => type !== 'string' && children.length === 0 && /^\P{ASCII}+$/u.test(text));
}

function placeOf({ modules }: TlaModel, node: Node): SourceLocation | undefined {
  const module = modules.find(({ tree }) => tree && nodesIn(tree).includes(node));
  return module && locationOf(module.file, node.start);
}
