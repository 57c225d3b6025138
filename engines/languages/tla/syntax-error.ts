/** Says where the grammar refuses a module. */
import type { Node } from 'web-tree-sitter';
import type { Mistake } from '../../kit/mistakes.js';
import { blank } from '../../kit/source.js';
import { codePointOf } from '../../kit/text.js';
import { loadedParser } from './grammar.js';
import { tokenise } from './lexer.js';
import { syntaxMistake } from './syntax-mistakes.js';
import { ALGORITHM, isTooWide } from './syntax.js';
import { withoutTabs } from './tabs.js';

const SOUND =
  /_(definition|declaration|line)$|^(extends|identifier|MODULE|assumption|instance|theorem|(block_)?comment)$/;

const TRY_TLC = 'If TLC can read the module, use --engine tlc.';

/** With `isUnsupported`, the module may be sound, and is only beyond the grammar. */
export function syntaxError(text: string): Mistake & { isUnsupported?: boolean } {
  if (isTooWide(text)) {
    const longest = text.split('\n').reduce((a, b) => (b.length > a.length ? b : a));
    const message = 'the built-in checker cannot read a module with such long lines';
    return { message, offset: text.indexOf(longest), advice: TRY_TLC, isUnsupported: true };
  }
  const start = text.search(/-{4,}\s*MODULE\b/);
  if (start < 0) return { message: 'the file has no line "---- MODULE Name ----"', offset: 0 };
  const tokens = [...tokenise(text, start)];
  const end = tokens.findIndex((token) => /^={4,}$/.test(token.text));
  const unclosed = tokens.slice(0, end < 0 ? undefined : end).find(({ kind }) => kind === 'unclosed');
  if (unclosed) return { message: 'this comment is never closed', offset: unclosed.offset };
  if (end < 0) return { message: 'the module does not end with a line "===="', offset: text.trimEnd().length };

  const parser = loadedParser();
  parser.reset();
  // A fault in an algorithm is in its translation too, which has tokens where the comment has none.
  const { spaced, originOf } = withoutTabs(text.replace(ALGORITHM, blank));
  const tree = parser.parse(spaced);
  try {
    const node = tree && firstError(tree.rootNode);
    // Recovery wraps all that it could not place, which begins with the definitions that were sound.
    const culprit = node?.children.find((child) => !SOUND.test(child.type)) ?? node;
    const offset = culprit ? originOf(culprit.startIndex) : start;
    const body = tokens.slice(tokens.findIndex((token, at) => at > 0 && /^-{4,}$/.test(token.text)) + 1, end);
    const message = node?.isMissing
      ? `syntax error: "${node.type}" is missing`
      : `syntax error at or after ${wordAt(text.slice(offset))}`;
    return syntaxMistake(text, body, offset) ?? { message, offset, advice: TRY_TLC };
  } finally {
    tree?.delete();
  }
}

/** A character that cannot be seen, such as a no-break space, is named by its number. */
function wordAt(rest: string): string {
  if (!/^(?![ \n])[\p{Z}\p{C}]/u.test(rest)) return `"${/\S*/.exec(rest)?.[0] ?? ''}"`;
  return `the character ${codePointOf(rest)}`;
}

function firstError(node: Node): Node | undefined {
  const inner = node.children.find((child) => child.hasError || child.isMissing);
  return (inner && firstError(inner)) ?? (node.isError || node.isMissing ? node : undefined);
}
