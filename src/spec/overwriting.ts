/** Keeps an output from replacing an input of the run, a spec or a project file, whatever name leads to it. */
import { closeSync, openSync, readdirSync, readSync, statSync, type BigIntStats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '../../engines/evidence.js';
import type { Flag, FlagGrammar } from '../../engines/kit/flags.js';
import { pathFrom, placeOf, resolveDotDot } from '../../engines/kit/path.js';
import { isFile, linkTarget } from '../../engines/kit/source.js';
import { isAuxiliary, isOnRequest, isSwept } from '../../engines/registry.js';
import { isProjectFile, PROJECT_FILE } from './project-paths.js';

const OPENING_BYTES = 4096;
/** How each of rsm's reports starts. */
const REPORT =
  /^(\{\s*"(schema|schemaVersion|verdict|#meta)":|\{\s*"\$schema": "\S*sarif|<\?xml|<!doctype html|## rsm|digraph |stateDiagram)/;
const AUDIT_CHAIN = /^\{"entry": /;
/** A JSON machine may have any name that ends in .json. */
const MACHINE = /^\s*\{[^]*"(fields|initial|transitions|invariants)"\s*:/;

/** For a file that is to be emptied and written. `option` is what asks for it. */
export function assertReplaceable(option: string, file: string, inputs: string[]): void {
  const stats = statsOf(file);
  const harm =
    claimOn(file, inputs) ??
    (stats?.isFile() && stats.nlink > 1n ? 'a hard link, so another file would change with it' : undefined) ??
    (AUDIT_CHAIN.test(openingOf(file)) ? 'an audit chain' : undefined);
  if (harm) throw refusal(`${option} would overwrite`, file, harm);
}

/** For an audit chain, which is only added to. */
export function assertAppendable(file: string, inputs: string[]): void {
  const harm = claimOn(file, inputs);
  if (harm) throw refusal('the audit chain would be written to', file, harm);
}

/** An engine may create what it likes, such as a trace as a TLA+ module, but replace only what rsm's reports may. */
export function assertFlagsSpare(inputs: string[], flags: Flag[], grammar: FlagGrammar): void {
  const filesTo = (use: 'read' | 'write'): { name: string; path: string }[] =>
    flags.flatMap(({ name, values }) =>
      grammar.rule(name, values)?.file === use ? values.slice(-1).map((path) => ({ name, path })) : [],
    );
  for (const { name, path } of filesTo('write')) {
    for (const file of filesNamedAfter(path)) assertReplaceable(name, file, inputs);
    const inside = filesTo('read').find((read) => isSameFile(dirname(destinationOf(read.path)), path));
    if (inside) throw refusal(`${name} could overwrite`, inside.path, `read by ${inside.name}`);
  }
}

/** Whether the file holds something, and that is no report of an earlier run. */
export function holdsOtherThanReport(file: string): boolean {
  const opening = openingOf(file);
  return opening !== '' && !REPORT.test(opening);
}

/** What the file is, if that rules out writing to it. */
function claimOn(file: string, inputs: string[]): string | undefined {
  const names = namesAlong(file);
  if (names.some((name) => isSwept(name) || isOnRequest(name))) return 'a spec';
  if (names.some((name) => basename(name) === PROJECT_FILE && isFile(name) && isProjectFile(name)))
    return 'a project file';
  if (inputs.some((input) => isSameFile(input, file))) return 'used for something else in this run';
  if (isFile(file) && names.some(isAuxiliary)) return 'part of a spec';
  return holdsOtherThanReport(file) && MACHINE.test(openingOf(file)) ? 'a spec' : undefined;
}

function refusal(deed: string, file: string, what: string): Refusal {
  const through = linkTarget(file) === undefined ? '' : ` (a link to ${destinationOf(file)})`;
  return new Refusal('bad-usage', `${deed} ${file}${through}, which is ${what}`, { advice: 'Name another file.' });
}

/** The path, and then each that its symbolic links lead to. The last need not exist. */
function namesAlong(path: string): string[] {
  const names = new Set([placeOf(resolveDotDot(path))]);
  for (const name of names) {
    const target = linkTarget(name);
    if (target !== undefined) names.add(placeOf(pathFrom(dirname(name), target)));
  }
  return [...names];
}

function destinationOf(path: string): string {
  return namesAlong(path).at(-1) ?? path;
}

function isSameFile(a: string, b: string): boolean {
  const [first, second] = [statsOf(a), statsOf(b)];
  if (first && second) return first.dev === second.dev && first.ino === second.ino;
  return destinationOf(a) === destinationOf(b);
}

/** Engines number the files that they write, and add an ending where they miss one. */
function filesNamedAfter(path: string): string[] {
  const unnumbered = (name: string): string =>
    name.replace(/\{seq\}|\d+/g, '').replace(/(_liveness)?\.(dot|dump)$/, '');
  const takesNumber = (name: string): boolean => path.includes('{seq}') || !(isSwept(name) || isOnRequest(name));
  try {
    return readdirSync(dirname(path))
      .filter(
        (name) => name === basename(path) || (takesNumber(name) && unnumbered(name) === unnumbered(basename(path))),
      )
      .map((name) => join(dirname(path), name))
      .filter(isFile);
  } catch {
    return [];
  }
}

function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Empty for what is no regular file, since reading a pipe would take from it. */
function openingOf(path: string): string {
  if (!isFile(path)) return '';
  let descriptor: number | undefined;
  try {
    const buffer = Buffer.alloc(OPENING_BYTES);
    descriptor = openSync(path, 'r');
    return new TextDecoder().decode(buffer.subarray(0, readSync(descriptor, buffer)));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
