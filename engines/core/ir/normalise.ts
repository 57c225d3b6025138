/**
 * Turns a specification into a program. It pushes each prime down to the variables, with a primed copy of every
 * definition on the way. And where passing an argument's value would change the meaning, because the argument is an
 * action or the operator primes or assigns it, it puts the argument itself in the parameter's place.
 */
import { Unsupported } from './failure.js';
import {
  ASSIGNS,
  BEYOND_ONE_STATE,
  BRANCHES,
  FAILS,
  READS_NEXT_STATE,
  READS_PARAMETER,
  READS_STATE,
  TEMPORAL,
  type Definition,
  type Form,
  type LocalDefinition,
  type Program,
  type Term,
} from './program.js';
import { FURTHER_ROOTS, type Expression, type FurtherRoots, type Named, type Specification } from './specification.js';
import { withStepNames } from './step-names.js';
import { surelyEvaluates } from './strictness.js';
import { termOf } from './traits.js';

type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;

/** Where an expression stands. */
interface Context {
  scope: Scope;
  /** How many scopes of the program lie around it. */
  depth: number;
  primed: boolean;
  /** It is part of an initial condition that is read as if it were primed, and so assigns. */
  isInitial: boolean;
  /** How many later parts of sequences lie around it. */
  stage: number;
  /** The definitions that a prime turns into scratch variables here. */
  scratch: readonly number[];
}

type Scope = ReadonlyMap<number, Bound | Defined>;

/** A name whose value is worked out before its scope is entered. */
interface Bound {
  symbol: number;
  depth: number;
  /** Present for a parameter: the operator, and whether its arguments are primed already. */
  owner?: { version: Pick<Version, 'needsArgumentText'>; primed: boolean; stage: number };
  /** It holds an operator with no parameters, which gives the argument's value. */
  isLazy?: boolean;
}

/** A name that stands for an expression: a definition, or a parameter that has been given its argument's text. */
interface Defined {
  /** The specification's symbol. */
  source: number;
  expression: Expression;
  context: Context;
  /** By their keys, each made when it is first used. */
  versions: Map<string, Version>;
  /** For a local one, the definitions of its `let`. */
  block?: Block;
  isArgument?: boolean;
}

interface Block {
  definitions: LocalDefinition[];
  /** A value that reads the state is used in a later step of a sequence than the one it is defined in. */
  spansSteps: boolean;
}

/** A definition in normal form, whose parameters take values. */
interface Version {
  /** Which definition it is, whether it is primed, and which of its parameters are lazy. */
  key: string;
  /** Of the program's definition if it is global, and else of its symbol. */
  number: number;
  /** Undefined while it is being made. */
  term?: Term;
  isRecursive: boolean;
  /** It primes or assigns a parameter. */
  needsArgumentText: boolean;
  /** Whether a local one is used, and so belongs in its `let`. */
  isUsed: boolean;
}

const TOP: Context = { scope: new Map(), depth: 0, primed: false, isInitial: false, stage: 0, scratch: [] };

export function normalise(specification: Specification): Program {
  // A recursive definition's traits depend on themselves, so they are guessed, and the guess is raised until it holds.
  const guessed = new Map<string, number>();
  for (;;) {
    const normaliser = new Normaliser(specification, guessed);
    const program = normaliser.program();
    if (!normaliser.guessedWrong) return withStepNames(program);
  }
}

class Normaliser {
  guessedWrong = false;
  private readonly names: Program['names'];
  private readonly definitions: Definition[] = [];
  private readonly texts = new Map<string, Program['texts'][number]>();
  private readonly globals = new Map<number, Defined>();
  /** The versions that are being made, outermost first. */
  private readonly open: Version[] = [];
  private readonly scratch = new Set<number>();
  /** The uses of local names that stand for operators. */
  private readonly operators = new WeakSet<Term>();

  constructor(
    private readonly specification: Specification,
    private readonly guessed: Map<string, number>,
  ) {
    this.names = specification.symbols.map(({ name, qualifiedName, partNames }) => ({
      name,
      qualifiedName,
      partNames,
    }));
  }

  program(): Program {
    const { specification } = this;
    const {
      variables,
      locations,
      isUntyped,
      forbidsDeadlock,
      hasUnprimedInit = false,
      appearances = [],
    } = specification;
    const root = ({ name, body }: Named<Expression>, context = TOP): Named<Term> => ({
      name,
      body: this.term(body, context),
    });
    const all = (list: Named<Expression>[] = []): Named<Term>[] => list.map((each) => root(each));
    const roots = {
      init: root(specification.init, { ...TOP, primed: hasUnprimedInit, isInitial: hasUnprimedInit }),
      step: root(specification.step),
      temporal: all(specification.temporal),
      invariants: all(specification.invariants),
      witnesses: all(specification.witnesses),
      ...(Object.fromEntries(
        FURTHER_ROOTS.map((role) => [role, all(specification[role])]),
      ) as unknown as FurtherRoots<Term>),
    };
    const ranks = new Map(appearances.map((text, rank) => [text, rank]));
    const rankOf = (text: Program['texts'][number]): number =>
      ranks.get(typeof text === 'string' ? text : text.atom) ?? ranks.size;
    const texts = [...this.texts.values()].sort((a, b) => rankOf(a) - rankOf(b));
    return {
      ...roots,
      variables,
      locations,
      isUntyped,
      forbidsDeadlock,
      spans: specification.spans,
      sources: specification.sources,
      names: this.names,
      definitions: this.definitions,
      scratchVariables: [...this.scratch].map((symbol) => this.names[symbol]!.name),
      texts,
    };
  }

  private term(expression: Expression, context: Context): Term {
    // With no types, any operator may be given an operand that it has no value for.
    const mayFail =
      this.specification.isUntyped && !/^(literal|variable)$/.test(expression.kind) && !isConstructor(expression);
    const made = (form: Form): Term => termOf(form, expression.site, context.depth, mayFail ? FAILS : 0);
    const part = (each: Expression): Term => this.term(each, context);
    const later = { ...context, stage: context.stage + 1 };
    switch (expression.kind) {
      case 'literal':
        if (
          typeof expression.value === 'string' ||
          (typeof expression.value === 'object' && 'atom' in expression.value)
        )
          this.texts.set(JSON.stringify(expression.value), expression.value);
        return made(expression);
      case 'variable':
        return made({ ...expression, primed: context.primed });
      case 'name':
        return this.use(expression, context);
      case 'lambda':
        return this.lambda(expression, context);
      case 'let': {
        const block: Block = { definitions: [], spansSteps: false };
        const scope = new Map(context.scope);
        const inner = { ...context, scope, depth: context.depth + 1 };
        for (const source of expression.symbols)
          scope.set(source, { source, expression: this.bodyOf(source), context: inner, versions: new Map(), block });
        return this.withBlock(block, this.term(expression.body, inner), context);
      }
      case 'primitive':
        return made({ ...expression, args: expression.args.map(part) });
      case 'if': {
        const { condition, whenTrue, whenFalse } = expression;
        return made({ kind: 'if', condition: part(condition), whenTrue: part(whenTrue), whenFalse: part(whenFalse) });
      }
      case 'implies':
        return made({ kind: 'implies', premise: part(expression.premise), conclusion: part(expression.conclusion) });
      case 'and':
      case 'or':
        return made({ ...expression, parts: expression.parts.map(part) });
      case 'binder': {
        const set = part(expression.set);
        const { symbols, inner } = this.binding([expression.symbol], context);
        return made({ ...expression, set, symbol: symbols[0]!, body: this.term(expression.body, inner) });
      }
      case 'prime':
        return this.primed(expression.body, context);
      case 'assign': {
        const [target, value] = [part(expression.target), part(expression.value)];
        const { isMember = false } = expression;
        // Under a prime, the equation is a question about the next state.
        if (target.kind === 'variable' && target.primed && (context.isInitial || !context.primed))
          return made({ kind: 'assign', variable: target.index, value, isMember });
        return made({
          kind: 'primitive',
          name: isMember ? 'contains' : 'equal',
          args: isMember ? [value, target] : [target, value],
        });
      }
      case 'unchanged':
        return this.unchanged(expression.body, context, expression.isWritten ? expression.site : undefined);
      case 'unsupported':
        throw new Unsupported(expression.construct, expression.site);
      case 'changes':
        return made({ kind: 'changes', before: part(expression.body), after: this.primed(expression.body, context) });
      case 'enabled': {
        const action = this.term(
          expression.action,
          this.trying(expression.variables, context.primed ? later : context),
        );
        return made({ kind: 'enabled', action, primed: context.primed });
      }
      case 'composition':
      case 'sequence':
        return made({ ...expression, first: part(expression.first), second: this.term(expression.second, later) });
      case 'repeat': {
        const count = part(expression.count);
        const { symbols, inner } = this.binding([expression.symbol], later);
        return made({ kind: 'repeat', count, symbol: symbols[0]!, action: this.term(expression.action, inner) });
      }
      case 'always':
      case 'eventually':
        return made({ kind: expression.kind, body: part(expression.body) });
      case 'fair': {
        const trying = this.trying(expression.variables, context);
        const taken = trying.scratch.length > 0 ? part(expression.action) : undefined;
        return made({ kind: 'fair', strong: expression.strong, action: this.term(expression.action, trying), taken });
      }
    }
  }

  private primed(expression: Expression, context: Context): Term {
    const term = this.term(expression, { ...context, primed: true });
    if (context.primed && term.traits & READS_NEXT_STATE)
      throw new Unsupported('an expression that is primed twice', expression.site);
    return term;
  }

  /** The context of an action that is only tried. A definition that is just one of the variables can take its place. */
  private trying(definitions: number[] = [], context: Context): Context {
    const unprimed = { ...context, primed: false, isInitial: false, scratch: [] };
    const meanings = definitions.map((symbol) => this.term({ kind: 'name', symbol, args: [], site: 0 }, unprimed));
    const indexes = meanings.map((term) => (term.kind === 'variable' ? term.index : -1));
    return {
      ...unprimed,
      scratch: definitions.filter((_, at) => indexes[at]! < 0 || indexes.indexOf(indexes[at]!) < at),
    };
  }

  /** `writtenAt` is the site of the author's own UNCHANGED. */
  private unchanged(expression: Expression, context: Context, writtenAt?: number): Term {
    const { site } = expression;
    if (expression.kind === 'primitive' && expression.name === 'list')
      return termOf(
        { kind: 'and', parts: expression.args.map((part) => this.unchanged(part, context, writtenAt)) },
        site,
        context.depth,
      );
    const isName =
      expression.kind === 'name' && expression.args.length === 0 && !context.scratch.includes(expression.symbol);
    const meaning = isName ? (context.scope.get(expression.symbol) ?? this.global(expression.symbol)) : undefined;
    if (meaning && 'expression' in meaning && /^(name|variable|primitive)$/.test(meaning.expression.kind))
      return this.unchanged(meaning.expression, { ...context, scope: meaning.context.scope }, writtenAt);
    const target: Expression = { kind: 'prime', body: expression, site };
    const term = this.term({ kind: 'assign', target, value: expression, site }, context);
    return term.kind === 'assign' && writtenAt !== undefined ? { ...term, site: writtenAt, isUnchanged: true } : term;
  }

  private lambda(
    { params, body, site }: ExpressionOf<'lambda'>,
    context: Context,
    version = { needsArgumentText: false },
    lazy: boolean[] = [],
  ): Term {
    const { symbols, inner } = this.binding(
      params,
      context,
      { version, primed: context.primed, stage: context.stage },
      lazy,
    );
    return termOf({ kind: 'lambda', params: symbols, body: this.term(body, inner) }, site, context.depth);
  }

  private binding(
    sources: number[],
    context: Context,
    owner?: Bound['owner'],
    lazy: boolean[] = [],
  ): { symbols: number[]; inner: Context } {
    const depth = context.depth + 1;
    const symbols = sources.map((source) => this.copyOf(source));
    const bound = sources.map(
      (source, at) => [source, { symbol: symbols[at]!, depth, owner, isLazy: lazy[at] }] as const,
    );
    return { symbols, inner: { ...context, scope: new Map([...context.scope, ...bound]), depth } };
  }

  private use(use: ExpressionOf<'name'>, context: Context): Term {
    const { site } = use;
    const meaning = context.scope.get(use.symbol) ?? this.global(use.symbol);
    if (!('expression' in meaning)) return this.useOfBound(meaning, use, context);

    if (context.primed && context.scratch.includes(use.symbol)) {
      const index = this.specification.variables.length + [...this.scratch.add(use.symbol)].indexOf(use.symbol);
      return termOf({ kind: 'variable', index, primed: true }, site, context.depth);
    }

    const { expression, block } = meaning;
    const home = { ...context, scope: meaning.context.scope };
    const isLambda = expression.kind === 'lambda';
    if (use.args.length > 0 && expression.kind === 'name' && expression.args.length === 0) {
      // It is another name for an operator, which is looked up where that name was written.
      const operator = home.scope.get(expression.symbol) ?? this.global(expression.symbol);
      return this.use(use, { ...context, scope: new Map([...context.scope, [use.symbol, operator]]) });
    }

    let version = this.versionOf(meaning, context);
    const traits = version.term?.traits ?? this.guessed.get(version.key) ?? 0;
    let args = use.args.map((arg) => this.term(arg, context));
    if (meaning.isArgument && traits & READS_NEXT_STATE && context.scratch.join() !== meaning.context.scratch.join())
      throw new Unsupported(
        "an action that is an argument of ENABLED or of fairness under an instance's mapping",
        site,
      );
    // A local action could not be called without a continuation, and a temporal formula has no value to return.
    const isStale = block && traits & READS_STATE && this.isInAnotherState(meaning.context, context);
    const hasNoValue = Boolean(isStale) || (traits & (block ? ASSIGNS | TEMPORAL : TEMPORAL)) !== 0;
    if (version.isRecursive && (traits & TEMPORAL || version.needsArgumentText))
      throw new Unsupported(`${this.names[use.symbol]!.name}, which is recursive, in this form`, site);
    if (isLambda && args.length > 0 && !version.isRecursive) {
      const takesAction = args.some((arg) => arg.traits & BEYOND_ONE_STATE);
      if (hasNoValue || version.needsArgumentText || takesAction) return this.substituted(meaning, use, args, context);
    } else if (!isLambda && args.length === 0 && !version.isRecursive && (hasNoValue || isTrivial(version.term))) {
      // An explanation quotes the name where it is used, and not the value that it stands for.
      return hasNoValue ? this.term(expression, home) : { ...this.term(expression, home), site };
    }

    const lazy = isLambda ? args.map((arg, at) => this.mustWait(arg, version, at)) : [];
    if (lazy.includes(true)) {
      version = this.versionOf(meaning, context, lazy);
      const waiting: LocalDefinition[] = [];
      args = args.map((arg, at) => (lazy[at] ? this.postponed(arg, waiting, context) : arg));
      const call = this.callOf(meaning, version, traits | FAILS, args, site, context);
      if (waiting.length === 0) return call;
      return termOf({ kind: 'let', definitions: waiting, body: call }, site, context.depth);
    }
    return this.callOf(meaning, version, traits, args, site, context);
  }

  /** With lazy arguments a name means its text, so a value from before the first part of a composition will not do. */
  private isInAnotherState(defined: Pick<Context, 'stage'>, used: Context): boolean {
    return Boolean(this.specification.hasLazyArguments) && used.stage > defined.stage;
  }

  /** Whether evaluating an argument before the call could fail, or never end, where the call itself would not. */
  private mustWait(arg: Term, { term }: Version, place: number): boolean {
    if (
      !this.specification.hasLazyArguments ||
      !(arg.traits & FAILS) ||
      arg.kind === 'lambda' ||
      this.operators.has(arg)
    )
      return false;
    return term?.kind !== 'lambda' || !surelyEvaluates(term.body, term.params[place]!);
  }

  /** An operator with no parameters that gives the argument's value, which a local definition keeps. */
  private postponed(arg: Term, definitions: LocalDefinition[], { depth }: Context): Term {
    if (arg.kind === 'apply' && arg.args.length === 0 && arg.operator.kind === 'local') return arg.operator;
    const symbol = this.names.push({ name: 'argument' }) - 1;
    definitions.push({ symbol, body: arg });
    const body: Term = { kind: 'local', symbol, site: arg.site, traits: arg.traits, outermost: depth + 1 };
    return { ...body, kind: 'lambda', params: [], body };
  }

  private callOf(
    meaning: Defined,
    version: Version,
    traits: number,
    args: Term[],
    site: number,
    context: Context,
  ): Term {
    const { expression, block } = meaning;
    const isLambda = expression.kind === 'lambda';
    if (block) {
      block.spansSteps ||= context.stage > meaning.context.stage && !isLambda && (traits & READS_STATE) !== 0;
      if (!version.isUsed && version.term) block.definitions.push({ symbol: version.number, body: version.term });
      version.isUsed = true;
      const local: Term = { kind: 'local', symbol: version.number, site, traits, outermost: meaning.context.depth };
      if (args.length > 0) return termOf({ kind: 'apply', operator: local, args }, site, Infinity);
      if (isLambda) this.operators.add(local);
      return local;
    }
    const call = (operands: Term[], depth: number): Term =>
      termOf({ kind: 'call', definition: version.number, args: operands }, site, depth, traits & ~READS_PARAMETER);
    if (isLambda && args.length === 0 && expression.params.length > 0) {
      // The operator is itself an argument.
      const { symbols } = this.binding(expression.params, context);
      const depth = context.depth + 1;
      const locals = symbols.map((symbol): Term => ({ kind: 'local', symbol, site, traits: 0, outermost: depth }));
      return termOf({ kind: 'lambda', params: symbols, body: call(locals, depth) }, site, context.depth);
    }
    if (isLambda || args.length === 0) return call(args, Infinity);
    return termOf({ kind: 'apply', operator: call([], context.depth), args }, site, context.depth, FAILS);
  }

  private useOfBound(
    { symbol, depth, owner, isLazy }: Bound,
    { args, site }: ExpressionOf<'name'>,
    context: Context,
  ): Term {
    let traits = owner ? READS_PARAMETER : 0;
    if (owner && (owner.primed !== context.primed || this.isInAnotherState(owner, context))) {
      owner.version.needsArgumentText = true;
      traits |= READS_NEXT_STATE;
    }
    const local: Term = { kind: 'local', symbol, site, traits, outermost: depth };
    if (args.length === 0 && !isLazy) return local;
    // Nothing is known of an operator that is a parameter.
    const operands = args.map((arg) => this.term(arg, context));
    return termOf({ kind: 'apply', operator: local, args: operands }, site, context.depth, FAILS);
  }

  /** The operator's body, with the text of each argument that is not the same in every state for its parameter. */
  private substituted(meaning: Defined, use: ExpressionOf<'name'>, args: Term[], context: Context): Term {
    const { params, body } = meaning.expression as ExpressionOf<'lambda'>;
    const { depth } = context;
    const mustBeText =
      READS_STATE | READS_PARAMETER | BEYOND_ONE_STATE | (this.specification.hasLazyArguments ? FAILS : 0);
    const isRigid = (at: number): boolean =>
      !(args[at]!.traits & mustBeText) && !this.isOperator(use.args[at]!, context);
    const rigid = [...params.keys()].filter(isRigid);
    const { symbols, inner } = this.binding(
      rigid.map((at) => params[at]!),
      { ...context, scope: meaning.context.scope },
    );
    const block: Block = { definitions: [], spansSteps: false };
    const scope = new Map(inner.scope);
    for (const [at, source] of params.entries()) {
      const argument = { source, expression: use.args[at]!, context: { ...context, depth: depth + 2 }, block };
      if (!rigid.includes(at)) scope.set(source, { ...argument, isArgument: true, versions: new Map() });
    }

    let result = this.withBlock(block, this.term(body, { ...inner, scope, depth: depth + 2 }), inner);
    // An operator that only combines actions leaves it to them to name a step.
    if (!meaning.block && !args.some(({ traits }) => traits & ASSIGNS))
      result = asAction(meaning.source, symbols, result);
    const operator = termOf({ kind: 'lambda', params: symbols, body: result }, use.site, depth);
    if (rigid.length === 0) return result;
    return termOf({ kind: 'apply', operator, args: rigid.map((at) => args[at]!) }, use.site, depth);
  }

  private isOperator(expression: Expression, { scope }: Pick<Context, 'scope'>): boolean {
    if (expression.kind !== 'name' || expression.args.length > 0) return expression.kind === 'lambda';
    const meaning = scope.get(expression.symbol) ?? this.global(expression.symbol);
    return 'expression' in meaning && this.isOperator(meaning.expression, meaning.context);
  }

  private versionOf(meaning: Defined, { primed, isInitial, scratch }: Context, lazy: boolean[] = []): Version {
    if (primed !== scratch.length > 0 && !meaning.block) {
      // What reads no variable is the same primed, and what has no prime is the same whatever is scratch.
      const plain = this.versionOf(meaning, TOP, lazy);
      if (plain.term && !(plain.term.traits & (primed ? READS_STATE | READS_NEXT_STATE : READS_NEXT_STATE)))
        return plain;
    }
    const key = [meaning.source, primed, isInitial, ...lazy, ...scratch].join();
    const known = meaning.versions.get(key);
    if (known) {
      if (!known.term) for (const each of this.open.slice(this.open.indexOf(known))) each.isRecursive = true;
      return known;
    }
    const { source, expression, block } = meaning;
    const number = block ? this.copyOf(source) : this.definitions.length++;
    const version: Version = { key, number, isRecursive: false, needsArgumentText: false, isUsed: false };
    meaning.versions.set(key, version);
    this.open.push(version);
    const context = { ...meaning.context, primed, isInitial, scratch };
    const term =
      expression.kind === 'lambda' ? this.lambda(expression, context, version, lazy) : this.term(expression, context);
    version.term = term;
    this.open.pop();
    // It has used itself.
    if (version.isUsed) block?.definitions.push({ symbol: number, body: term });

    if (version.isRecursive) {
      const guess = this.guessed.get(key) ?? 0;
      this.guessedWrong ||= (term.traits & ~guess) !== 0;
      this.guessed.set(key, guess | term.traits);
    }
    if (!block) {
      const { params, body } =
        expression.kind === 'lambda' && term.kind === 'lambda' ? term : { params: [], body: term };
      this.definitions[number] = { params, body: asAction(source, params, body) };
    }
    return version;
  }

  private withBlock({ definitions, spansSteps }: Block, body: Term, { depth }: Context): Term {
    // Such a value is kept from its first use, which would come at another moment on each branch.
    if (spansSteps && body.traits & BRANCHES)
      throw new Unsupported('a local value that is kept from step to step of a run with choices', body.site);
    return definitions.length > 0 ? termOf({ kind: 'let', definitions, body }, body.site, depth) : body;
  }

  private global(source: number): Defined {
    if (!this.globals.has(source))
      this.globals.set(source, { source, expression: this.bodyOf(source), context: TOP, versions: new Map() });
    return this.globals.get(source)!;
  }

  private bodyOf(source: number): Expression {
    const { name, body } = this.specification.symbols[source]!;
    if (!body) throw new Error(`${name} is used outside its scope`);
    return body;
  }

  /** Each place that binds a name gets a symbol of its own, so that substitution can capture nothing. */
  private copyOf(source: number): number {
    return this.names.push(this.names[source]!) - 1;
  }
}

function isConstructor(expression: Expression): boolean {
  return expression.kind === 'primitive' && /^(set|list|mapping)$/.test(expression.name);
}

/** Using it costs less than naming it, and a variable must be seen to be assigned. */
function isTrivial(term: Term | undefined): boolean {
  return term?.kind === 'literal' || term?.kind === 'variable' || term?.kind === 'local';
}

function asAction(action: number, params: number[], body: Term): Term {
  if (!(body.traits & ASSIGNS) || body.traits & TEMPORAL) return body;
  const { site, traits, outermost } = body;
  return { kind: 'action', action, params, namesStep: false, body, site, traits, outermost };
}
