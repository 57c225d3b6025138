import type { Engine } from './engine.js';

export interface Registration {
  name: string;
  /** The endings, in lower case, of the files that a sweep takes. */
  swept: string[];
  /** Those that it reads only when asked: by name, or with `--include`. */
  onRequest?: string[];
  load(): Promise<{ engine: Engine }>;
}

export const ENGINES: readonly Registration[] = [
  { name: 'machine', swept: ['.sm.json'], onRequest: ['.json'], load: () => import('./machine/index.js') },
  { name: 'fizzbee', swept: ['.fizz'], load: () => import('./fizzbee/index.js') },
  { name: 'quint', swept: ['.qnt'], load: () => import('./quint/index.js') },
  { name: 'tlc', swept: ['.tla', '.cfg'], load: () => import('./tlc/index.js') },
  { name: 'lean', swept: [], onRequest: ['.lean'], load: () => import('./lean/index.js') },
];

export function endingsOf({ swept, onRequest = [] }: Registration): string[] {
  return [...swept, ...onRequest];
}

export function registrationFor(file: string): Registration | undefined {
  return ENGINES.find((registration) => endsInOneOf(file, endingsOf(registration)));
}

export function isSwept(file: string): boolean {
  return ENGINES.some(({ swept }) => endsInOneOf(file, swept));
}

function endsInOneOf(file: string, endings: string[]): boolean {
  return endings.some((ending) => file.toLowerCase().endsWith(ending));
}
