import { join } from 'node:path';
import { expect } from 'vitest';
import { diffVersions } from '../../src/diff/diff.js';
import { folderWith } from '../support/cli.js';

export const QUINT = {
  'door.qnt': `// CHECK-ARGS: --invariant=fits --temporal=empties
module door {
  pure val ROOM = 2
  var inside: int
  pure def within(n, most) = n <= most
  action init = inside' = 0
  action move(by) = inside' = inside + by
  action enter = all { inside < ROOM, move(1) }
  action leave = all { inside > 0, move(-1) }
  action evacuate = all { inside == 2, inside' = 0 }
  action step = any { enter, leave, evacuate }
  val fits = within(inside, 2) and Set(3, 4).forall(k => inside != k)
  temporal empties = weakFair(evacuate, inside) implies eventually(inside == 0)
}
`,
};

export const TLA = {
  'Door.tla': `---- MODULE Door ----
EXTENDS Naturals, TLC
CONSTANT Room
VARIABLE inside
vars == <<inside>>
Within(n, most) == n <= most
RECURSIVE Sum(_)
Sum(n) == IF n = 0 THEN 0 ELSE n + Sum(n - 1)
Init == inside = 0
Enter == inside < Room /\\ inside' = inside + 1
Leave == Assert(inside < 9, "few") /\\ inside > 0 /\\ inside' = inside - 1
Evacuate == inside = 2 /\\ inside' = 0
Out == Leave \\/ Evacuate
Next == Enter \\/ Out
Spec == Init /\\ [][Next]_vars /\\ WF_vars(Leave)
Fits == Within(inside, 2) /\\ \\A k \\in {7, 8} : Sum(inside) # k
====
`,
  'Door.cfg': 'SPECIFICATION Spec\nCONSTANT Room = 2\nINVARIANT Fits\n',
};

const transition = (label, from, to) => ({ label, when: { inside: from }, set: { inside: to } });

export const machine = (changes = {}) =>
  JSON.stringify(
    {
      fields: ['inside'],
      initial: { inside: 0 },
      transitions: [transition('enter', 0, 1), transition('leave', 1, 0), transition('wait', 1, 1)],
      invariants: { fits: { forbid: { inside: 2 } } },
      ...changes,
    },
    null,
    1,
  );

/** Each edit is a text or a pattern, and what to put in its every place. It must occur in some file. */
export function edited(files, ...edits) {
  return edits.reduce((before, [from, to]) => {
    const after = Object.fromEntries(Object.entries(before).map(([name, text]) => [name, text.replaceAll(from, to)]));
    expect(after, String(from)).not.toEqual(before);
    return after;
  }, files);
}

/** The first file of each version is its spec. */
export function diffOf(old, next, options) {
  const [before, after] = [old, next].map((files) => join(folderWith(files), Object.keys(files)[0]));
  return diffVersions(before, after, options);
}

/** Only what differs, with each trace as its actions. */
export function gist(result) {
  const lists = ['actions', 'properties', 'fairness', 'constants'].flatMap((kind) =>
    ['added', 'removed', 'changed'].map((way) => [`${kind} ${way}`, result[kind][way].join()]),
  );
  const traces = ['gained', 'lost'].map((way) => [
    way,
    result[way]?.states.map(({ action }) => action ?? 'start').join(),
  ]);
  const error = result.exitCode === 2 && result.message;
  return {
    exit: result.exitCode,
    ...Object.fromEntries([...traces, ...lists, ['error', error]].filter(([, each]) => each)),
  };
}
