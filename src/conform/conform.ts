/** Decides whether the runs in some logs are behaviours of a model. */
import { realpathSync } from 'node:fs';
import { Refusal, type Evidence, type SourceLocation } from '../../engines/evidence.js';
import { isObject } from '../../engines/kit/json.js';
import { isFile } from '../../engines/kit/source.js';
import { counted } from '../../engines/kit/text.js';
import { timeoutOf, type Settings } from '../check/options.js';
import type { Followed } from './followed.js';
import { idsIn } from './ids.js';
import { LogFile, STDIN } from './log-file.js';
import { assertKnown, judged, MOST_STATES } from './model.js';
import { onModel } from './open-model.js';
import { Pace, TimeUp } from './pace.js';
import { Reading, TOO_NARROW } from './reading.js';
import type { ConformOptions, ConformResult } from './log-types.js';

/**
 * A run that fits a few of the states that it may be in fits the model, so the first reading keeps only a few. The logs
 * are read again, more broadly, only where a line then fits nothing.
 */
const FIRST_BREADTH = { oneLog: 32, severalLogs: 4 };
const WIDENING = 32;

/** Never rejects. */
export async function conformLog(
  spec: string,
  given: string | string[],
  options: ConformOptions & Settings = {},
): Promise<ConformResult> {
  const paths = [given].flat();
  const logs: LogFile[] = [];
  let reading: Reading | undefined;
  let stuck: SourceLocation | undefined;

  const follow = async (model: Followed, pace: Pace): Promise<Evidence> => {
    const { hidden = [], maxStates = MOST_STATES } = options;
    assertKnown('action', hidden, model.actions, '--hidden');
    const first = FIRST_BREADTH[logs.length > 1 ? 'severalLogs' : 'oneLog'];
    for (let breadth = logs.every((log) => log.canBeReread) ? first : maxStates; ; breadth *= WIDENING) {
      reading = new Reading(model, logs, options, { breadth: Math.min(breadth, maxStates), maxStates }, pace);
      const evidence = await pace.run(reading.evidence());
      if (evidence !== TOO_NARROW) return evidence;
      stuck = reading.stuck;
    }
  };

  const result = await judged(spec, options, async (inquest) => {
    const { ids = {}, hidden = [], midRun = false, signal } = options;
    if (options.misuse) throw options.misuse;
    assertUsable(paths, ids);
    const pace = new Pace(timeoutOf(options), signal);
    const mayReread = Object.keys(ids).length > 0 || hidden.length > 0 || midRun || paths.length > 1;
    try {
      for (const path of paths) logs.push(new LogFile(path, mayReread, pace.signal));
      return await onModel(spec, options, await pace.run(idsIn(logs, ids)), inquest, (model) => follow(model, pace));
    } catch (error) {
      if (!(error instanceof TimeUp)) throw error;
      stuck = reading?.stuck ?? stuck;
      const message = stuck
        ? 'no step was found for this line, but time ran out before every way to it was tried'
        : `time ran out after ${counted(reading?.linesRead ?? 0, 'line')}`;
      return {
        properties: [{ name: 'conformance' }],
        gaps: [{ reason: 'timeout', message, advice: 'Raise --timeout.', location: stuck }],
      };
    } finally {
      for (const log of logs) log.close();
    }
  });

  const { steps = 0, runs = 0 } = reading ?? {};
  const whole =
    options.by === undefined && runs === 1 ? 'the run is a behaviour' : `${counted(runs, 'run')}, each a behaviour`;
  return {
    ...result,
    message: result.verdict === 'PASS' ? `${whole} of the model, in ${counted(steps, 'step')}` : result.message,
    properties: [],
    compared: reading?.logged.compared ?? [],
    log: { path: paths[0] ?? '', ...(paths.length > 1 && { paths }), steps, runs },
    impossible: reading?.impossible ?? null,
  };
}

function assertUsable(paths: string[], ids: unknown): void {
  const areNames = (names: unknown[]): boolean =>
    names.length > 0 && names.every((each) => each && typeof each === 'string');
  const files = paths.map((path) => (path !== STDIN && isFile(path) ? realpathSync(path) : path));
  const twice = paths.find((_, at) => files.indexOf(files[at] as string) < at);
  if (twice) throw new Refusal('bad-usage', `${twice === STDIN ? 'stdin' : twice} is given twice`);
  if (!isObject(ids) || !Object.values(ids).every((picks) => areNames([picks].flat())))
    throw new Refusal('bad-usage', 'ids takes a set and its picks, such as { USERS: ["user"] }');
}
