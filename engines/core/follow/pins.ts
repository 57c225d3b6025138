/**
 * Works out what in a line of a log tells the member that a choice took: a pick by some name, or a variable after the
 * step. A choice that is pinned in this way need not go through its set, which may have no end.
 */
import { withoutChecks } from '../explain/inspector.js';
import { ASSIGNS, type Program, type Term } from '../ir/program.js';
import { actingTerms } from '../walk/branches.js';

/** The name of a pick, or the index of a variable. */
export type Pin = string | number;

/** One way through an action. */
interface Way {
  pins: Pin[];
  /** The names that it binds, which hide the same names further out. */
  bound: string[];
}

const PLAIN_WAY: Way = { pins: [], bound: [] };
const MOST_WAYS = 64;

export class Pins {
  private readonly terms: Set<Term>;
  /** The names that one step may bind side by side, of which a line can give only the last. */
  private readonly repeated = new Set<string>();
  private readonly known = new Map<Term, Pin[][]>();

  /** `hiddenParams` are the names by which a line does not mean a parameter. */
  constructor(
    private readonly program: Program,
    action: Term,
    private readonly hiddenParams: ReadonlySet<string>,
  ) {
    this.terms = actingTerms(program, action);
    for (const term of this.terms) {
      const isForall = term.kind === 'binder' && term.binder === 'forall';
      const parts = term.kind === 'and' ? term.parts : isForall ? [term.body, term.body] : [];
      const names = parts.flatMap((part) => [...namesBoundIn(program, actingTerms(program, part))]);
      for (const [at, name] of names.entries()) if (names.indexOf(name) < at) this.repeated.add(name);
    }
  }

  /** For each way on from a choice, what has the value of its member. */
  of(choice: Term): Pin[][] {
    let pins = this.known.get(choice);
    if (!pins) this.known.set(choice, (pins = this.workedOut(choice)));
    return pins;
  }

  private workedOut(choice: Term): Pin[][] {
    // Within a step that is made of several, a variable's next value need not be its last.
    if ([...this.terms].some(({ kind }) => /^(composition|sequence|repeat)$/.test(kind))) return [[]];
    if (choice.kind === 'assign') return [[choice.variable]];
    if (choice.kind !== 'binder') return [[]];
    const ways = this.waysThrough(choice.body, [choice.symbol], []);
    return distinct(ways.map((way) => this.binding(way, choice.symbol, true))).map(({ pins }) => pins);
  }

  /** `aliases` are the symbols that hold the member, and `entered` the definitions that the way is in. */
  private waysThrough(term: Term, aliases: number[], entered: number[]): Way[] {
    const through = (part: Term): Way[] => this.waysThrough(part, aliases, entered);
    const isAlias = (written: Term | undefined): boolean => {
      const value = written && withoutChecks(written);
      return value?.kind === 'local' && aliases.includes(value.symbol);
    };
    const passed = (params: number[], args: Term[]): number[] => params.filter((_, at) => isAlias(args[at]));
    if (term.kind === 'literal' && term.value === false) return [];
    if (!(term.traits & ASSIGNS)) return [PLAIN_WAY];
    switch (term.kind) {
      case 'assign':
        return [!term.isMember && isAlias(term.value) ? { pins: [term.variable], bound: [] } : PLAIN_WAY];
      case 'and':
        return term.parts.map(through).reduce(inTurn, [PLAIN_WAY]);
      case 'or':
        return distinct(term.parts.flatMap(through));
      case 'if':
        return distinct([term.whenTrue, term.whenFalse].flatMap(through));
      case 'implies':
        return [PLAIN_WAY, ...through(term.conclusion)];
      case 'let':
        return through(term.body);
      case 'binder':
        if (term.binder !== 'exists') break;
        return through(term.body).map((way) => this.binding(way, term.symbol, false));
      case 'action': {
        const params = term.params.filter((param) => !this.hiddenParams.has(this.program.names[param]!.name));
        return through(term.body).map((way) =>
          term.namesStep ? params.reduce((all, param) => this.binding(all, param, aliases.includes(param)), way) : way,
        );
      }
      case 'apply': {
        const { operator, args } = term;
        if (operator.kind !== 'lambda') break;
        return this.waysThrough(operator.body, [...aliases, ...passed(operator.params, args)], entered);
      }
      case 'call': {
        if (entered.includes(term.definition)) break;
        const { params, body } = this.program.definitions[term.definition]!;
        return this.waysThrough(body, passed(params, term.args), [...entered, term.definition]);
      }
    }
    return [{ pins: [], bound: [...namesBoundIn(this.program, actingTerms(this.program, term))] }];
  }

  private binding({ pins, bound }: Way, symbol: number, holdsMember: boolean): Way {
    const { name, partNames } = this.program.names[symbol]!;
    const isPin = holdsMember && !partNames && !bound.includes(name) && !this.repeated.has(name);
    return { pins: isPin ? [...pins, name] : pins, bound: [...bound, ...(partNames ?? [name])] };
  }
}

/** The names of the picks among these terms, and of the parameters of the actions that name steps. */
export function namesBoundIn({ names }: Program, terms: Iterable<Term>): Set<string> {
  const symbols = [...terms].flatMap((term) => {
    if (term.kind === 'action' && term.namesStep) return term.params;
    return term.kind === 'binder' && term.binder === 'exists' ? term.symbol : [];
  });
  return new Set(symbols.flatMap((symbol) => names[symbol]!.partNames ?? names[symbol]!.name));
}

function inTurn(first: Way[], second: Way[]): Way[] {
  return distinct(
    first.flatMap((a) => second.map((b) => ({ pins: [...a.pins, ...b.pins], bound: [...a.bound, ...b.bound] }))),
  );
}

/** Too many are taken for one, which has only the pins that they share. */
function distinct(ways: Way[]): Way[] {
  const tidy = ways.map(({ pins, bound }) => ({ pins: [...new Set(pins)], bound: [...new Set(bound)] }));
  const all = [...new Map(tidy.map((way) => [JSON.stringify(way), way])).values()];
  if (all.length <= MOST_WAYS) return all;
  const pins = all[0]!.pins.filter((pin) => all.every((way) => way.pins.includes(pin)));
  return [{ pins, bound: all.flatMap(({ bound }) => bound) }];
}
