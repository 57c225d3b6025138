/** A spec's actions, with those of its roles. */
import type { SourceFile } from '../../kit/source.js';
import { isInit, statementsIn, type SourceStatement } from './syntax.js';

export function actionsOf({ text }: SourceFile): string[] {
  const namesIn = (statement: SourceStatement): string[] => {
    const { keyword, name, body } = statement;
    if (keyword === 'role') return body.flatMap(namesIn).map((action) => `${String(name)}.${action}`);
    return keyword === 'action' && name && !isInit(statement) ? [name] : [];
  };
  return statementsIn(text).flatMap(namesIn);
}
