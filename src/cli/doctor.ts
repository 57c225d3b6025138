import type { Command } from 'commander';
import { renderClosing } from '../report/closing.js';
import { renderDiagnosis } from '../report/doctor.js';
import { checkOptions, withEngineOptions, type Context, type RunFlags } from './options.js';

export function addDoctorCommand(program: Command, context: Context): void {
  const { output } = context;
  withEngineOptions(program.command('doctor'))
    .description('run a passing and a failing model on each engine')
    .argument('[engine...]', 'the engines to examine (default: all)')
    .action(async (names: string[], flags: RunFlags) => {
      const { doctor } = await import('../setup/doctor.js');
      const result = await doctor(names, {
        ...checkOptions(flags, [], { output, words: [], passThrough: [] }),
        onDiagnosis: (diagnosis) => output.progress(renderDiagnosis(diagnosis, output.palette)),
      });
      output.finish(result, () => renderClosing('DOCTOR', result, output.palette));
    });
}
