/** Engine arguments: each engine describes its flags as data, and this module splits a list of tokens by it. */

export interface FlagRule {
  /** A pattern stands for one optional value that matches it. The default is no value. */
  takes?: 'value' | 'list' | RegExp;
  /** A description of the values that are valid, and their pattern. */
  valid?: [description: string, pattern: RegExp];
  /** Why a spec's header may not use it. The command line may. */
  notInHeader?: string;
  /** Why nobody may use it. */
  refused?: string;
  /** It is refused only because it steers another checker's search, so a question can do without it. */
  steersAnother?: boolean;
  /** It may change the search in ways that rsm cannot judge, so the run is at best UNPROVEN. */
  unvetted?: boolean;
  /** Its last value names a file. The engine runs elsewhere, so the path is made absolute. */
  file?: 'read' | 'write';
  /** It names the spec's configuration, or a property to check. */
  names?: 'config' | 'property';
  /** Only the sampler has it, so `verify` does not inherit it from `CHECK-ARGS`. */
  checkOnly?: boolean;
  /** Why a sweep may not use it. */
  notInSweep?: string;
  /** Why no other checker may be given it. */
  notElsewhere?: string;
  /** Flags with the same key replace one another. The default is the flag's name. */
  key?: string;
}

export interface FlagGrammar {
  /** The rule for a flag; undefined if it is unknown. A rule may depend on the values. */
  rule(name: string, values?: string[]): FlagRule | undefined;
  /** The usual spelling of a flag's name, where the engine accepts several. */
  canonical?(spelling: string): string;
  /** `--flag=value` is accepted. */
  inlineValues?: boolean;
}

export interface Flag {
  /** The usual spelling; for a word that belongs to no flag, the word. */
  name: string;
  values: string[];
  /** As written: this is what the engine receives. */
  tokens: string[];
}

export const WHOLE_NUMBER: FlagRule['valid'] = ['a whole number', /^\d+$/];

export const POSITIVE_NUMBER: FlagRule['valid'] = ['a positive whole number', /^0*[1-9]\d*$/];

export function isFlag(token: string): boolean {
  return /^-\D/.test(token);
}

export function grammarOf(rules: Record<string, FlagRule>): FlagGrammar {
  return { rule: (name) => (Object.hasOwn(rules, name) ? rules[name] : undefined) };
}

export function parseFlags(tokens: string[], grammar: FlagGrammar): Flag[] {
  const flags: Flag[] = [];
  let room = 0;
  let accepts: RegExp | undefined;
  for (const token of tokens) {
    const current = flags.at(-1);
    if (current && room > 0 && !isFlag(token) && accepts?.test(token) !== false) {
      current.values.push(token);
      current.tokens.push(token);
      room--;
      continue;
    }
    const inline = grammar.inlineValues && isFlag(token) ? /^([^=]+)=(.*)$/s.exec(token) : null;
    const spelling = inline?.[1] ?? token;
    const name = grammar.canonical?.(spelling) ?? spelling;
    flags.push({ name, values: inline ? [inline[2] ?? ''] : [], tokens: [token] });

    // An unknown flag owns the words that follow it.
    const { takes } = grammar.rule(name) ?? { takes: isFlag(token) ? 'list' : undefined };
    room = takes === 'list' ? Infinity : takes && !inline ? 1 : 0;
    accepts = takes instanceof RegExp ? takes : undefined;
  }
  return flags;
}

export function hasFlag(flags: Flag[], ...names: string[]): boolean {
  return flags.some((flag) => names.includes(flag.name));
}

/** The value of the flag's last occurrence. */
export function flagValue(flags: Flag[], name: string): string | undefined {
  return flags.findLast((flag) => flag.name === name)?.values[0];
}

export function withoutFlags(flags: Flag[], ...names: string[]): Flag[] {
  return flags.filter((flag) => !names.includes(flag.name));
}

/** The flags with `name` set to `values`, in place of any earlier occurrence. */
export function withFlag(flags: Flag[], name: string, ...values: string[]): Flag[] {
  return [...withoutFlags(flags, name), { name, values, tokens: [name, ...values] }];
}

export function argvOf(flags: Flag[]): string[] {
  return flags.flatMap((flag) => flag.tokens);
}
