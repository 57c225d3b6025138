/** The order of a spec's strings depends on the names in the modules that it imports. These orders are those that TLC printed. */
import { beforeAll, expect, test } from 'vitest';
import { loadGrammar } from '../../../../../engines/languages/tla/grammar.js';
import { tla } from '../../../../support/tla.js';
import { lowered } from './cases.js';

beforeAll(loadGrammar);

const WORDS =
  `zulu x a b c s t n node edge from to old new Add Remove Max key err state level value op base set 2 1 0 7 + - * cfgs
  Init KK f g e y q p last prefix TRUE A B S val inner deep d i v`.split(/\s+/);

test.for([
  [
    '',
    `zulu x a b c s t n node edge from to old new Add Remove Max key err state level value op base set 2 1 0 7 f g e y q p last
    prefix A B S val inner deep d i v`,
  ],
  [
    'EXTENDS Graphs, Json\nII == INSTANCE Inner',
    `node edge e 2 1 p i n f S d value val a b s t 0 x op set Remove old new from to Max v prefix base y last q g A B inner deep
    c 7 zulu Add key err state level`,
  ],
  [
    'EXTENDS Inner, TLAPS, IOUtils, FiniteSetTheorems',
    `inner to from S x val value i n s 1 f y 0 a b 2 g e t op base v c deep new 7 d p set Remove old Max prefix last q A B zulu
    node edge Add key err state level`,
  ],
])('with the imports "%s"', ([imports, order]) => {
  const { specification } = lowered({
    'M.tla': tla('M', `${imports}\nCONSTANT KK\nInit == {${WORDS.map((word) => `"${word}"`).join(',\n  ')}}`),
    'Inner.tla': tla('Inner', 'EXTENDS Integers\nLOCAL INSTANCE Deep\ninner(to, from) == "zulu"'),
    'Deep.tla': tla('Deep', 'EXTENDS Bitwise\ndeep == "q"\nqq(new, c) == 7'),
    'M.cfg': 'CONSTANT KK = {"cfgs"}',
  });
  const expected = `cfgs TRUE * - + KK Init ${order}`.split(/\s+/);
  expect(specification.appearances.filter((text) => WORDS.includes(text))).toEqual(expected);
});
