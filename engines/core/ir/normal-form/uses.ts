/** Turns the use of a name into a call, or into the text that the name stands for. */
import { Unsupported } from '../failure.js';
import {
  ASSIGNS,
  BEYOND_ONE_STATE,
  FAILS,
  READS_NEXT_STATE,
  READS_PARAMETER,
  READS_STATE,
  TEMPORAL,
  type LocalDefinition,
  type Term,
} from '../program.js';
import type { Specification } from '../specification.js';
import { surelyEvaluates } from '../strictness.js';
import { termOf } from '../traits.js';
import {
  withBlock,
  type Block,
  type Bound,
  type Context,
  type Defined,
  type ExpressionOf,
  type Scopes,
  type TermMaker,
  type Version,
} from './scopes.js';
import { asAction, type Versions } from './versions.js';

export class Uses {
  /** The definitions that have become scratch variables. */
  readonly scratch = new Set<number>();
  /** The uses of local names that stand for operators. */
  private readonly operators = new WeakSet<Term>();

  constructor(
    private readonly specification: Specification,
    private readonly terms: TermMaker,
    private readonly scopes: Scopes,
    private readonly versions: Versions,
  ) {}

  use(use: ExpressionOf<'name'>, context: Context): Term {
    const { site } = use;
    const meaning = this.scopes.meaningOf(use.symbol, context);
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
      const operator = this.scopes.meaningOf(expression.symbol, home);
      return this.use(use, { ...context, scope: new Map([...context.scope, [use.symbol, operator]]) });
    }

    let version = this.versions.of(meaning, context);
    const traits = this.versions.traitsOf(version);
    let args = use.args.map((arg) => this.terms.term(arg, context));
    if (meaning.isArgument && traits & READS_NEXT_STATE && context.scratch.join() !== meaning.context.scratch.join())
      throw new Unsupported(
        "an action that is an argument of ENABLED or of fairness under an instance's mapping",
        site,
      );
    // A local action could not be called without a continuation, and a temporal formula has no value to return.
    const isStale = block && traits & READS_STATE && this.isInAnotherState(meaning.context, context);
    const hasNoValue = Boolean(isStale) || (traits & (block ? ASSIGNS | TEMPORAL : TEMPORAL)) !== 0;
    if (version.isRecursive && (traits & TEMPORAL || version.needsArgumentText))
      throw new Unsupported(`${this.scopes.names[use.symbol]!.name}, which is recursive, in this form`, site);
    if (isLambda && args.length > 0 && !version.isRecursive) {
      const takesAction = args.some((arg) => arg.traits & BEYOND_ONE_STATE);
      if (hasNoValue || version.needsArgumentText || takesAction) return this.substituted(meaning, use, args, context);
    } else if (!isLambda && args.length === 0 && !version.isRecursive && (hasNoValue || isTrivial(version.term))) {
      // An explanation quotes the name where it is used, and not the value that it stands for.
      return hasNoValue ? this.terms.term(expression, home) : { ...this.terms.term(expression, home), site };
    }

    const lazy = isLambda ? args.map((arg, at) => this.mustWait(arg, version, at)) : [];
    if (lazy.includes(true)) {
      version = this.versions.of(meaning, context, lazy);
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
    const symbol = this.scopes.names.push({ name: 'argument' }) - 1;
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
      const { symbols } = this.scopes.binding(expression.params, context);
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
    const operands = args.map((arg) => this.terms.term(arg, context));
    return termOf({ kind: 'apply', operator: local, args: operands }, site, context.depth, FAILS);
  }

  /** The operator's body, with the text of each argument that is not the same in every state for its parameter. */
  private substituted(meaning: Defined, use: ExpressionOf<'name'>, args: Term[], context: Context): Term {
    const { params, body } = meaning.expression as ExpressionOf<'lambda'>;
    const { depth } = context;
    const mustBeText =
      READS_STATE | READS_PARAMETER | BEYOND_ONE_STATE | (this.specification.hasLazyArguments ? FAILS : 0);
    const isRigid = (at: number): boolean =>
      !(args[at]!.traits & mustBeText) && !this.scopes.isOperator(use.args[at]!, context);
    const rigid = [...params.keys()].filter(isRigid);
    const { symbols, inner } = this.scopes.binding(
      rigid.map((at) => params[at]!),
      { ...context, scope: meaning.context.scope },
    );
    const block: Block = { definitions: [], spansSteps: false };
    const scope = new Map(inner.scope);
    for (const [at, source] of params.entries()) {
      const argument = { source, expression: use.args[at]!, context: { ...context, depth: depth + 2 }, block };
      if (!rigid.includes(at)) scope.set(source, { ...argument, isArgument: true, versions: new Map() });
    }

    let result = withBlock(block, this.terms.term(body, { ...inner, scope, depth: depth + 2 }), inner);
    // An operator that only combines actions leaves it to them to name a step.
    if (!meaning.block && !args.some(({ traits }) => traits & ASSIGNS))
      result = asAction(meaning.source, symbols, result);
    const operator = termOf({ kind: 'lambda', params: symbols, body: result }, use.site, depth);
    if (rigid.length === 0) return result;
    return termOf({ kind: 'apply', operator, args: rigid.map((at) => args[at]!) }, use.site, depth);
  }
}

/** Using it costs less than naming it, and a variable must be seen to be assigned. */
function isTrivial(term: Term | undefined): boolean {
  return term?.kind === 'literal' || term?.kind === 'variable' || term?.kind === 'local';
}
