/** Where each partial operator has a value. */
import { allOf, app, int, type App } from '../../../languages/quint/expressions.js';
import type { QuintEx } from '../../../languages/quint/library.js';
import type { Definitions } from './definitions.js';

type Operands = [QuintEx, QuintEx, QuintEx];

interface Domain {
  /** The operation outside it, for a message. */
  outside: string;
  condition(...operands: Operands): QuintEx;
  /** Its first two operands, where they are literals, show that it is inside. */
  evident?(first: bigint | undefined, second: bigint | undefined): boolean;
  /** TLC stops there as Quint does. */
  stopsTlc?: boolean;
}

const ascending = (low: QuintEx, high: QuintEx): QuintEx => app('ilte', low, high);
const nonZero = (number: QuintEx): QuintEx => app('neq', number, int(0));
const hasKey: Domain['condition'] = (map, key) => app('contains', app('keys', map), key);
const hasItems: Domain['condition'] = (list) => nonZero(app('length', list));
const hasIndex: Domain['condition'] = (list, index) =>
  allOf(ascending(int(0), index), app('ilt', index, app('length', list)));
const DIVISION = {
  condition: (_: QuintEx, by: QuintEx) => nonZero(by),
  evident: (_?: bigint, by?: bigint) => Boolean(by),
  stopsTlc: true,
};

const DOMAINS = new Map<string, Domain>([
  ['get', { outside: 'get of a missing key', condition: hasKey, stopsTlc: true }],
  ['set', { outside: 'set of a missing key', condition: hasKey }],
  ['setBy', { outside: 'setBy of a missing key', condition: hasKey }],
  ['head', { outside: 'head of an empty list', condition: hasItems, stopsTlc: true }],
  ['tail', { outside: 'tail of an empty list', condition: hasItems }],
  ['nth', { outside: 'an index outside its list', condition: hasIndex, stopsTlc: true }],
  ['replaceAt', { outside: 'replaceAt outside its list', condition: hasIndex }],
  [
    'slice',
    {
      outside: 'a slice outside its list',
      condition: (list, from, to) =>
        allOf(ascending(int(0), from), ascending(from, to), ascending(to, app('length', list))),
    },
  ],
  [
    'range',
    {
      outside: 'a range that ends before it starts',
      condition: ascending,
      evident: (from, to) => from !== undefined && to !== undefined && from <= to,
    },
  ],
  [
    'chooseSome',
    { outside: 'chooseSome of an empty set', condition: (set) => app('neq', set, app('Set')), stopsTlc: true },
  ],
  ['idiv', { outside: 'division by zero', ...DIVISION }],
  ['imod', { outside: 'a remainder by zero', ...DIVISION }],
  [
    'ipow',
    {
      outside: '0^0 or a negative power',
      condition: (base, power) => allOf(ascending(int(0), power), app('or', nonZero(base), nonZero(power))),
      evident: (_, power = 0n) => power > 0n,
      stopsTlc: true,
    },
  ],
]);

/** Undefined unless the node is an operation that may be undefined without the checker noticing. */
export function domainOf(node: QuintEx, definitions: Definitions, onTlc: boolean): Domain | undefined {
  if (node.kind !== 'app') return undefined;
  const domain = DOMAINS.get(node.opcode);
  const [first, second] = node.args.map((each) => definitions.literal(each));
  return (onTlc && domain?.stopsTlc) || domain?.evident?.(first, second) ? undefined : domain;
}

export function conditionOf({ opcode }: App, operands: QuintEx[]): QuintEx | undefined {
  return DOMAINS.get(opcode)?.condition(...(operands as Operands));
}
