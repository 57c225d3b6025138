/** The modules that need no install. They give the results that TLC gives with its Java code. */
import { STANDARD_MODULES } from './standard.js';

const MODULES = new Map(Object.entries(STANDARD_MODULES));

/** TLC computes these with its own code, whatever a file of the same name says. */
export function isStandard(name: string): boolean {
  return Object.hasOwn(STANDARD_MODULES, name);
}

export function libraryText(name: string): string | undefined {
  const body = MODULES.get(name);
  return body === undefined ? undefined : `---- MODULE ${name} ----\n${body}\n====\n`;
}
