/**
 * Runs ordinary TLC as far as the initial states. The server evaluates no ASSUME, and reports a parse error or a bad
 * initial state poorly.
 */
import type { Job } from '../../../checker.js';
import type { Evidence } from '../../../evidence.js';
import type { Run } from '../../../host.js';
import type { Flag } from '../../../kit/flags.js';
import { configText } from '../../../languages/tla/config.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import type { Stage } from '../command.js';
import { CODES } from '../messages.js';
import { readRun } from '../read.js';
import { eachMessage } from './watch.js';

const COMPUTED: number[] = [CODES.initialStates, CODES.initialStatesWithRepeats];
const COMPUTED_END = new RegExp(`^@!@!@ENDMSG (?:${COMPUTED.join('|')}) @!@!@\\r?\\n`, 'm');
const NONE = /: 0 distinct states?\b|with 0 of them distinct/;

export interface Opening {
  /** The assumptions hold, and there are initial states, which break nothing. */
  sound: boolean;
  evidence: Evidence;
}

export async function checkOpening(job: Job, model: TlaModel, staged: Stage, flags: Flag[]): Promise<Opening> {
  const run = await job.run({
    ...staged.command(configText(model.config), flags),
    progress: undefined,
    watch: eachMessage(({ code }, stop) => {
      if (COMPUTED.includes(code)) stop();
    }),
  });
  return readOpening(run, model, flags);
}

/** Whatever TLC did between the initial states and its end is left out: that part is the workers'. */
function readOpening(run: Run, model: TlaModel, flags: Flag[]): Opening {
  const end = COMPUTED_END.exec(run.stdout);
  if (!end) return { sound: false, evidence: { ...readRun(run, model, flags), finished: false } };
  const stdout = run.stdout.slice(0, end.index + end[0].length);
  // Read as a run that was cut short, only an error that TLC printed makes a failure.
  const evidence = { ...readRun({ ...run, stdout, stoppedBy: 'time' }, model, flags), gaps: [] };
  const hasInitialState = !NONE.test(stdout.slice(stdout.lastIndexOf('@!@!@STARTMSG')));
  return {
    sound: hasInitialState && !evidence.failure && !evidence.counterexample,
    evidence: { ...evidence, hasInitialState },
  };
}
