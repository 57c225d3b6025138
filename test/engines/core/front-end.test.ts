/** A language needs nothing but a specification, which is written by hand here. */
import { expect, test } from 'vitest';
import { ModelCheck } from '../../../engines/checkers/builtin/model-check.js';
import { SpecificationTables } from '../../../engines/core/ir/builder.js';

/** `n` counts to `top`, in a list that a recursive operator sums, and `words` decides which codes strings get. */
function counter(top, words = []) {
  const tables = new SpecificationTables();
  const write = tables.at(undefined);
  const n = { kind: 'variable', index: 0, site: write.site };
  const set = (value) => ({ kind: 'assign', target: write.around('prime', n), value, site: write.site });
  const [sum, items] = ['sum', 'items'].map((name) => tables.symbol({ name }));
  const rest = write.name(sum, write.primitive('tail', write.name(items)));
  const isEmpty = write.primitive('equal', write.name(items), write.primitive('list'));
  const body = write.if(
    isEmpty,
    write.integer(0),
    write.primitive('add', write.primitive('head', write.name(items)), rest),
  );
  tables.symbols[sum].body = { kind: 'lambda', params: [items], body, site: write.site };
  const below = (limit) => write.primitive('less', write.name(sum, n), write.integer(limit));
  const mentions = words.map((word) => write.primitive('equal', write.literal(word), write.literal(word)));
  const specification = {
    ...tables,
    variables: ['n'],
    init: { name: 'Init', body: write.and(...mentions, set(write.primitive('list'))) },
    step: { name: 'Next', body: write.and(below(top), set(write.primitive('append', n, write.integer(1)))) },
    invariants: [{ name: 'Small', body: below(40) }],
    temporal: [],
    witnesses: [],
  };
  return new ModelCheck({ specification: JSON.parse(JSON.stringify(specification)), adviceOnSize: 'Shrink it.' });
}

test('it gets a search, a shortest trace and an audit', () => {
  expect(counter(30).evidence()).toMatchObject({
    finished: true,
    distinctStates: 31,
    secondOpinion: { engine: 'reference-interpreter', states: 31 },
  });
  expect(counter(50).evidence().counterexample.trace.states).toHaveLength(41);
});

test('two searches take turns in one process, and share no table', () => {
  const checks = [counter(20, ['a', 'b', 'c']), counter(30)];
  expect(checks.map(({ search }) => search.table.count)).toEqual([0, 0]);
  while (checks.filter(({ search }) => search.advance(1)).length > 0);
  expect(checks.map((check) => check.evidence())).toMatchObject(
    [21, 31].map((states) => ({ secondOpinion: { states } })),
  );
});
