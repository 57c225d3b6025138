/** The only attributes that an expression can name: methods that read, and change nothing. */
import { callableOf, type Builtin } from './builtins.js';
import { equal } from './operators.js';
import { PythonError } from './syntax.js';
import { iterate, Table, Tuple, typeError, typeOf, weightOf, type Budget, type Value } from './values.js';

/** The first argument is the owner. */
type Methods = Record<string, Builtin>;

const text = (value: Value | undefined = null): string => {
  if (typeof value === 'string') return value;
  throw typeError('a string is needed, not', value);
};
const plain = (run: (self: string) => Value): Builtin => ({ arity: [1, 1], run: ([self]) => run(text(self)) });
const affix = (test: 'startsWith' | 'endsWith'): Builtin => ({
  arity: [2, 2],
  run: ([self, wanted]) =>
    (wanted instanceof Tuple ? wanted.items : [wanted]).some((each) => text(self)[test](text(each))),
});
const view = (pick: (entry: [Value, Value]) => Value): Builtin => ({
  arity: [1, 1],
  run([self], budget) {
    budget.spend((self as Table).entries.size);
    return [...(self as Table).entries.values()].map(pick);
  },
});

const SEQUENCE: Methods = {
  count: {
    arity: [2, 2],
    run: ([self = null, item = null], budget) =>
      BigInt([...iterate(self, budget)].filter((each) => equal(each, item, budget)).length),
  },
  index: {
    arity: [2, 2],
    run([self = null, item = null], budget) {
      const at = [...iterate(self, budget)].findIndex((each) => equal(each, item, budget));
      if (at < 0) throw new PythonError('ValueError', 'the value is not in the sequence');
      return BigInt(at);
    },
  },
};

const METHODS: Record<string, Methods> = {
  list: SEQUENCE,
  tuple: SEQUENCE,
  dict: {
    keys: {
      arity: [1, 1],
      run: ([self = null], budget) =>
        [...iterate(self, budget)].reduce((keys: Table, key) => keys.put(key, null, budget), new Table('set')),
    },
    values: view(([, value]) => value),
    items: view((entry) => new Tuple(entry)),
    get: {
      arity: [2, 3],
      run([self, key = null, absent = null], budget) {
        const value = (self as Table).get(key, budget);
        return value === undefined ? absent : value;
      },
    },
  },
  str: {
    lower: plain((self) => self.toLowerCase()),
    upper: plain((self) => self.toUpperCase()),
    strip: plain((self) => self.trim()),
    isdigit: plain((self) => /^\p{Nd}+$/u.test(self)),
    isalpha: plain((self) => /^\p{L}+$/u.test(self)),
    startswith: affix('startsWith'),
    endswith: affix('endsWith'),
    count: {
      arity: [2, 2],
      run: ([self, part]) =>
        BigInt(text(part) ? text(self).split(text(part)).length - 1 : Array.from(text(self)).length + 1),
    },
    split: {
      arity: [1, 2],
      run([self, separator = null], budget) {
        if (separator === '') throw new PythonError('ValueError', 'empty separator');
        budget.spend(text(self).length);
        return separator === null ? text(self).split(/\s+/).filter(Boolean) : text(self).split(text(separator));
      },
    },
    join: {
      arity: [2, 2],
      run([self, parts = null], budget) {
        const all = [...iterate(parts, budget)].map(text);
        for (const part of all) budget.spend(part.length + text(self).length);
        return all.join(text(self));
      },
    },
  },
};

export const METHOD_NAMES: ReadonlySet<string> = new Set(Object.values(METHODS).flatMap(Object.keys));

export function methodOf(owner: Value, name: string, budget: Budget): Value {
  const method = METHOD_NAMES.has(name) ? METHODS[typeOf(owner)]?.[name] : undefined;
  if (!method) throw new PythonError('AttributeError', `'${typeOf(owner)}' has no supported attribute '${name}'`);
  budget.spend(weightOf(owner));
  return (args, keywords) => callableOf(name, method, budget)([owner, ...args], keywords);
}
