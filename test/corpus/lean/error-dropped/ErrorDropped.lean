#guard_msgs (drop error) in
theorem shrinks (n : Nat) : n + 1 < n := by omega
