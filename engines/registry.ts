import type { Engine } from './engine.js';

export interface Registration {
  name: string;
  /** The endings of the files that it reads, in lower case. */
  endings: string[];
  load(): Promise<{ engine: Engine }>;
}

export const ENGINES: readonly Registration[] = [
  { name: 'fizzbee', endings: ['.fizz'], load: () => import('./fizzbee/index.js') },
  { name: 'quint', endings: ['.qnt'], load: () => import('./quint/index.js') },
  { name: 'tlc', endings: ['.tla', '.cfg'], load: () => import('./tlc/index.js') },
];

export function registrationFor(file: string): Registration | undefined {
  const name = file.toLowerCase();
  return ENGINES.find(({ endings }) => endings.some((ending) => name.endsWith(ending)));
}
