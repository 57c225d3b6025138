import type { Checker } from '../../checker.js';
import { grammarFor } from './flags.js';
import { sample } from './sample.js';
import { checkupModel, inputs, inSession } from './session.js';
import { inspectQuint, locateEvaluator, locateQuint, QUINT_REMEDY, quintFiles } from './tools.js';

export const checker: Checker = {
  grammar: grammarFor('check'),
  help: `Quint (.qnt), which checks the declared invariants and those that you name:
  --invariant <names>           the conditions that every state must meet: a,b
  --temporal <names>            temporal properties, which sampling cannot check
  --inductive-invariant <name>  on apalache, prove it for every depth
  --max-steps <n>               search only runs of up to n steps; without it,
                                builtin has no limit, and apalache stops at 10
  --main <module>               the module, if it is not named as the file is
  --init <action>               the first action (default: init)
  --step <action>               the action for each later step (default: step)
  --max-samples <n>             under check, how many runs (default: 10000)
  --seed <n>                    under check, repeat the runs of an earlier one`,
  inputs,
  programs(locator) {
    const quint = locateQuint(locator);
    return [...quintFiles(quint), locateEvaluator(locator, quint)?.path ?? []].flat();
  },
  examine: (job) => inSession(job, sample),
  checkup: {
    name: 'quint',
    mode: 'check',
    remedy: QUINT_REMEDY,
    samples: true,
    model: checkupModel,
    inspect: inspectQuint,
  },
};
