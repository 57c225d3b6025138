/** Reads a `.cfg`. TLC's output never says what it checked, and TLC takes a lexical error for the end of the file. */
import { Refusal } from '../../evidence.js';
import { assertNothingLost, blank, locationOf, type SourceFile } from '../../kit/source.js';
import { codePointOf } from '../../kit/text.js';
import { bindingAt, type Binding } from './binding.js';
import { tokenise, type Token } from './lexer.js';

const SECTIONS = {
  CONSTANT: ['CONSTANTS'],
  CONSTRAINT: ['CONSTRAINTS'],
  ACTION_CONSTRAINT: ['ACTION_CONSTRAINTS'],
  INVARIANT: ['INVARIANTS'],
  PROPERTY: ['PROPERTIES'],
  POSTCONDITION: ['POSTCONDITIONS'],
  INIT: [],
  NEXT: [],
  SPECIFICATION: [],
  VIEW: [],
  SYMMETRY: [],
  ALIAS: [],
  CHECK_DEADLOCK: [],
  TYPE: ['TYPE_CONSTRAINT'],
  _PERIODIC: [],
  _RL_REWARD: [],
  _POSSIBLE: [],
} satisfies Record<string, string[]>;

export type Section = keyof typeof SECTIONS;

/** These take the next word, whatever it is. The others take words up to the next keyword. */
const WITH_ONE_NAME: Section[] = ['INIT', 'NEXT', 'SPECIFICATION', 'VIEW', 'SYMMETRY', 'ALIAS', 'CHECK_DEADLOCK'];

export const KEYWORDS = new Map(
  Object.entries(SECTIONS).flatMap(([section, others]) =>
    [section, ...others].map((keyword) => [keyword, section as Section] as const),
  ),
);

interface Entry extends Token {
  section: Section | undefined;
  /** A word is a keyword only where the grammar allows one: in `{MX, ALIAS}` it is a model value. */
  isKeyword: boolean;
}

export interface Config {
  file: SourceFile;
  entries: Entry[];
  constants: Binding[];
}

/** What breaks the grammar is kept as it stands, for TLC to report. */
export function readConfig(file: SourceFile): Config {
  assertNothingLost(file, tokenise);
  const tokens = [...tokenise(file.text)];
  // A last semicolon, or the like, cuts nothing off.
  while (tokens.at(-1)?.kind === 'stray' && /[;\s\p{Cc}]/u.test(tokens.at(-1)?.text ?? '')) tokens.pop();
  const unreadable = tokens.find(({ kind }) => kind === 'stray' || kind === 'unclosed');
  if (unreadable) throw cutShort(file, unreadable);

  const config: Config = { file, entries: [], constants: [] };
  let section: Section | undefined;
  const take = (count: number, isKeyword = false): void => {
    const { length } = config.entries;
    for (const token of tokens.slice(length, length + count)) config.entries.push({ ...token, section, isKeyword });
  };
  for (let index = 0; index < tokens.length; index = config.entries.length) {
    const opened = KEYWORDS.get(tokens[index]?.text ?? '');
    const found = section === 'CONSTANT' ? bindingAt(tokens, index, file.text) : undefined;
    if (found) {
      config.constants.push(found.binding);
      take(found.next - index);
    } else if (opened) {
      section = opened;
      take(1, true);
      if (WITH_ONE_NAME.includes(section)) take(1);
    } else {
      take(1);
    }
  }
  return config;
}

/** Whether a text was meant for TLC, even if it has a fault. Other tools have `.cfg` files too. */
export function looksLikeConfig(text: string): boolean {
  const [first, second] = tokenise(text);
  if (first && KEYWORDS.has(first.text)) return second?.text !== '=' && second?.text !== ':';
  return /^[ \t]*(SPECIFICATION|INIT|INVARIANTS?|PROPERTY|PROPERTIES)\s+\w/m.test(text);
}

function cutShort(file: SourceFile, { kind, text, offset }: Token): Refusal {
  const codePoint = codePointOf(text);
  const line = file.text.slice(file.text.lastIndexOf('\n', offset) + 1, offset + 1);
  const remedy = /^\s*(#|;|\/\/)/.test(line) ? 'Start a comment with \\*.' : 'Replace it with a space.';
  const [what, advice] =
    kind === 'unclosed'
      ? ['a comment that is never closed', 'Close the comment with *).']
      : text === '"'
        ? ['a string that it cannot read', 'Close the string, and escape its backslashes.']
        : [`the character ${/[!-~]/.test(text) ? `"${text}"` : codePoint}`, remedy];
  return new Refusal('bad-config', `TLC would stop reading the configuration at ${what}, and ignore the rest`, {
    advice,
    location: locationOf(file, offset),
  });
}

/** The names listed under a keyword, or under every keyword. */
export function namesIn({ entries }: Config, section?: Section): string[] {
  const listed = entries.filter((entry) => entry.kind === 'name' && (!section || entry.section === section));
  return [...new Set(listed.filter(({ isKeyword }) => !isKeyword).map(({ text }) => text))];
}

/**
 * The text to give TLC: only the tokens read here, each where it stood, so that the two cannot disagree about a
 * comment. ALIAS goes too: it only disguises the trace's variables, and TLC 1.7.4 rejects it.
 */
export function configText({ file, entries }: Config, withoutProperties: string[] = []): string {
  const alias = entries.findIndex(({ isKeyword, section }) => isKeyword && section === 'ALIAS');
  const aliasName = alias < 0 ? undefined : entries[alias + 1];
  const dropped = aliasName && !KEYWORDS.has(aliasName.text) ? [entries[alias], aliasName] : [];
  let text = '';
  for (const entry of entries) {
    if (dropped.includes(entry) || (entry.section === 'PROPERTY' && withoutProperties.includes(entry.text))) continue;
    text += blank(file.text.slice(text.length, entry.offset)) + entry.text;
  }
  return `${text}\n`;
}
