/** The form of a Starlark expression, less its spare brackets and the order of operands where that says nothing. */
import { sha256 } from '../../kit/sources.js';

/** A word, or what stands in a pair of brackets. */
type Item = string | Group;

interface Group {
  bracket: string;
  items: Item[];
}

interface Form {
  digest: string;
  isBoolean?: boolean;
  /** For `and` and `or`. */
  junction?: { operator: string; operands: Form[] };
}

/** What binds more loosely than `or`. */
const SEPARATOR = /^([,:=]|for|if|elif|else|lambda|return|require|while)$/;
const COMPARISON = /^([<>]=?|[=!]=|in)$/;

/** `meaningOf` gives what to put for the word at an index that is no operator. */
export function digestOfWords(words: string[], meaningOf: (word: string, at: number) => string): string {
  const open: Group[] = [{ bracket: '', items: [] }];
  for (const [at, word] of words.entries()) {
    if (/^[([{]$/.test(word)) {
      const group = { bracket: word, items: [] };
      open.at(-1)?.items.push(group);
      open.push(group);
    } else if (/^[)\]}]$/.test(word) && open.length > 1) open.pop();
    else open.at(-1)?.items.push(meaningOf(word, at));
  }
  return formOf(open[0]?.items ?? []).digest;
}

function formOf(items: Item[]): Form {
  const [first] = items;
  const clauses = splitAt(items, SEPARATOR);
  if (clauses.operators.length > 0) return joined(clauses.operators, clauses.operands.map(formOf));

  for (const operator of ['or', 'and']) {
    const { operands: parts } = splitAt(items, new RegExp(`^${operator}$`));
    if (parts.length < 2) continue;
    const operands = parts
      .map(formOf)
      .flatMap((each) => (each.junction?.operator === operator ? each.junction.operands : each));
    // Of other values, it gives one of its operands, and the order decides which.
    const isBoolean = operands.every((each) => each.isBoolean);
    return { ...joined([operator], operands, isBoolean), isBoolean, junction: { operator, operands } };
  }
  if (first === 'not') return { ...joined(['not'], [formOf(items.slice(1))]), isBoolean: true };

  const { operators, operands } = splitAt(items, COMPARISON);
  const [operator] = operators;
  if (operator !== undefined) {
    const sides = operands.map(formOf);
    const isSingle = operators.length === 1;
    const form =
      isSingle && operator.startsWith('>')
        ? joined([operator.replace('>', '<')], sides.toReversed())
        : joined(operators, sides, isSingle && /^[=!]=$/.test(operator));
    return { ...form, isBoolean: true };
  }

  if (first !== undefined && items.length === 1) {
    if (typeof first === 'string') return { digest: first };
    const isTuple = first.items.length === 0 || first.items.includes(',');
    if (first.bracket === '(' && !isTuple) return formOf(first.items);
  }
  const heads = items.map((item) => (typeof item === 'string' ? item : item.bracket));
  const groups = items.flatMap((item) => (typeof item === 'string' ? [] : formOf(item.items)));
  const isBoolean = items.length === 2 && (first === 'all' || first === 'any');
  return { ...joined(heads, groups), isBoolean };
}

function splitAt(items: Item[], operator: RegExp): { operators: string[]; operands: Item[][] } {
  const [operators, operands]: [string[], Item[][]] = [[], [[]]];
  for (const item of items) {
    if (typeof item === 'string' && operator.test(item)) {
      operators.push(item);
      operands.push([]);
    } else operands.at(-1)?.push(item);
  }
  return { operators, operands };
}

function joined(heads: string[], parts: Form[], isUnordered = false): Form {
  const digests = parts.map(({ digest }) => digest);
  return { digest: sha256(JSON.stringify([heads, isUnordered ? digests.sort() : digests])) };
}
