/** What Starlark's and FizzBee's own functions and methods give, and what they do with the order of a collection. */
import type { OrderUses } from './order-uses.js';
import { tupleOf, ValueClass, type ValueKind } from './value-class.js';

interface Operands {
  /** The receiver of a method, or else the first argument. */
  subject: ValueClass;
  /** The other arguments that have no keyword. */
  others: ValueClass[];
  /** It has a `key=`, so the order breaks ties. */
  hasKey: boolean;
  order: OrderUses;
}

type Meaning = (operands: Operands) => ValueClass;

function collectionOf(kind: ValueKind, members: ValueClass): ValueClass {
  const collection = new ValueClass(kind);
  collection.members.join(members);
  return collection;
}

const giving =
  (...kinds: ValueKind[]): Meaning =>
  () =>
    new ValueClass(...kinds);

/** A collection in the subject's order, by default of its members. */
const listing =
  (kind: ValueKind, member = (subject: ValueClass): ValueClass => subject.members): Meaning =>
  ({ subject, order }) =>
    order.derive(collectionOf(kind, member(subject)), subject);

const usingOrder =
  (meaning: Meaning): Meaning =>
  (operands) => {
    operands.order.useOrder(operands.subject, ...operands.others);
    return meaning(operands);
  };

const entryOf = (dict: ValueClass): ValueClass => tupleOf([dict.keys, dict.items]);

const merging: Meaning = ({ subject, others, order }) => {
  for (const other of others) {
    subject.members.join(other.members);
    subject.items.join(other.items);
  }
  return order.derive(subject, ...others);
};

const lookingUp: Meaning = ({ subject, others }) => subject.items.join(...others.slice(1));

/** By the names that share a meaning. */
const MEANINGS: Record<string, Meaning> = {
  'len sum abs int float count': giving('number'),
  'all any bool hasattr issubset issuperset startswith endswith': giving('boolean'),
  'print fail remove discard clear type': giving(),
  'str repr format join': usingOrder(giving('string', 'numeral')),
  index: usingOrder(giving('number')),
  range: () => collectionOf('list', new ValueClass('number')),
  'list reversed keys': listing('list'),
  tuple: listing('tuple'),
  'set genericset': listing('set'),
  bag: listing('bag'),
  values: listing('list', (dict) => dict.items),
  items: listing('list', entryOf),
  enumerate: usingOrder(listing('list', ({ members }) => tupleOf([new ValueClass('number'), members]))),
  zip: usingOrder(({ subject, others }) =>
    collectionOf('list', tupleOf([subject, ...others].map((each) => each.members))),
  ),
  sorted: ({ subject, hasKey, order }) =>
    order.derive(collectionOf('list', subject.members), ...(hasKey ? [subject] : [])),
  'min max': ({ subject, others, hasKey, order }) => {
    if (hasKey) order.useOrder(subject);
    return others.length > 0 ? subject.join(...others) : subject.members;
  },
  'dict genericmap': (operands) =>
    merging({ ...operands, subject: new ValueClass('dict'), others: [operands.subject] }),
  'copy deepcopy': ({ subject }) => subject,
  'extend update add_all union intersection difference symmetric_difference': merging,
  'add append insert': ({ subject, others }) => {
    subject.members.join(...others.slice(-1));
    return new ValueClass();
  },
  get: lookingUp,
  'setdefault put': (operands) => {
    operands.subject.keys.join(...operands.others.slice(0, 1));
    return lookingUp(operands);
  },
  popitem: usingOrder(({ subject }) => entryOf(subject)),
  pop: (operands) => {
    if (operands.others.length === 0) return usingOrder(({ subject }) => subject.members)(operands);
    operands.order.usePosition(operands.subject);
    return lookingUp(operands);
  },
};

const BY_NAME = new Map(
  Object.entries(MEANINGS).flatMap(([names, meaning]) => names.split(' ').map((name) => [name, meaning] as const)),
);

/** Undefined for a name that is not known. */
export function resultOfBuiltIn(
  name: string,
  receiver: ValueClass | undefined,
  args: { keyword: string | undefined; value: ValueClass }[],
  order: OrderUses,
): ValueClass | undefined {
  const positional = args.flatMap(({ keyword, value }) => (keyword ? [] : value));
  const [subject = new ValueClass(), ...others] = receiver ? [receiver, ...positional] : positional;
  return BY_NAME.get(name)?.({ subject, others, hasKey: args.some(({ keyword }) => keyword === 'key'), order });
}
