/**
 * Settles the engine's arguments. The header's come from a file that anyone may have written, so they pass an
 * allow-list, as do a project file's, which replace them flag by flag. The command line's are the user's own, and
 * replace both.
 */
import { existsSync, realpathSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import type { Mode } from '../../engines/checker.js';
import { Refusal, type Gap, type SourceLocation } from '../../engines/evidence.js';
import { isFlag, parseFlags, type Flag, type FlagGrammar, type FlagRule } from '../../engines/kit/flags.js';
import type { Directive } from '../../engines/kit/header.js';
import { pathFrom, placeOf, resolveDotDot } from '../../engines/kit/path.js';
import { conflict, type Header } from './header.js';
import type { ModelArgs } from './model.js';

/** A quoted stretch stays in one token, so that no word of it is left behind as an argument. */
const TOKEN = /(?:"[^"]*"|'[^']*'|\S)+/g;
const UNSAFE = /["'`$;&|<>()\\*?{}[\]!‘’“”]|^[~#]|\p{Cc}/u;

export interface Request {
  path: string;
  grammar: FlagGrammar;
  header: Header;
  mode: Mode;
  commandLine: string[];
  modelArgs?: ModelArgs;
  /** A model's configuration, which replaces the header's. */
  config?: string;
  /** The command line is not the user's own, so it may do no more than a header. */
  confined?: boolean;
  /** It is put to the built-in checker, whichever checker the flags were written for. */
  isQuestion?: boolean;
}

type OnGap = (gap: Gap) => void;

export function settleArguments(request: Request, onGap: OnGap): Flag[] {
  const { grammar } = request;
  const own = parseFlags(request.commandLine, grammar).map((flag) => vetOwn(flag, grammar, request.path, onGap));
  if (request.confined) for (const flag of own) vetConfined(flag, grammar);
  const over = (lower: Flag[], upper: Flag[]): Flag[] => {
    const replaced = new Set(upper.map((flag) => keyOf(flag, grammar)));
    return [...lower.filter((flag) => !replaced.has(keyOf(flag, grammar))), ...upper];
  };
  const written = over(headerFlags(request, onGap), modelFlags(request, onGap)).filter(
    ({ name }) => request.config === undefined || grammar.rule(name)?.names !== 'config',
  );
  return over(written, own);
}

/** The value of the last flag that names a configuration or a property. */
export function namedBy(flags: Flag[], grammar: FlagGrammar, what: FlagRule['names']): string | undefined {
  return flags.findLast(({ name }) => grammar.rule(name)?.names === what)?.values[0];
}

function flagsIn(tokens: string[], { grammar, isQuestion }: Request): Flag[] {
  return parseFlags(tokens, grammar).filter(
    ({ name, values }) => !(isQuestion && grammar.rule(name, values)?.steersAnother),
  );
}

function modelFlags(request: Request, onGap: OnGap): Flag[] {
  const { modelArgs, grammar, mode } = request;
  if (!modelArgs) return [];
  const { tokens, location } = modelArgs;
  return flagsIn(tokens, request)
    .flatMap((flag) => withoutUnsafeTokens(flag, grammar, `${location.file}:${location.line}`, onGap))
    .filter((flag) => !(mode === 'verify' && grammar.rule(flag.name, flag.values)?.checkOnly))
    .map((flag) => vetHeader(flag, grammar, location.file, 'args', location));
}

/** The directive that holds a command's arguments. */
export function directiveFor({ directives }: Header, mode: Mode): Directive['name'] {
  return mode === 'verify' && directives.some(({ name }) => name === 'VERIFY-ARGS') ? 'VERIFY-ARGS' : 'CHECK-ARGS';
}

function headerFlags(request: Request, onGap: OnGap): Flag[] {
  const { path, grammar, header, mode } = request;
  const read = directiveFor(header, mode);
  const inherited = mode === 'verify' && read === 'CHECK-ARGS';
  const directives = header.directives.filter(({ name }) => name === read);

  const earlier: [Flag, Directive][] = [];
  return directives.flatMap((directive) => {
    const where = `${directive.file ?? path}:${directive.line}`;
    const flags = flagsIn(directive.value.match(TOKEN) ?? [], request)
      .flatMap((flag) => withoutUnsafeTokens(flag, grammar, where, onGap))
      .filter((flag) => !(inherited && grammar.rule(flag.name, flag.values)?.checkOnly))
      .map((flag) =>
        vetHeader(flag, grammar, path, directive.name, { file: directive.file ?? path, line: directive.line }),
      );
    // The spec and its configuration may both give a flag, if they agree.
    const others = earlier.filter(([, { file }]) => file !== directive.file);
    earlier.push(...flags.map((flag): [Flag, Directive] => [flag, directive]));
    return flags.filter((flag) => {
      const [twin, source] = others.find(([other]) => keyOf(other, grammar) === keyOf(flag, grammar)) ?? [];
      if (source && String(twin?.tokens) !== String(flag.tokens)) throw conflict(path, source, directive);
      return !source;
    });
  });
}

export function keyOf({ name }: Flag, grammar: FlagGrammar): string {
  return grammar.rule(name)?.key ?? name;
}

function withoutUnsafeTokens(flag: Flag, grammar: FlagGrammar, where: string, onGap: OnGap): Flag[] {
  const unsafe = flag.tokens.filter((token) => UNSAFE.test(token));
  for (const token of unsafe) {
    onGap({
      reason: 'unvetted-argument',
      message: `${where}: dropped the argument ${token}, which has quotes or shell characters`,
      advice: 'Write it without them, or pass it on the command line.',
    });
  }
  if (unsafe.length === 0) return [flag];
  // A flag goes with its only value; the safe items of a list stay.
  const rest = parseFlags(
    flag.tokens.filter((token) => !unsafe.includes(token)),
    grammar,
  );
  return rest.filter(({ name, values }) => name === flag.name && values.length > 0);
}

function vetHeader(flag: Flag, grammar: FlagGrammar, path: string, name: string, location: SourceLocation): Flag {
  const refuse = (why: string, advice?: string): Refusal =>
    new Refusal('bad-header', `${name} may not use ${flag.tokens.join(' ')}: ${why}`, {
      advice,
      location,
    });
  const rule = grammar.rule(flag.name, flag.values);
  if (!rule) throw refuse(isFlag(flag.name) ? 'it is not a known flag of this checker' : 'it belongs to no flag');
  const fault = faultIn(flag, rule);
  if (fault) throw refuse(fault);
  if (rule.notInHeader) throw refuse(rule.notInHeader, 'Pass it on the command line instead.');
  if (!rule.file) return flag;

  const folder = dirname(path);
  const real = (file: string): string => (existsSync(file) ? realpathSync(file) : placeOf(file));
  return withPath(flag, (value) => {
    const file = resolve(pathFrom(folder, value));
    if (relative(real(folder), real(file)).split(sep)[0] === '..') {
      throw refuse(
        `the file is outside ${name === 'args' ? "the project's" : "the spec's"} folder`,
        'Pass it on the command line instead.',
      );
    }
    return file;
  });
}

function vetOwn(flag: Flag, grammar: FlagGrammar, path: string, onGap: OnGap): Flag {
  const written = flag.tokens.join(' ');
  if (!isFlag(flag.name)) {
    throw new Refusal(
      'bad-usage',
      `unexpected argument "${written}": it belongs to no flag, and a check takes one spec`,
    );
  }
  const rule: FlagRule = grammar.rule(flag.name, flag.values) ?? { unvetted: true };
  const fault = faultIn(flag, rule);
  if (fault) throw new Refusal('bad-usage', `${written} is refused: ${fault}`);
  if (rule.unvetted) {
    onGap({
      reason: 'unvetted-argument',
      message: `rsm cannot tell what ${written} does to the search`,
      advice: `Run without ${flag.name} for a verdict.`,
    });
  }
  if (!rule.file) return flag;
  // A file to read may also be named from the spec's folder, as it is in the header.
  return withPath(flag, (value) =>
    resolve(rule.file === 'write' || existsSync(value) ? resolveDotDot(value) : pathFrom(dirname(path), value)),
  );
}

function vetConfined({ name, values }: Flag, grammar: FlagGrammar): void {
  const { notInHeader } = grammar.rule(name, values) ?? { notInHeader: 'it is not a known flag of this checker' };
  if (notInHeader) throw new Refusal('bad-usage', `${name} is refused in a tool call: ${notInHeader}`);
}

export function faultIn({ values: [value] }: Flag, { refused, takes, valid }: FlagRule): string | undefined {
  if (refused) return refused;
  if (value === undefined) return takes === 'value' || takes === 'list' ? 'it needs a value' : undefined;
  return valid && !valid[1].test(value) ? `it takes ${valid[0]}` : undefined;
}

function withPath(flag: Flag, locate: (value: string) => string): Flag {
  const value = flag.values.at(-1);
  const token = flag.tokens.at(-1);
  if (value === undefined || token === undefined) return flag;
  const file = locate(value);
  return {
    name: flag.name,
    values: flag.values.with(-1, file),
    tokens: flag.tokens.with(-1, token.slice(0, token.length - value.length) + file),
  };
}
