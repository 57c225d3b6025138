/** The front end of TLA+ and PlusCal to the core: reads the same modules and configuration as TLC. */
import type { LoweredModel } from '../../../core/front-end.js';
import type { Expression, FurtherRoots, Named, Roots } from '../../../core/ir/specification.js';
import { Refusal } from '../../../evidence.js';
import { didYouMean } from '../../../kit/mistakes.js';
import { locationOf } from '../../../kit/source.js';
import type { Sources } from '../../../kit/sources.js';
import type { Section } from '../config.js';
import type { TlaModel } from '../model.js';
import { appearancesIn } from './appearances.js';
import { closedAssumptions } from './assumptions.js';
import { applyBindings, assertNoKeyword, configFault, operatorCalled, unknownEntry } from './bindings.js';
import { conjunctsOf, type Conjunct } from './formulas.js';
import { ACTION, CONSTANT, Levels, STATE, TEMPORAL } from './levels.js';
import { symbolic, type Operator } from './meanings.js';
import { ModuleLowering } from './modules.js';
import { ModuleSources } from './sources.js';
import { generatorsOf } from './symmetry.js';

/** The sections that mean something only to TLC's other modes. */
const UNSUPPORTED: Section[] = ['TYPE', '_PERIODIC', '_RL_REWARD', '_POSSIBLE'];
const LEVEL_NAMES = ['a constant', 'a condition on one state', 'an action', 'a temporal formula'];

/** Its PlusCal must have been translated. Throws a Refusal for a fault in the modules or the configuration. */
export function lowerModel(model: TlaModel, sources: Sources): LoweredModel {
  const { config } = model;
  const moduleSources = new ModuleSources(model, sources);
  const lowering = new ModuleLowering(moduleSources, new Set(config.constants.map(({ name }) => name)));
  const { tables, expressions } = lowering;
  const variables: string[] = [];
  const constants: { name: string; symbol: number; unset: Refusal }[] = [];
  const { scope } = lowering.root((name, arities, declaration, home): Operator => {
    if (declaration.field === 'variable_declaration') {
      const index = variables.push(name) - 1;
      return { kind: 'operator', arities, apply: ({ site }) => ({ kind: 'variable', index, site }) };
    }
    const symbol = tables.symbol({ name });
    const details = {
      location: home.source.locate(declaration.start),
      advice: `Add "CONSTANT ${name} = ..." to ${config.file.path}.`,
    };
    constants.push({
      name,
      symbol,
      unset: new Refusal('bad-config', `the constant ${name} is given no value`, details),
    });
    return symbolic(symbol, arities);
  });
  new Levels(tables, expressions.subscripted).checkAll();

  const stray = config.entries.find(({ section, isKeyword, kind, offset }) => {
    if (section !== 'CONSTANT') return !isKeyword && (section === undefined || kind !== 'name');
    return !isKeyword && !config.constants.some(({ start, end }) => start <= offset && offset < end);
  });
  const isSymbol = (text: string): boolean => !/^\w/.test(text);
  const ofSymbol =
    stray?.kind === 'symbol' && /^\S+\s*<-/.test(config.file.text.slice(stray.offset))
      ? stray.offset
      : config.constants.find(({ kind, name, value }) => kind === 'substitution' && [name, value.text].some(isSymbol))
          ?.start;
  if (ofSymbol !== undefined)
    throw new Refusal('unsupported', 'the built-in checker cannot replace an operator that is a symbol', {
      location: locationOf(config.file, ofSymbol),
    });
  if (stray) {
    assertNoKeyword(config, stray.text, stray.offset);
    const [, equals] = /^\w+\s*(==|:=)/.exec(config.file.text.slice(stray.offset)) ?? [];
    if (equals)
      throw configFault(
        config,
        config.file.text.indexOf(equals, stray.offset),
        'a constant is given its value with one "="',
      );
    const advice =
      'A configuration holds only names and plain values. Define an expression in the module, and name it here.';
    throw configFault(config, stray.offset, `"${stray.text}" cannot stand here in a configuration`, advice);
  }
  const unknown = config.entries.find(({ section }) => section && UNSUPPORTED.includes(section));
  if (unknown) throw new Refusal('unsupported', `the built-in checker cannot check ${unknown.text}`);
  applyBindings(config, lowering, scope);
  const unset = constants.find(({ symbol }) => !tables.symbols[symbol]?.body);
  if (unset) {
    const misspelt = config.constants.find(({ name }) => !scope.get(name) && didYouMean(name, [unset.name]));
    throw misspelt
      ? configFault(config, misspelt.start, `the spec has no constant ${misspelt.name}; did you mean ${unset.name}?`)
      : unset.unset;
  }

  const levels = new Levels(tables, expressions.subscripted);
  const varying = constants.find(
    ({ symbol }) =>
      tables.symbols[symbol]?.body?.kind !== 'lambda' && levels.of(tables.at(undefined).name(symbol)) > CONSTANT,
  );
  if (varying)
    throw new Refusal(
      'bad-config',
      `the constant ${varying.name} is replaced by a definition that depends on a variable`,
    );
  const listed = (section: Section, highest: number): (Named<Expression> & { offset: number })[] => {
    const entries = config.entries.filter((entry) => entry.section === section && !entry.isKeyword);
    return [...new Map(entries.map((entry) => [entry.text, entry])).values()].map(({ text: name, offset }) => {
      const operator = operatorCalled(name, scope);
      if (!operator) throw unknownEntry(config, section, name, offset, scope);
      if (operator.arities.length > 0)
        throw configFault(config, offset, `${section} names ${name}, which takes arguments`);
      const { node, scope: home } = operator.origin ?? {};
      const body = operator.apply(tables.at(node && home?.source.locate(node.start)), []);
      const level = levels.of(body);
      if (level > highest)
        throw configFault(
          config,
          offset,
          `${name} is ${String(LEVEL_NAMES[level])}, and ${section} takes at most ${String(LEVEL_NAMES[highest])}`,
        );
      return { name, body, offset };
    });
  };
  const single = (section: Section, highest: number): ReturnType<typeof listed> => {
    const all = listed(section, highest);
    if (all[1]) throw configFault(config, all[1].offset, `${section} is given twice`);
    return all;
  };
  const takenApart = (section: Section, formulas: ReturnType<typeof listed>): (Conjunct & { name: string })[] =>
    formulas.flatMap(({ name, body, offset }) =>
      conjunctsOf(body, expressions, levels).map((conjunct) => {
        if (conjunct.kind !== 'action') return { ...conjunct, name };
        throw configFault(config, offset, `${section} ${name} is an action`, 'Write it as [][Action]_vars.');
      }),
    );

  for (const { name, body, isInner } of lowering.assumptions) {
    if (!isInner && levels.of(body) > CONSTANT)
      throw new Refusal('parse-error', `level error: ${name} depends on a variable`, {
        location: tables.locations[body.site] ?? undefined,
      });
  }
  const write = tables.at(undefined);
  const claims = takenApart('PROPERTY', listed('PROPERTY', TEMPORAL));
  const ofKind = (kind: Conjunct['kind']): Named<Expression>[] =>
    claims.filter((each) => each.kind === kind).map(({ name, body }) => ({ name, body }));
  const isLater = write.primitive('greater', write.primitive('depth'), write.integer(0));
  const roots: Omit<Roots<Expression> & FurtherRoots<Expression>, keyof Behaviour | 'assumptions'> = {
    invariants: [
      ...listed('INVARIANT', STATE),
      ...ofKind('invariant'),
      ...ofKind('initial').map(({ name, body }) => ({ name, body: { ...write.or(isLater, body), site: body.site } })),
    ],
    stepProperties: ofKind('step'),
    temporal: ofKind('temporal'),
    witnesses: [],

    constraints: listed('CONSTRAINT', STATE),
    stepConstraints: listed('ACTION_CONSTRAINT', ACTION),
    postconditions: listed('POSTCONDITION', CONSTANT),
    symmetry: single('SYMMETRY', CONSTANT).map(({ name, body }) => ({ name, body: generatorsOf(body, tables) })),
    view: single('VIEW', STATE).filter(({ body }) => new Set(variablesListedIn(body)).size < variables.length),
  };
  const deadlock = config.entries.findLast(({ section, isKeyword }) => section === 'CHECK_DEADLOCK' && !isKeyword);
  if (deadlock && !/^(TRUE|FALSE)$/.test(deadlock.text))
    throw configFault(config, deadlock.offset, 'CHECK_DEADLOCK takes TRUE or FALSE');

  const checked = { ...roots, ...behaviourOf() };
  const bodies = Object.values(checked).flatMap((each) => [each].flat().map(({ body }) => body));
  return {
    specification: {
      ...checked,
      assumptions: closedAssumptions(lowering, levels, bodies),
      variables,
      symbols: tables.symbols,
      ...tables.sites,
      appearances: appearancesIn(config, moduleSources, lowering),
      isUntyped: true,
      hasLazyArguments: true,
      hasUnprimedInit: true,
      forbidsDeadlock: deadlock?.text !== 'FALSE',
    },
    adviceOnSize:
      'Use a small finite set there, as with "CONSTANT Nat <- SmallNat" in the configuration, or check it with --engine tlc.',
  };

  /** A view that lists every variable merges no states. */
  function variablesListedIn(view: Expression): number[] {
    if (view.kind === 'variable') return [view.index];
    const named = view.kind === 'name' && view.args.length === 0 ? tables.symbols[view.symbol]?.body : undefined;
    return (named ? [named] : view.kind === 'primitive' && view.name === 'list' ? view.args : []).flatMap(
      variablesListedIn,
    );
  }

  function behaviourOf(): Behaviour {
    const [[specification], [init], [step]] = [
      single('SPECIFICATION', TEMPORAL),
      single('INIT', STATE),
      single('NEXT', ACTION),
    ];
    if (specification && (init ?? step))
      throw configFault(config, specification.offset, 'a configuration has either SPECIFICATION, or INIT and NEXT');
    if (init && step) return { init, step, fairness: [] };
    if (!specification) {
      const needsOne = init ?? step ?? roots.invariants[0] ?? claims[0];
      if (needsOne)
        throw configFault(config, 0, 'the configuration names no behaviour', 'Add SPECIFICATION, or INIT and NEXT.');
      const nothing = { name: '', body: write.literal(false) };
      return { init: nothing, step: nothing, fairness: [] };
    }
    const parts = takenApart('SPECIFICATION', [specification]);
    const [initial, steps, fairness] = (['initial', 'step', 'temporal'] as const).map((kind) =>
      parts.filter((each) => each.kind === kind),
    );
    const action = steps?.length === 1 && steps[0]?.action;
    if (!action || !initial?.length || parts.some(({ kind }) => kind === 'invariant')) {
      throw new Refusal(
        'unsupported',
        `the built-in checker cannot check ${specification.name}, which does not have the form Init /\\ [][Next]_vars /\\ Fairness`,
        {
          location: tables.locations[specification.body.site] ?? undefined,
        },
      );
    }
    const nameOf = (body: Expression | undefined, otherwise: string): string =>
      (body?.kind === 'name' && tables.symbols[body.symbol]?.name) || otherwise;
    return {
      init: { name: nameOf(initial[0]?.body, 'Init'), body: write.and(...initial.map(({ body }) => body)) },
      step: { name: nameOf(action, 'Next'), body: action },
      fairness: (fairness ?? []).map(({ name, body }) => ({ name, body })),
    };
  }
}

type Behaviour = Pick<Roots<Expression> & FurtherRoots<Expression>, 'init' | 'step' | 'fairness'>;
