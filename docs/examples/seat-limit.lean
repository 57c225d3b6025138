-- A booking is accepted only if it fits, so the hall is never oversold.
def capacity : Nat := 4

def book (sold wanted : Nat) : Nat :=
  if sold + wanted ≤ capacity then sold + wanted else sold

theorem never_oversold : ∀ sold ≤ capacity, ∀ wanted ≤ capacity, book sold wanted ≤ capacity := by
  decide
