import { Refusal } from '../../evidence.js';
import type { Unsupported } from './failure.js';
import type { Specification } from './specification.js';

export function refusalOf({ message, site }: Unsupported, { locations }: Pick<Specification, 'locations'>): Refusal {
  return new Refusal('unsupported', `the built-in checker cannot check ${message}`, {
    location: locations[site] ?? undefined,
  });
}
