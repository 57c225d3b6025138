/** Reads one run of the server, whose exit code means nothing. Pure, so that it tests on recordings. */
import type { Evidence, Gap, Problem } from '../../../evidence.js';
import { OMISSION, type Run } from '../../../host.js';
import { abnormalEnd, MORE_HEAP, outOfMemory, TIMED_OUT, unrecognised } from '../../../kit/endings.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { oneLine, problemIn } from '../diagnosis.js';
import { CODES, readToolOutput, type Message, type ToolOutput } from '../messages.js';
import { findingsIn } from './findings.js';
import { blindSpotsIn } from './limits.js';

const COUNTS = /([\d,]+) distinct states found.*?([\d,]+) states left on queue/;
const MEMORY = /java\.lang\.OutOfMemoryError|Java ran out of memory/;
const MISHAPS: number[] = [CODES.workerLost, CODES.workerDropped, CODES.blockResent];

/**
 * The server hands a lost worker's states to the others, but not reliably: it can end the search while one is still
 * busy, and a worker that is sent a block again skips the successors that it computed the first time.
 */
const DISTURBED: Gap = {
  reason: 'search-cut',
  message: 'a worker was lost, or had to be sent its work again, and TLC can then miss states',
  advice: 'Run it again. If a worker ran out of memory, raise its --heap.',
};

const UNATTENDED: Gap = {
  reason: 'timeout',
  message: 'no worker joined within the time limit',
  advice: 'Start `rsm worker <host>`. Server and worker must reach each other on every port: see --advertise.',
};

export function readServer(run: Run, model: TlaModel): Evidence {
  const output = readToolOutput(run.stdout);
  const { messages } = output;
  const findings = findingsIn(run.stderr, model);
  const disturbed = messages.some(({ code }) => MISHAPS.includes(code));
  const ending: Evidence = findings ?? breakdown(run, output, model, disturbed) ?? completion(run, messages);
  const { gaps = [] } = ending;
  // A loss is the cause of any shortfall, so it stands for them all.
  const isNotCut = ({ reason }: Gap): boolean => reason !== 'search-cut';
  const lastState = messages.findLast(({ level }) => level === 'state')?.text.replace(/^.*\n/, '');
  return {
    ...ending,
    distinctStates: countsIn(lastOf(messages, CODES.counts, CODES.progress))?.distinct,
    gaps: [...(disturbed ? [...gaps.filter(isNotCut), DISTURBED] : gaps), ...blindSpotsIn(model)],
    warnings: lastState ? [`the workers stopped at the state ${oneLine(lastState)}`] : [],
  };
}

function breakdown(run: Run, output: ToolOutput, model: TlaModel, disturbed: boolean): Evidence | undefined {
  const { messages } = output;
  const error = messages.find(({ level }) => level === 'error');
  if (error && MEMORY.test(error.text)) return { gaps: [outOfMemory(MORE_HEAP)] };
  if (error?.code === CODES.traceStart) {
    return { failure: unrecognised('a worker stopped the search, and the server did not say why', run) };
  }
  // A server that ends early after a loss fails one of its own checks.
  if (error) return disturbed ? {} : { failure: serverProblem(problemIn(error, output, model), error) };
  if (lastOf(messages, CODES.finished)) return undefined;
  if (run.stoppedBy === 'time') {
    const unattended = lastOf(messages, CODES.serverReady) && !lastOf(messages, CODES.workerJoined);
    return { gaps: [unattended ? UNATTENDED : TIMED_OUT] };
  }
  if (MEMORY.test(run.stderr)) return { gaps: [outOfMemory(MORE_HEAP)] };
  return (
    abnormalEnd("TLC's server", run) ?? { failure: unrecognised("TLC's server did not say that it finished", run) }
  );
}

/** The model has been loaded once already, so an error here is the server's own. */
function serverProblem(problem: Problem, { text }: Message): Problem {
  const port = /Port already in use: (\d+)/.exec(text)?.[1];
  if (port) return { reason: 'bad-usage', message: `port ${port} is in use`, advice: 'Choose another with --port.' };
  return { ...problem, reason: 'engine-failed', message: `TLC's server failed: ${problem.message}` };
}

function completion(run: Run, messages: Message[]): Evidence {
  const missing = (what: string): Evidence => ({ failure: unrecognised(`TLC's server ended, but ${what}`, run) });
  if ((run.stdout + run.stderr).includes(OMISSION)) return missing('printed more than rsm keeps');
  const counts = countsIn(lastOf(messages, CODES.counts));
  if (!counts) return missing('gave no final count of states');
  if (counts.distinct === 0) return { hasInitialState: false };
  if (counts.queued > 0) {
    const message = `TLC's server ended with ${counts.queued} states still to explore`;
    return { gaps: [{ reason: 'search-cut', message, advice: 'Run it again.' }] };
  }
  if (!lastOf(messages, CODES.success)) return missing('did not report success');

  // Each state is sent out once, so the workers' totals show whether any was dropped.
  const sent = messages
    .filter(({ code }) => code === CODES.workerTotals)
    .reduce((sum, { text }) => sum + Number(/Sent: (-?\d+)/.exec(text)?.[1]), 0);
  // The totals are 32-bit numbers, and wrap.
  if ((sent - counts.distinct) % 2 ** 32 !== 0) {
    const message = `the workers that were left at the end account for ${sent} of ${counts.distinct} states`;
    return { gaps: [{ reason: 'search-cut', message, advice: 'Run it again.' }] };
  }
  return { finished: true, hasInitialState: true };
}

function lastOf(messages: Message[], ...codes: number[]): Message | undefined {
  return messages.findLast(({ code }) => codes.includes(code));
}

function countsIn(message: Message | undefined): { distinct: number; queued: number } | undefined {
  const [, distinct, queued] = COUNTS.exec(message?.text ?? '')?.map((text) => Number(text.replaceAll(',', ''))) ?? [];
  return distinct === undefined || queued === undefined ? undefined : { distinct, queued };
}
