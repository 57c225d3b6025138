/** The modules that need no install. They give the results that TLC gives with its Java code. */
import { APALACHE_MODULES } from './apalache.js';
import { COLLECTION_MODULES } from './collections.js';
import { GRAPH_MODULES } from './graphs.js';
import { NUMBER_MODULES } from './numbers.js';
import { OUTPUT_MODULES } from './output.js';
import { PROOF_MODULES } from './proofs.js';
import { BASIC_MODULES, PRIVATE_MODULES, STANDARD_MODULES } from './standard.js';

export const LIBRARY = new Map(
  [
    STANDARD_MODULES,
    COLLECTION_MODULES,
    GRAPH_MODULES,
    NUMBER_MODULES,
    OUTPUT_MODULES,
    PROOF_MODULES,
    APALACHE_MODULES,
  ].flatMap((group) => Object.entries(group)),
);

/** TLC computes these with its own code, whatever a file of the same name says. */
export const isBasic = (name: string): boolean => Object.hasOwn(BASIC_MODULES, name);
export const isPrivate = (name: string): boolean => Object.hasOwn(PRIVATE_MODULES, name);
export const comesWithTlc = (name: string): boolean => isBasic(name) || Object.hasOwn(STANDARD_MODULES, name);

export function wordsOf(list = ''): string[] {
  return list.match(/\S+/g) ?? [];
}

export function moduleText(name: string, ...units: string[]): string {
  return `---- MODULE ${name} ----\n${units.join('\n')}\n====\n`;
}

/** Of CommunityModules: the one that `rsm install` gets, or 2025.09. */
export type Release = 'newer' | 'older';

/** The start of a definition that is not local, and not inside another. */
const EXPORTED = /^ {0,6}(\w+)(?=(?:\(.*?\)|\[.*?\])? ==)/gm;

export function operatorsOf(name: string): string[] {
  const text = isBasic(name) ? BASIC_MODULES[name] : LIBRARY.get(name)?.text;
  return text?.match(EXPORTED)?.map((start) => start.trim()) ?? [];
}

export const additionsTo = (name: string): string[] => wordsOf(LIBRARY.get(name)?.added);

export function passedOnBy(name: string, release: Release = 'newer'): string[] {
  return wordsOf(LIBRARY.get(name)?.passesOn).filter(
    (each) => release === 'newer' || !additionsTo(name).includes(each),
  );
}

/** The module as a spec imports it. */
export function publicText(name: string, release: Release): string | undefined {
  if (isBasic(name)) return moduleText(name, BASIC_MODULES[name] ?? '');
  if (!LIBRARY.has(name)) return undefined;
  const definitions = definitionsOf(name).replace(EXPORTED, (start, operator: string) =>
    release === 'older' && additionsTo(name).includes(operator) ? `LOCAL ${operator}` : start,
  );
  // What it passes on may be a user's copy, and comes last so that no definition here can depend on that.
  return moduleText(name, definitions, ...passedOnBy(name, release).map((each) => `INSTANCE ${each}`));
}

/** A module that no spec can name: a private one, or just the definitions of another, with its local ones. */
export function privateText(name: string): string {
  return moduleText(name, PRIVATE_MODULES[name] ?? definitionsOf(name).replace(/LOCAL (?!INSTANCE)/g, ''));
}

function definitionsOf(name: string): string {
  const { text } = LIBRARY.get(name) ?? {};
  return text === undefined ? '' : `LOCAL INSTANCE Common\n${text}`;
}
