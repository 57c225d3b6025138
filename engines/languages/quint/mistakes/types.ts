/** Explains a type error. Quint gives a line for each pair of types that it tried to unify, from the innermost out. */
import { didYouMean, inWords, nearestName } from '../../../kit/mistakes.js';
import { clipped, counted } from '../../../kit/text.js';
import type { App } from '../expressions.js';
import type { QuintError } from '../library.js';
import { expressionsIn, quoted, type Explanation, type Rejected } from './rejected.js';

type Pair = [expected: string, given: string];

interface Mismatch {
  pairs: Pair[];
  innermost: Pair;
  outermost: Pair;
}

const LONGEST_TYPE = 120;
const HINTS: [opcode: RegExp, given: RegExp, advice: string][] = [
  [/^nth$/, /->/, 'A map is read with m.get(key).'],
  [/^size$/, /^List/, 'A list has length().'],
  [/^length$/, /^Set/, 'A set has size().'],
  [/^iadd$/, /^(Set|List)/, 'Sets are joined with union, and lists with concat.'],
  [
    /^(forall|exists|filter|map|mapBy|oneOf|contains|in)$/,
    /^List/,
    'A set is written Set(a, b), and [a, b] is a list.',
  ],
];

export function typeMistake(spec: Rejected, { code, message, reference }: QuintError): Explanation | undefined {
  const pairs = message.split('\n').flatMap((line): Pair[] => {
    const [, expected, given] = /^Trying to unify (.*) and (.*)$/.exec(line.trim()) ?? [];
    return expected && given ? [[expected, given]] : [];
  });
  const [innermost, outermost] = [pairs[0], pairs.at(-1)];
  if (
    code !== 'QNT000' ||
    !innermost ||
    !outermost ||
    /\b(Read|Update|Temporal)\[|\bPure\b|entities/.test(innermost.join())
  )
    return undefined;
  const node = expressionsIn(spec).find(({ id }) => id === reference);
  const call = node?.kind === 'app' ? node : undefined;
  const [, takes, gets] = /^Expected (\d+) arguments, got (\d+)/.exec(message) ?? [];
  if (call && takes && pairs.length === 1)
    return {
      message: `${call.opcode} takes ${counted(Number(takes), 'argument')}, and is given ${String(gets)}`,
      word: call.opcode,
    };
  const fields = call && fieldMistake(call, { pairs, innermost, outermost });
  if (fields) return fields;
  if (call) return argumentMistake(spec, call, { pairs, innermost, outermost });

  // An annotation is compared with what was inferred, which comes first.
  const [inferred, declared] = outermost;
  const added = spec.modules
    .flatMap(({ declarations }) => declarations)
    .find(
      (each) =>
        each.kind === 'def' && each.name.startsWith('q::') && [each.id, each.expr.id].includes(reference ?? -1n),
    );
  if (added?.kind === 'def') {
    const name = added.expr.kind === 'name' ? added.expr.name : 'the expression';
    return { message: `${name} has the type ${shown(inferred)}, where bool is expected` };
  }
  return { message: `this has the type ${shown(inferred)}, but is declared as ${shown(declared)}` };
}

function fieldMistake({ opcode, args }: App, { pairs, innermost, outermost }: Mismatch): Explanation | undefined {
  if (!innermost.every((type) => type.startsWith('{'))) return undefined;
  const [expected, given] = (pairs[1]?.every((type) => type.startsWith('{')) ? pairs[1] : innermost).map(fieldsOf) as [
    string[],
    string[],
  ];
  const [lacking, extra] = [
    expected.filter((name) => !given.includes(name)),
    given.filter((name) => !expected.includes(name)),
  ];
  const [word] = extra;
  const read = /^(field|with)$/.test(opcode) && args[1]?.kind === 'str' ? args[1].value : undefined;
  if (read !== undefined && [...lacking, ...extra].includes(read)) {
    const has = expected.includes(read) ? given : expected;
    return {
      message: `the record has no field ${read}${didYouMean(read, has) || `, only ${inWords(has)}`}`,
      word: read,
    };
  }
  if (opcode === 'matchVariant' && outermost.every((type) => !type.startsWith('{'))) {
    if (word) return { message: `the type has no case ${word}${didYouMean(word, expected)}`, word };
    return lacking.length > 0 ? { message: `this match has no case for ${inWords(lacking)}` } : undefined;
  }
  if (word && lacking.length > 0)
    return {
      message: `the record has the field ${word} where ${nearestName(word, lacking) ?? inWords(lacking, 'or')} is expected`,
      word,
    };
  if (word)
    return {
      message: `the record has the field ${word}, and only ${inWords(expected)} ${expected.length === 1 ? 'is' : 'are'} expected`,
      word,
    };
  return lacking.length > 0
    ? {
        message: `the record lacks the field${lacking.length > 1 ? 's' : ''} ${inWords(lacking)}`,
        at: args.findLast((arg) => arg.kind === 'app' && arg.opcode === 'Rec')?.id,
      }
    : undefined;
}

/** The last pair is the operator's signature and the call's, and the one before it is the argument that does not fit. */
function argumentMistake(spec: Rejected, call: App, { pairs, innermost, outermost }: Mismatch): Explanation {
  const { opcode, args } = call;
  const [params = [], types = []] = outermost.map((signature) => partsOf(signature));
  const [expected, given] = pairs.at(-2) ?? innermost;
  if (!outermost[0].includes('=>') && outermost[1].includes('=>'))
    return { message: `${opcode} takes no arguments: it has the type ${shown(outermost[0])}`, word: opcode };
  const argument =
    args[
      types.findIndex(
        (type, at) => type === given && params[at] !== given && !(at === 0 && /^_t\d+$/.test(params[0] ?? '')),
      )
    ];
  if (argument?.kind === 'name' && given.includes('=>') && !expected.includes('=>'))
    return {
      message: `${argument.name} takes ${counted(partsOf(given).length, 'argument')}, and is given 0`,
      at: argument.id,
    };
  const subject = argument ? quoted(spec, argument, 'this') : `an operand of ${quoted(spec, call, 'this')}`;
  const wanted =
    opcode === 'ite' && argument !== args[0]
      ? `the other branch has ${shown(expected)}`
      : `${shown(expected)} is expected`;
  return {
    message: `${subject} has the type ${shown(given)}, where ${wanted}`,
    advice: HINTS.find(([operator, type]) => operator.test(opcode) && type.test(given))?.[2],
    at: argument?.id,
  };
}

/** What commas separate inside the first bracket. */
function partsOf(type: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 1];
  for (const { 0: token, index } of type.matchAll(/[()[\]{},]/g)) {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    if (depth > 1 || (depth === 1 && token !== ',')) continue;
    parts.push(type.slice(start, index).trim());
    start = index + 1;
    if (depth === 0) break;
  }
  return parts;
}

function fieldsOf(record: string): string[] {
  return partsOf(record).flatMap((part) => /^\w+(?=:)/.exec(part) ?? []);
}

/** Without the names that Quint makes up for the types that it does not know. */
function shown(type: string): string {
  return clipped(type.replace(/ \| tail_\w+/g, ', ...').replace(/\b(_t\d+|t_\w+_\d+)\b/g, '_'), LONGEST_TYPE);
}
