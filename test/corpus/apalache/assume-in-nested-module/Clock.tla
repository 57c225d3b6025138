---- MODULE Clock ----
EXTENDS Naturals
VARIABLE
  \* @type: Int;
  hand

  ---- MODULE Ring ----
  CONSTANTS
    \* @type: Int;
    Size,
    \* @type: Int;
    Stride
  ASSUME Stride < Size
  After(n) == (n + Stride) % Size
  ====

R == INSTANCE Ring WITH Size <- 4, Stride <- 5
Init == hand = 0
Next == hand' = R!After(hand)
OnTheFace == hand \in 0..3
====
