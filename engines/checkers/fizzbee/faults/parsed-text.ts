/** Finds the nodes of FizzBee's syntax tree in the text that it parsed. */
import type { Edit } from '../../../kit/edits.js';
import { everyStatement, statementsIn, type Span } from '../../../languages/fizz/syntax.js';
import type { Code, Placed, Position } from '../statements.js';

export class ParsedText {
  private readonly lines: string[];
  private statements: Span[] | undefined;

  constructor(readonly whole: string) {
    this.lines = whole.split('\n');
  }

  offsetOf({ line = 1, column = 1 }: Position = {}): number {
    const above = this.lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    return (
      above +
      Array.from(this.lines[line - 1] ?? '')
        .slice(0, column - 1)
        .join('').length
    );
  }

  startOf({ sourceInfo }: Placed): number {
    return this.offsetOf(sourceInfo?.start);
  }

  /** Of a simple statement. The tree tells only where its last token starts. */
  spanOf(statement: Placed): Span {
    const start = this.startOf(statement);
    this.statements ??= everyStatement(statementsIn(this.whole));
    return { start, end: this.statements.findLast((each) => each.start <= start)?.end ?? start };
  }

  /** Where the first `length` characters of some code end. The parser may have changed its white space. */
  after(code: Code, length = Infinity): number {
    const visible = /\S/g;
    visible.lastIndex = this.startOf(code);
    for (let left = (code.pyExpr ?? '').slice(0, length).replace(/\s/g, '').length; left > 0; left--) {
      visible.exec(this.whole);
    }
    return visible.lastIndex;
  }

  /** Puts lines in place of the statement that stands between two offsets. */
  replacing(start: number, end: number, lines: string[]): Edit {
    const before = this.whole.slice(this.whole.lastIndexOf('\n', start - 1) + 1, start);
    const indent = /^\s*/.exec(before)?.[0] ?? '';
    // As in `if ready: n = 1`, where the statement has no line of its own.
    const inline = before.trimEnd().endsWith(':');
    const lineBreak = `\n${indent}${inline ? '    ' : ''}`;
    return { start, end, text: (inline ? lineBreak : '') + lines.join(lineBreak) };
  }
}
