import type { Command } from 'commander';
import { samplingArgs } from '../check/sampling.js';
import { performCheck, pickSpec, type CheckFlags } from './check.js';
import { withRunOptions, type Context } from './options.js';

type SimulateFlags = CheckFlags & { maxSamples?: string; maxSteps?: string; seed?: string };

export function addSimulateCommand(program: Command, context: Context): void {
  withRunOptions(program.command('simulate'))
    .description('look for a violation in random runs, of a model of any size')
    .argument('<spec>', 'a Quint, TLA+ or PlusCal spec')
    .argument('[args...]', "flags such as --invariant, --step or -config, which replace those in the spec's header")
    .option('--max-samples <n>', 'the number of runs (default: 10000)')
    .option('--max-steps <n>', 'the most steps in a run (default: 100)')
    .option('--seed <n>', 'repeats the runs of an earlier simulation (default: a fresh one, which is reported)')
    .option('--model <name>', 'the model of rsm.json, where the spec has several')
    .action(async (first: string, rest: string[], flags: SimulateFlags) => {
      const { spec, args } = await pickSpec([first, ...rest]);
      return performCheck(
        { spec, args: [...samplingArgs(flags), ...args], mode: 'verify', question: { kind: 'simulate' } },
        flags,
        context,
      );
    });
}
