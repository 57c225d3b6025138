/** Chooses among the checkers that take a language. */
import type { Mode } from '../../engines/checker.js';
import { Refusal } from '../../engines/evidence.js';
import { parseFlags } from '../../engines/kit/flags.js';
import { defaultChecker, type CheckerEntry, type LanguageEntry } from '../../engines/registry.js';
import { faultIn } from './arguments.js';
import type { LoadedSpec } from './load.js';
import type { ModelArgs } from './model.js';

export interface Choice {
  entry: CheckerEntry;
  /** Whose line of the header holds its arguments. */
  mode: Mode;
  /** The other checkers of a list such as `builtin,tlc`, which are to confirm its result. */
  others: string[];
  /** Nobody named a checker. */
  isDefault: boolean;
  /** The default checker, where that is not installed and this one takes its place. */
  standsInFor?: string;
}

/** `asked` beats the header. */
function chooseChecker({ file, entry: language, header }: LoadedSpec, mode: Mode, asked?: string): Choice {
  const [directive, repeated] = header.directives.filter(({ name }) => name === 'ENGINE');
  const name = asked ?? directive?.value;
  const { checkers } = language;
  const entry = name === undefined ? defaultChecker(language, mode) : checkerNamed(language, name);
  const location = directive && { file: (repeated ?? directive).file ?? file.path, line: (repeated ?? directive).line };
  if (repeated) throw new Refusal('bad-header', 'ENGINE is given twice', { location });
  if (!entry) {
    const message = misfit(language, String(name));
    throw asked === undefined ? new Refusal('bad-header', message, { location }) : new Refusal('bad-usage', message);
  }
  const others = [...new Set(namesIn(name ?? ''))].slice(1);
  const isDefault = name === undefined;
  // CHECK-ARGS is written for the sampler, where there is one.
  if (!checkers.some(({ samples }) => samples)) return { entry, mode, others, isDefault };
  return { entry, mode: entry.samples ? 'check' : 'verify', others, isDefault };
}

/** Where nobody named a checker, a model whose arguments the sampler cannot take is verified. */
export async function chooseForModel(
  spec: LoadedSpec,
  mode: Mode,
  { engine, modelArgs }: { engine?: string; modelArgs?: ModelArgs },
): Promise<Choice> {
  const choice = chooseChecker(spec, mode, engine);
  if (!choice.entry.samples || !modelArgs) return choice;
  const { grammar } = (await choice.entry.load()).checker;
  const needsMore = parseFlags(modelArgs.tokens, grammar).some((flag) => {
    const rule = grammar.rule(flag.name, flag.values);
    return rule && !rule.checkOnly && faultIn(flag, rule);
  });
  return needsMore ? chooseChecker(spec, 'verify', engine) : choice;
}

/** Of a list, the first, if all of them take the language. */
export function checkerNamed({ checkers }: LanguageEntry, list: string): CheckerEntry | undefined {
  const found = namesIn(list).map((name) =>
    checkers.find((each) => each.name === name || (name === 'builtin' && each.name === 'machine')),
  );
  return found.includes(undefined) ? undefined : found[0];
}

function namesIn(list: string): string[] {
  return list.split(',').map((name) => name.trim());
}

export function misfit({ name: language, checkers }: LanguageEntry, name: string): string {
  return `"${name}" does not check ${language}; these do: ${checkers.map((each) => each.name).join(', ')}`;
}
