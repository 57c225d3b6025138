export const FORMAT = `A spec is a JSON object:
  fields       a list of distinct names
  initial      a value for each field: a string, a number, a boolean or null
  transitions  a list of {label?, when?, set}
               when: enabled if every listed field has that value
               set:  for each field a value, {"incr": n} or {"decr": n}; updates read the old state
  invariants   conditions by name, which must hold in every reachable state
  goal         a condition that must always still be reachable
  int_bound    no integer may leave plus or minus this (default 64)
  max_states   the most states to visit (default 20000000)
A condition is {"forbid": {...}}, false when every listed field matches, or {"require": {...}}, true only then.
A search that meets int_bound or max_states is UNDETERMINED, which is not a pass.`;

/** A mutex with no lock. */
export const EXAMPLE = {
  name: 'broken-mutex',
  fields: ['a', 'b'],
  initial: { a: 0, b: 0 },
  transitions: [
    { label: 'a_enter', when: { a: 0 }, set: { a: 1 } },
    { label: 'a_exit', when: { a: 1 }, set: { a: 0 } },
    { label: 'b_enter', when: { b: 0 }, set: { b: 1 } },
    { label: 'b_exit', when: { b: 1 }, set: { b: 0 } },
  ],
  invariants: { not_both: { forbid: { a: 1, b: 1 } } },
};
