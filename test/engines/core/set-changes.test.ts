import { expect, test } from 'vitest';
import { difference } from '../../../engines/core/values/membership.js';
import { SetChanges } from '../../../engines/core/values/set-changes.js';
import { setOf, union } from '../../../engines/core/values/sets.js';
import { ValueStore } from '../../../engines/core/values/store.js';

test.each([union, difference].map((each) => [each.name, each]))('a remembered %s is the true one', (_, operation) => {
  const store = new ValueStore();
  let made = 0;
  const changes = new SetChanges(store, (a, b) => (made++, operation(store, a, b)));
  // There are enough pairs for many to share a place in the table, among them some with the same set or member.
  const sets = Array.from({ length: 30 }, (_, at) => store.canonical(setOf(store, [at, at + 30, at + 700])));
  const members = Array.from({ length: 1000 }, (_, at) => setOf(store, [at]));
  const pairs = sets.flatMap((set) => members.map((member) => [set, member]));
  const wrong = [...pairs, ...pairs].filter(([a, b]) => !store.equal(changes.of(a, b), operation(store, a, b)));
  expect(wrong).toEqual([]);
  expect(made).toBeLessThan(1.8 * pairs.length);
});
