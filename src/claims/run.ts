/** Runs an action between a pre-check and a post-check, and keeps the record of it. */
import { describeError, incomplete, marker, vetClaim, vetOutcome, type Outcome, type Unconfirmed } from './outcome.js';

type Awaitable<T> = T | Promise<T>;

export interface ClaimOptions {
  /** An audit chain to record the run in. */
  audit?: string;
  signal?: AbortSignal;
}

/** For rsm's own tools. */
export interface Recording extends ClaimOptions {
  /** What the run was given. */
  details?: object;
  /** The default is the caller, whose functions gave the outcome. */
  assertedBy?: 'rsm' | 'caller';
}

export interface Stages<T, O extends Outcome> {
  /** True if the claim can be put to the test; otherwise false, or why not. */
  preCheck: () => Awaitable<boolean | string>;
  action: () => Awaitable<T>;
  postCheck: (value: T) => Awaitable<O>;
}

export type ClaimResult<O extends Outcome = Outcome> = O & {
  claim: string;
  /** Of the entries written, in order. */
  audit_hashes: string[];
  started_at: string;
  ended_at: string;
  duration_ms: number;
};

export async function runClaim<T, O extends Outcome>(
  claim: string,
  stages: Stages<T, O>,
  { audit, signal, details, assertedBy = 'caller' }: Recording = {},
): Promise<ClaimResult<O | Unconfirmed>> {
  vetClaim(claim);
  const [started, startedAt] = [performance.now(), timestamp()];
  const hashes: string[] = [];
  const record = async (entries: object[]): Promise<void> => {
    if (audit === undefined) return;
    const [{ appendEntries }, { assertAppendable }] = await Promise.all([
      import('../audit/append.js'),
      import('../spec/overwriting.js'),
    ]);
    assertAppendable(audit, []);
    const heads = await appendEntries(
      audit,
      entries.map((entry) => ({ ...entry, asserted_by: assertedBy })),
    );
    hashes.push(...heads.map(({ hash }) => hash));
  };

  await record([{ ...details, phase: 'pre_check', claim, started_at: startedAt }]);
  const { outcome, ending } = await perform(stages);
  signal?.throwIfAborted();
  const { verdict, markers } = outcome;
  const times = { ended_at: timestamp(), duration_ms: Math.round(performance.now() - started) };
  // A frame can also turn out to be incomplete in the action, which then tested nothing.
  const framed = ending && verdict !== 'incomplete_frame';
  const post = { phase: 'post_check_result', refuted: verdict === 'refuted', marker_count: markers.length };
  await record([
    { phase: 'pre_check_result', pre_ok: Boolean(framed) },
    ...(framed ? [{ phase: 'action_started' }, ending, post] : []),
    { phase: 'verdict', claim, verdict, markers, marker_count: markers.length, ...times },
  ]);
  return { ...outcome, audit_hashes: hashes, claim, started_at: startedAt, ...times };
}

async function perform<T, O extends Outcome>({
  preCheck,
  action,
  postCheck,
}: Stages<T, O>): Promise<{ outcome: O | Unconfirmed; ending?: object }> {
  const ready = await (async () => preCheck())().catch(describeError);
  if (ready !== true)
    return { outcome: incomplete(typeof ready === 'string' && ready ? ready : 'the pre-check failed') };
  try {
    return { outcome: vetOutcome(await postCheck(await action())) as O, ending: { phase: 'action_ended' } };
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    return {
      outcome: {
        verdict: 'holding',
        markers: [marker('frame', 'the action', 'whatever came after its failure', describeError(error))],
      },
      ending: { phase: 'action_raised', exception_type: name, exception_str: message },
    };
  }
}

function timestamp(): string {
  return new Date().toISOString().replace('Z', '000+00:00');
}
