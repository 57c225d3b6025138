/** Turns each kind of expression into a term, with its primes pushed down to the variables. */
import { Meaningless, Unsupported } from '../failure.js';
import { FAILS, READS_NEXT_STATE, READS_PARAMETER, type Form, type Program, type Term } from '../program.js';
import type { Expression, Specification } from '../specification.js';
import { termOf } from '../traits.js';
import { Scopes, withBlock, type Block, type Context, type ExpressionOf, type TermMaker } from './scopes.js';
import { Uses } from './uses.js';
import { Versions } from './versions.js';

export class Terms implements TermMaker {
  readonly scopes: Scopes;
  readonly versions: Versions;
  readonly uses: Uses;
  /** The strings and atoms that have been met. */
  readonly texts = new Map<string, Program['texts'][number]>();

  constructor(
    private readonly specification: Specification,
    guessed: Map<string, number>,
  ) {
    this.scopes = new Scopes(specification);
    this.versions = new Versions(this, this.scopes, guessed);
    this.uses = new Uses(specification, this, this.scopes, this.versions);
  }

  term(expression: Expression, context: Context): Term {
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
        return this.uses.use(expression, context);
      case 'lambda':
        return this.lambda(expression, context);
      case 'let': {
        const block: Block = { definitions: [], spansSteps: false };
        const scope = new Map(context.scope);
        const inner = { ...context, scope, depth: context.depth + 1 };
        for (const source of expression.symbols)
          scope.set(source, {
            source,
            expression: this.scopes.bodyOf(source),
            context: inner,
            versions: new Map(),
            block,
          });
        return withBlock(block, this.term(expression.body, inner), context);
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
        const { symbols, inner } = this.scopes.binding([expression.symbol], context);
        return made({ ...expression, set, symbol: symbols[0]!, body: this.term(expression.body, inner) });
      }
      case 'prime':
        return this.primed(expression.body, context);
      case 'assign': {
        const [target, value] = [part(expression.target), part(expression.value)];
        const { isMember = false, needsVariable } = expression;
        // A parameter is judged at each call, where the argument's text takes its place.
        if (needsVariable && target.kind !== 'variable' && !(target.traits & READS_PARAMETER))
          throw new Meaningless('an assignment to something that is not a variable', expression.site);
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
        const { symbols, inner } = this.scopes.binding([expression.symbol], later);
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

  lambda(
    { params, body, site }: ExpressionOf<'lambda'>,
    context: Context,
    version = { needsArgumentText: false },
    lazy: boolean[] = [],
  ): Term {
    const { symbols, inner } = this.scopes.binding(
      params,
      context,
      { version, primed: context.primed, stage: context.stage },
      lazy,
    );
    return termOf({ kind: 'lambda', params: symbols, body: this.term(body, inner) }, site, context.depth);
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
    const meaning = isName ? this.scopes.meaningOf(expression.symbol, context) : undefined;
    if (meaning && 'expression' in meaning && /^(name|variable|primitive)$/.test(meaning.expression.kind))
      return this.unchanged(meaning.expression, { ...context, scope: meaning.context.scope }, writtenAt);
    const target: Expression = { kind: 'prime', body: expression, site };
    const term = this.term({ kind: 'assign', target, value: expression, site }, context);
    return term.kind === 'assign' && writtenAt !== undefined ? { ...term, site: writtenAt, isUnchanged: true } : term;
  }
}

function isConstructor(expression: Expression): boolean {
  return expression.kind === 'primitive' && /^(set|list|mapping)$/.test(expression.name);
}
