/** In TLA+, two operators whose ranges of precedence overlap need parentheses. The grammar lets them stand. */
import { fieldOf, type Node } from '../syntax.js';

const RANGES: [low: number, high: number, types: string][] = [
  [1, 1, 'implies'],
  [2, 2, 'plus_arrow equiv iff leads_to'],
  [3, 3, 'land lor'],
  [4, 4, 'lnot'],
  [4, 15, 'enabled unchanged always eventually'],
  [5, 14, 'cdot'],
  [6, 6, 'compose'],
  [7, 7, 'map_to map_from'],
  [8, 8, 'setminus cap cup'],
  [9, 9, 'dots_2 dots_3'],
  [9, 13, 'excl hashhash dol doldol qq sqcap sqcup uplus'],
  [9, 14, 'wr'],
  [10, 10, 'plus plusplus oplus'],
  [10, 11, 'mod modmod vert vertvert'],
  [10, 13, 'times powerset union domain'],
  [11, 11, 'minus minusminus ominus'],
  [12, 12, 'negative'],
  [13, 13, 'amp ampamp odot oslash otimes mul mulmul slash slashslash bigcirc bullet div circ star'],
  [14, 14, 'pow powpow'],
];
/** All the others compare. */
const RELATION = [5, 5];

const BY_TYPE = new Map(RANGES.flatMap(([low, high, types]) => types.split(' ').map((type) => [type, [low, high]])));

const ASSOCIATIVE = new Set(
  `land lor cdot compose cap cup hashhash dol doldol qq sqcap sqcup uplus plus plusplus oplus modmod vert vertvert times
  minus minusminus ominus amp ampamp odot otimes mul mulmul bigcirc bullet circ star`.split(/\s+/),
);

/** The operator of an operand that cannot stand bare beside that of this infix expression. */
export function clashingOperator(infix: Node): Node | undefined {
  const { type } = fieldOf(infix, 'symbol') ?? infix;
  const [low = 0, high = 0] = BY_TYPE.get(type) ?? RELATION;
  return infix.children
    .filter(
      (operand) => operand.type === 'bound_infix_op' || (operand.type === 'bound_prefix_op' && operand.field === 'lhs'),
    )
    .flatMap((operand) => fieldOf(operand, 'symbol') ?? [])
    .find((other) => {
      const [otherLow = 0, otherHigh = 0] = BY_TYPE.get(other.type) ?? RELATION;
      return low <= otherHigh && otherLow <= high && !(other.type === type && ASSOCIATIVE.has(type));
    });
}
