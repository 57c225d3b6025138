/** The modules of CommunityModules for numbers. */
import type { Library } from './module.js';

export const NUMBER_MODULES: Library = {
  Bitwise: {
    inJava: 'And Or Xor Not shiftR',
    text: String.raw`
      \* A negative number is in two's complement. Halving one ends at -1, which has every bit.
      RECURSIVE SharedBits(_, _), Not(_)
      LOCAL SharedBits(a, b) ==
        IF a = 0 \/ b = -1 THEN a
        ELSE IF b = 0 \/ a = -1 THEN b
        ELSE 2 * SharedBits(a \div 2, b \div 2) + (a % 2) * (b % 2)
      a & b == SharedBits(a + 0, b + 0)
      a | b == a + (b - SharedBits(a, b))
      a ^^ b == LET shared == SharedBits(a, b) IN (a - shared) + (b - shared)
      \* In a user's copy, the Java code takes the place of these three.
      LOCAL And(a, b, place, rest) == a & b
      LOCAL Or(a, b, place, rest) == a | b
      LOCAL Xor(a, b, place, rest) == a ^^ b
      \* It flips the bits up to the highest one that is set.
      Not(a) == IF a <= 0 THEN 0 ELSE 2 * Not(a \div 2) + (1 - (a % 2))
      \* As in Java, the number is 32 bits with no sign, and only the count's last five bits matter.
      shiftR(a, count) ==
        LET half == IF a < 0 THEN (a \div 2) + 2147483647 + 1 ELSE a \div 2
        IN IF count % 32 = 0 THEN a + 0 ELSE half \div 2 ^ ((count % 32) - 1)`,
  },

  Combinatorics: {
    passesOn: 'Naturals',
    inJava: 'choose',
    text: String.raw`
      factorial[count \in Nat] == FoldMembers(1..count, 1, LAMBDA product, factor : product * factor)
      choose(count, picked) ==
        \* Dividing first keeps each step within 32 bits if its result is.
        LET Step(ways, turn) == (ways \div turn) * (count - turn + 1) + ((ways % turn) * (count - turn + 1)) \div turn
        IN IF count < 0 \/ picked < 0 THEN Undefined("choose needs two natural numbers")
           ELSE IF picked > count THEN 0
           ELSE FoldMembers(1..Lesser(picked, count - picked), 1, Step)`,
  },

  DyadicRationals: {
    inJava: 'Reduce',
    text: String.raw`
      LOCAL Fraction(above, below) == [num |-> above, den |-> below]
      LOCAL Reduce(fraction) ==
        LET RECURSIVE Euclid(_, _)
            Euclid(a, b) == IF b = 0 THEN Greater(a, -a) ELSE Euclid(b, a % Greater(b, -b))
            divisor == Euclid(fraction.num, fraction.den)
        IN Fraction(fraction.num \div divisor, fraction.den \div divisor)
      Zero == Fraction(0, 1)
      One == Fraction(1, 1)
      IsDyadicRational(fraction) == fraction.den \in {2 ^ exponent : exponent \in 0..30}
      Half(fraction) == Reduce(Fraction(fraction.num, 2 * fraction.den))
      Add(a, b) ==
        LET below == Greater(a.den, b.den)
            Scaled(fraction) == (below \div fraction.den) * fraction.num
        IN IF a # Zero THEN Reduce(Fraction(Scaled(a) + Scaled(b), below)) ELSE b
      PrettyPrint(fraction) ==
        ToString(fraction.num) \o IF fraction \in {Zero, One} THEN "" ELSE "/" \o ToString(fraction.den)`,
  },

  Statistics: { passesOn: 'Naturals' },
  DifferentialEquations: {},
};
