---- MODULE MCGate ----
EXTENDS Naturals
VARIABLE
  \* @type: Int;
  inside
G == INSTANCE Gate
Init == G!Init
Next == G!Next
Fits == G!Fits
Coaches == {1, 4}
====
