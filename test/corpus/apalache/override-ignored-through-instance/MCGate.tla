---- MODULE MCGate ----
EXTENDS Naturals
VARIABLE
  \* @type: Int;
  inside
INSTANCE Gate
Coaches == {1, 4}
====
