import { expect, test } from 'vitest';
import { digestOfWords } from '../../../../engines/languages/fizz/expression-form.js';
import { statementsIn } from '../../../../engines/languages/fizz/syntax.js';

const digestOf = (text) =>
  digestOfWords(
    statementsIn(`x = ${text}\n`)[0].tokens.map((token) => token.text),
    (word) => word,
  );

test.for([
  ['a <= 2', '((2 >= a))'],
  ['a == 1 and (b in c and not d)', 'not (d) and 1 == a and b in c'],
  ['all([n > 0 or n != m for n in ns])', 'all([(m != n) or (0 < n) for n in ns])'],
])('%s is %s', ([first, second]) => expect(digestOf(first)).toBe(digestOf(second)));

test.for([
  ['a < 2', '2 < a'],
  ['a < 2', 'a <= 2'],
  ['a in b', 'b in a'],
  ['a in b', 'a not in b'],
  ['(a or 5) < 3', '(5 or a) < 3'],
  ['(a < 1 or b < 1) and c < 1', 'a < 1 or b < 1 and c < 1'],
  ['not a and b', 'not (a and b)'],
  ['(not a) == b', 'not a == b'],
  ['(a - b) - c', 'a - (b - c)'],
  ['(a,)', '(a)'],
  ['[a]', '(a)'],
  ['f((a, b))', 'f(a, b)'],
  ['f(())', 'f()'],
  ['(a if b else c) < 1', 'a if b else c < 1'],
])('%s is not %s', ([first, second]) => expect(digestOf(first)).not.toBe(digestOf(second)));
