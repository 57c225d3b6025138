import type { Problem } from '../../evidence.js';
import { opening } from '../../kit/endings.js';

/** Quint throws on some sound specs, such as an instance of a module that imports others under a name. */
export function unflattened(modules: string, error: string): Problem {
  return {
    reason: 'unsupported',
    message: `Quint cannot flatten ${modules} into one`,
    advice:
      "Import the names that it misses directly. Or unset QUINT_BIN: rsm avoids this fault with Quint's npm package.",
    output: opening(error),
  };
}
