/**
 * Most checks only name their actions and properties. A declaration that gives such a definition another name is
 * written here as Quint would parse it, which spares loading its parser and its type checker.
 */
import type { IdGenerator } from '@informalsystems/quint/dist/src/idGenerator.js';
import type { Analysis } from './analysis.js';
import type { QuintOpDef } from './library.js';

const ALIAS = /^(action|val|temporal) ([\w:]+): bool = ([\w:]+)$/;

/** The qualifiers whose definitions Quint's check of modes allows under each. */
const ALLOWED: Record<string, string[]> = {
  action: ['action'],
  val: ['pureval', 'val', 'invariant', 'observation'],
  temporal: ['temporal'],
};

/** Whether the text is an alias in which Quint's analysis could find no fault. */
export function isSoundAlias(text: string, main: string, { scopes, inferred }: Analysis, isMutant: boolean): boolean {
  const [, qualifier = '', , target = ''] = ALIAS.exec(text) ?? [];
  const [found] = scopes.get(main)?.get(target) ?? [];
  if (found?.kind !== 'def' || found.expr.kind === 'lambda' || !ALLOWED[qualifier]?.includes(found.qualifier))
    return false;
  return isMutant || inferred.types.get(found.id)?.type.kind === 'bool';
}

export function parseAlias(text: string, source: string, ids: IdGenerator, places: Analysis['sourceMap']): QuintOpDef {
  const [, qualifier, name = '', target = ''] = ALIAS.exec(text) ?? [];
  const idAt = (start: number, length: number): bigint => {
    const [id, end] = [ids.nextId(), start + length - 1];
    places.set(id, { source, start: { line: 0, col: start, index: start }, end: { line: 0, col: end, index: end } });
    return id;
  };
  const typeAnnotation = { id: idAt(text.indexOf(': bool') + 2, 'bool'.length), kind: 'bool' } as const;
  const expr = { id: idAt(text.length - target.length, target.length), kind: 'name', name: target } as const;
  const id = idAt(text.indexOf(' ') + 1, name.length);
  return { id, kind: 'def', name, qualifier: qualifier as QuintOpDef['qualifier'], expr, typeAnnotation };
}
