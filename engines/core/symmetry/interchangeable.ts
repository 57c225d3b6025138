/**
 * Checks that a program with types treats the members of its symmetric sets alike, and finds where its states hold them.
 * If members are only stored, passed on and compared for equality, and every constant is the same after a permutation,
 * then a permuted run is a run, and a permuted state has the same properties.
 */
import { Refusal } from '../../evidence.js';
import type { LoweredModel } from '../front-end.js';
import { asFailure } from '../ir/failure.js';
import { BEYOND_ONE_STATE, READS_STATE, type Program, type Term } from '../ir/program.js';
import type { Named } from '../ir/specification.js';
import { Interpreter, NO_LOCALS } from '../reference/interpreter.js';
import { isInvariant, isSame, memberOf, nameOf } from '../reference/symmetry.js';
import { membersOf, sizeOf, type Plain, type PlainSet } from '../reference/values.js';
import { Inference, type Constant, type Suspicion, type Threshold } from './inference.js';
import { setsIn, type Interchangeable, type Member } from './layout.js';
import { objectionTo } from './objections.js';
import { Scope } from './scope.js';
import type { Sort } from './sorts.js';

const LARGEST_SET = 256n;
/** For each constant. */
const FUEL = 2_000_000;

/** Throws a Refusal that names the line where members are told apart. */
export function withInterchangeable(program: Program, yieldsTo?: LoweredModel['symmetryYieldsTo']): Program {
  if (program.isUntyped || program.symmetry.length === 0) return program;
  if (yieldsTo === 'invariants') interchangeableIn({ ...program, invariants: [] }, false);
  return { ...program, interchangeable: interchangeableIn(program, yieldsTo !== undefined) };
}

/** With `narrows` it leaves out the members that are told apart, or else their whole set. The rest are interchangeable still. */
function interchangeableIn(program: Program, narrows: boolean): Interchangeable {
  const constants = new Constants(program);
  const sets = program.symmetry.map((set) => constants.membersOf(set));
  const inference = new Inference(
    program,
    new Map(program.symmetry.map(({ body }, at) => [sourceOf(program, body), at])),
  );
  const { init, step, invariants, witnesses, stepProperties, constraints, stepConstraints } = program;
  for (const { body } of [
    init,
    step,
    ...invariants,
    ...witnesses,
    ...stepProperties,
    ...constraints,
    ...stepConstraints,
  ])
    inference.valueOf(body, new Scope());
  const variables = inference.variables.slice(0, program.variables.length);
  assertDisjoint(program, sets, inference.origins);

  // What is symmetric stays so with fewer members, so one pass is enough.
  for (const suspicion of inference.suspicions) {
    for (const set of setsMisusedBy(suspicion, sets)) {
      if ('threshold' in suspicion && constants.areOnOneSide(sets[set]!, suspicion.threshold)) continue;
      if (constants.excuses(suspicion.within, sets)) break;
      if (!narrows) throw objectionTo(program, suspicion, program.symmetry[set]!.name);
      sets[set] = 'member' in suspicion ? sets[set]!.filter((each) => !isSame(each, suspicion.member)) : [];
    }
  }
  return { sets, layouts: variables.map((sort) => sort.layout() ?? null) };
}

function setsMisusedBy(suspicion: Suspicion, sets: Member[][]): number[] {
  const { misuse, sort } = suspicion;
  // The order of compound values rests on that of the members within them.
  const involved = /^(choice|fold|pairs)$/.test(misuse) ? setsIn(sort.layout()) : sort.sets;
  return involved.filter(
    (set) =>
      sets[set]!.length > 1 && (!('member' in suspicion) || sets[set]!.some((each) => isSame(each, suspicion.member))),
  );
}

/** The definition that the set's name leads to, through any that only give it another name. */
function sourceOf({ definitions }: Program, term: Term): number {
  let source = -1;
  for (let at = term; at.kind === 'call' && at.args.length === 0; at = definitions[source]!.body)
    source = at.definition;
  return source;
}

/** Two sets may have equal members, as 1..2 and 1..3 do, as long as the program never mixes them. */
function assertDisjoint(program: Program, sets: Member[][], origins: Sort[]): void {
  for (const { sets: mixed } of origins) {
    const members = mixed.flatMap((set) => sets[set]!.map(nameOf));
    const shared = members.find((member, at) => members.indexOf(member) < at);
    if (shared === undefined) continue;
    const named = mixed.map((set) => program.symmetry[set]!);
    throw misnamed(program, named[0]!, `${shared} is in more than one of ${named.map(({ name }) => name).join(', ')}`);
  }
}

function misnamed(program: Program, { name, body }: Named<Term>, why: string): Refusal {
  const { site } = program.definitions[sourceOf(program, body)]?.body ?? body;
  return new Refusal('not-symmetric', `${name} cannot be a symmetric set: ${why}`, {
    location: program.locations[site] ?? undefined,
    advice: 'Name a const or a pure val that is a finite set of strings, integers, or variants that carry nothing.',
  });
}

class Constants {
  private readonly interpreter: Interpreter;
  private readonly verdicts = new Map<Term, Map<string, boolean>>();

  constructor(private readonly program: Program) {
    this.interpreter = new Interpreter(program);
  }

  membersOf(set: Named<Term>): Member[] {
    const refuse = (why: string): never => {
      throw misnamed(this.program, set, why);
    };
    if (set.body.traits & (READS_STATE | BEYOND_ONE_STATE)) refuse('it depends on a variable');
    let value: Plain;
    try {
      value = this.valueOf(set.body);
    } catch (error) {
      return refuse(asFailure(error).message);
    }
    if (typeof value !== 'object' || (value.kind !== 'set' && value.kind !== 'rule')) refuse('it is not a set');
    if (sourceOf(this.program, set.body) < 0) refuse('it is an expression, and not a name');
    if ((sizeOf(value as PlainSet) ?? Infinity) > LARGEST_SET) refuse(`it has over ${LARGEST_SET} members`);
    return membersOf(value as PlainSet).map((each) => memberOf(each) ?? refuse('its members are of another kind'));
  }

  /** As they are in `owner > 0`, which then only asks whether a value is a member. */
  areOnOneSide(members: Member[], { term, isInclusive }: Threshold): boolean {
    try {
      const bound = (this.valueOf(term) as bigint) + (isInclusive ? 1n : 0n);
      return new Set(members.map((member) => BigInt(nameOf(member)) < bound)).size < 2;
    } catch (error) {
      asFailure(error);
      return false;
    }
  }

  /** Whether this constant, or one that it is part of, is the same after every permutation. */
  excuses(constant: Constant | undefined, sets: Member[][]): boolean {
    return constant !== undefined && (this.isSymmetric(constant, sets) || this.excuses(constant.within, sets));
  }

  private isSymmetric({ term, sort }: Constant, sets: Member[][]): boolean {
    const layout = sort.layout();
    if (!layout) return true;
    const known = this.verdicts.get(term) ?? new Map<string, boolean>();
    const key = JSON.stringify([layout, sets]);
    try {
      if (!known.has(key)) known.set(key, isInvariant(this.valueOf(term), layout, sets));
    } catch (error) {
      asFailure(error);
      known.set(key, false);
    }
    this.verdicts.set(term, known);
    return known.get(key)!;
  }

  private valueOf(term: Term): Plain {
    const { interpreter } = this;
    interpreter.fuel = FUEL;
    return interpreter.value(term, NO_LOCALS, { now: interpreter.unassigned, next: interpreter.unassigned });
  }
}
