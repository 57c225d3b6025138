/** Where engines live in the tools folder. */
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export interface InstalledCopy {
  path: string;
  version: string | null;
}

export const PINNED_VERSIONS: Record<string, string> = {
  fizzbee: '0.5.2',
  quint: '0.35.0',
  apalache: '0.62.4',
  tlc: '1.7.4',
};

export function toolsFolder(): string {
  return resolve(process.env.RSM_TOOLS_DIR || process.env.LOOPKIT_TOOLS_DIR || join(homedir(), '.loopkit', 'tools'));
}

/** The places in the tools folder where a tool may be, best first. */
export function installedCopies(id: string): InstalledCopy[] {
  const at = (...parts: string[]): InstalledCopy => ({ path: join(toolsFolder(), ...parts), version: null });
  if (id === 'tlc') return [at('tlaplus', 'tla2tools.jar')];
  if (id === 'quint') return [at('quint', 'node_modules', '.bin', 'quint')];
  if (id !== 'fizzbee' || !existsSync(at('fizzbee').path)) return [];
  return readdirSync(at('fizzbee').path).map((release) => at('fizzbee', release, 'fizz'));
}
