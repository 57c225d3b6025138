import { dirname, join } from 'node:path';
import { DIRECTIVES, HEADER_LINES } from '../../kit/header.js';
import { bareName, definitionIn } from '../../kit/source.js';
import type { Mutation, Mutator } from '../../mutation.js';
import { mutationsOf } from './mutations.js';
import { assertionPattern, partPath, starFiles } from './source.js';
import { statementsIn } from './syntax.js';

const DIRECTIVE = new RegExp(`^\\s*#+\\s*(${DIRECTIVES.join('|')}):`);

export const mutator: Mutator = {
  mutations({ spec, sources }) {
    // The parts of a composition are its model. What a spec refines is a property.
    const parts = statementsIn(spec.text)
      .flatMap(({ keyword, body }) => (keyword === 'compose' ? body : []))
      .map(({ tokens }) => partPath(spec, tokens[0]?.text ?? ''))
      .filter(sources.has);
    const modules = starFiles(spec, sources).map((path) => sources.read(path));
    const all = [spec, ...parts.map((path) => sources.read(path))].flatMap((file) => mutationsOf(file, modules, spec));
    // Two parts may use one module.
    const distinct = new Map<string, Mutation>();
    for (const mutation of all) {
      const key = JSON.stringify({ ...mutation, alters: undefined });
      const alters = [...new Set([...(distinct.get(key)?.alters ?? []), ...(mutation.alters ?? [])])];
      distinct.set(key, alters.length > 0 ? { ...mutation, alters } : mutation);
    }
    return Promise.resolve([...distinct.values()]);
  },

  /** It lies beside the spec, so it finds the same `fizz.yaml`, modules and parts. */
  definitions({ spec }) {
    return (property) => definitionIn([spec], bareName(property), assertionPattern);
  },

  twin({ spec }, { path, text }, stem, expect) {
    if (path !== spec.path) return undefined;
    // The directives go first, above any front matter, so that the new line pushes none out of the header.
    const lines = text.split('\n');
    const isDirective = (line: string, index: number): boolean => index < HEADER_LINES && DIRECTIVE.test(line);
    const directives = lines.filter((line, index) => isDirective(line, index) && !/^[\s#]*EXPECT/.test(line));
    const body = lines.filter((line, index) => !isDirective(line, index));
    return { [join(dirname(path), `${stem}.fizz`)]: [`# EXPECT: ${expect}`, ...directives, ...body].join('\n') };
  },
};
