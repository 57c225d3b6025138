module tests {
  var n: int
  run pickTest = {
    nondet k = 1.to(10000).oneOf()
    (n' = k).expect(n != 7777)
  }
}
