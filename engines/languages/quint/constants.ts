/** A Quint model's constants: each `const` with no value, each value of an instance, and each plain `pure val`. */
import { basename, extname } from 'node:path';
import { withEdits, type Edit } from '../../kit/edits.js';
import { flagValue } from '../../kit/flags.js';
import type { Constant, Constants, Task } from '../../language.js';
import { codeOf, modulesIn, type Module, type TokenTree } from './declarations.js';
import { filesOf } from './source.js';

interface Site extends Constant {
  module: Module;
  /** The value, or the whole of a `const`. */
  start: number;
  end: number;
  /** What a new value is to follow. */
  lead: string;
}

export const constants: Constants = {
  list(task) {
    const { sites } = survey(task);
    return sites
      .filter((site) => site === sites.find(({ name }) => name === site.name))
      .map(({ name, value }) => ({ name, value }));
  },
  apply(task, values) {
    const { sites, unreached } = survey(task);
    const chosen = sites.filter(({ name }) => Object.hasOwn(values, name));
    const edits: (Edit & { module: Module })[] = chosen.map((site) => ({
      ...site,
      text: site.lead + String(values[site.name]),
    }));
    // Quint would refuse their instances of a `const` that is one no more.
    if (chosen.some(({ value }) => value === undefined))
      edits.push(...unreached.map((module) => ({ ...module.body, module, text: '{}' })));
    return Object.fromEntries(
      edits.map(({ module: { file } }) => [
        file.path,
        withEdits(
          file.text,
          edits.filter(({ module }) => module.file === file),
        ),
      ]),
    );
  },
};

/** A name means its sites nearest to the main module, so that a value that is handed on is set only at its source. */
function survey({ spec, sources, flags }: Task): { sites: Site[]; unreached: Module[] } {
  const modules = filesOf(spec, sources).flatMap(modulesIn);
  const own = modules.filter(({ file }) => file === spec);
  const main =
    flagValue(flags, '--main') ?? (own.length === 1 ? own[0]?.name : basename(spec.path, extname(spec.path)));
  const depths = new Map(modules.filter(({ name }) => name === main).map((module) => [module, 0]));
  const instantiated = new Set<Module>();
  for (const [{ declarations }, depth] of depths) {
    for (const [keyword, name, overrides] of declarations) {
      const used = keyword?.text === 'import' && modules.find((module) => module.name === name?.text);
      if (!used) continue;
      if (!depths.has(used)) depths.set(used, depth + 1);
      if (overrides?.text === '(') instantiated.add(used);
    }
  }
  const all = [...depths.keys()].flatMap(sitesIn);
  const open = all.filter(
    ({ name, value, module }) =>
      value !== undefined ||
      !(instantiated.has(module) || all.some((other) => other.name === name && other.value && module.name !== main)),
  );
  const sites = open.filter(
    ({ name, module }) => depths.get(module) === depths.get(open.find((each) => each.name === name)?.module ?? module),
  );
  return { sites, unreached: modules.filter((module) => !depths.has(module)) };
}

function sitesIn(module: Module): Site[] {
  const spanOf = (terms: TokenTree[]): Pick<Site, 'start' | 'end'> => ({
    start: terms[0]?.start ?? 0,
    end: terms.at(-1)?.end ?? 0,
  });
  const assigned = ([name, ...rest]: TokenTree[]): Site[] => {
    const value = rest.slice(rest.findIndex(({ text }) => text === '=') + 1);
    const { start, end } = spanOf(value);
    // In `M(N = N)` the value comes from elsewhere.
    if (!name || value.length === 0 || !/^[:=]$/.test(rest[0]?.text ?? '') || mentions(value, name.text)) return [];
    return [{ name: name.text, value: codeOf(module.file, start, end), module, start, end, lead: '' }];
  };
  return module.declarations.flatMap((terms): Site[] => {
    const [keyword, second, third] = terms;
    if (keyword?.text === 'pure' && second?.text === 'val') return assigned(terms.slice(2));
    if (keyword?.text === 'import' && third?.text === '(') return betweenCommas(third.inside).flatMap(assigned);
    if (keyword?.text !== 'const' || !second) return [];
    const { start, end } = spanOf(terms);
    return [{ name: second.text, module, start, end, lead: `pure val ${codeOf(module.file, second.start, end)} = ` }];
  });
}

/** Other than as the field of a record. */
function mentions(terms: TokenTree[], name: string): boolean {
  return terms.some(
    ({ text, inside }, index) =>
      (text === name && terms[index - 1]?.text !== '.' && terms[index + 1]?.text !== ':') || mentions(inside, name),
  );
}

function betweenCommas(terms: TokenTree[]): TokenTree[][] {
  const items: TokenTree[][] = [[]];
  for (const term of terms) {
    if (term.text === ',') items.push([]);
    else items.at(-1)?.push(term);
  }
  return items;
}
