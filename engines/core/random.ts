/** Random numbers that a seed repeats on every machine. The generator is Chris Doty-Humphrey's SFC32. */
const WARM_UP = 12;

export class Random {
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 0;
  private readonly low: number;
  private readonly high: number;

  /** The seed has 64 bits. */
  constructor(seed: bigint) {
    this.low = Number(BigInt.asIntN(32, seed));
    this.high = Number(BigInt.asIntN(32, seed >> 32n));
    this.restart(0);
  }

  /** Goes to the start of one of the seed's streams, so that a run does not depend on how much the one before it drew. */
  restart(stream: number): void {
    this.a = stream | 0;
    this.b = this.low;
    this.c = this.high;
    this.counter = 1;
    for (let round = 0; round < WARM_UP; round++) this.word();
  }

  /** From 0 up to, but not including, a bound of at most 2^30. */
  below(bound: number): number {
    return (((this.word() >>> 0) / 2 ** 32) * bound) | 0;
  }

  /** From 0 up to, but not including, 2^count. */
  bits(count: number): bigint {
    let bits = 0n;
    for (let have = 0; have < count; have += 32) bits = (bits << 32n) | BigInt(this.word() >>> 0);
    return BigInt.asUintN(count, bits);
  }

  private word(): number {
    const { a, b, c, counter } = this;
    const word = (a + b + counter) | 0;
    this.counter = (counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + word) | 0;
    return word;
  }
}
