/** A cursor over an algorithm's words, which knows where a TLA+ expression ends. */
import { AlgorithmError, type Expression, type Name } from './ast.js';
import { BINDER, CLOSING, OPENING, type Word } from './words.js';

const RESERVED =
  /^(assert|await|call|define|either|else|goto|if|macro|or|print|procedure|process|return|skip|variables?|when|while|with)$/;
const RESERVED_IN_P_SYNTAX = /^(begin|do|elsif|end|then)$/;
/** After one of these, an expression goes on. */
const CONNECTING = /^(IF|THEN|ELSE|CASE|OTHER|LET|IN|SUBSET|UNION|DOMAIN|ENABLED|UNCHANGED|CHOOSE|LAMBDA|EXCEPT)$/;
const NEVER_IN_EXPRESSION = /^(;|:=|≔|\|\||‖)$/;

export class Reader {
  /** Whether the algorithm has braces, and not `begin` and `end`. */
  isCSyntax = false;
  private readonly words: Word[];
  private readonly last: Word;
  private index = 0;

  constructor(words: Word[], end: number) {
    this.words = words;
    this.last = { kind: 'stray', text: '', offset: words.at(-1)?.offset ?? end, line: 0, column: 0 };
  }

  peek(ahead = 0): Word {
    return this.words[this.index + ahead] ?? this.last;
  }

  next(): Word {
    const word = this.peek();
    this.index++;
    return word;
  }

  sees(...texts: string[]): boolean {
    return texts.includes(this.peek().text);
  }

  takes(...texts: string[]): boolean {
    const isThere = this.sees(...texts);
    if (isThere) this.index++;
    return isThere;
  }

  expect(...sequence: string[]): void {
    for (const text of sequence) if (!this.takes(text)) throw this.expected(`"${sequence.join(' ')}"`);
  }

  expected(what: string): AlgorithmError {
    const { text } = this.peek();
    const found = text ? `"${text}"` : 'the end of its comment';
    return new AlgorithmError(this.peek(), `expected ${what}, but found ${found}`);
  }

  seesName(): boolean {
    return this.peek().kind === 'name' && /[a-z]/i.test(this.peek().text) && !this.seesReserved();
  }

  name(what: string): Name {
    if (!this.seesName()) throw this.expected(what);
    const { text, offset } = this.next();
    return { text, offset };
  }

  /** Items between commas, in parentheses. */
  list<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    this.expect('(');
    if (this.takes(')')) return items;
    do items.push(item());
    while (this.takes(','));
    this.expect(')');
    return items;
  }

  expression(): Expression {
    const start = this.index;
    // A comma between a quantifier and its colon separates bound names.
    let binders = 0;
    while (!this.seesEndOfExpression(this.index > start) && (binders > 0 || !this.sees(','))) {
      if (BINDER.test(this.peek().text)) binders++;
      if (this.sees(':')) binders--;
      this.group();
    }
    if (this.index === start) throw this.expected('an expression');
    return { words: this.words.slice(start, this.index) };
  }

  /** What the given reader passes over. */
  wordsOf(read: () => void): Expression {
    const start = this.index;
    read();
    return { words: this.words.slice(start, this.index) };
  }

  /** Passes over a word, or a bracket with all that it encloses. */
  group(): void {
    const open: Word[] = [];
    do {
      const word = this.next();
      const innermost = open.at(-1);
      if (innermost && (word === this.last || word.text === ';'))
        throw new AlgorithmError(innermost, `this "${innermost.text}" is never closed`);
      if (OPENING.has(word.text)) open.push(word);
      if (CLOSING.has(word.text)) open.pop();
    } while (open.length > 0);
  }

  private seesReserved(): boolean {
    const { text } = this.peek();
    if (text === 'fair') return this.peek(this.peek(1).text === '+' ? 2 : 1).text === 'process';
    return RESERVED.test(text) || (!this.isCSyntax && RESERVED_IN_P_SYNTAX.test(text));
  }

  private seesEndOfExpression(hasBegun: boolean): boolean {
    const [before, word] = [this.peek(-1), this.peek()];
    if (word === this.last || NEVER_IN_EXPRESSION.test(word.text) || CLOSING.has(word.text)) return true;
    if (before.text === '.') return false;
    if (this.seesReserved()) return true;
    // Two operands never stand side by side, so the second starts something else.
    const isOperand = ({ kind, text }: Word): boolean =>
      kind === 'string' || (kind === 'name' && !CONNECTING.test(text));
    const afterOperand = hasBegun && (isOperand(before) || (CLOSING.has(before.text) && before.text !== 'IN'));
    return afterOperand && (word.text === '{' || (isOperand(word) && !word.text.startsWith('_')));
  }
}
