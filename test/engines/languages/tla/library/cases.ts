/**
 * values.txt has a paragraph for each library module: an EXTENDS line, any definitions, and expressions. Below each
 * expression, indented, is what TLC printed as its value, or the word "error".
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Sources } from '../../../../../engines/kit/sources.js';
import { lowerModel } from '../../../../../engines/languages/tla/lower/index.js';
import { loadModel } from '../../../../../engines/languages/tla/model.js';
import { tla } from '../../../../support/tla.js';

export const VALUES_FILE = join(import.meta.dirname, 'values.txt');
export const ERROR = 'error';

export const GROUPS = readFileSync(VALUES_FILE, 'utf8')
  .trim()
  .split('\n\n')
  .map((paragraph, number) => {
    const lines = paragraph.split(/\n(?! )/);
    const isHeading = (line) => /^EXTENDS |^[^"]* == /.test(line);
    const cases = lines
      .filter((line) => !isHeading(line))
      .map((line, at) => {
        const [expression, value] = line.split('\n  ');
        return { name: `Case${number}x${at}`, module: `Group${number}`, expression, value };
      });
    return { module: `Group${number}`, heading: lines.filter(isHeading), cases };
  });

export const CASES = GROUPS.flatMap(({ cases }) => cases);

/** One spec with every case. `assume` is given a case and the name of its expression in the root module. */
export function specWith(imports, assume) {
  const root = [
    `EXTENDS ${imports}`,
    ...GROUPS.map(({ module }) => `In${module} == INSTANCE ${module}`),
    ...CASES.map((each) => `ASSUME ${assume(each, `In${each.module}!${each.name}(0)`)}`),
  ];
  // A parameter keeps TLC from evaluating a definition before it is asked to.
  const modules = GROUPS.map(({ module, heading, cases }) => [
    `${module}.tla`,
    tla(module, [...heading, ...cases.map(({ name, expression }) => `${name}(unused) == ${expression}`)].join('\n')),
  ]);
  return { 'M.tla': tla('M', root.join('\n')), 'M.cfg': '', ...Object.fromEntries(modules) };
}

/** The model M of these files, with no library installed. */
export function lowered(files) {
  const sources = new Sources(files);
  return lowerModel(loadModel(sources.read('M.tla'), { sources, libraries: [] }), sources);
}
