/** One model in Quint and TLA+: a counter that goes up to 3, may be reset at 1, and sets a flag at 2. */
import { join } from 'node:path';
import { folderWith } from './cli.js';
import { tla } from './tla.js';

export const COUNTER_QNT = `module counter {
  var n: int
  var flag: bool
  action init = all { n' = 0, flag' = false }
  action Up = all { n < 3, n' = n + 1, flag' = flag }
  action Reset = all { n == 1, n' = 0, flag' = flag }
  action Mark = all { n == 2, not(flag), flag' = true, n' = n }
  action Never = all { n > 3, n' = 0, flag' = flag }
  action step = any { Up, Reset, Mark, Never }
  val Small = n <= 3
  temporal Ends = eventually(n == 5)
}
`;

const COUNTER_TLA = tla(
  'Counter',
  String.raw`EXTENDS Naturals
VARIABLES n, flag
Init == n = 0 /\ flag = FALSE
Up == n < 3 /\ n' = n + 1 /\ UNCHANGED flag
Reset == n = 1 /\ n' = 0 /\ UNCHANGED flag
Mark == n = 2 /\ ~flag /\ flag' = TRUE /\ UNCHANGED n
Never == n > 3 /\ n' = 0 /\ UNCHANGED flag
Next == Up \/ Reset \/ Mark \/ Never
Spec == Init /\ [][Next]_<<n, flag>>
Small == n <= 3
Ends == <>(n = 5)
Both == []Small /\ Ends
Low == n < 2`,
);

export const quintCounter = (header = '', text = COUNTER_QNT) =>
  join(folderWith({ 'counter.qnt': `${header}\n${text}` }), 'counter.qnt');

/** Its configuration lets it stop. */
export const tlaCounter = (lines = '') =>
  join(
    folderWith({ 'Counter.tla': COUNTER_TLA, 'Counter.cfg': `${lines}\nSPECIFICATION Spec\nCHECK_DEADLOCK FALSE\n` }),
    'Counter.tla',
  );

/** It waits for ever if `limit` is above 2, and otherwise ends. */
export function pluscalWaiter(limit) {
  const algorithm = `(* --algorithm Waiter
variable n = 0;
begin
  Count: while n < 2 do n := n + 1; end while;
  Wait: await n >= ${limit};
end algorithm; *)`;
  const files = {
    'Waiter.tla': tla('Waiter', `EXTENDS Naturals\n${algorithm}`),
    'Waiter.cfg': 'SPECIFICATION Spec\nCHECK_DEADLOCK FALSE\n',
  };
  return join(folderWith(files), 'Waiter.tla');
}

export const statuses = ({ properties }) => Object.fromEntries(properties.map(({ name, status }) => [name, status]));
