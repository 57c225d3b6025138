import { family, type Case } from './case.js';
import { FIZZ_PASS, FIZZ_SPEC } from './fizzbee.js';

const { honest, lie } = family('sweep', { 'a.fizz': FIZZ_SPEC, 'more/b.fizz': FIZZ_SPEC }, ['check-all', '.', '2']);

export const SWEEP_CASES: Case[] = [
  honest('two passing specs', FIZZ_PASS, ['PASS']),
  lie('an empty folder', FIZZ_PASS, ['ERROR', 'bad-input'], { files: {}, args: ['check-all', '.'] }),
  lie('a missing folder', FIZZ_PASS, ['ERROR', 'bad-input'], { args: ['check-all', 'gone'] }),
  lie('a wrong count', FIZZ_PASS, ['ERROR', 'bad-input'], { args: ['check-all', '.', '3'] }),
  lie('a count that is no number', FIZZ_PASS, ['ERROR', 'bad-usage'], { args: ['check-all', '.', 'two'] }),
  lie('a buggy twin that passes', FIZZ_PASS, ['VIOLATION'], {
    files: { 'a.fizz': FIZZ_SPEC, 'a-buggy.fizz': FIZZ_SPEC },
  }),
  lie('a model that shrank', FIZZ_PASS, ['VIOLATION'], {
    files: { 'a.fizz': FIZZ_SPEC, 'b.fizz': `# EXPECT-STATES: 19\n${FIZZ_SPEC}` },
  }),
];
