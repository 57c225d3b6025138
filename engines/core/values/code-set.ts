import { SMALL } from './value.js';

/** A set of the codes of compounds. Those lie close together, so each takes one bit. */
export class CodeSet {
  private words = new Int32Array(8);

  has(code: number): boolean {
    const word = (code - SMALL) >>> 5;
    return word < this.words.length && (this.words[word]! & (1 << code)) !== 0;
  }

  add(code: number): void {
    const word = (code - SMALL) >>> 5;
    if (word >= this.words.length) {
      const larger = new Int32Array(2 * word);
      larger.set(this.words);
      this.words = larger;
    }
    this.words[word]! |= 1 << code;
  }
}
