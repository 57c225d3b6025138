/** Every case that was written for TLC, on the built-in checker. It needs no Java. */
import { expect, test } from 'vitest';
import { CASES, expectVerdictOf } from '../../../support/corpus.js';
import { intercept } from '../../../support/interception.js';

/** What the message must name, for each case that the built-in checker refuses. */
const REFUSED = {
  'always-in-spec': /does not have the form/,
  'continue-after-violation': /-continue/,
  'depth-without-simulate': /-depth/,
  'dfid-cut-short': /-dfid/,
  'dfid-finishes': /-dfid/,
  'random-element': /RandomElement/,
  'random-in-infix': /RandomElement/,
  'random-operator-in-import': /Random/,
  simulate: /-simulate/,
  'simulated-liveness-false-alarm': /-simulate/,
  'time-constraint': /TLCGet\("duration"\)/,
  'tlcset-exit': /TLCSet/,
  'tlcset-exit-in-init': /TLCSet/,
  'tlcset-exit-in-next': /TLCSet/,
};

const UNSOUND = { expect: 'UNPROVEN', reason: 'unsound-setting' };

/** Where the case's own expectation is a limit of TLC, or rests on a second search that only TLC makes. */
const OTHERWISE = {
  'composition-conjoined': { expect: 'VIOLATION', property: 'Inv', steps: 1 },
  'empty-window-counted-twice': { expect: 'PASS', states: 5 },
  'guard-real-lasso-under-symmetry': UNSOUND,
  'many-fairness-in-property': { expect: 'VIOLATION', property: 'ReachesOrchard' },
  'many-strong-fairness': { expect: 'VIOLATION', property: 'Settles' },
  'symmetry-fakes-liveness': UNSOUND,
  'tlaps-missing': { expect: 'PASS' },
};

for (const testCase of CASES.filter(({ id }) => id.startsWith('tlc/'))) {
  const name = testCase.id.slice('tlc/'.length);
  test(`built-in checker: ${testCase.id}`, async () => {
    const args = [...testCase.args, '--engine', 'builtin'];
    const result = await intercept({ ...testCase, args }, ({ argv }) => {
      throw new Error(`it started ${argv.join(' ')}`);
    });
    if (REFUSED[name]) {
      expect(result).toMatchObject({ verdict: 'ERROR', message: expect.stringMatching(REFUSED[name]) });
      expect(`${result.message} ${result.advice}`).toContain('--engine tlc');
    } else {
      // Each checker has its own words.
      expectVerdictOf(OTHERWISE[name] ?? { ...testCase, says: undefined }, result);
    }
  });
}
