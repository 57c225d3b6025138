/**
 * TLC orders strings, model values and the fields of records by when it first met their text. It reads the values in the
 * configuration, then every name and number in every module, and only then the strings, those of an imported module first.
 */
import type { Config } from '../config.js';
import { tokenise } from '../lexer.js';
import { nodesIn } from '../syntax.js';
import { stringIn } from './expressions.js';
import { wordsOf } from './library/index.js';
import { VOCABULARY } from './library/vocabulary.js';
import type { ModuleLowering } from './modules.js';
import type { ModuleSources } from './sources.js';

/** Of the words and symbols that TLC knows before it reads a module, those that a spec may also have as strings. */
const BUILT_IN = wordsOf(
  'STRING FALSE TRUE BOOLEAN = /= . => [] <> [ ^ / * - + < > ... .. | || && & $ % # ++ -- ~ <= >= @',
);

interface Contents {
  extended: string[];
  instantiated: string[];
  words: string[];
  strings: string[];
}

export function appearancesIn(config: Config, sources: ModuleSources, { uses }: ModuleLowering): string[] {
  const inConfig = config.constants
    .filter(({ kind }) => kind === 'assignment')
    .flatMap((binding) => [...binding.arguments, binding.value].flatMap(({ text }) => [...tokenise(text)]))
    .flatMap((token) => (token.kind === 'string' ? stringIn(token) : /[A-Za-z]/.test(token.text) ? token.text : []));
  const modules = inOrderOfParsing(sources);
  const words = [...modules.values()].flatMap((contents) => contents.words);
  const strings = [...new Set(uses.map(({ name }) => name))].flatMap((name) => modules.get(name)?.strings ?? []);
  return [...new Set([...inConfig, ...BUILT_IN, ...words, ...strings])];
}

/** TLC parses all that a module extends before it looks into any of those, and takes instances when no extension is left. */
function inOrderOfParsing(sources: ModuleSources): Map<string, Contents> {
  const root = sources.root.module.stem;
  const modules = new Map<string, Contents>();
  const parse = (names: string[]): void => {
    const fresh = names.filter((name) => !modules.has(name));
    for (const name of fresh) modules.set(name, contentsOf(name, sources));
    for (const name of fresh) parse(modules.get(name)?.extended ?? []);
  };
  const visited = new Set<string>();
  const parseInstancesIn = (name: string): void => {
    if (visited.has(name)) return;
    visited.add(name);
    const { extended = [], instantiated = [] } = modules.get(name) ?? {};
    for (const each of instantiated) parse([each]);
    for (const each of [...extended, ...instantiated]) parseInstancesIn(each);
  };
  parse([root]);
  parseInstancesIn(root);
  return modules;
}

function contentsOf(name: string, { found }: ModuleSources): Contents {
  const source = found.get(name);
  if (!source || source.isOwn) {
    const [extended = [], instantiated = [], words = [], strings = []] = (VOCABULARY[name] ?? '')
      .split(';')
      .map((list) => wordsOf(list));
    return { extended, instantiated, words, strings };
  }
  const nodes = nodesIn(source.module.tree ?? source.tree);
  const ofType = (wanted: RegExp): typeof nodes => nodes.filter(({ type }) => wanted.test(type));
  return {
    extended: ofType(/^extends$/).flatMap(({ children }) => children.map(({ text }) => text)),
    instantiated: ofType(/^instance$/).flatMap(({ children }) => children[0]?.text ?? []),
    words: ofType(/^identifier|^nat_number$/).map(({ text }) => text),
    strings: ofType(/^string$/).map(stringIn),
  };
}
