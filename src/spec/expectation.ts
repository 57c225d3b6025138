/** What a sweep demands of a spec. It is kept apart from what happened, which is the Result. */
import { basename } from 'node:path';
import { Refusal } from '../../engines/evidence.js';
import type { DirectiveName } from '../../engines/kit/header.js';
import { ASSERTIONS } from '../../engines/mutation.js';
import { reachProperty } from '../../engines/question.js';
import type { Result } from '../verdict/result.js';
import type { Header } from './header.js';

export interface Expectation {
  verdict: 'PASS' | 'VIOLATION' | 'UNPROVEN';
  property?: string;
  states?: number;
}

export const EXPECT_FORM = 'PASS, UNPROVEN, or VIOLATION with an optional property';

/** What a model had when it was recorded, and must keep. */
export interface Parts {
  properties?: string[];
  actions?: string[];
}

/** All after the first space is the property, since a name may start or end with one. */
export function parseExpect(text: string): Expectation | undefined {
  const [, verdict, property] = /^\s*((?:PASS|UNPROVEN)(?=\s*$)|VIOLATION)(?:\s(.*))?$/s.exec(text) ?? [];
  if (verdict !== undefined && verdict !== 'VIOLATION') return { verdict: verdict as Expectation['verdict'] };
  return verdict === undefined ? undefined : { verdict, property };
}

export function formatExpect({ verdict, property }: Expectation): string {
  return property === undefined ? verdict : `${verdict} ${property}`;
}

function parseCount(text: string): number | undefined {
  return /^\d+$|^\d{1,3}(,\d{3})+$/.test(text) ? Number(text.replaceAll(',', '')) : undefined;
}

export function expectationOf(path: string, header?: Header): Expectation {
  const read = <T>(name: DirectiveName, parse: (text: string) => T | undefined, form: string): T | undefined => {
    const [directive, repeated] = header?.directives.filter((each) => each.name === name) ?? [];
    if (!directive) return undefined;
    const value = parse(directive.value);
    if (value !== undefined && !repeated) return value;
    const message = repeated ? `${name} is given twice` : `${name} takes ${form}, not "${directive.value}"`;
    const { file = path, line } = repeated ?? directive;
    throw new Refusal('bad-header', message, { location: { file, line } });
  };
  return {
    ...(read('EXPECT', parseExpect, EXPECT_FORM) ?? { verdict: isNamedBuggy(path) ? 'VIOLATION' : 'PASS' }),
    states: read('EXPECT-STATES', parseCount, 'a whole number'),
  };
}

export function isNamedBuggy(path: string): boolean {
  return wordsOf(basename(path)).includes('buggy');
}

/** In lower case, whether they are joined by dashes or by capitals. */
export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[\p{N}\p{Lo}]+/gu) ?? []).map((word) => word.toLowerCase());
}

/** How the result contradicts the expectation. An ERROR, or an UNPROVEN that should pass, is no contradiction. */
export function contradiction(expected: Expectation, { verdict, properties, stats }: Result): string | undefined {
  if (verdict === 'ERROR' || (verdict === 'UNPROVEN' && expected.verdict === 'PASS')) return undefined;
  if ((verdict === 'VIOLATION') !== (expected.verdict === 'VIOLATION')) return `expected ${expected.verdict}`;
  // Spaces around a name count only if a property has just that name.
  const { property: written = '' } = expected;
  const property = properties.some(({ name }) => name === written) ? written : written.trim();
  if (property && !properties.some(({ name, status }) => name === property && status === 'violated')) {
    return `expected a violation of ${property}`;
  }
  if (expected.states !== undefined && expected.states !== stats.distinctStates) {
    const found = stats.distinctStates === null ? 'this checker gave no count' : `found ${stats.distinctStates}`;
    return `expected ${expected.states} states, but ${found}`;
  }
  return undefined;
}

/** What a gate can hold a result to. A failing test, and the assertions, are listed in some results and not in others. */
export function partsOf({ reason, properties, actions }: Result): Parts {
  const names = properties
    .filter(({ name }) => name.toLowerCase() !== ASSERTIONS)
    .filter(({ status }) => status !== 'violated' || (reason !== 'test-failed' && reason !== 'assertion-failed'))
    .map(({ name }) => name);
  return { properties: names.length > 0 ? names : undefined, actions: actions?.length ? actions : undefined };
}

/** Names the recorded properties and actions that the model no longer has. */
export function lossIn(recorded: Parts, { verdict, properties, actions }: Result): string | undefined {
  if (verdict === 'ERROR') return undefined;
  // A check that ends early may not have come to list its properties, and required states are sought last.
  const isListed = (name: string): boolean =>
    verdict === 'PASS' || (properties.length > 0 && (verdict === 'UNPROVEN' || !name.startsWith(reachProperty(''))));
  const lost = (one: string, many: string, wanted: string[] = [], had: string[] = wanted): string[] => {
    const present = new Set(had);
    const names = wanted
      .filter((name) => !present.has(name))
      .map((name) => (/^\S(.*\S)?$/.test(name) ? name : JSON.stringify(name)));
    return names.length === 0 ? [] : [`the ${names.length === 1 ? one : many} ${names.join(', ')}`];
  };
  const checked = properties.map(({ name }) => name);
  const losses = [
    ...lost('property', 'properties', recorded.properties?.filter(isListed), checked),
    ...lost('action', 'actions', recorded.actions, actions),
  ];
  return losses.length > 0 ? `it has lost ${losses.join(' and ')}` : undefined;
}
