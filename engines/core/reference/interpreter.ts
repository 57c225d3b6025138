/**
 * What a program means, written to be read. It walks the terms, changes nothing in place, and shares no code and no
 * value with the emitter, so that each can check the other.
 */
import { fail, type Failure } from '../ir/failure.js';
import {
  ASSIGNS,
  branchesOf,
  FAILS,
  READS_NEXT_STATE,
  READS_STATE,
  type Choice,
  type Program,
  type Term,
  type TermOf,
} from '../ir/program.js';
import { Names } from './names.js';
import { PRIMITIVES } from './primitives.js';
import { untypedOrder } from './untyped-order.js';
import { UNTYPED_PRIMITIVES } from './untyped-primitives.js';
import {
  compare,
  contains,
  equal,
  listOf,
  mappingOf,
  membersOf,
  setOf,
  sizeOf,
  textOf,
  type Plain,
  type PlainSet,
} from './values.js';

/** The variables now, and as far as they have been assigned, after the step. */
export interface Moment {
  now: readonly (Plain | undefined)[];
  next: readonly (Plain | undefined)[];
  /** How many steps the search took to get here. */
  depth?: number;
  /** The choices that the step is said to make from here on. Only those are tried, if they are allowed. */
  choices?: readonly Choice<Plain>[];
}

type Operator = (args: Result[], moment: Moment) => Result;
type Result = Plain | Operator;

/** By symbol. A local definition is evaluated at the moment of its use. */
export type Locals = Names<(moment: Moment) => Result>;

const OPERATORS = { ...PRIMITIVES, ...UNTYPED_PRIMITIVES };

export const NO_LOCALS: Locals = new Names();

/** A search leaves out a pick from a larger set. */
const LARGEST_PICKED_FROM = 2n ** 31n;

export class Interpreter {
  /** How many more terms it may evaluate. That bounds its work in the same way on every machine. */
  fuel = Infinity;
  /** A last resort, where the work lies within primitives, which burn no fuel. */
  deadline = Infinity;
  /** A pick has been left out, as its set is too large. */
  hasLeftOut = false;
  private readonly sorted = new WeakMap<Plain[], Plain[]>();
  private readonly constants = new Map<number, Result>();
  /** The values of primitives whose operands are all literals, constants or such primitives. */
  private readonly fixed = new Map<Term, Result>();

  /** The language's order of values. */
  readonly order: (a: Plain, b: Plain) => number;

  /** The next state before an action has said anything of it. */
  readonly unassigned: undefined[];

  constructor(readonly program: Program) {
    this.unassigned = [...program.variables, ...program.scratchVariables].map(() => undefined);
    const appearances = program.texts.map((text) => (typeof text === 'string' ? text : text.atom));
    this.order = program.isUntyped ? untypedOrder(appearances) : compare;
  }

  holds(term: Term, locals: Locals, moment: Moment): boolean {
    return this.evaluate(term, locals, moment) === true;
  }

  value(term: Term, locals: Locals, moment: Moment): Plain {
    return this.evaluate(term, locals, moment) as Plain;
  }

  /** Each way to take an action, as the moment with its assignments made. */
  *ways(term: Term, locals: Locals, moment: Moment): Generator<Moment, void> {
    const ways = (part: Term, from = moment): Generator<Moment, void> => this.ways(part, locals, from);
    this.burn();
    const isGuard = !(term.traits & ASSIGNS) || (term.kind === 'apply' && term.operator.kind !== 'lambda');
    switch (isGuard ? 'guard' : term.kind) {
      case 'assign': {
        const { variable, value, isMember } = term as TermOf<'assign'>;
        if (moment.next[variable] !== undefined) return yield* this.holds(term, locals, moment) ? [moment] : [];
        const assigned = this.value(value, locals, moment);
        const [members, from] = isMember ? this.picks(term, assigned as PlainSet, moment) : [[assigned], moment];
        for (const each of members) yield { ...from, next: moment.next.with(variable, each) };
        return;
      }
      case 'and': {
        // Most actions end at a guard, which needs no generator.
        const { parts } = term as TermOf<'and'>;
        let first = 0;
        for (; first < parts.length && !(parts[first]!.traits & ASSIGNS); first++)
          if (!this.holds(parts[first]!, locals, moment)) return;
        return yield* inTurn(parts, ways, moment, first);
      }
      case 'or': {
        const [place, from] = choiceAt(term, moment);
        if (place !== undefined) return yield* ways(branchesOf(term as TermOf<'or'>)[Number(place)]!, from);
        for (const part of (term as TermOf<'or'>).parts) yield* ways(part);
        return;
      }
      case 'if': {
        const { condition, whenTrue, whenFalse } = term as TermOf<'if'>;
        return yield* ways(this.holds(condition, locals, moment) ? whenTrue : whenFalse);
      }
      case 'implies': {
        const { premise, conclusion } = term as TermOf<'implies'>;
        return yield* this.holds(premise, locals, moment) ? ways(conclusion) : [moment];
      }
      case 'binder':
        return yield* this.waysOfBinder(term as TermOf<'binder'>, locals, moment);
      case 'let':
      case 'call':
      case 'apply':
      case 'action':
        return yield* this.ways(...this.entered(term, locals, moment), moment);
      case 'composition': {
        const { first, second } = term as TermOf<'composition'>;
        for (const middle of ways(first, { ...moment, next: this.unassigned, choices: undefined })) {
          for (const { next } of ways(second, { now: middle.next, next: this.unassigned })) {
            const agrees = next.every((value, at) => value === undefined || equal(value, moment.next[at] ?? value));
            if (agrees) yield { ...moment, next: moment.next.map((value, at) => value ?? next[at]) };
          }
        }
        return;
      }
      case 'sequence':
      case 'repeat':
        return yield* this.waysOfSequence(term as TermOf<'sequence' | 'repeat'>, locals, {
          ...moment,
          choices: undefined,
        });
      default:
        if (this.holds(term, locals, moment)) yield moment;
    }
  }

  /** The body of a `let`, a call or a named action, and the names that it sees. */
  entered(term: Term, locals: Locals, moment: Moment, remembers = true): [Term, Locals] {
    if (term.kind === 'call') {
      const { params, body } = this.program.definitions[term.definition]!;
      return [body, bound(NO_LOCALS, params, this.each(term.args, locals, moment))];
    }
    if (term.kind === 'apply' && term.operator.kind === 'lambda')
      return [term.operator.body, bound(locals, term.operator.params, this.each(term.args, locals, moment))];
    if (term.kind !== 'let') return [(term as TermOf<'action'>).body, locals];
    let inner = locals;
    for (const { symbol, body } of term.definitions) {
      let known: Result | undefined;
      const isKept = remembers && !(body.traits & READS_NEXT_STATE);
      inner = inner.with(symbol, (at) =>
        isKept ? (known ??= this.evaluate(body, inner, at)) : this.evaluate(body, inner, at),
      );
    }
    return [term.body, inner];
  }

  /** It makes no closure of its own, as V8 would then allocate their context at every call. */
  private evaluate(term: Term, locals: Locals, moment: Moment): Result {
    this.burn();
    switch (term.kind) {
      case 'literal':
        if (typeof term.value !== 'object') return term.value;
        return 'atom' in term.value ? { kind: 'atom', name: term.value.atom } : BigInt(term.value.integer);
      case 'variable':
        return this.variable(term.primed ? moment.next : moment.now, term.index);
      case 'local':
        return locals.get(term.symbol)!(moment);
      case 'lambda':
        return this.operatorOf(term, locals);
      case 'apply':
        return (this.evaluate(term.operator, locals, moment) as Operator)(this.each(term.args, locals, moment), moment);
      case 'call': {
        const isConstant = term.args.length === 0 && !(term.traits & (READS_STATE | READS_NEXT_STATE));
        const value = this.constants.get(term.definition) ?? this.valueWithin(term, locals, moment);
        if (isConstant) this.constants.set(term.definition, value);
        return value;
      }
      case 'let':
      case 'action':
        return this.valueWithin(term, locals, moment);
      case 'primitive':
        return this.valueOfPrimitive(term, locals, moment);
      case 'if':
        return this.evaluate(
          this.holds(term.condition, locals, moment) ? term.whenTrue : term.whenFalse,
          locals,
          moment,
        );
      case 'implies':
        return !this.holds(term.premise, locals, moment) || this.holds(term.conclusion, locals, moment);
      case 'and':
        for (const part of term.parts) if (!this.holds(part, locals, moment)) return false;
        return true;
      case 'or':
        if (term.thorough) return this.each(term.parts, locals, moment).includes(true);
        for (const part of term.parts) if (this.holds(part, locals, moment)) return true;
        return false;
      case 'binder':
        return this.valueOfBinder(term, locals, moment);
      case 'assign':
        return (term.isMember ? contains : equal)(
          this.value(term.value, locals, moment) as PlainSet,
          this.variable(moment.next, term.variable),
        );
      case 'changes':
        return !equal(
          this.value(term.before, locals, moment),
          this.value(term.after, locals, { ...moment, next: after(moment).now }),
        );
      case 'enabled': {
        const ways = this.ways(term.action, locals, {
          ...moment,
          now: term.primed ? moment.next : moment.now,
          next: this.unassigned,
          choices: undefined,
        });
        return this.program.isUntyped ? !ways.next().done : [...ways].length > 0;
      }
      case 'composition':
        return !this.ways(term, locals, moment).next().done;
      default:
        return fail('it has no value in one step');
    }
  }

  private each(terms: Term[], locals: Locals, moment: Moment): Result[] {
    const results = [];
    for (const term of terms) results.push(this.evaluate(term, locals, moment));
    return results;
  }

  private variable(values: Moment['now'], index: number): Plain {
    return values[index] ?? fail(`the variable ${this.program.variables[index]!} has no value`);
  }

  private operatorOf({ params, body }: TermOf<'lambda'>, locals: Locals): Operator {
    return (args, at) => this.evaluate(body, bound(locals, params, args), at);
  }

  private valueWithin(term: Term, locals: Locals, moment: Moment): Result {
    const [body, inner] = this.entered(term, locals, moment);
    return this.evaluate(body, inner, moment);
  }

  private valueOfPrimitive(term: TermOf<'primitive'>, locals: Locals, moment: Moment): Result {
    const { name, args, traits } = term;
    const mayBeFixed = !(traits & ~FAILS);
    const known = mayBeFixed ? this.fixed.get(term) : undefined;
    if (known !== undefined) return known;
    const result = this.applied(name, this.each(args, locals, moment), moment);
    if (mayBeFixed && args.every(this.isFixed)) this.fixed.set(term, result);
    return result;
  }

  private readonly isFixed = (term: Term): boolean =>
    term.kind === 'literal' || (term.kind === 'call' ? this.constants.has(term.definition) : this.fixed.has(term));

  private applied(name: TermOf<'primitive'>['name'], results: Result[], moment: Moment): Result {
    if (name === 'depth') return BigInt(moment.depth ?? 0);
    if (name === 'memoized') return memoized(results[0] as Operator);
    const operands: unknown[] = results.some(isOperator) ? withMoment(results, moment) : results;
    // A fold takes its members in the language's order.
    if (name === 'foldSet')
      return OPERATORS.foldLeft(...(operands.with(0, listOf(this.ordered(operands[0] as PlainSet))) as never[]));
    return OPERATORS[name](...(operands as never[]));
  }

  private valueOfBinder(
    { binder, symbol, set, body, thorough }: TermOf<'binder'>,
    locals: Locals,
    moment: Moment,
  ): Plain {
    const members = this.ordered(this.value(set, locals, moment) as PlainSet);
    const at = (member: Plain): Plain => this.value(body, bound(locals, [symbol], [member]), moment);
    switch (binder) {
      case 'exists':
        return thorough ? members.map(at).includes(true) : members.some(at);
      case 'forall':
        return thorough ? !members.map(at).includes(false) : members.every(at);
      case 'choose':
        return members.find(at) ?? fail('no member meets the condition');
      case 'filter':
        return setOf(members.filter(at));
      case 'image':
        return setOf(members.map(at));
      case 'tabulate':
        return mappingOf(
          'map',
          members.map((member) => [member, at(member)]),
        );
    }
  }

  private *waysOfBinder(term: TermOf<'binder'>, locals: Locals, moment: Moment): Generator<Moment, void> {
    const set = this.value(term.set, locals, moment) as PlainSet;
    const ways = (member: Plain, from: Moment): Generator<Moment, void> =>
      this.ways(term.body, bound(locals, [term.symbol], [member]), from);
    if (term.binder === 'forall') return yield* inTurn(this.ordered(set), ways, moment);
    const [members, from] = this.picks(term, set, moment);
    for (const member of members) yield* ways(member, from);
  }

  /** The members to try, and the moment from which to go on. */
  private picks(term: Term, set: PlainSet, moment: Moment): [Plain[], Moment] {
    const [member, from] = choiceAt(term, moment);
    if (member !== undefined) return [contains(set, member) ? [member] : [], from];
    const isTooLarge = (sizeOf(set) ?? Infinity) > LARGEST_PICKED_FROM;
    this.hasLeftOut ||= isTooLarge;
    return [isTooLarge ? [] : this.ordered(set), moment];
  }

  private ordered(set: PlainSet): Plain[] {
    const members = membersOf(set);
    this.burn(members.length);
    if (members.length < 2) return members;
    if (!this.sorted.has(members)) this.sorted.set(members, members.toSorted(this.order));
    return this.sorted.get(members)!;
  }

  private *waysOfSequence(
    term: TermOf<'sequence' | 'repeat'>,
    locals: Locals,
    moment: Moment,
  ): Generator<Moment, void> {
    const demanded = (action: Term, names: Locals, from: Moment, kind: Failure['kind'] = 'undefined'): Moment[] => {
      const ways = [...this.ways(action, names, from)];
      return ways.length > 0 ? ways : fail('a run cannot go on', undefined, kind);
    };
    if (term.kind === 'sequence') {
      for (const middle of demanded(term.first, locals, moment)) {
        if (!term.observes) yield* this.ways(term.second, locals, after(middle));
        else if (demanded(term.second, locals, after(middle), 'assertion').length > 0) yield middle;
      }
      return;
    }
    const rounds = Array.from({ length: Number(this.value(term.count, locals, moment)) }, (_, round) => BigInt(round));
    const take = (round: bigint, from: Moment): Moment[] =>
      demanded(term.action, bound(locals, [term.symbol], [round]), round === 0n ? from : after(from));
    yield* inTurn(rounds, take, moment);
  }

  burn(work = 1): void {
    if ((this.fuel -= work) < 0 || (this.fuel % 64 < work && performance.now() > this.deadline))
      fail('the interpreter has done all the work that it was allowed', undefined, 'too-large');
  }
}

export function bound(locals: Locals, symbols: number[], values: Result[]): Locals {
  let inner = locals;
  for (let at = 0; at < symbols.length; at++) inner = inner.with(symbols[at]!, () => values[at]!);
  return inner;
}

/** What the step is said to take at this term, if anything, and the moment after that choice. */
function choiceAt(term: Term, moment: Moment): [Plain | undefined, Moment] {
  const choice = moment.choices?.[0];
  return choice?.term === term ? [choice.taken, { ...moment, choices: moment.choices!.slice(1) }] : [undefined, moment];
}

function isOperator(result: Result): result is Operator {
  return typeof result === 'function';
}

/** A primitive calls an operator with its arguments alone. */
function withMoment(results: Result[], moment: Moment): unknown[] {
  return results.map((each) => (isOperator(each) ? (...values: Plain[]) => each(values, moment) : each));
}

function memoized(operator: Operator): Operator {
  const known = new Map<string, Result>();
  return (args, moment) => {
    const key = textOf(args[0] as Plain);
    if (!known.has(key)) known.set(key, operator(args, moment));
    return known.get(key)!;
  };
}

/** The start of the following step. A variable that was not assigned keeps its value. */
function after({ now, next }: Moment): Moment {
  return { now: next.map((value, index) => value ?? now[index]), next: next.map(() => undefined) };
}

/** Takes each part from where the one before left off. */
function* inTurn<Part>(
  parts: Part[],
  ways: (part: Part, from: Moment) => Iterable<Moment>,
  from: Moment,
  index = 0,
): Generator<Moment, void> {
  if (index === parts.length) yield from;
  else for (const moment of ways(parts[index]!, from)) yield* inTurn(parts, ways, moment, index + 1);
}
