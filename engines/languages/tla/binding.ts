/** Reads one item of a configuration's CONSTANT section. */
import type { Token } from './lexer.js';
import type { Span } from './syntax.js';

/** `N = 3`, `Op(1) = 2` or `Nat <- [Module] Small`. Offsets are in the file's text. */
export interface Binding extends Span {
  kind: 'assignment' | 'substitution';
  /** With its instances, as in `Inner!N`. */
  name: string;
  arguments: Span[];
  /** Set if it holds in that module only. */
  module: string | undefined;
  /** The value, or the name of the substitute. */
  value: Span;
}

/** The binding that starts at a token, if one does, and the index of the token after it. */
export function bindingAt(
  tokens: Token[],
  first: number,
  text: string,
): { binding: Binding; next: number } | undefined {
  let next = first;
  const word = (): string | undefined => tokens[next++]?.text;
  const accept = (symbol: string): boolean => tokens[next]?.text === symbol && word() !== undefined;
  const spanFrom = (index: number): Span => {
    const [start, last] = [tokens[index]?.offset ?? text.length, tokens[next - 1]];
    const end = last ? last.offset + last.text.length : text.length;
    return { start, end, text: text.slice(start, end) };
  };
  // A set, or any one word.
  const value = (): Span => {
    const start = next;
    accept('-');
    for (let depth = Number(word() === '{'); depth > 0 && next < tokens.length;) {
      const each = word();
      depth += Number(each === '{') - Number(each === '}');
    }
    return spanFrom(start);
  };

  let name = word() ?? '';
  while (accept('!')) name += `!${word() ?? ''}`;
  const args: Span[] = [];
  if (accept('(')) {
    do args.push(value());
    while (accept(','));
    if (!accept(')')) return undefined;
  }
  const kind = accept('=') ? 'assignment' : accept('<-') ? 'substitution' : undefined;
  // Any other bracket opens an expression, which TLC will refuse.
  const module = tokens[next + 2]?.text === ']' && accept('[') ? word() : undefined;
  if (!kind || (module !== undefined && !accept(']')) || next >= tokens.length) return undefined;
  const given = value();
  return { binding: { ...spanFrom(first), kind, name, arguments: args, module, value: given }, next };
}
