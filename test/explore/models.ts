import { join } from 'node:path';
import { explore } from '../../src/index.js';
import { folderWith } from '../support/cli.js';

/** One model in two languages. A user who pays twice breaks the invariant. */
export const BANK = {
  'bank.qnt': `// CHECK-ARGS: --invariant=solvent
module bank {
  pure val START = 3
  pure val USERS = Set("ann", "bob")
  var credit: str -> int
  var isOpen: bool
  action init = all { credit' = USERS.mapBy(_ => START), isOpen' = false }
  action open = all { not(isOpen), isOpen' = true, credit' = credit }
  action pay(user, amount) = all {
    isOpen,
    credit.get(user) > 0,
    credit' = credit.setBy(user, c => c - amount), isOpen' = isOpen,
  }
  action step = { nondet u = USERS.oneOf()  nondet a = 1.to(2).oneOf()  any { open, pay(u, a) } }
  val solvent = USERS.forall(u => credit.get(u) >= 0)
}`,
  'Bank.tla': `---- MODULE Bank ----
EXTENDS Integers
CONSTANT START
VARIABLES credit, isOpen
USERS == {"ann", "bob"}
init == credit = [u \\in USERS |-> START] /\\ isOpen = FALSE
open == ~isOpen /\\ isOpen' = TRUE /\\ UNCHANGED credit
pay(user, amount) == /\\ isOpen
                     /\\ credit[user] > 0
                     /\\ credit' = [credit EXCEPT ![user] = @ - amount] /\\ UNCHANGED isOpen
step == \\E u \\in USERS, a \\in 1..2 : open \\/ pay(u, a)
solvent == \\A u \\in USERS : credit[u] >= 0
====`,
  'Bank.cfg': 'INIT init\nNEXT step\nINVARIANT solvent\nCONSTANT START = 3\n',
};

/** The files of a TLA+ model with these definitions. */
export const tla = (body: string, config = '') => ({
  'M.tla': `---- MODULE M ----\nEXTENDS Integers, FiniteSets, Sequences, TLC\n${body}\n====\n`,
  'M.cfg': `INIT Init\nNEXT Next\n${config}\n`,
});

export const HUGE = tla(
  `CONSTANT Procs
VARIABLES x, s, isOpen
Init == x \\in 1..1000000000 /\\ s = {} /\\ isOpen = FALSE
Add(k) == isOpen /\\ x' = x + k /\\ UNCHANGED <<s, isOpen>>
Rare(k) == k = 987654 /\\ x' = k /\\ UNCHANGED <<s, isOpen>>
Pick == \\E t \\in SUBSET (1..50), p \\in Procs : s' = t /\\ UNCHANGED <<x, isOpen>>
Flip == isOpen' = ~isOpen /\\ UNCHANGED <<x, s>>
Next == (\\E n \\in Nat : Add(n) \\/ Rare(n) \\/ Flip) \\/ Pick
Small == \\A e \\in s : e < 40`,
  'INVARIANT Small\nCONSTANT Procs = {p1, p2}',
);

/** Walks through the first of the files. */
export function walk(files: Record<string, string>, commands: string[] = [], options = {}) {
  return explore(join(folderWith(files), Object.keys(files)[0]), commands, options);
}

export const int = (value: number) => ({ '#bigint': String(value) });
