/** Reads an algorithm's declarations, in the C-syntax or the P-syntax. */
import type { Span } from '../syntax.js';
import type { Algorithm, Declaration, Expression, Fairness, Macro, Name, Routine, Statement } from './ast.js';
import { AlgorithmError } from './ast.js';
import { binding, block, seesBinding } from './parse-statements.js';
import { Reader } from './reader.js';
import { wordsIn } from './words.js';

/** The span starts at the word `--algorithm` or `--fair`. What follows the algorithm's end is ignored. */
export function parseAlgorithm(text: string, { start, end }: Span): Algorithm {
  const last = text.endsWith('*)', end) ? end - '*)'.length : end;
  const reader = new Reader(wordsIn(text, start + '--'.length, last), last);
  const isFair = reader.takes('fair');
  reader.expect('algorithm');
  if (reader.peek().kind !== 'name') throw reader.expected("the algorithm's name");
  const name = reader.next();
  reader.isCSyntax = reader.takes('{');

  const variables = declarations(reader);
  const definitions = reader.takes('define') ? defined(reader) : undefined;
  const [macros, routines]: [Macro[], Routine[]] = [[], []];
  while (reader.sees('macro', 'procedure')) {
    if (reader.next().text === 'macro') macros.push(macro(reader));
    else routines.push(procedure(reader));
  }

  let fairness = fairnessOf(reader);
  if (!reader.sees('process')) {
    routines.push({ kind: 'main', name, parameters: [], variables: [], body: body(reader, 'algorithm') });
    if (reader.isCSyntax) reader.expect('}');
    return { name, isFair: isFair || fairness !== undefined, variables, definitions, macros, routines };
  }
  for (; fairness ?? reader.sees('process'); fairness = fairnessOf(reader))
    routines.push({ ...process(reader), fairness });
  reader.expect(...(reader.isCSyntax ? ['}'] : ['end', 'algorithm']));
  return { name, isFair, variables, definitions, macros, routines };
}

function fairnessOf(reader: Reader): Fairness | undefined {
  if (!reader.takes('fair')) return undefined;
  return reader.takes('+') ? 'SF' : 'WF';
}

function declarations(reader: Reader): Declaration[] {
  const declared: Declaration[] = [];
  if (!reader.takes('variable', 'variables')) return declared;
  do declared.push(declaration(reader));
  while (reader.takes(';', ',') && reader.seesName() && !reader.sees('fair'));
  return declared;
}

function declaration(reader: Reader): Declaration {
  if (reader.peek(1).text === ':=')
    throw new AlgorithmError(reader.peek(1), 'a variable is declared with "=", not with ":="');
  return seesBinding(reader) ? binding(reader) : { name: reader.name("a variable's name"), isChoice: false };
}

function defined(reader: Reader): Expression {
  const closing = reader.isCSyntax ? ['}'] : ['end', 'define'];
  if (reader.isCSyntax) reader.expect('{');
  const definitions = reader.wordsOf(() => {
    while (!reader.sees('', ';') && !closing.every((text, ahead) => reader.peek(ahead).text === text)) reader.group();
  });
  reader.takes(';');
  reader.expect(...closing);
  reader.takes(';');
  return definitions;
}

function macro(reader: Reader): Macro {
  const name = reader.name("the macro's name");
  const parameters = reader.list((): Name => reader.name("a parameter's name"));
  return { name, parameters, body: body(reader, 'macro') };
}

function procedure(reader: Reader): Routine {
  const name = reader.name("the procedure's name");
  const parameters = reader.list(() => declaration(reader));
  const variables = declarations(reader);
  const chosen = [...parameters, ...variables].find(({ isChoice }) => isChoice);
  if (chosen) throw new AlgorithmError(chosen.name, `a procedure's variable is declared with "=", not with "\\in"`);
  return { kind: 'procedure', name, parameters, variables, body: body(reader, 'procedure') };
}

function process(reader: Reader): Routine {
  reader.expect('process');
  const isEnclosed = reader.takes('(');
  const identity = binding(reader);
  if (isEnclosed) reader.expect(')');
  const variables = declarations(reader);
  return { kind: 'process', name: identity.name, identity, parameters: [], variables, body: body(reader, 'process') };
}

function body(reader: Reader, owner: string): Statement[] {
  reader.expect(reader.isCSyntax ? '{' : 'begin');
  const statements = block(reader);
  reader.expect(...(reader.isCSyntax ? ['}'] : ['end', owner]));
  reader.takes(';');
  return statements;
}
