/** Gives the constants their values, and replaces the definitions that a configuration names. */
import type { Builder } from '../../../core/ir/builder.js';
import type { Expression } from '../../../core/ir/specification.js';
import { Refusal } from '../../../evidence.js';
import { didYouMean, unpairedBracket } from '../../../kit/mistakes.js';
import { locationOf } from '../../../kit/source.js';
import { counted } from '../../../kit/text.js';
import type { Binding } from '../binding.js';
import { KEYWORDS, type Config, type Section } from '../config.js';
import { tokenise } from '../lexer.js';
import type { Span } from '../syntax.js';
import { stringIn } from './expressions.js';
import type { Meaning, Operator, Scope } from './meanings.js';
import type { ModuleLowering } from './modules.js';

export function configFault({ file }: Config, offset: number, message: string, advice?: string): Refusal {
  return new Refusal('bad-config', message, { location: locationOf(file, offset), advice });
}

/** A misspelt keyword is read as one more entry of the section before it. */
export function assertNoKeyword(config: Config, word: string, offset: number): void {
  const startsLine = config.file.text.slice(config.file.text.lastIndexOf('\n', offset) + 1, offset).trim() === '';
  const hint = startsLine && didYouMean(word, KEYWORDS.keys());
  if (hint) throw configFault(config, offset, `${word} is no keyword of a configuration${hint}`);
}

export function unknownEntry(config: Config, section: Section, name: string, offset: number, scope: Scope): Refusal {
  const hint = didYouMean(name, scope.visible());
  if (!hint) assertNoKeyword(config, name, offset);
  return configFault(config, offset, `${section} names ${name}, which the spec does not define${hint}`);
}

/** A name such as `Inner!Op` leads through instances. */
export function operatorCalled(name: string, scope: Scope): Operator | undefined {
  const [first = '', ...rest] = name.split('!');
  const follow = (found: Meaning | undefined, next: string): Meaning | undefined =>
    found?.kind === 'instance' ? found.members.get(next) : undefined;
  const meaning = rest.reduce(follow, scope.get(first));
  return meaning?.kind === 'operator' ? meaning : undefined;
}

export function applyBindings(config: Config, lowering: ModuleLowering, root: Scope): void {
  const { tables } = lowering;
  for (const binding of config.constants) {
    const { name, kind, module, start, value } = binding;
    const write = tables.at(locationOf(config.file, start));
    const fault = (message: string): Refusal => configFault(config, start, message);
    const scopes =
      module === undefined ? [root] : lowering.uses.filter((use) => use.name === module).map(({ scope }) => scope);
    const targets = new Set(scopes.flatMap((scope) => operatorCalled(name, scope) ?? []));
    // `a = a` only says that `a` is a model value, and needs no constant of that name.
    if (targets.size === 0 && (kind === 'substitution' || module !== undefined))
      throw fault(`${module ?? 'the spec'} has no ${name} to replace${didYouMean(name, root.visible())}`);

    for (const { symbol, arities, valueAt } of targets) {
      const entry = tables.symbols[symbol ?? -1];
      if (!entry) throw fault(`${name} is not a constant or a definition`);
      const params = arities.map(() => tables.symbol({ name: '_' }));
      const args = params.map((param) => write.name(param));
      const substitute = kind === 'substitution' ? operatorCalled(value.text, root) : undefined;
      if (kind === 'substitution' && !substitute)
        throw fault(
          `${value.text}, which is to replace ${name}, is not defined${didYouMean(value.text, root.visible())}`,
        );
      if ((substitute?.arities ?? binding.arguments).length !== arities.length)
        throw fault(`${name} takes ${counted(arities.length, 'argument')}`);
      // A parameter that is an operator is passed on by its name.
      const body = substitute?.apply(write, args) ?? assigned(config, binding, args, write);
      entry.body = params.length > 0 ? { kind: 'lambda', params, body, site: write.site } : body;

      const key = tables.symbol({ name: '_' });
      const applied =
        substitute?.valueAt === undefined
          ? write.primitive('valueAt', write.name(symbol ?? -1), write.name(key))
          : write.name(substitute.valueAt, write.name(key));
      Object.assign(tables.symbols[valueAt ?? -1] ?? {}, {
        body: { kind: 'lambda', params: [key], body: applied, site: write.site },
      });
    }
  }
}

/** `Op(1) = 2` gives one entry of a table, and the other bindings of that name give the rest. */
function assigned(config: Config, { name, value }: Binding, args: Expression[], write: Builder): Expression {
  if (args.length === 0) return valueOf(config, value, write);
  return config.constants
    .filter((each) => each.name === name)
    .reduce(
      (rest, entry) => {
        const keys = entry.arguments.map((key) => valueOf(config, key, write));
        return write.if(
          write.primitive('equal', write.primitive('list', ...args), write.primitive('list', ...keys)),
          valueOf(config, entry.value, write),
          rest,
        );
      },
      write.primitive('undefined', write.literal(`the configuration gives ${name} no value for these arguments`)),
    );
}

function valueOf(config: Config, { text, start }: Span, write: Builder): Expression {
  const tokens = [...tokenise(text)].reverse();
  const accept = (symbol: string): boolean => tokens.at(-1)?.text === symbol && tokens.pop() !== undefined;
  const fault = (): Refusal =>
    configFault(
      config,
      start,
      'a configuration can give only a number, a string, a model value or a set of these',
      'Define the value in the module, and write "Name <- Definition".',
    );
  const unpaired = unpairedBracket(text, tokens.toReversed(), new Map([['{', '}']]));
  if (unpaired) throw configFault(config, start + unpaired.offset, unpaired.message);
  const value = (): Expression => {
    if (accept('{')) {
      const members: Expression[] = [];
      while (!accept('}')) members.push(members.length === 0 || accept(',') ? value() : refuse(fault()));
      return write.primitive('set', ...members);
    }
    const sign = accept('-') ? '-' : '';
    const { kind, text: word = '' } = tokens.pop() ?? {};
    if (/^\d+$/.test(word)) return write.integer(BigInt(sign + word));
    if (sign || (kind !== 'name' && kind !== 'string')) throw fault();
    if (kind === 'string') return write.literal(stringIn({ text: word }));
    return write.literal(word === 'TRUE' || word === 'FALSE' ? word === 'TRUE' : { atom: word });
  };
  return value();
}

function refuse(refusal: Refusal): never {
  throw refusal;
}
