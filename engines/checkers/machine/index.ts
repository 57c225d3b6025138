import manifest from '../../../package.json' with { type: 'json' };
import type { Checker, Checkup, Job } from '../../checker.js';
import type { Evidence } from '../../evidence.js';
import { flagValue, grammarOf, hasFlag } from '../../kit/flags.js';
import { PROFILE_FLAG, PROFILE_RULE } from '../../kit/profile.js';
import { parseMachine } from '../../languages/machine/parse.js';
import type { Machine } from '../../languages/machine/spec.js';
import { explore } from './explore.js';
import { graphOf } from './graph.js';
import { conditionsOf, evidenceOf, PROPERTY_ADVICE, withOnly } from './report.js';

const grammar = grammarOf({
  [PROFILE_FLAG]: PROFILE_RULE,
  '--int-bound': { takes: 'value', valid: ['a whole number', /^\d{1,15}$/] },
  '--max-states': { takes: 'value', valid: ['a positive whole number', /^[1-9]\d{0,14}$/] },
});

function machineOf({ spec, flags }: Job): Machine {
  const [intBound, maxStates] = ['--int-bound', '--max-states'].map((name) => {
    const value = flagValue(flags, name);
    return value === undefined ? undefined : Number(value);
  });
  return parseMachine(spec, { intBound, maxStates });
}

async function examine(job: Job): Promise<Evidence> {
  const { mutant, proceed, heap } = job;
  const machine = mutant?.only === undefined ? machineOf(job) : withOnly(machineOf(job), mutant.only);
  const wantsProfile = hasFlag(job.flags, PROFILE_FLAG) && !mutant;
  const evidence =
    conditionsOf(machine).length > 0 || wantsProfile
      ? evidenceOf(machine, await explore(machine, proceed, heap, wantsProfile))
      : { properties: [] };
  return { ...evidence, propertyAdvice: PROPERTY_ADVICE, version: manifest.version };
}

const graph: Checker['graph'] = async (job, maxStates) => {
  const machine = machineOf(job);
  const evidence = await graphOf(
    { ...machine, maxStates: Math.min(maxStates, machine.maxStates) },
    job.proceed,
    job.heap,
  );
  return { ...evidence, version: manifest.version };
};

const checkup: Checkup = {
  name: 'machine',
  mode: 'check',
  remedy: 'Reinstall rsm.',
  inspect: () => Promise.resolve({ path: 'built in', version: manifest.version }),
  model: (outcome) => ({
    'ring.sm.json': JSON.stringify({
      fields: ['n'],
      initial: { n: 0 },
      transitions: [{ when: { n: 0 }, set: { n: { incr: outcome === 'passing' ? 1 : 2 } } }],
      invariants: { Small: { forbid: { n: 2 } } },
    }),
  }),
};

export const checker: Checker = {
  grammar: { ...grammar, inlineValues: true },
  help: `JSON machine (.sm.json), which checks the file's invariants and goal:
  --int-bound <n>   the largest integer that a field may hold (default: 64)
  --max-states <n>  the most states to visit (default: 20000000)`,
  inputs: () => ({ files: [] }),
  programs: () => [],
  examine,
  graph,
  checkup,
};
