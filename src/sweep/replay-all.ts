/** Replays each model under a folder through the driver that rsm.json names. Nothing else in rsm reads that key. */
import { dirname } from 'node:path';
import { Refusal } from '../../engines/evidence.js';
import { resolveDotDot } from '../../engines/kit/path.js';
import { counted } from '../../engines/kit/text.js';
import type { ReplayOptions } from '../conform/replay-types.js';
import { replaySpec } from '../conform/replay.js';
import { discover } from '../spec/discovery.js';
import { PROJECT_FILE } from '../spec/project.js';
import { identityOf, labelOf } from '../verdict/label.js';
import { problemOf } from '../verdict/problem.js';
import { runsOf } from './runs.js';
import { failedSweep, summarise } from './summary.js';
import type { SweepEntry, SweepOptions, SweepResult } from './types.js';

export type ReplayAllOptions = Omit<ReplayOptions, 'path' | 'shard'> & Pick<SweepOptions, 'exclude' | 'onResult'>;

/** Never rejects. The drivers take turns, since they may share a port or a database. */
export async function replayAll(given: string, options: ReplayAllOptions = {}): Promise<SweepResult> {
  const folder = resolveDotDot(given);
  try {
    const discovery = await discover(folder, { ...options, mode: 'verify' });
    const { project } = discovery;
    const specs = discovery.specs.filter(({ model }) => model?.driver);
    if (!project || specs.length === 0) {
      const message = `no model under ${folder} has a "driver" in ${project?.path ?? PROJECT_FILE}`;
      const exception = project?.models.some(({ driver }) => driver) ? ', apart from those that are left out' : '';
      const refusal = new Refusal('bad-input', `${message}${exception}, so there is nothing to replay`);
      return { ...failedSweep(problemOf(refusal), discovery), isReplay: true };
    }
    const results: SweepEntry[] = [];
    for (const { path, model, identity, settings } of await runsOf(
      { ...discovery, specs },
      { ...options, mode: 'verify' },
    )) {
      const { driver = '', forbidden } = model ?? {};
      options.onNotice?.(`${labelOf(identity)}: running ${driver}`);
      const own = { forbidden: options.forbidden ?? forbidden, cwd: dirname(project.path) };
      const { mismatch: divergence, ...result } = await replaySpec(path, driver, { ...settings, ...own });
      const mismatch = result.verdict === 'VIOLATION' ? 'the program does not follow the model' : null;
      const asExpected = result.verdict === 'PASS';
      const entry: SweepEntry = {
        ...result,
        ...identityOf(identity),
        expected: 'PASS',
        asExpected,
        mismatch,
        ...(divergence && { divergence }),
      };
      results.push(entry);
      options.onResult?.(entry);
    }
    // What a strict sweep holds against a folder is no matter of its drivers.
    const summary = summarise(results, discovery);
    const undriven = discovery.specs.length - specs.length;
    const message = summary.message + (undriven > 0 ? `; ${counted(undriven, 'model')} with no driver` : '');
    return { ...summary, message, withoutTwin: [], isReplay: true };
  } catch (error) {
    return { ...failedSweep(problemOf(error)), isReplay: true };
  }
}
