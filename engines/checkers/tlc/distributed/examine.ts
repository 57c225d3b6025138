/** Checks one model with TLC's server and the workers that join it. */
import { impurityOf, type Job } from '../../../checker.js';
import { combine, type Counterexample, type Evidence } from '../../../evidence.js';
import type { Flag } from '../../../kit/flags.js';
import { locatedIn, type TlaModel } from '../../../languages/tla/model.js';
import type { Stage } from '../command.js';
import { inputsOfModel } from '../inputs.js';
import { launcher, serverLaunch } from './command.js';
import { blindSpotsIn, obstacleIn } from './limits.js';
import { addressOf, firstOwnAddress } from './network.js';
import { checkOpening } from './opening.js';
import { readServer } from './read.js';
import { settingsOf } from './settings.js';
import { watchServer } from './watch.js';

/** The server of 1.8.0 cannot hand its set of states to a worker. */
const KNOWN_TO_WORK = '1.7.4';

export async function distribute(
  job: Job,
  model: TlaModel,
  staged: Stage,
  examineHere: (flags: Flag[]) => Promise<Evidence>,
): Promise<Evidence> {
  const { port, advertise, flags, warnings } = settingsOf(job.flags);
  const address = advertise === undefined ? firstOwnAddress() : await addressOf(advertise);
  const finish = (evidence: Evidence): Evidence => locatedIn(model, combine({ warnings }, evidence));

  const opening = await checkOpening(job, model, staged, flags);
  if (!opening.sound) return finish(opening.evidence);
  const fault = obstacleIn(model, impurityOf(inputsOfModel(model, job)));
  if (fault) return finish({ ...opening.evidence, fault });
  const { version = 'of unknown version' } = opening.evidence;
  if (version !== KNOWN_TO_WORK) job.notify(`workers may be unable to join TLC ${version}; ${KNOWN_TO_WORK} works`);
  for (const { message } of blindSpotsIn(model)) job.notify(`this search cannot PASS: ${message}`);

  const run = await job.run({
    ...launcher(job, job.heap)(serverLaunch(model, flags, port), address),
    watch: watchServer({ address, port }, job.notify),
  });
  const served = readServer(run, model);
  const evidence = combine(opening.evidence, served);
  if (!served.counterexample) return finish(evidence);

  const { violated, message } = served.counterexample;
  job.notify(`${[...violated, message].join(': ')}; looking for the trace on this machine, as the server gives none`);
  return finish(withTrace(evidence, served.counterexample, await examineHere(flags)));
}

function withTrace(evidence: Evidence, found: Counterexample, here: Evidence): Evidence {
  if (here.counterexample?.trace) return here;
  if (here.finished && !here.sampled) {
    return {
      ...evidence,
      fault: {
        reason: 'engine-failed',
        message: `a worker reported a violation (${found.message}) that a whole search on this machine does not find`,
        advice: 'Give every worker the same version of TLC as the server.',
      },
    };
  }
  const why = here.counterexample
    ? 'it did not print the whole trace'
    : (here.failure?.message ?? here.gaps?.[0]?.message ?? 'it took other random steps');
  const warning = `there is no trace, as the search for one on this machine fell short: ${why}`;
  return combine(evidence, { warnings: [warning] });
}
