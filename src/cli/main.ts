/** The command line's entry. Exit 1 means a counterexample, so every other failure is steered to 2 here. */
import { constants } from 'node:os';
import { Command, CommanderError } from 'commander';
import { Refusal, type Problem } from '../../engines/evidence.js';
import manifest from '../../package.json' with { type: 'json' };
import { failedDiff } from '../diff/summary.js';
import { failedMutation } from '../mutate/summary.js';
import { printable } from '../report/text.js';
import { failedSweep } from '../sweep/summary.js';
import { judge } from '../verdict/judge.js';
import { DISK_FULL, isDiskFull, problemOf } from '../verdict/problem.js';
import { EXIT_CODES } from '../verdict/result.js';
import { addAdoptCommand } from './adopt.js';
import { addAgentCommands } from './agent.js';
import { addAuditCommand } from './audit.js';
import { addCacheCommand } from './cache.js';
import { addCheckCommands } from './check.js';
import { addConformCommand } from './conform.js';
import { addDiffCommand } from './diff.js';
import { addDoctorCommand } from './doctor.js';
import { addExploreCommand } from './explore.js';
import { addGraphCommands } from './graph.js';
import { addInitCommand } from './init.js';
import { addInstallCommand } from './install.js';
import { addMergeCommand } from './merge.js';
import { addMutateCommand } from './mutate.js';
import type { Context } from './options.js';
import { Output } from './output.js';
import { addReachCommand } from './reach.js';
import { addReplayCommand } from './replay.js';
import { addSelftestCommand } from './selftest.js';
import { addSimulateCommand } from './simulate.js';
import { addSkillCommand } from './skill.js';
import { addSweepCommands } from './sweep.js';
import { addWorkerCommand } from './worker.js';

const COMMANDS = [
  addCheckCommands,
  addSweepCommands,
  addReachCommand,
  addSimulateCommand,
  addExploreCommand,
  addGraphCommands,
  addReplayCommand,
  addConformCommand,
  addMergeCommand,
  addMutateCommand,
  addDiffCommand,
  addAdoptCommand,
  addInitCommand,
  addWorkerCommand,
  addInstallCommand,
  addDoctorCommand,
  addSelftestCommand,
  addAgentCommands,
  addAuditCommand,
  addCacheCommand,
  addSkillCommand,
];

export async function main(argv: string[]): Promise<void> {
  const separator = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const own = argv.slice(0, separator);
  const passThrough = argv.slice(separator + 1);
  const output = new Output(own.includes('--json'));
  const command = own.find((word) => !word.startsWith('-')) ?? '';

  const fail = (error: unknown, exitCode: number = EXIT_CODES.ERROR): void => {
    const fault = problemOf(error);
    const partial = fault.reason === 'interrupted' ? output.partial?.(fault) : undefined;
    if (partial) return output.finish({ ...partial.outcome, exitCode }, () => partial.lines);
    const outcome = failureOf(command, fault);
    output.finish({ ...outcome, exitCode }, () => [`rsm: ${printable(fault.message)}`], process.stderr);
  };
  exitOnDisaster(fail);

  try {
    const program = createProgram({ output, words: argv, passThrough });
    if ((command === '' && !own.includes('--version')) || own.includes('-h') || own.includes('--help'))
      await (await import('./help/index.js')).addHelp(program, command);
    await program.parseAsync(own, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    if (!output.publish && own.some((word) => word.startsWith('--report'))) {
      const { failureReporter } = await import('./failed-reports.js');
      const report = await failureReporter(command, own, passThrough);
      output.publish = (failure) => (report(failure), []);
    }
    fail(error instanceof CommanderError ? usageError(error) : error);
  }
}

/** In the shape that the command gives. */
function failureOf(command: string, fault: Problem): object {
  if (command === 'diff') return failedDiff(fault);
  if (command === 'mutate') return failedMutation(fault);
  return /-all$|^merge$/.test(command) ? failedSweep(fault) : judge({ fault }, { spec: null, engine: null });
}

export function createProgram(context: Context): Command {
  const program = new Command('rsm')
    .description('Runs a spec on the right checker and gives one verdict, with no unearned PASS.')
    .version(manifest.version, '--version', 'print the version')
    .helpOption('-h, --help', 'show this help')
    .helpCommand(false)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => undefined });
  for (const add of COMMANDS) add(program, context);
  return program;
}

function usageError({ code, message }: CommanderError): Refusal {
  const cause =
    code === 'commander.help' ? 'a command is needed' : message.replace(/^error: /, '').replaceAll('\n', ' ');
  return new Refusal('bad-usage', cause);
}

/** Exiting runs the clean-up that kills every engine and removes every workspace. */
function exitOnDisaster(fail: (error: unknown, exitCode: number) => void): void {
  const exit = (error: unknown, exitCode: number = EXIT_CODES.ERROR): never => {
    fail(error, exitCode);
    return process.exit(exitCode);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () =>
      exit(new Refusal('interrupted', `interrupted by ${signal}`), 128 + constants.signals[signal]),
    );
  }
  process.on('uncaughtException', (error) => exit(error));
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    const { code = 'closed' } = error;
    process.stderr.write(`rsm: cannot write to stdout (${code})${isDiskFull(error) ? `: ${DISK_FULL}` : ''}\n`);
    process.exit(EXIT_CODES.ERROR);
  });
  // Warnings and progress can be lost without harm to the verdict.
  process.stderr.on('error', () => undefined);
}
