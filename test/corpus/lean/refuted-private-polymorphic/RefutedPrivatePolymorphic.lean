universe u
namespace Shelf

theorem empty : ([] : List Nat).length = 0 := rfl

theorem wrong_turn : 1 = 1 ∨ 1 = 2 := by right; decide

private theorem holds_two : ([PUnit.unit] : List PUnit.{u + 1}).length = 2 := by
  decide
