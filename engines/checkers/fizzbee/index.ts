import type { Checker, Checkup } from '../../checker.js';
import { companionsOf } from '../../languages/fizz/source.js';
import { examine } from './examine.js';
import { grammar } from './flags.js';
import { withMaxSteps } from './max-steps.js';
import { inspectFizz, programs, REMEDY } from './tool.js';

const checkup: Checkup = {
  name: 'fizzbee',
  mode: 'check',
  remedy: REMEDY,
  inspect: (host) => Promise.resolve(inspectFizz(host)),
  model: (outcome) => ({
    'ring.fizz': [
      'action Init:',
      '    n = 0',
      'atomic action Step:',
      '    n = (n + 1) % 3',
      'always assertion Small:',
      `    return n < ${outcome === 'passing' ? 3 : 2}`,
    ].join('\n'),
  }),
};

export const checker: Checker = {
  grammar,
  help: `FizzBee (.fizz), which checks the spec's assertions:
  --max-steps <n>  search only runs of up to n actions, as max_actions does
  --simulation     take random runs, which can find a bug but never pass`,
  inputs: ({ spec, sources }) => ({ files: companionsOf(spec, sources) }),
  programs,
  examine: (job) => examine(withMaxSteps(job)),
  graph: async (job, maxStates) => (await import('./explore.js')).explore(withMaxSteps(job), maxStates),
  checkup,
};
