/** Gives a model's sets of ids the members that the logs have. */
import { normalise } from '../../engines/core/ir/normalise.js';
import {
  partsOfExpression,
  type Expression,
  type Literal,
  type Specification,
} from '../../engines/core/ir/specification.js';
import { actingTerms } from '../../engines/core/walk/branches.js';
import { Refusal } from '../../engines/evidence.js';
import { isObject } from '../../engines/kit/json.js';
import { emptiness, type LogFile } from './log-file.js';
import { LogReader, placeOf, type Line } from './log.js';
import { lacking } from './model.js';
import type { Work } from './pace.js';

/** A bigint is an integer beyond 2^53. */
export type Id = string | number | bigint;
/** By the name of each set, its ids in the order in which the logs first have them, and those that a pick has. */
export type Ids = Map<string, { all: Id[]; picked: ReadonlySet<Id> }>;
type SetOfLiterals = Extract<Expression, { kind: 'primitive' }>;

/** A parser takes long over a large set, so only this many ids are written into the spec. */
const MOST_WRITTEN = 64;
const WRITABLE = /^[\w.:@/+= -]*$/;
/** One of these stands in the written set for the rest, and tells that set from any of the author's. */
const OTHERS = { string: 'rsm:other-ids', number: 2_147_483_587 };

export function* idsIn(logs: LogFile[], wanted: Record<string, string | string[]>): Work<Ids> {
  const sets = Object.entries(wanted).map(([name, fields]) => ({
    name,
    fields: [fields].flat(),
    ids: new Set<Id>(),
    picked: new Set<Id>(),
  }));
  const seen = new Set<string>();
  let hasLines = false;
  for (const log of sets.length > 0 ? logs : []) {
    const reader = new LogReader(log, undefined);
    yield reader.open();
    for (let line; (line = reader.take() ?? (yield* reader.next()));) {
      const { picks = {}, state = {} } = line.entry;
      hasLines = true;
      for (const { fields, ids, picked } of sets) {
        for (const field of fields) {
          const holder = Object.hasOwn(picks, field) ? picks : Object.hasOwn(state, field) ? state : undefined;
          if (!holder) continue;
          seen.add(field);
          addIds(ids, holder[field], field, line);
          if (holder === picks) addIds(picked, holder[field], field, line);
        }
      }
    }
  }
  if (sets.length > 0 && !hasLines) throw emptiness(logs);
  const found: Ids = new Map();
  for (const { name, fields, ids, picked } of sets) {
    const missing = fields.find((field) => !seen.has(field));
    if (missing !== undefined) refuse(name, `no line has a pick or a variable "${missing}"`);
    const areIntegers = [...ids].some((id) => typeof id !== 'string');
    const all = areIntegers ? new Set([...ids].map((id) => (picked.has(id) ? id : (integerIn(id) ?? id)))) : ids;
    found.set(name, { all: [...all], picked });
  }
  return found;
}

/** JSON has a key, and an integer beyond 2^53, as a string of digits. */
function integerIn(id: Id): Id | undefined {
  if (typeof id !== 'string' || !/^(0|-?[1-9]\d*)$/.test(id)) return undefined;
  return Number.isSafeInteger(Number(id)) ? Number(id) : BigInt(id);
}

export function assertOfOneType(ids: Ids): void {
  for (const [name, { all }] of ids)
    if (new Set(all.map((id) => typeof id === 'string')).size > 1)
      refuse(name, 'some ids are numbers, and some are strings');
}

/** An array has ids as its members, and an object as its keys. */
function addIds(ids: Set<Id>, value: unknown, field: string, line: Line): void {
  if (Number.isSafeInteger(value)) ids.add(value as number);
  else if (typeof value === 'string') ids.add(isLongInteger(value, line) ? BigInt(value) : value);
  else if (Array.isArray(value)) for (const member of value) addIds(ids, member, field, line);
  else if (isObject(value)) for (const key in value) ids.add(key);
  else {
    const message = `--ids: "${field}" is ${JSON.stringify(value)}, but an id is a string or an integer`;
    throw new Refusal('bad-input', message, { location: placeOf(line) });
  }
}

/** The reader has made a string of one, so only the line's text tells it from a string of digits. */
function isLongInteger(value: string, { text }: Line): boolean {
  return typeof integerIn(value) === 'bigint' && text !== undefined && new RegExp(`[:,[]\\s*${value}\\b`).test(text);
}

/** Those that are written into the spec. `giveAllIds` puts the rest beside them once it has been parsed. */
export function writtenIds(ids: Id[]): Id[] {
  const isWritable = (id: Id): boolean => (typeof id === 'string' ? WRITABLE.test(id) : id >= 0 && id < OTHERS.number);
  const written = ids.slice(0, MOST_WRITTEN).filter(isWritable);
  return written.length === ids.length
    ? written
    : [...written, OTHERS[typeof ids[0] === 'string' ? 'string' : 'number']];
}

export function setWrittenIn(language: string, ids: Id[]): string {
  const members = ids.map((id) => (typeof id === 'string' ? JSON.stringify(id) : id)).join(', ');
  return language === 'Quint' ? `Set(${members})` : language === 'TLA+' ? `{${members}}` : `[${members}]`;
}

/** Changes the specification. One of the `constants` must have been given the written ids already. */
export function giveAllIds(specification: Specification, name: string, ids: Id[], constants: string[]): void {
  const isConstant = constants.includes(name);
  if (isConstant && writtenIds(ids).at(-1) === ids.at(-1) && ids.length <= MOST_WRITTEN) return;
  const written = new Set(writtenIds(ids).map((id) => JSON.stringify(literalOf(id))));
  const hasWrittenIds = (set: Expression): set is SetOfLiterals =>
    isSetOfLiterals(set) &&
    set.args.length === written.size &&
    set.args.every((arg) => arg.kind === 'literal' && written.has(JSON.stringify(arg.value)));
  const all = expressionsOf(specification);
  const sets = isConstant ? all.filter(hasWrittenIds) : setsCalled(name, all, specification, constants);
  for (const set of sets) {
    const args = ids.map((id): Expression => ({ kind: 'literal', value: literalOf(id), site: set.site }));
    Object.assign(set, { name: 'set', args });
  }
}

/** The expressions that the set of that name is. */
export function setsNamed(name: string, specification: Specification, constants: string[]): Expression[] {
  if (!constants.includes(name)) return setsCalled(name, expressionsOf(specification), specification, constants);
  return specification.symbols.flatMap((symbol) => (symbol.name === name && symbol.body) || []);
}

/** The sets that are written out in a definition of that name, or else where a step picks something by it. */
function setsCalled(name: string, all: Expression[], specification: Specification, constants: string[]): Expression[] {
  const { symbols } = specification;
  const meaning = (set: Expression): Expression => {
    const isCheck = set.kind === 'primitive' && set.name === 'asSet';
    const inner = isCheck ? set.args[0] : set.kind === 'name' && set.args.length === 0 && symbols[set.symbol]?.body;
    return inner ? meaning(inner) : set;
  };
  const program = normalise(specification);
  const sitesOfPicks = new Set([...actingTerms(program, program.step.body)].map(({ site }) => site));
  const named = [
    ...symbols.flatMap((symbol) => (symbol.body ? { name: symbol.name, set: meaning(symbol.body) } : [])),
    ...all.flatMap((each) =>
      each.kind === 'binder' && each.binder === 'exists' && sitesOfPicks.has(each.site)
        ? { name: symbols[each.symbol]?.name ?? '', set: meaning(each.set) }
        : [],
    ),
  ].filter(({ set }) => isSetOfLiterals(set));
  const sets = named.filter((each) => each.name === name).map(({ set }) => set);
  if (sets.length > 0) return sets;
  const { message, advice } = lacking('constant set', name, new Set([...constants, ...named.map((each) => each.name)]));
  throw new Refusal('bad-usage', `--ids: ${message}`, { advice });
}

function expressionsOf({ init, step, symbols, assumptions = [] }: Specification): Expression[] {
  const all = new Set([init, step, ...assumptions, ...symbols].flatMap(({ body }) => body ?? []));
  for (const expression of all) for (const part of partsOfExpression(expression)) all.add(part);
  return [...all];
}

function isSetOfLiterals(set: Expression): set is SetOfLiterals {
  return (
    set.kind === 'primitive' && /^(set|interval)$/.test(set.name) && set.args.every(({ kind }) => kind === 'literal')
  );
}

function literalOf(id: Id): Literal {
  return typeof id === 'string' ? id : { integer: String(id) };
}

function refuse(set: string, cause: string): never {
  throw new Refusal('bad-input', `--ids ${set}: ${cause}`);
}
