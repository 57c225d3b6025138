import type { Command } from 'commander';
import { performCheck, type CheckFlags } from './check.js';
import { withRunOptions, type Context } from './options.js';

export function addReachCommand(program: Command, context: Context): void {
  withRunOptions(program.command('reach'))
    .description('find a shortest way to a state in which an expression is true')
    .argument('<spec>', 'a Quint, TLA+ or PlusCal spec')
    .argument('<expression>', "a condition on one state, in the spec's language")
    .argument('[args...]', "flags such as --max-steps, --step or -config, which replace those in the spec's header")
    .option('--model <name>', 'the model of rsm.json, where the spec has several')
    .action((spec: string, expression: string, args: string[], flags: CheckFlags) =>
      performCheck(
        { spec, args, mode: 'verify', question: { kind: 'reach', conditions: [expression] } },
        flags,
        context,
      ),
    );
}
