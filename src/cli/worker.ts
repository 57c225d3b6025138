import type { Command } from 'commander';
import { DEFAULT_PORT, HIGHEST_PORT } from '../../engines/checkers/tlc/distributed/settings.js';
import { SCHEMA_VERSION } from '../verdict/result.js';
import { parseDuration, wholeNumber, withJson, type Context, type RunFlags } from './options.js';

interface WorkerFlags extends Pick<RunFlags, 'timeout' | 'heap' | 'verbose'> {
  port?: number;
  advertise?: string;
  threads?: number;
}

const NOTE = `
There is no authentication: a worker runs what the server sends, and anyone who
reaches its ports can do the same. It exits 0 when the search has ended,
whatever was found, and 2 otherwise.`;

export function addWorkerCommand(program: Command, { output }: Context): void {
  withJson(program.command('worker'))
    .description('explore states for a TLC search that another machine serves')
    .argument('<host>', "the server's name or address")
    .option('--port <n>', `the server's port (default: ${DEFAULT_PORT})`, wholeNumber(1, HIGHEST_PORT))
    .option('--advertise <address>', 'the address at which the server reaches this machine')
    .option('--threads <n>', 'how many threads explore (default: one a core)', wholeNumber(1, 1024))
    .option('--heap <size>', 'the JVM heap, such as 8g')
    .option('--timeout <time>', 'give up after this long, such as 90s or 5m (default: never)', parseDuration)
    .option('--verbose', "show TLC's raw output on stderr")
    .addHelpText('after', NOTE)
    .action(async (host: string, { timeout, verbose, ...settings }: WorkerFlags) => {
      const { runWorker } = await import('../check/worker.js');
      await runWorker(host, {
        ...settings,
        timeoutMs: timeout,
        onOutput: verbose ? output.raw : undefined,
        onNotice: (notice) => output.note(notice),
      });
      const outcome = { schema: SCHEMA_VERSION, exitCode: 0, message: 'the search ended; the server has the verdict' };
      output.finish(outcome, () => [outcome.message]);
    });
}
