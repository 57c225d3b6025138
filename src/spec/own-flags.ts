/** The flags that ask the built-in checker for more than another can tell. They may stand wherever an engine's do. */
import type { Mode } from '../../engines/checker.js';
import type { Problem } from '../../engines/evidence.js';
import { DEADLOCK_FLAG } from '../../engines/kit/deadlock.js';
import { hasFlag, type Flag } from '../../engines/kit/flags.js';
import { PROFILE_FLAG } from '../../engines/kit/profile.js';
import { SYMMETRY_FLAG } from '../../engines/kit/symmetry.js';
import { builtinChecker, type LanguageEntry } from '../../engines/registry.js';
import { directiveFor } from './arguments.js';
import type { Choice } from './engine.js';
import type { Header } from './header.js';
import type { ModelArgs } from './model.js';

export interface Arguments {
  args?: string[];
  deadlock?: boolean;
  profile?: boolean;
  symmetry?: string[];
}

/** The caller's arguments, with the flags that its options stand for. */
export function argumentsOf({ args = [], deadlock, profile, symmetry = [] }: Arguments): string[] {
  return [
    ...args,
    ...symmetryArguments(symmetry),
    ...(deadlock ? [DEADLOCK_FLAG] : []),
    ...(profile ? [PROFILE_FLAG] : []),
  ];
}

/** For a command that has no profile to give. A header may still ask for one, since `verify` reads it too. */
export function misplacedProfile(wishes: Arguments): Problem | undefined {
  if (!argumentsOf(wishes).some((word) => word.replace(/=.*/s, '') === PROFILE_FLAG)) return undefined;
  return {
    reason: 'bad-usage',
    message: `${PROFILE_FLAG} is only for verify, check and reach`,
    advice: `\`rsm verify ${PROFILE_FLAG} --timeout 10s\` gives the profile of a model of any size.`,
  };
}

export function symmetryArguments(sets: string[]): string[] {
  return sets.flatMap((set) => [SYMMETRY_FLAG, set]);
}

/** The built-in checker, and the header for it to read, if nobody named a checker and a flag needs this one. */
export function builtinIfNeeded(
  language: LanguageEntry,
  usual: Choice,
  header: Header,
  wishes: Arguments & { modelArgs?: ModelArgs },
): { choice: Choice; header: Header } | undefined {
  const entry = builtinChecker(language);
  if (!entry || !usual.isDefault) return undefined;
  const mode: Mode = usual.entry.samples ? 'verify' : usual.mode;
  const given = [...argumentsOf(wishes), ...(wishes.modelArgs?.tokens ?? [])];
  const mentions = (names: string[] = [], under: Mode): boolean => {
    const lines = header.directives.filter(({ name }) => name === directiveFor(header, under));
    const words = [...given, ...lines.flatMap(({ value }) => value.split(/\s+/))];
    return words.some((word) => names.includes(word.replace(/=.*/s, '')));
  };
  if (!mentions(entry.namedBy, usual.mode) || mentions(usual.entry.namedBy, usual.mode)) return undefined;
  const choice = { ...usual, entry, mode, isDefault: false };
  // VERIFY-ARGS must not replace the very line that asked for this checker.
  if (mentions(entry.namedBy, mode)) return { choice, header };
  return { choice, header: { ...header, directives: header.directives.filter(({ name }) => name !== 'VERIFY-ARGS') } };
}

/** A sweep gives each checker only its own flags, and these must not be lost in silence. */
export function unheededIn(wishes: Arguments, heeded: Flag[], language: LanguageEntry): string[] {
  return [DEADLOCK_FLAG, PROFILE_FLAG, SYMMETRY_FLAG]
    .filter((flag) => argumentsOf(wishes).includes(flag) && !hasFlag(heeded, flag))
    .map((flag) => `${flag} does not apply to a ${language.name} spec`);
}
