-- EXPECT: VIOLATION never_oversold
-- A booking is accepted if any seat is free, however many it asks for.
def capacity : Nat := 4

def book (sold wanted : Nat) : Nat :=
  if sold < capacity then sold + wanted else sold

theorem never_oversold : ∀ sold ≤ capacity, ∀ wanted ≤ capacity, book sold wanted ≤ capacity := by
  decide
