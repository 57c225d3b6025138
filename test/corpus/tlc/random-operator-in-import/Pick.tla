---- MODULE Pick ----
EXTENDS Naturals, Randomization
Few(S) == LET n == 2 IN RandomSubset(n, S)
Some == Few(1..50)
====
