import { describe, expect, it } from 'vitest';
import { applyEdits, withEdits } from '../../../engines/kit/edits.js';

const TEXT = 'one\ntwo\nthree\nfour\n';

/** Each line of the copy, after the user's line for it and a star if it was edited. */
function listing(...edits) {
  const { text, originalLine, isEdited } = applyEdits(TEXT, edits);
  const lines = text.trimEnd().split('\n');
  return lines.map((line, index) => `${originalLine(index + 1)}${isEdited(index + 1) ? '*' : ''} ${line}`);
}

const replacing = (old, text) => ({ start: TEXT.indexOf(old), end: TEXT.indexOf(old) + old.length, text });
const before = (old, text) => ({ ...replacing(old, text), end: TEXT.indexOf(old) });

describe('applyEdits', () => {
  it('gives added lines the line where the edit starts', () => {
    expect(listing(replacing('two', 'a\n\nb'))).toEqual(['1 one', '2* a', '2* ', '2* b', '3 three', '4 four']);
  });

  it('skips the lines that an edit removes', () => {
    expect(listing(replacing('two\nthree', 'a'))).toEqual(['1 one', '2* a', '4 four']);
  });

  it('leaves the line after an edit of whole lines to the user', () => {
    expect(listing(replacing('two\nthree\n', 'a\n'))).toEqual(['1 one', '2* a', '4 four']);
    expect(listing(before('two', 'a\n'))).toEqual(['1 one', '2* a', '2 two', '3 three', '4 four']);
  });

  it('takes edits in any order, and keeps that of insertions at one place', () => {
    const edits = [replacing('four', 'x'), before('four', '('), before('four', '['), replacing('one', 'a\nb')];
    expect(listing(...edits)).toEqual(['1* a', '1* b', '2 two', '3 three', '4* ([x']);
  });
});

describe('withEdits', () => {
  it('keeps the number of every line', () => {
    expect(withEdits(TEXT, [replacing('two\nthree', 'a'), replacing('one', '')])).toBe('\na\n\nfour\n');
  });
});
