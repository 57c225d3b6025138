/** Chooses the checker for a question about a model. */
import { Refusal } from '../../engines/evidence.js';
import { builtinChecker, type LanguageEntry } from '../../engines/registry.js';
import { misplacedProfile } from '../spec/own-flags.js';
import type { Settings } from './options.js';

/** A header or a project file names the checker for the properties, so only the caller's own choice can conflict. */
export function answererOf(language: LanguageEntry, settings: Settings): string {
  const { question, engine } = settings;
  const [command, own] = [String(question?.kind), builtinChecker(language)?.name];
  if (!own) throw new Refusal('unsupported', `${command} takes Quint, TLA+ and PlusCal, and not ${language.name}`);
  if ((engine ?? own) !== own)
    throw new Refusal('bad-usage', `${command} runs on the built-in checker, and not on ${String(engine)}`);
  if (question?.kind === 'reach' && question.conditions.some((each) => typeof each !== 'string' || !each.trim()))
    throw new Refusal('bad-usage', 'reach needs an expression, in the language of the spec');
  const misuse = question?.kind === 'reach' ? undefined : misplacedProfile(settings);
  if (misuse) throw new Refusal('bad-usage', misuse.message, { advice: misuse.advice });
  return own;
}
