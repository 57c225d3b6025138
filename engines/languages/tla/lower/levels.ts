/** The level of each expression, and the rules of TLA+ on what may stand where, such as that nothing is primed twice. */
import { partsOfExpression, type Expression, type Specification } from '../../../core/ir/specification.js';
import { Refusal } from '../../../evidence.js';
import type { ExpressionLowering } from './expressions.js';

export const CONSTANT = 0;
export const STATE = 1;
export const ACTION = 2;
export const TEMPORAL = 3;

/** An expression's level is the highest of `least` and those of the arguments of `parameters`. */
interface Level {
  least: number;
  parameters: number[];
  /** The parameters that it primes. */
  primed: number[];
}

const LOWEST: Level = { least: CONSTANT, parameters: [], primed: [] };

export class Levels {
  private readonly bySymbol = new Map<number, Level>();

  constructor(
    private readonly tables: Pick<Specification, 'symbols' | 'locations'>,
    private readonly subscripted: ExpressionLowering['subscripted'],
  ) {}

  /** Throws a Refusal for the first definition that breaks a rule. */
  checkAll(): void {
    for (const symbol of this.tables.symbols.keys()) this.ofSymbol(symbol);
  }

  of(expression: Expression): number {
    return this.levelOf(expression).least;
  }

  /** The parameters and bound names that its value depends on, and that it does not bind itself. */
  freeNamesIn(expression: Expression): number[] {
    return this.levelOf(expression).parameters;
  }

  private ofSymbol(symbol: number): Level {
    const { body } = this.tables.symbols[symbol] ?? {};
    if (!body) return { ...LOWEST, parameters: [symbol] };
    if (!this.bySymbol.has(symbol)) {
      // A recursive use adds nothing that the rest of the definition does not show.
      this.bySymbol.set(symbol, LOWEST);
      this.bySymbol.set(symbol, this.levelOf(body));
    }
    return this.bySymbol.get(symbol) ?? LOWEST;
  }

  private levelOf(expression: Expression): Level {
    const parts = partsOfExpression(expression).map((part) =>
      without(this.levelOf(part), part.kind === 'lambda' ? part.params : []),
    );
    const within = highest(parts);
    const demand = (isRight: boolean, rule: string): void => {
      if (!isRight)
        throw new Refusal('parse-error', `level error: ${rule}`, {
          location: this.tables.locations[expression.site] ?? undefined,
        });
    };
    switch (expression.kind) {
      case 'variable':
        return { ...LOWEST, least: STATE };
      case 'name': {
        const named = this.ofSymbol(expression.symbol);
        const { name, body } = this.tables.symbols[expression.symbol] ?? {};
        if (body?.kind !== 'lambda') return highest([named, within]);
        if (parts.length === 0) return without(named, body.params);
        const given = (symbol: number): Level | undefined => parts[body.params.indexOf(symbol)];
        const primedArguments = named.primed.flatMap((symbol) => given(symbol) ?? []);
        demand(
          highest(primedArguments).least < ACTION,
          `${String(name)} primes its parameter, so cannot be given an action`,
        );

        const primed = [...within.primed, ...primedArguments.flatMap(({ parameters }) => parameters)];
        return highest([
          without(named, body.params),
          { ...LOWEST, primed },
          ...named.parameters.flatMap((symbol) => given(symbol) ?? []),
        ]);
      }
      case 'binder':
        return without(within, [expression.symbol]);

      case 'prime':
      case 'unchanged':
        demand(within.least < ACTION, 'only an expression with no prime in it can be primed');
        return { least: ACTION, parameters: [], primed: [...within.primed, ...within.parameters] };
      case 'enabled':
        demand(within.least < TEMPORAL, 'ENABLED takes an action, not a temporal formula');
        return { ...LOWEST, least: STATE, primed: within.primed };
      case 'always':
      case 'eventually': {
        const isAlways = expression.kind === 'always';
        const isSubscripted = this.subscripted.get(expression.body)?.allowsStuttering === isAlways;
        demand(
          within.least !== ACTION || isSubscripted,
          `an action after ${isAlways ? '[] must have the form [A]_v' : '<> must have the form <<A>>_v'}`,
        );
        return { ...within, least: TEMPORAL };
      }
      case 'composition':
        demand(within.least < TEMPORAL, 'only actions can be composed');
        return { ...within, least: ACTION };
      case 'fair':
        demand(within.least < TEMPORAL, 'fairness takes an action, not a temporal formula');
        return { ...within, least: TEMPORAL };
      case 'and':
      case 'or':
      case 'implies':
        demand(
          within.least < TEMPORAL || parts.every(({ least }) => least !== ACTION),
          'an action cannot be joined to a temporal formula',
        );
        return within;
      default:
        return within;
    }
  }
}

function without(level: Level, symbols: number[]): Level {
  if (symbols.length === 0) return level;
  const isFree = (symbol: number): boolean => !symbols.includes(symbol);
  return { least: level.least, parameters: level.parameters.filter(isFree), primed: level.primed.filter(isFree) };
}

function highest(levels: Level[]): Level {
  const [only, ...more] = levels.filter((level) => level !== LOWEST);
  if (!only || more.length === 0) return only ?? LOWEST;
  const all = (key: 'parameters' | 'primed'): number[] => [...new Set(levels.flatMap((level) => level[key]))];
  return {
    least: levels.reduce((most, { least }) => Math.max(most, least), CONSTANT),
    parameters: all('parameters'),
    primed: all('primed'),
  };
}
