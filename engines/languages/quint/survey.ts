/** Finds a file's runnable modules, and the conditions that each has. */
import { Refusal } from '../../evidence.js';
import type { SourceFile } from '../../kit/source.js';
import { UNFIT, type Condition } from '../../language.js';
import { settleClaims } from './claims.js';
import { headOf } from './expressions.js';
import type { QuintError, QuintEx, QuintLibrary, QuintModule, QuintOpDef } from './library.js';
import { ParsedSpec } from './parse.js';
import { bodiesIn, reachedFrom } from './reach.js';
import { parseMutant } from './reparse.js';

const CONDITIONAL = /^(val|def|invariant|temporal)$/;

export interface Runnable {
  module: string;
  init: string;
  step: string;
  declaresInvariant: boolean;
  conditions: Condition[];
}

export interface Survey {
  runnable: Runnable[];
  /** The modules that would run if their constants had values. */
  open: string[];
}

/** Whether a definition's value is a Boolean. */
type BooleanTest = (definition: QuintOpDef) => boolean;

/** The file is the first of them. Throws if Quint rejects it, though its types are checked only where a condition needs them. */
export function survey(quint: QuintLibrary, files: SourceFile[]): Survey {
  // As its own original, the file is parsed once and not analysed, and its ids are the same under each main module.
  const { own, errors } = parseMutant(quint, files, files);
  refuse(errors);
  const specs = own.map((name) => new ParsedSpec(quint, files, name, files));
  const found: Survey = { runnable: [], open: [] };
  let isBoolean: BooleanTest | undefined;
  for (const spec of specs) {
    const definitions = new Map(spec.visible().flatMap(([as, each]) => (each.kind === 'def' ? [[as, each]] : [])));
    const entries = entriesOf(definitions);
    if (entries.length > 0 && hasOpenConstants(spec.main, spec.modules)) {
      found.open.push(spec.main.name);
      continue;
    }
    const declaresInvariant = settleClaims(spec, []).invariants.length > 0;
    for (const entry of entries) {
      const conditions = conditionsIn(spec, definitions, entry, (each) => (isBoolean ??= booleanTestOf(spec))(each));
      const { init, step } = entry;
      found.runnable.push({ module: spec.main.name, init, step, declaresInvariant, conditions });
    }
  }
  return found;
}

interface Entry {
  /** `A::` for an instance that is imported under that name. */
  prefix: string;
  init: string;
  step: string;
}

/** The module's own init and step, or failing those, each named instance's. */
function entriesOf(definitions: Map<string, QuintOpDef>): Entry[] {
  const isAction = (name: string): boolean => {
    const { qualifier, expr } = definitions.get(name) ?? {};
    return qualifier === 'action' && expr?.kind !== 'lambda';
  };
  const prefixes = new Set([...definitions.keys()].map((name) => name.replace(/[^:]*$/, '')));
  const entries = [...prefixes].flatMap((prefix) => {
    const among = (...names: string[]): string | undefined => names.map((name) => prefix + name).find(isAction);
    const [init, step] = [among('init', 'Init'), among('step', 'Step', 'next', 'Next')];
    return init && step ? { prefix, init, step } : [];
  });
  const own = entries.filter(({ prefix }) => prefix === '');
  return own.length > 0 ? own : entries;
}

function hasOpenConstants({ declarations }: QuintModule, modules: QuintModule[]): boolean {
  return declarations.some((each) => {
    const imported = each.kind === 'import' && modules.find(({ name }) => name === each.protoName);
    return each.kind === 'const' || (imported && hasOpenConstants(imported, modules));
  });
}

/** This analysis takes most of a survey's time. */
function booleanTestOf({ quint, table, modules }: ParsedSpec): BooleanTest {
  const [errors, { types }] = quint('./quintAnalyzer').analyzeModules(table, modules);
  refuse(errors);
  return ({ id }) => {
    const type = types.get(id)?.type;
    return (type?.kind === 'oper' ? type.res : type)?.kind === 'bool';
  };
}

function refuse([first]: QuintError[]): void {
  if (first) throw new Refusal('parse-error', first.message);
}

/** The module's definitions that may be conditions. Only the analysis tells which of them are Boolean. */
function conditionsIn(
  { table }: ParsedSpec,
  definitions: Map<string, QuintOpDef>,
  { prefix, init, step }: Entry,
  isBoolean: BooleanTest,
): Condition[] {
  const reached = (...roots: (QuintOpDef | undefined)[]): QuintEx[] =>
    reachedFrom(
      roots.flatMap((root) => root?.expr ?? []),
      bodiesIn(table),
    );
  const idsUsedIn = (nodes: QuintEx[]): Set<bigint | undefined> => new Set(nodes.map(({ id }) => table.get(id)?.id));
  const inModel = idsUsedIn(reached(definitions.get(init), definitions.get(step)));
  const found = [...definitions]
    .filter(([name, { qualifier }]) => !name.replace(prefix, '').includes('::') && CONDITIONAL.test(qualifier))
    .flatMap(([name, definition]) => {
      const nodes = reached(definition);
      const readsState = nodes.some(({ id }) => table.get(id)?.kind === 'var');
      const takesParameters = definition.expr.kind === 'lambda';
      if ((takesParameters && !readsState) || !isBoolean(definition)) return [];
      const [heads, isTemporal] = [new Set(nodes.map(headOf)), definition.qualifier === 'temporal'];
      return { name, id: definition.id, uses: idsUsedIn(nodes), heads, readsState, takesParameters, isTemporal };
    });

  return found.map(({ name, id, heads, readsState, takesParameters, isTemporal }) => {
    const usedBy = found.filter(({ uses }) => uses.has(id)).map((user) => user.name);
    const has = (...operators: string[]): boolean => operators.some((each) => heads.has(each));
    const reasons = [
      takesParameters && UNFIT.parameters,
      !readsState && UNFIT.constant,
      inModel.has(id) && UNFIT.guard,
      // By itself it lacks the fairness that the whole assumes, or is that fairness.
      isTemporal && usedBy.length > 0 && `a part of ${usedBy.join(', ')}`,
      isTemporal && !has('always', 'eventually', 'leadsTo') && 'only fairness, or a condition on one step',
    ];
    return { name, isTemporal, usedBy, unfit: reasons.find((each) => each !== false) };
  });
}
