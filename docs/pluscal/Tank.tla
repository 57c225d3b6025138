---- MODULE Tank ----
EXTENDS Naturals
(* --algorithm Tank {
  variables level = 0;
  { fill: level := level + 9 }
} *)
NoSpill == level < 5
====
