import type { Command } from 'commander';
import { counted } from '../../engines/kit/text.js';
import { collect, parseDuration, wholeNumber, withJson, type Context, type RunFlags } from './options.js';

const TICK_MS = 1000;

type AdoptFlags = Pick<RunFlags, 'timeout' | 'lib'> & { jobs?: number; accept?: boolean };

export function addAdoptCommand(program: Command, { output }: Context): void {
  withJson(program.command('adopt'))
    .description('run the models under a folder, and record in rsm.json what a sweep must expect')
    .argument('<dir>', 'the folder of specs')
    .option('--accept', 'expect the violations that it finds or has found; without it, they keep the gate red')
    .option('--timeout <time>', 'the limit for each model, such as 90s or 5m (default: 5m)', parseDuration)
    .option('--lib <path>', 'a folder or a jar of TLA+ modules; repeatable', collect)
    .option('--jobs <n>', 'the most models at once (default: from cores and memory)', wholeNumber(1))
    .action(async (folder: string, { timeout, lib, jobs, accept }: AdoptFlags) => {
      const [{ adopt }, { renderAdopted, renderAdoption }] = await Promise.all([
        import('../sweep/adopt/adopt.js'),
        import('../report/adopt.js'),
      ]);
      let status = 'looking for models';
      const timer = setInterval(() => output.status(`adopting: ${status}`), TICK_MS);
      const adoption = await adopt(folder, {
        timeoutMs: timeout,
        libraries: lib,
        jobs,
        accept,
        onWait: () => output.note('waiting for another rsm adopt of this folder to end'),
        onAdopted: (adopted) => output.progress([renderAdopted(adopted, output.palette)]),
        onDone: (done, total) => (status = `${done} of ${counted(total, 'model')} done`),
      }).finally(() => clearInterval(timer));
      output.finish(adoption, () => renderAdoption(adoption, output.palette));
    });
}
