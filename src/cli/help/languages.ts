/** What the help of a check says of each language: its checkers, and their flags. */
import type { Mode } from '../../../engines/checker.js';
import { defaultChecker, LANGUAGES, type LanguageEntry } from '../../../engines/registry.js';

const STAND_IN = '  If tlc or apalache is the default and is not installed, builtin is used.';

/** Paragraphs. The languages that offer a choice of checkers need the most words, and come first. */
export async function languagesHelp(mode: Mode): Promise<string[]> {
  const languages = LANGUAGES.toSorted((a, b) => b.checkers.length - a.checkers.length);
  const checkers = await Promise.all(languages.flatMap((each) => each.checkers).map((each) => each.load()));
  const rows = languages.map((language) => rowOf(language, mode));
  return [
    ['Languages, and their checkers for --engine:', ...rows, STAND_IN].join('\n'),
    ...checkers.flatMap(({ checker }) => checker.help ?? []),
  ];
}

function rowOf(language: LanguageEntry, mode: Mode): string {
  const { name, swept, onRequest, checkers } = language;
  const usual = defaultChecker(language, mode).name;
  const others = checkers.flatMap((each) => (each.name === usual ? [] : each.name));
  const names = others.length > 0 ? [`${usual} (default)`, ...others] : [usual];
  return `  ${((swept ?? onRequest)?.[0] ?? '').padEnd(10)}${name.padEnd(14)}${names.join(', ')}`;
}
