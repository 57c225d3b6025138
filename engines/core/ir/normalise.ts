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
import type { Expression, Named, Specification } from './specification.js';
import { withStepNames } from './step-names.js';
import { termOf } from './traits.js';

type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;

/** Where an expression stands. */
interface Context {
  scope: Scope;
  /** How many scopes of the program lie around it. */
  depth: number;
  primed: boolean;
  /** How many later parts of sequences lie around it. */
  stage: number;
}

type Scope = ReadonlyMap<number, Bound | Defined>;

/** A name whose value is worked out before its scope is entered. */
interface Bound {
  symbol: number;
  depth: number;
  /** Present for a parameter: the operator, and whether its arguments are primed already. */
  owner?: { version: Pick<Version, 'needsArgumentText'>; primed: boolean };
}

/** A name that stands for an expression: a definition, or a parameter that has been given its argument's text. */
interface Defined {
  /** The specification's symbol. */
  source: number;
  expression: Expression;
  context: Context;
  /** Unprimed and primed, each made when it is first used. */
  versions: [Version?, Version?];
  /** For a local one, the definitions of its `let`. */
  block?: Block;
}

interface Block {
  definitions: LocalDefinition[];
  /** A value that reads the state is used in a later step of a sequence than the one it is defined in. */
  spansSteps: boolean;
}

/** A definition in normal form, whose parameters take values. */
interface Version {
  /** Of the program's definition if it is global, and else of its symbol. */
  number: number;
  /** Undefined while it is being made. */
  term?: Term;
  isRecursive: boolean;
  /** It primes or assigns a parameter. */
  needsArgumentText: boolean;
  isEmitted: boolean;
}

const TOP: Context = { scope: new Map(), depth: 0, primed: false, stage: 0 };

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
  private readonly strings = new Set<string>();
  private readonly globals = new Map<number, Defined>();
  /** The versions that are being made, outermost first. */
  private readonly open: Version[] = [];

  constructor(
    private readonly specification: Specification,
    private readonly guessed: Map<string, number>,
  ) {
    this.names = specification.symbols.map(({ name, qualifiedName }) => ({ name, qualifiedName }));
  }

  program(): Program {
    const { variables, locations, init, step, invariants, temporal, witnesses } = this.specification;
    const root = ({ name, body }: Named<Expression>): Named<Term> => ({ name, body: this.term(body, TOP) });
    const roots = {
      init: root(init),
      step: root(step),
      temporal: temporal.map(root),
      invariants: invariants.map(root),
      witnesses: witnesses.map(root),
    };
    const { names, definitions, strings } = this;
    return { ...roots, variables, locations, names, definitions, strings: [...strings] };
  }

  private term(expression: Expression, context: Context): Term {
    const made = (form: Form): Term => termOf(form, expression.site, context.depth);
    const part = (each: Expression): Term => this.term(each, context);
    const later = { ...context, stage: context.stage + 1 };
    switch (expression.kind) {
      case 'literal':
        if (typeof expression.value === 'string') this.strings.add(expression.value);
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
          scope.set(source, { source, expression: this.bodyOf(source), context: inner, versions: [], block });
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
        if (target.kind === 'variable' && target.primed) return made({ kind: 'assign', variable: target.index, value });
        return made({ kind: 'primitive', name: 'equal', args: [target, value] });
      }
      case 'changes':
        return made({ kind: 'changes', before: part(expression.body), after: this.primed(expression.body, context) });
      case 'enabled':
        if (context.primed) throw new Unsupported('whether an action is enabled in the next state', expression.site);
        return made({ kind: 'enabled', action: part(expression.action) });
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
      case 'fair':
        return made({ ...expression, action: part(expression.action) });
    }
  }

  private primed(expression: Expression, context: Context): Term {
    const term = this.term(expression, { ...context, primed: true });
    if (context.primed && term.traits & READS_NEXT_STATE)
      throw new Unsupported('an expression that is primed twice', expression.site);
    return term;
  }

  private lambda(
    { params, body, site }: ExpressionOf<'lambda'>,
    context: Context,
    version = { needsArgumentText: false },
  ): Term {
    const { symbols, inner } = this.binding(params, context, { version, primed: context.primed });
    return termOf({ kind: 'lambda', params: symbols, body: this.term(body, inner) }, site, context.depth);
  }

  private binding(sources: number[], context: Context, owner?: Bound['owner']): { symbols: number[]; inner: Context } {
    const depth = context.depth + 1;
    const symbols = sources.map((source) => this.copyOf(source));
    const bound = sources.map((source, at) => [source, { symbol: symbols[at]!, depth, owner }] as const);
    return { symbols, inner: { ...context, scope: new Map([...context.scope, ...bound]), depth } };
  }

  private use(use: ExpressionOf<'name'>, context: Context): Term {
    const { site } = use;
    const meaning = context.scope.get(use.symbol) ?? this.global(use.symbol);
    if (!('expression' in meaning)) return this.useOfBound(meaning, use, context);

    const { expression, block } = meaning;
    const home = { ...context, scope: meaning.context.scope };
    const isLambda = expression.kind === 'lambda';
    if (use.args.length > 0 && expression.kind === 'name' && expression.args.length === 0) {
      // It is another name for an operator, which is looked up where that name was written.
      const operator = home.scope.get(expression.symbol) ?? this.global(expression.symbol);
      return this.use(use, { ...context, scope: new Map([...context.scope, [use.symbol, operator]]) });
    }

    const version = this.versionOf(meaning, context.primed);
    const traits = version.term?.traits ?? this.guessed.get(keyOf(meaning, context.primed)) ?? 0;
    const args = use.args.map((arg) => this.term(arg, context));
    // A local action could not be called without a continuation, and a temporal formula has no value to return.
    const hasNoValue = (traits & (block ? ASSIGNS | TEMPORAL : TEMPORAL)) !== 0;
    if (version.isRecursive && (hasNoValue || version.needsArgumentText))
      throw new Unsupported(`${this.names[use.symbol]!.name}, which is recursive, in this form`, site);
    if (isLambda && args.length > 0 && !version.isRecursive) {
      const takesAction = args.some((arg) => arg.traits & BEYOND_ONE_STATE);
      if (hasNoValue || version.needsArgumentText || takesAction) return this.substituted(meaning, use, args, context);
    } else if (!isLambda && args.length === 0 && (hasNoValue || isTrivial(version.term))) {
      return this.term(expression, home);
    }

    if (block) {
      block.spansSteps ||= context.stage > meaning.context.stage && !isLambda && (traits & READS_STATE) !== 0;
      this.emit(version, block);
      const local: Term = { kind: 'local', symbol: version.number, site, traits, outermost: meaning.context.depth };
      return args.length > 0 ? termOf({ kind: 'apply', operator: local, args }, site, context.depth) : local;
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
    if (isLambda || args.length === 0) return call(args, context.depth);
    return termOf({ kind: 'apply', operator: call([], context.depth), args }, site, context.depth, FAILS);
  }

  private useOfBound({ symbol, depth, owner }: Bound, { args, site }: ExpressionOf<'name'>, context: Context): Term {
    let traits = owner ? READS_PARAMETER : 0;
    if (owner && owner.primed !== context.primed) {
      owner.version.needsArgumentText = true;
      traits |= READS_NEXT_STATE;
    }
    const local: Term = { kind: 'local', symbol, site, traits, outermost: depth };
    if (args.length === 0) return local;
    // Nothing is known of an operator that is a parameter.
    const operands = args.map((arg) => this.term(arg, context));
    return termOf({ kind: 'apply', operator: local, args: operands }, site, context.depth, FAILS);
  }

  /** The operator's body, with the text of each argument that is not the same in every state for its parameter. */
  private substituted(meaning: Defined, use: ExpressionOf<'name'>, args: Term[], context: Context): Term {
    const { params, body } = meaning.expression as ExpressionOf<'lambda'>;
    const { depth } = context;
    const isRigid = (at: number): boolean =>
      !(args[at]!.traits & (READS_STATE | READS_PARAMETER | BEYOND_ONE_STATE)) &&
      !this.isOperator(use.args[at]!, context);
    const rigid = [...params.keys()].filter(isRigid);
    const { symbols, inner } = this.binding(
      rigid.map((at) => params[at]!),
      { ...context, scope: meaning.context.scope },
    );
    const block: Block = { definitions: [], spansSteps: false };
    const scope = new Map(inner.scope);
    for (const [at, source] of params.entries()) {
      const argument = { source, expression: use.args[at]!, context: { ...context, depth: depth + 2 }, block };
      if (!rigid.includes(at)) scope.set(source, { ...argument, versions: [] });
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

  private versionOf(meaning: Defined, primed: boolean): Version {
    const known = meaning.versions[Number(primed)];
    if (known) {
      if (!known.term) for (const each of this.open.slice(this.open.indexOf(known))) each.isRecursive = true;
      return known;
    }
    const { source, expression, block } = meaning;
    const number = block ? this.copyOf(source) : this.definitions.length++;
    const version: Version = { number, isRecursive: false, needsArgumentText: false, isEmitted: false };
    meaning.versions[Number(primed)] = version;
    this.open.push(version);
    const context = { ...meaning.context, primed };
    const term =
      expression.kind === 'lambda' ? this.lambda(expression, context, version) : this.term(expression, context);
    version.term = term;
    this.open.pop();

    if (version.isRecursive) {
      const key = keyOf(meaning, primed);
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

  /** Puts a local definition in its `let`. A recursive use comes first, and leaves that to the use around it. */
  private emit(version: Version, { definitions }: Block): void {
    if (version.isEmitted || !version.term) return;
    version.isEmitted = true;
    definitions.push({ symbol: version.number, body: version.term });
  }

  private withBlock({ definitions, spansSteps }: Block, body: Term, { depth }: Context): Term {
    // Such a value is kept from its first use, which would come at another moment on each branch.
    if (spansSteps && body.traits & BRANCHES)
      throw new Unsupported('a local value that is kept from step to step of a run with choices', body.site);
    return definitions.length > 0 ? termOf({ kind: 'let', definitions, body }, body.site, depth) : body;
  }

  private global(source: number): Defined {
    if (!this.globals.has(source))
      this.globals.set(source, { source, expression: this.bodyOf(source), context: TOP, versions: [] });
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

function keyOf({ source }: Defined, primed: boolean): string {
  return `${source} ${primed}`;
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
