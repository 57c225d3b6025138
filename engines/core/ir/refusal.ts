import { Refusal } from '../../evidence.js';
import { Meaningless, type Unsupported } from './failure.js';
import type { Specification } from './specification.js';

export function refusalOf(error: Unsupported, { locations }: Pick<Specification, 'locations'>): Refusal {
  const location = locations[error.site] ?? undefined;
  return error instanceof Meaningless
    ? new Refusal('parse-error', `this is ${error.message}`, { location })
    : new Refusal('unsupported', `the built-in checker cannot check ${error.message}`, { location });
}
