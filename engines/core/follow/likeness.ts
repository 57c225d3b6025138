/** Compares a model's values with the plain JSON of a log, which does not say whether an array is a set or a list. */
import type { ItfValue } from '../../evidence.js';
import { isObject } from '../../kit/json.js';
import { integer } from '../values/integers.js';
import { Endless, Filtered, Lists, Powerset, Product, Union } from '../values/lazy-sets.js';
import { itfOf } from '../values/print.js';
import { built, countOf, isWorthBuilding, LazySet, placeOf, setOf } from '../values/sets.js';
import type { ValueStore } from '../values/store.js';
import {
  ATOM,
  LIST,
  list,
  MAP,
  RECORD,
  SET,
  SMALL,
  STRING,
  Text,
  TUPLE,
  type Compound,
  type Value,
} from '../values/value.js';

/** Whether a log means this value by that JSON. */
export type IsSame = (value: ItfValue, got: unknown) => boolean;

/** In a larger set, it is quicker to look a name or a number up than to compare it with each member. */
const FEW_MEMBERS = 8;

export class Likeness {
  constructor(
    private readonly store: ValueStore,
    private readonly isSame: IsSame,
  ) {}

  /** `isSame` decides, but the usual cases are settled without writing the value out for it. */
  fits(value: Value, got: unknown): boolean {
    if (typeof value === 'number' || typeof value === 'boolean') return value === got;
    if (value instanceof Text) return value.text === got;
    const settled = typeof value === 'object' ? this.fitsByParts(value, got) : undefined;
    return settled ?? this.isSame(itfOf(this.store, value), got);
  }

  /** The members of a set that this JSON may stand for. It goes through no set that is known by its rule. */
  membersLike(set: Compound, got: unknown): Value[] {
    if (isOfIntegers(set)) return this.scalarsLike(got).filter((value) => isInteger(value) && set.has(value));
    const isLarge = countOf(set) > FEW_MEMBERS;
    if (
      isLarge &&
      set.kind === SET &&
      typeof got !== 'object' &&
      isScalar(set.items[0]!) &&
      isScalar(set.items.at(-1)!)
    )
      return this.scalarsLike(got).filter((value) => placeOf(this.store, set, value) >= 0);
    const made = isLarge || !isWorthBuilding(set) ? this.madeByRule(set, got) : undefined;
    return (made ?? built(set).items).filter((member) => this.fits(member, got));
  }

  private fitsByParts({ kind, head, items }: Compound, got: unknown): boolean | undefined {
    if (Array.isArray(got)) {
      if (kind !== SET && kind !== LIST && kind !== TUPLE) return undefined;
      if (got.length !== items.length) return false;
      let same = 0;
      while (same < items.length && this.fits(items[same]!, got[same])) same++;
      if (same === items.length || kind !== SET) return same === items.length;
      if (!items.every((item) => typeof item === 'number' || (item as Compound).kind === STRING)) return undefined;
      const given = got.length > FEW_MEMBERS ? new Set<unknown>(got) : undefined;
      return items.every((item) => {
        const plain = item instanceof Text ? item.text : item;
        return given ? given.has(plain) : got.includes(plain);
      });
    }
    if ((kind !== RECORD && kind !== MAP) || !isObject(got) || Object.keys(got).length !== items.length)
      return undefined;
    for (let at = 0; at < items.length; at++) {
      const key = head!.items[at];
      // A record with a tag may be meant as a variant, whose empty payload has several forms.
      if (!(key instanceof Text) || key.text === 'value') return undefined;
      if (!this.fits(items[at]!, got[key.text])) return false;
    }
    return true;
  }

  private scalarsLike(got: unknown): Value[] {
    const { store } = this;
    if (typeof got === 'number')
      return Number.isSafeInteger(got) ? [Math.abs(got) < SMALL ? got | 0 : integer(BigInt(got))] : [];
    if (typeof got !== 'string') return typeof got === 'boolean' ? [got] : [];
    const isLongInteger = /^-?[1-9]\d*$/.test(got) && !Number.isSafeInteger(Number(got));
    return [
      store.text(got),
      ...(store.isUntyped ? [store.text(got, ATOM)] : []),
      ...(isLongInteger ? [BigInt(got)] : []),
    ];
  }

  /** Members that have the shape of the JSON. Undefined for a set that has no rule to make them by. */
  private madeByRule(set: Compound, got: unknown): Value[] | undefined {
    const { store } = this;
    const each = (parts: unknown[], setAt: (at: number) => Compound): Value[][] => {
      const members = parts.map((part, at) => this.membersLike(setAt(at), part)[0]);
      return members.includes(undefined) ? [] : [members as Value[]];
    };
    if (set instanceof Lists) return Array.isArray(got) ? each(got, () => set.base).map(list) : [];
    if (set instanceof Powerset)
      return Array.isArray(got) ? each(got, () => set.base).map((members) => setOf(store, members)) : [];
    if (set instanceof Product)
      return each(this.partsFor(set, got), (at) => set.factors[at]!).map((parts) => set.memberWith(parts));
    if (set instanceof Union) return set.sources.flatMap((source) => this.membersLike(source, got));
    if (set instanceof Filtered) return this.membersLike(set.sources[0]!, got).filter((member) => set.test(member));
    // The only other endless set is that of all strings.
    if (set instanceof Endless) return typeof got === 'string' ? [store.text(got)] : [];
    return undefined;
  }

  /** What the JSON has for each factor. */
  private partsFor({ factors, keys }: Product, got: unknown): unknown[] {
    return factors.map((_, at) => {
      const key = keys ? keys.items[at]! : at + 1;
      if (isObject(got)) return got[key instanceof Text ? key.text : typeof key === 'object' ? '' : String(key)];
      if (!Array.isArray(got)) return undefined;
      // In a language with no types, a function on 1..n is a list.
      const isList = !keys || (this.store.isUntyped && keys.items[0] === 1 && keys.items.at(-1) === factors.length);
      if (isList) return got[at] as unknown;
      return (got as unknown[][]).find((pair) => Array.isArray(pair) && this.fits(key, pair[0]))?.[1];
    });
  }
}

function isScalar(value: Value): boolean {
  return typeof value !== 'object' || value instanceof Text;
}

function isOfIntegers(set: Compound): set is LazySet {
  return set instanceof LazySet && set.memberSort === 'an integer';
}

function isInteger(value: Value): boolean {
  return typeof value === 'number' || typeof value === 'bigint';
}
