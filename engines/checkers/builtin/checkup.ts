import manifest from '../../../package.json' with { type: 'json' };
import type { Checkup } from '../../checker.js';

/** How `rsm doctor` examines the built-in checker on one language. */
export function builtinCheckup(model: Checkup['model']): Checkup {
  return {
    name: 'builtin',
    mode: 'verify',
    remedy: 'Reinstall rsm.',
    inspect: () => Promise.resolve({ path: 'built in', version: manifest.version }),
    model,
  };
}
