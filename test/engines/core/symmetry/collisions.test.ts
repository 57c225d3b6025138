/** There are only two hashes here, so a canonical form must not rest on them. */
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../../../support/random.js';
import { faultsInCanonicalForms, GROUPS } from './values.js';

vi.mock('../../../../engines/core/hash.js', async (original) => ({
  ...(await original()),
  mixed: (hash, word) => (hash + word) & 1,
}));

test.for(['two sets', 'the rotations of a ring', 'all of four, with no swap given'])(
  'forms are canonical under %s',
  (name) => {
    expect(faultsInCanonicalForms(GROUPS[name], seededRandom(4), 12)).toEqual([]);
  },
);
