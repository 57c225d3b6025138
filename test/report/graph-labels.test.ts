import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wrapped } from '../../src/report/graph/abridge.js';
import { drawingOf } from '../../src/report/graph/drawing.js';
import { labelsOf } from '../../src/report/graph/labels.js';

const LONG = 'the same long words in every state of this model, '.repeat(8);
const set = (...members) => ({ '#set': members });

function labels(states, edges = [], spec = 'a.qnt') {
  const graph = { spec, states, initial: [0], edges, frontier: [] };
  return labelsOf(graph, drawingOf(graph));
}

test('a long value shows the parts that vary, by their paths', () => {
  const db = (role) => ({
    '#map': ['ann', 'bob', 'zoe'].map((name) => [
      name,
      { city: 'Reykjavik', age: 40, role: name === 'zoe' ? role : 'guest' },
    ]),
  });
  const { boxes, shared } = labels(['admin', 'member'].map((role) => ({ db: db(role) })));
  expect(boxes).toEqual([['db["zoe"].role = "admin"'], ['db["zoe"].role = "member"']]);
  expect(shared).toContain('db["zoe"].city = "Reykjavik"');
});

test("a list counts from the language's first index", () => {
  const states = [[], [LONG], [LONG, 'b']].map((log) => ({ log }));
  const { boxes } = labels(states, [], 'A.tla');
  expect([boxes[0], boxes[2].at(-1)]).toEqual([['log = []'], 'log[2] = "b"']);
});

test('a set shows the members that not every state has', () => {
  const common = Array.from({ length: 20 }, (_, at) => `node${at}`);
  expect(labels([{ up: set(...common) }, { up: set(...common, 'spare') }]).boxes).toEqual([
    ['up = {…}'],
    ['up = {…, "spare"}'],
  ]);
  const messages = [1, 2, 3].map((round) => ({ kind: 'prepare', round }));
  const { boxes } = labels([{ sent: set() }, { sent: set(...messages, 'and one more') }]);
  expect([boxes[0], boxes[1][2]]).toEqual([['sent = {}'], 'sent has { kind: "prepare", round: 3 }']);
});

test('a long text keeps the place where it differs, in a box and on an arrow', () => {
  const texts = ['north', 'south'].map((word) => LONG + word + LONG);
  const edges = texts.map((text, to) => ({ from: 0, to, action: 'send', picks: { text } }));
  const { boxes, arrows } = labels(
    texts.map((text) => ({ text })),
    edges,
  );
  for (const both of [boxes, arrows.map(({ lines }) => lines)]) {
    expect(both.map((lines) => /north|south/.exec(lines.join())?.[0])).toEqual(['north', 'south']);
    expect(both[0].length).toBeLessThan(4);
  }
});

test('of many variables, a box has those that set it apart', () => {
  const lamps = (on) => Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`lamp${at}`, at === on]));
  const { boxes } = labels(Array.from({ length: 20 }, (_, on) => lamps(on)));
  expect(boxes[19]).toHaveLength(8);
  expect(boxes[19].slice(-2)).toEqual(['lamp19 = true', 'and 13 more']);
});

test('no two states have the same label, and no line is long', () => {
  const text = fc.nat(5).map((at) => `${'x'.repeat(100 + 40 * at)}y`.padEnd(400, 'x'));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.boolean(),
      text,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.uniqueArray(text).map((members) => set(...members.sort())),
      fc.record({ a: tie('value'), b: tie('value') }),
      fc.record({ tag: fc.constantFrom('Some', 'Other'), value: tie('value') }),
    ),
  }));
  // Each state differs from the first in one variable of twelve.
  const changes = fc.array(fc.tuple(fc.nat(11), value), { minLength: 1, maxLength: 30 });
  const property = fc.property(fc.array(value, { minLength: 12, maxLength: 12 }), changes, (first, others) => {
    const rows = [first, ...others.map(([at, item]) => first.with(at, item))];
    const distinct = [...new Set(rows.map((row) => JSON.stringify(row)))].map((json) => JSON.parse(json));
    const { boxes } = labels(distinct.map((row) => Object.fromEntries(row.map((item, at) => [`v${at}`, item]))));
    expect(new Set(boxes.map((lines) => lines.join('\n'))).size).toBe(distinct.length);
    expect(boxes.flat().filter(({ length }) => length > 48)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a line breaks after a comma, and loses nothing', () => {
  expect(wrapped('one two three, four five six seven', 22)).toEqual(['one two three,', '  four five six seven']);
  expect(wrapped('abcdefghij', 6)).toEqual(['abcd', '  efgh', '  ij']);
});
