/** Reads what workers found, from the exceptions that the server's JVM logs on stderr, where a spec cannot write. */
import type { Counterexample, Evidence } from '../../../evidence.js';
import { opening } from '../../../kit/endings.js';
import { namesIn } from '../../../languages/tla/config.js';
import { locationIn, oneLine } from '../diagnosis.js';
import type { TlaModel } from '../../../languages/tla/model.js';

const EXCEPTION = /^tlc2\.tool\.WorkerException(?:: )?([^]*?)\r?\n\tat /gm;
const BROKEN = /^Error: (Invariant|Implied-action) (.*) is violated\.$/;
const DEADLOCK = /^Error: deadlock reached\.$/;
const ASSERT = /^The first argument of Assert evaluated to FALSE; the second argument was:\s*(.*)/;

export function findingsIn(stderr: string, model: TlaModel): Pick<Evidence, 'counterexample' | 'failure'> | undefined {
  const causes = [...stderr.matchAll(EXCEPTION)].map(([, cause = '']) => cause);
  const counterexample = causes.map((cause) => counterexampleOf(cause, model)).find(Boolean);
  if (counterexample) return { counterexample };
  const [cause] = causes;
  if (cause === undefined) return undefined;
  // An overflow of the stack, say, has no message.
  const kind = /^Caused by: (\S+)/m.exec(stderr)?.[1] ?? 'an error';
  return {
    failure: {
      reason: 'evaluation-error',
      message: oneLine(cause) || `a worker met ${kind} while it evaluated the model`,
      advice: 'Run it without --distributed to see the steps that lead there.',
      location: locationIn(cause, model),
      output: opening(cause),
    },
  };
}

/** There is no trace: the server prints only the last step, and calls the state before it initial. */
function counterexampleOf(cause: string, { config }: TlaModel): Counterexample | undefined {
  if (DEADLOCK.test(cause)) {
    return {
      reason: 'deadlock',
      message: 'deadlock: a reachable state has no successor',
      advice: 'If the model is meant to stop there, add CHECK_DEADLOCK FALSE to its configuration.',
      violated: [],
      trace: null,
    };
  }
  const said = ASSERT.exec(cause)?.[1];
  if (said !== undefined) {
    return { reason: 'assertion-failed', message: `an Assert failed: ${said}`, violated: [], trace: null };
  }
  const [, kind, name = ''] = BROKEN.exec(cause) ?? [];
  if (!kind) return undefined;

  // A part of a PROPERTY goes by its own name, or by its position.
  const properties = namesIn(config, 'PROPERTY');
  const suspects = [...namesIn(config, 'INVARIANT'), ...properties].includes(name) ? [name] : properties;
  const among = suspects.length > 1 ? ` (one of ${suspects.join(', ')})` : '';
  return {
    ...(kind === 'Invariant'
      ? { reason: 'invariant-violated', message: `the invariant is violated${among}` }
      : { reason: 'transition-violated', message: `a step violates the property${among}` }),
    violated: among ? [] : suspects,
    trace: null,
  };
}
