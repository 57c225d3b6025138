/** Columns give a bulleted list its meaning. To TLC a tab goes on to the next multiple of 8, and to the grammar it is 1 wide. */

const TAB_STOP = 8;

/** `originOf` takes an offset in the text with spaces back to the given text. */
export function withoutTabs(text: string): { spaced: string; originOf: (offset: number) => number } {
  if (!text.includes('\t')) return { spaced: text, originOf: (offset) => offset };
  const origins: number[] = [];
  let [spaced, column] = ['', 0];
  for (let offset = 0; offset < text.length; offset++) {
    const character = text.charAt(offset);
    const piece = character === '\t' ? ' '.repeat(TAB_STOP - (column % TAB_STOP)) : character;
    column = character === '\n' ? 0 : column + piece.length;
    spaced += piece;
    while (origins.length < spaced.length) origins.push(offset);
  }
  return { spaced, originOf: (offset) => origins[offset] ?? text.length };
}
