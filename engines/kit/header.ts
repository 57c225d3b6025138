/** Finds the comment lines that can carry directives. src/spec/header.ts gives them their meaning. */

export const HEADER_LINES = 10;

export const DIRECTIVES = ['CHECK-ARGS', 'VERIFY-ARGS', 'EXPECT', 'EXPECT-STATES', 'ENGINE', 'REACH'] as const;

export type DirectiveName = (typeof DIRECTIVES)[number];

export interface Directive {
  name: DirectiveName;
  value: string;
  line: number;
  /** Set when it is not the spec's own file. */
  file?: string;
}

export interface CommentSyntax {
  line: string[];
  block?: [open: string, close: string];
}

export interface CommentLine {
  line: number;
  /** The comment without its markers. */
  text: string;
}

/** The lines that hold a comment and nothing before it. */
export function* commentLines(source: string, syntax: CommentSyntax): Generator<CommentLine> {
  let inBlock = false;
  for (const [index, untrimmed] of source.split('\n').entries()) {
    let text = untrimmed.trim();
    if (syntax.block && (inBlock || text.startsWith(syntax.block[0]))) {
      if (text.startsWith(syntax.block[0])) text = text.slice(syntax.block[0].length);
      const close = text.indexOf(syntax.block[1]);
      inBlock = close < 0;
      if (!inBlock) text = text.slice(0, close).replace(/(?<!\*)\*+$/, '');
    } else {
      const marker = syntax.line.find((each) => text.startsWith(each));
      if (marker === undefined) continue;
      text = text.slice(marker.length);
    }
    yield { line: index + 1, text: text.replace(/^[\s#/\\*;]+/, '').trimEnd() };
  }
}

/** Wherever the comment stands. */
export function directiveOf({ line, text }: CommentLine): Directive | undefined {
  const name = DIRECTIVES.find((directive) => text.startsWith(`${directive}:`));
  return name && { name, value: text.slice(name.length + 1).trim(), line };
}
