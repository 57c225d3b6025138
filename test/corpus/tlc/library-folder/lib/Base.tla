---- MODULE Base ----
EXTENDS Naturals
====
