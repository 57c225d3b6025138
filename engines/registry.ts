/** Which checkers take which language. Each is loaded only when it is needed. */
import type { AnatomyReader } from './anatomy.js';
import type { Checker, Mode } from './checker.js';
import type { Language } from './language.js';
import type { Mutator } from './mutation.js';

export interface CheckerEntry {
  name: string;
  /** Roughly, for a small spec. It only orders a sweep. */
  typicalMs: number;
  /** It searches in rsm's own process. */
  inProcess?: boolean;
  /** To it a spec is data: it reads no file and runs no program for one. */
  takesData?: boolean;
  /** It cannot pass a spec, so `verify` takes the next. */
  samples?: boolean;
  /** The flags and environment variables that ask for this very checker, so that none stands in for it. */
  namedBy?: string[];
  load(): Promise<{ checker: Checker }>;
  /** Takes the place of `load` when nobody asked for it by name, so that a flag may still choose. */
  loadUnasked?: CheckerEntry['load'];
}

export interface LanguageEntry {
  name: string;
  /** The endings, in lower case, of the files that a sweep takes. */
  swept?: string[];
  /** Those that a sweep takes only with `--include`. */
  onRequest?: string[];
  /** Those that are read only when a check names the file. */
  byName?: string[];
  /** The endings of files that are no specs, but that a spec reads without a flag to name them. */
  auxiliary?: string[];
  /** A spec is data: checking it executes nothing, and reads no other file. */
  isData?: boolean;
  load(): Promise<{ language: Language }>;
  loadMutator?(): Promise<{ mutator: Mutator }>;
  loadAnatomy?(): Promise<{ anatomyOf: AnatomyReader }>;
  /** The default first. */
  checkers: [CheckerEntry, ...CheckerEntry[]];
}

export const LANGUAGES: readonly LanguageEntry[] = [
  {
    name: 'JSON machine',
    swept: ['.sm.json'],
    byName: ['.json'],
    isData: true,
    load: () => import('./languages/machine/index.js'),
    loadMutator: () => import('./languages/machine/mutator.js'),
    loadAnatomy: () => import('./languages/machine/anatomy.js'),
    checkers: [{ name: 'machine', typicalMs: 5, inProcess: true, load: () => import('./checkers/machine/index.js') }],
  },
  {
    name: 'SMT-LIB',
    onRequest: ['.smt2'],
    isData: true,
    load: () => import('./languages/smt/index.js'),
    checkers: [{ name: 'z3', typicalMs: 1000, load: () => import('./checkers/z3/index.js') }],
  },
  {
    name: 'FizzBee',
    swept: ['.fizz'],
    auxiliary: ['fizz.yaml', '.star'],
    load: () => import('./languages/fizz/index.js'),
    loadMutator: () => import('./languages/fizz/mutator.js'),
    loadAnatomy: () => import('./languages/fizz/anatomy.js'),
    checkers: [{ name: 'fizzbee', typicalMs: 400, load: () => import('./checkers/fizzbee/index.js') }],
  },
  {
    name: 'Quint',
    swept: ['.qnt'],
    load: () => import('./languages/quint/index.js'),
    loadMutator: () => import('./languages/quint/mutator.js'),
    checkers: [
      { name: 'quint', typicalMs: 3000, samples: true, load: () => import('./checkers/quint/index.js') },
      {
        name: 'apalache',
        typicalMs: 3000,
        namedBy: ['--backend', '--apalache-config', '--tlc-config', '--inductive-invariant'],
        load: async () => ({ checker: (await import('./checkers/apalache/backends.js')).apalache }),
        loadUnasked: () => import('./checkers/apalache/index.js'),
      },
      {
        name: 'tlc',
        typicalMs: 6000,
        load: async () => ({ checker: (await import('./checkers/apalache/backends.js')).tlc }),
      },
      {
        name: 'builtin',
        typicalMs: 1000,
        takesData: true,
        namedBy: ['--deadlock', '--profile', '--symmetry'],
        load: () => import('./checkers/builtin/index.js'),
      },
    ],
  },
  {
    name: 'TLA+',
    swept: ['.tla', '.cfg'],
    auxiliary: ['.jar', '.class'],
    load: async () => {
      const tla = await import('./languages/tla/index.js');
      await tla.loadGrammar();
      return tla;
    },
    loadMutator: () => import('./languages/tla/mutate/index.js'),
    loadAnatomy: () => import('./languages/tla/anatomy.js'),
    checkers: [
      {
        name: 'tlc',
        typicalMs: 800,
        namedBy: ['TLA2TOOLS_JAR'],
        load: () => import('./checkers/tlc/second-opinion.js'),
      },
      { name: 'apalache', typicalMs: 4000, load: () => import('./checkers/apalache-tla/index.js') },
      {
        name: 'builtin',
        typicalMs: 300,
        takesData: true,
        namedBy: ['--profile'],
        load: () => import('./checkers/builtin/tla.js'),
      },
    ],
  },
  {
    name: 'Lean',
    onRequest: ['.lean'],
    auxiliary: ['lean-toolchain'],
    load: () => import('./languages/lean/index.js'),
    checkers: [{ name: 'lean', typicalMs: 2500, load: () => import('./checkers/lean/index.js') }],
  },
];

export function endingsOf({ swept = [], onRequest = [], byName = [] }: LanguageEntry): string[] {
  return [...swept, ...onRequest, ...byName];
}

export function languageOf(file: string): LanguageEntry | undefined {
  return LANGUAGES.find((language) => endsInOneOf(file, endingsOf(language)));
}

export function defaultChecker({ checkers }: LanguageEntry, mode: Mode): CheckerEntry {
  const entry = checkers.find(({ samples }) => mode === 'check' || !samples) ?? checkers[0];
  return entry.loadUnasked ? { ...entry, load: entry.loadUnasked } : entry;
}

export function builtinChecker({ checkers }: LanguageEntry): CheckerEntry | undefined {
  return checkers.find(({ name }) => name === 'builtin');
}

export function loadCheckers(): Promise<Checker[]> {
  return Promise.all(LANGUAGES.flatMap(({ checkers }) => checkers).map(async (each) => (await each.load()).checker));
}

export function isSwept(file: string): boolean {
  return LANGUAGES.some(({ swept }) => endsInOneOf(file, swept));
}

export function isOnRequest(file: string): boolean {
  return LANGUAGES.some(({ onRequest }) => endsInOneOf(file, onRequest));
}

export function isAuxiliary(file: string): boolean {
  return LANGUAGES.some(({ auxiliary }) => endsInOneOf(file, auxiliary));
}

function endsInOneOf(file: string, endings: string[] = []): boolean {
  return endings.some((ending) => file.toLowerCase().endsWith(ending));
}
