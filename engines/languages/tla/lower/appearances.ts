/**
 * TLC orders strings, model values and the fields of records by when it first met their text. It reads the configuration,
 * then every name in every module, and only then the strings, those of an imported module first.
 */
import type { Config } from '../config.js';
import { nodesIn } from '../syntax.js';
import { stringIn } from './expressions.js';
import type { ModuleLowering } from './modules.js';
import type { ModuleSources } from './sources.js';

/** The short names in TLC's own text of a module, which a spec may also have as strings. */
const NAMES_IN_TLC: Record<string, string> = {
  Naturals: 'a b',
  Integers: 'a',
  Sequences: 'S n s t i e m test',
  FiniteSets: 'S seq s n CS T x',
  TLC: 'out val v i d e f g x S w t s Op p j',
};

export function appearancesIn(config: Config, sources: ModuleSources, { uses }: ModuleLowering): string[] {
  const inConfig = config.entries.map((entry) => (entry.kind === 'string' ? stringIn(entry) : entry.text));
  const textsIn = (name: string, wanted: RegExp): string[] => {
    const source = sources.found.get(name);
    if (!source || source.isOwn) return [];
    return nodesIn(source.tree).flatMap((node) =>
      wanted.test(node.type) ? (node.type === 'string' ? stringIn(node) : node.text) : [],
    );
  };
  const names = [...sources.found].flatMap(([name, { isOwn }]) =>
    isOwn ? (NAMES_IN_TLC[name]?.split(' ') ?? []) : textsIn(name, /^identifier/),
  );
  const strings = [...new Set(uses.map(({ name }) => name))].flatMap((name) => textsIn(name, /^string$/));
  return [...new Set([...inConfig, ...names, ...strings])];
}
