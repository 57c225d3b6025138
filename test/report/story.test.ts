import { expect, test } from 'vitest';
import { actorOf } from '../../src/report/story/actors.js';
import { callOf } from '../../src/report/story/call.js';
import { changesBetween, changeText, dialectOf } from '../../src/report/story/changes.js';

const int = (value) => ({ '#bigint': String(value) });
const set = (...members) => ({ '#set': members });
const map = (...pairs) => ({ '#map': pairs });
const variant = (tag, value = { '#tup': [] }) => ({ tag, value });

test.for([
  ['a set', 'a.qnt', set('a', 'b'), set('c', 'b', 'd'), ['x: - "a"', 'x: + "c", "d"']],
  ['a set in another order', 'a.qnt', set('a', 'b'), set('b', 'a'), []],
  ['a set in a record in a map', 'a.qnt', map(['k', { s: set() }]), map(['k', { s: set('a') }]), ['x["k"].s: + "a"']],
  ['a set in a variant', 'a.qnt', variant('Open', set()), variant('Open', set('a')), ['x.Open: + "a"']],
  ['a set in a tuple', 'a.qnt', { '#tup': [true, set()] }, { '#tup': [true, set('a')] }, ['x._2: + "a"']],
  ['a set in a TLA+ sequence', 'A.tla', [set(), set()], [set(), set('a')], ['x[2]: + "a"']],
  ['a variant', 'a.qnt', variant('Open'), variant('Paid', int(3)), ['x: Open → Paid(3)']],
  ["a variant's number", 'a.qnt', variant('Paid', int(2)), variant('Paid', int(3)), ['x: Paid(2) → Paid(3)']],
  ['a new entry', 'a.qnt', map(), map([int(1), 'a']), ['x[1]: (none) → "a"']],
  ['an item of a list', 'a.qnt', ['a', 'b'], ['a', 'c'], ['x[1]: "b" → "c"']],
  ['a list that grows', 'a.qnt', ['a'], ['a', 'a'], ['x: + "a"']],
  ['a list that grows at the front', 'a.qnt', ['b'], ['a', 'b'], ['x: + "a" (before "b")']],
  ['a queue', 'a.qnt', ['a', 'b'], ['b'], ['x: - "a"']],
  ['a list that loses one of two', 'a.qnt', ['a', 'b', 'a'], ['b', 'a'], ['x: ["a", "b", "a"] → ["b", "a"]']],
  ['a list that turns', 'a.fizz', ['a', 'b'], ['b', 'a'], ['x: ["a", "b"] → ["b", "a"]']],
  ["FizzBee's set", 'a.fizz', ['b', 'c'], ['a', 'b'], ['x: - "c"', 'x: + "a"']],
])('%s', ([, spec, before, after, told]) => {
  expect(changesBetween({ x: before }, { x: after }, dialectOf(spec)).map(changeText)).toEqual(told);
});

test.for([
  ['pay', { amount: int(3), user: 'ann' }, 'pay(amount: 3, user: "ann")', 'ann'],
  ['Pay("ann")', { who: 'ann' }, 'Pay(who: "ann")', 'ann'],
  ['Lock(2)', { self: int(2) }, 'Lock(self: 2)', '2'],
  ['vote', { node: int(2) }, 'vote(node: 2)', 'node 2'],
  ['send', { sender: variant('Bob') }, 'send(sender: Bob)', 'Bob'],
  ['send', { msg: 'commit', sender: 'bob' }, 'send(msg: "commit", sender: "bob")', 'bob'],
  ['send', { kind: variant('Prepare'), to: 'bob' }, 'send(kind: Prepare, to: "bob")', undefined],
  ['Send', { m: 'commit', p: 'bob' }, 'Send(m: "commit", p: "bob")', 'bob'],
  ['send', { p: 'prepare', t: 'commit' }, 'send(p: "prepare", t: "commit")', undefined],
  ['send', { nodeMsg: 'hi', toNode: 'a', fromNode: 'b' }, 'send(nodeMsg: "hi", toNode: "a", fromNode: "b")', 'b'],
  ['onVote', { sender: 'ann', to: 'bob' }, 'onVote(sender: "ann", to: "bob")', 'bob'],
  ['drop', { id: 'm1', client_id: int(2) }, 'drop(id: "m1", client_id: 2)', 'client_id 2'],
  ['commit goes out', undefined, 'commit goes out', undefined],
  ['ann promoted', undefined, 'ann promoted', undefined],
  ['add', { amount: int(2) }, 'add(amount: 2)', undefined],
  ['Till#0.Sell (continued)', { self: 'Till#0', user: 'ann' }, 'Till#0.Sell(user: "ann") (continued)', 'Till#0'],
  ['pay [not allowed]', { user: 'ann' }, 'pay(user: "ann") [not allowed]', 'ann'],
  ['ann pays (twice)', undefined, 'ann pays (twice)', 'ann'],
  ['switch on', undefined, 'switch on', undefined],
  [null, { first: 'ann' }, 'initial state (first: "ann")', undefined],
])('%s reads as a call, and has its actor', ([action, picks, call, actor]) => {
  const state = {
    action,
    picks,
    values: { ann_state: 'idle', commit: true, inbox: map(['bob', set()], ['commit', set()]) },
  };
  expect([callOf(state), actorOf(state)]).toEqual([call, actor]);
});
