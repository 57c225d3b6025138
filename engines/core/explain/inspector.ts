/** Steps into a term as the interpreter would, and keeps what the interpreter forgets: where each name came from. */
import type { ItfValue, Why } from '../../evidence.js';
import { READS_NEXT_STATE, READS_STATE, type Program, type Term, type TermOf } from '../ir/program.js';
import { bound, NO_LOCALS, type Interpreter, type Locals, type Moment } from '../reference/interpreter.js';
import { membersOf, type Plain, type PlainSet } from '../reference/values.js';
import { itfOfPlain } from './itf.js';

/** A term, with all that gives it a value. */
export interface Placed {
  term: Term;
  moment: Moment;
  locals: Locals;
  /** By symbol: the argument of a parameter, or the body of a local definition. */
  meanings: ReadonlyMap<number, Meaning>;
  /** What the quantifiers and picks on the way here have chosen, outermost first. */
  choices: readonly Choice[];
}

interface Meaning extends Omit<Placed, 'moment'> {
  isArgument: boolean;
}

interface Choice {
  symbol: number;
  value: () => Plain | undefined;
}

export function atTop(term: Term, moment: Moment): Placed {
  return { term, moment, locals: NO_LOCALS, meanings: new Map(), choices: [] };
}

/** These hand on their operand, once they have checked it. */
const CHECKS = /^(asInteger|asSequence|asSet)$/;

export function withoutChecks(term: Term): Term {
  return term.kind === 'primitive' && CHECKS.test(term.name) ? withoutChecks(term.args[0]!) : term;
}

/** The words of a text, each once, but for those in strings and the names of fields. */
export function namesIn(text: string): string[] {
  return [...new Set(text.replace(/"[^"]*"|(?<!\.)\.\w+(?![\w(])/g, ' ').match(/\w+/g))];
}

export class Inspector {
  readonly program: Program;

  constructor(readonly interpreter: Interpreter) {
    this.program = interpreter.program;
  }

  holds({ term, locals, moment }: Placed): boolean {
    return this.interpreter.holds(term, locals, moment);
  }

  value({ term, locals, moment }: Placed): Plain {
    return this.interpreter.value(term, locals, moment);
  }

  /** What a name, a call or a `let` stands for. Undefined for any other term, and for a name that a quantifier binds. */
  opened(at: Placed): Placed | undefined {
    const { term, moment } = at;
    this.interpreter.burn();
    switch (term.kind) {
      case 'action':
        return { ...at, term: term.body };
      case 'local': {
        const meaning = at.meanings.get(term.symbol);
        return (
          meaning && {
            ...meaning,
            moment,
            choices: [...new Set([...at.choices, ...meaning.choices].reverse())].reverse(),
          }
        );
      }
      case 'let': {
        const [body, locals] = this.interpreter.entered(term, at.locals, moment);
        const meanings = new Map(at.meanings);
        const inner = { ...at, term: body, locals, meanings };
        for (const each of term.definitions)
          meanings.set(each.symbol, { ...inner, term: each.body, isArgument: false });
        return inner;
      }
      case 'call': {
        const { params, body } = this.program.definitions[term.definition]!;
        return this.applied(atTop(body, moment), params, term.args, at);
      }
      case 'apply': {
        const operator = this.resolved({ ...at, term: term.operator });
        if (operator.term.kind !== 'lambda') return undefined;
        return this.applied({ ...operator, term: operator.term.body }, operator.term.params, term.args, at);
      }
      default:
        return undefined;
    }
  }

  /** The body of a binder, for each member of its set in the language's order. */
  *instances(at: Placed): Generator<Placed, void> {
    const { set, symbol, body } = at.term as TermOf<'binder'>;
    const members = membersOf(this.value({ ...at, term: set }) as PlainSet);
    this.interpreter.burn(members.length);
    for (const member of members.toSorted(this.interpreter.order)) {
      const choices = [...at.choices, { symbol, value: () => member }];
      yield { ...at, term: body, locals: bound(at.locals, [symbol], [member]), choices };
    }
  }

  /** Within an action that names a step, its parameters take the place of the picks that were made for all actions. */
  withParameters(at: Placed, params: number[]): Placed {
    return { ...at, choices: params.map((symbol) => ({ symbol, value: () => this.valueOfName(at, symbol) })) };
  }

  /** The term as its author wrote it. Undefined for one that nobody wrote, or that a built-in module holds. */
  textOf({ site }: Term): string | undefined {
    const [source, start, end] = this.program.spans?.[site] ?? [];
    return this.program.sources?.[source ?? -1]?.slice(start, end).trim();
  }

  /** All of an explanation but its values. */
  quoted(at: Placed, is: Why['is']): Why | undefined {
    const expression = this.textOf(at.term);
    if (expression === undefined) return undefined;
    const location = this.program.locations[at.term.site] ?? null;
    return { expression, is, location, bindings: this.bindings(at, expression), values: [] };
  }

  shown(at: Placed): ItfValue {
    return itfOfPlain(this.interpreter, this.value(at), this.textOf(withoutChecks(at.term)));
  }

  /** The choices, and the other local names that the text uses, unless they only abbreviate a part of the state. */
  bindings(at: Placed, text: string): Why['bindings'] {
    const { names } = this.program;
    // Of two local names that are spelt alike, the later hides the earlier.
    const inScope = new Map(Array.from(at.locals.keys(), (symbol) => [names[symbol]!.name, symbol]));
    const used = namesIn(text).flatMap((name) => {
      const symbol = inScope.get(name);
      const meaning = at.meanings.get(symbol ?? -1);
      const abbreviates = meaning && !meaning.isArgument && meaning.term.traits & (READS_STATE | READS_NEXT_STATE);
      return symbol === undefined || abbreviates ? [] : symbol;
    });
    const all = [...at.choices, ...used.map((symbol) => ({ symbol, value: () => this.valueOfName(at, symbol) }))];
    return Object.fromEntries(
      all.flatMap(({ symbol, value: valueOf }): [string, ItfValue][] => {
        const [{ name, partNames }, value] = [names[symbol]!, valueOf()];
        if (value === undefined || name === '_') return [];
        const shown = itfOfPlain(this.interpreter, value);
        return partNames && Array.isArray(shown)
          ? shown.map((part, place) => [partNames[place] ?? name, part])
          : [[name, shown]];
      }),
    );
  }

  /** An operator has no value to show, and nor has an argument that is never used and would fail. */
  private valueOfName(at: Placed, symbol: number): Plain | undefined {
    try {
      const named = this.resolved({ ...at, term: { ...at.term, kind: 'local', symbol } });
      if (named.term.kind === 'lambda')
        return named.term.params.length === 0 ? this.value({ ...named, term: named.term.body }) : undefined;
      const value = at.locals.get(symbol)?.(at.moment);
      return typeof value === 'function' ? undefined : value;
    } catch {
      return undefined;
    }
  }

  private resolved(at: Placed): Placed {
    const meaning = at.term.kind === 'local' ? this.opened(at) : undefined;
    return meaning ? this.resolved(meaning) : at;
  }

  private applied(body: Placed, params: number[], args: Term[], caller: Placed): Placed {
    const values = args.map((term) => this.value({ ...caller, term }));
    const given = params.map((symbol, place) => [symbol, { ...caller, term: args[place]!, isArgument: true }] as const);
    return {
      ...body,
      locals: bound(body.locals, params, values),
      meanings: new Map([...body.meanings, ...given]),
      choices: caller.choices,
    };
  }
}
