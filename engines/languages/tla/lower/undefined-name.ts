/** Says why a name has no meaning where it stands. */
import type { Refusal } from '../../../evidence.js';
import { didYouMean } from '../../../kit/mistakes.js';
import type { Node } from '../syntax.js';
import { LIBRARY, operatorsOf, wordsOf } from './library/index.js';
import type { Scope } from './meanings.js';

/** The operators that have no text in rsm's library, by their modules. */
const BUILT_IN = Object.entries({
  Integers: String.raw`+ - * ^ < > <= =< >= \leq \geq % \div .. Nat Int`,
  Sequences: String.raw`Seq Len \o Append Head Tail SubSeq SelectSeq`,
  FiniteSets: 'Cardinality IsFiniteSet',
  TLC: ':> @@ Assert ToString Print PrintT Permutations SortSeq',
});

/** What other languages write, and what TLA+ has in its place. */
const FOREIGN = new Map(
  Object.entries({
    ':=': "x' = ... to assign",
    '&&': '/\\',
    '&': '/\\',
    '||': '\\/',
    '|': '\\/',
    '/': '\\div',
    '//': '\\* for a comment, or \\div to divide',
    '**': '^',
  }),
);

export function undefinedName(head: Node, scope: Scope): Refusal {
  const { text: name, start } = head;
  const subject = `${name} is not defined`;
  const own = scope.source.module.definitions.find((definition) => definition.name === name)?.node;
  if (own && own.start <= start && start < own.end)
    return scope.fault(head, `${subject} inside its own definition`, `Declare it as RECURSIVE above that.`);
  if (own && start < own.start) {
    const line = scope.source.locate(own.start)?.line;
    return scope.fault(
      head,
      `${subject} until ${line ? `line ${line}` : 'later'}`,
      'Move its definition above this line.',
    );
  }
  const native = FOREIGN.get(name);
  if (native) return scope.fault(head, subject, `Write ${native}.`);
  const standard = BUILT_IN.find(([, names]) => wordsOf(names).includes(name))?.[0];
  const hint = standard ? '' : didYouMean(name, [...scope.visible(), 'TRUE', 'FALSE', 'BOOLEAN', 'STRING']);
  if (hint) return scope.fault(head, subject + hint);
  const module = standard ?? [...LIBRARY.keys()].find((each) => operatorsOf(each).includes(name));
  return scope.fault(
    head,
    subject,
    module ? `Add ${module} to EXTENDS.` : 'Define it above this line, or add its module to EXTENDS.',
  );
}
