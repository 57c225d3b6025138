/** Finds the files of a Quint spec. */
import { dirname, join, relative, resolve } from 'node:path';
import type { Flag } from '../../kit/flags.js';
import { pathFrom, placeOf } from '../../kit/path.js';
import { blank, type SourceFile } from '../../kit/source.js';
import { Sources } from '../../kit/sources.js';
import type { Outline, Surroundings, Task } from '../../language.js';

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"[^"]*"/g;
const IMPORT_OR_STRING = /(\bfrom\s*)?"([^"]*)"/g;
const DECLARED_INVARIANT = /\binvariant\s+\w+/;
/** `import M(N = 2).*`, which brings the invariants of M with it. */
const OPEN_INSTANCE = /\)\s*\.\s*\*/;

function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_STRING, (match) => (match.startsWith('"') ? match : blank(match)));
}

export interface QuintFile extends SourceFile {
  /** Where each import leads that Quint, which knows nothing of links, would look for in another place. */
  detours?: Record<string, string>;
}

/** Each name as it is written, with its file. Where `..` leaves a linked folder, Quint's own reading comes second. */
function namedIn({ path, text }: SourceFile, sources: Sources): [name: string, path: string][] {
  const folder = dirname(path);
  return [...withoutComments(text).matchAll(IMPORT_OR_STRING)].flatMap(([, from, name = '']) => {
    const found = from && [pathFrom(folder, `./${name}.qnt`), join(folder, `${name}.qnt`)].find(sources.has);
    return found ? [[name, found]] : [];
  });
}

function importsOf(file: SourceFile, sources: Sources): string[] {
  return namedIn(file, sources).map(([, path]) => path);
}

/** The spec first. */
export function filesOf(spec: SourceFile, sources: Sources): QuintFile[] {
  const files = sources.withImports(spec, (file) => importsOf(file, sources));
  const known = new Map(files.map(({ path }) => [placeOf(path), path]));
  return files.map((file) => {
    const detours = namedIn(file, sources)
      .map(([name, path]) => [name, known.get(placeOf(path)) ?? path] as const)
      .filter(([name, path]) => resolve(path) !== resolve(join(dirname(file.path), `${name}.qnt`)));
    return detours.length > 0 ? { ...file, detours: Object.fromEntries(detours) } : file;
  });
}

/** The text for a copy of the folders, which has no links: each import goes straight to its file. */
export function withDirectImports({ path, text, detours = {} }: QuintFile): string {
  let direct = text;
  for (const { 1: from, 2: name = '', index } of [...withoutComments(text).matchAll(IMPORT_OR_STRING)].reverse()) {
    if (!from || !Object.hasOwn(detours, name)) continue;
    const start = index + from.length + 1;
    const route = relative(dirname(path), String(detours[name])).replace(/\.qnt$/, '');
    direct = direct.slice(0, start) + route + direct.slice(start + name.length);
  }
  return direct;
}

/** What a process that loads Quint is told of a spec. */
export interface Subject {
  /** The spec first. */
  files: SourceFile[];
  flags: Flag[];
  mutant?: { original: SourceFile[]; only?: string };
}

export function subjectOf({ spec, sources, flags }: Task, mutant?: { original: Sources; only?: string }): Subject {
  const files = filesOf(spec, sources);
  return {
    files,
    flags,
    mutant: mutant && { ...mutant, original: files.map((file) => ({ ...file, ...mutant.original.read(file.path) })) },
  };
}

function codeOf({ text }: SourceFile): string {
  return text.replace(COMMENT_OR_STRING, ' ');
}

export function declaresInvariant(file: SourceFile): boolean {
  return DECLARED_INVARIANT.test(codeOf(file));
}

export function declaresTest(file: SourceFile): boolean {
  return /\brun\s+\w*Test\b/.test(codeOf(file));
}

export function outline(file: SourceFile, { sources }: Surroundings): Outline {
  // A module with constants cannot run until another gives them values.
  const runnable = codeOf(file)
    .split(/\bmodule\b/)
    .filter((module) => !/\bconst\b/.test(module));
  const declares = (module: string): boolean =>
    DECLARED_INVARIANT.test(module) || (OPEN_INSTANCE.test(module) && filesOf(file, sources).some(declaresInvariant));
  return { role: runnable.some(declares) ? 'spec' : 'module', imports: importsOf(file, sources) };
}

export function propertyPattern(name: string): string {
  return `(pure +)?(val|def|invariant|temporal) +${name}\\b`;
}
