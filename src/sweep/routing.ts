import type { Mode } from '../../engines/engine.js';
import { argvOf, parseFlags } from '../../engines/kit/flags.js';
import { ENGINES, registrationFor } from '../../engines/registry.js';

/** A sweep's engine arguments for one spec: all but the flags that only other engines know. */
export async function argumentsFor(path: string, mode: Mode, args: string[]): Promise<string[]> {
  const registration = registrationFor(path);
  if (args.length === 0 || !registration) return args;
  const own = (await registration.load()).engine.grammar(mode);
  const all = await Promise.all(ENGINES.map(async (each) => (await each.load()).engine.grammar(mode)));
  const isForeign = (token = ''): boolean =>
    all.some((grammar) => grammar.rule(parseFlags([token], grammar)[0]?.name ?? ''));
  return argvOf(parseFlags(args, own).filter(({ name, tokens }) => own.rule(name) ?? !isForeign(tokens[0])));
}
