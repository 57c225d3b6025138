/** One run of `quint verify`, on a sweep's server or on one of its own. */
import type { Flag } from '../../kit/flags.js';
import { attempt, type StoredAttempt } from '../quint/attempt.js';
import type { Session } from '../quint/session.js';
import type { HookTask } from './faults/protocol.js';
import { LOG_FOLDER } from './logs.js';
import type { QuintLauncher, Server } from './server.js';

export interface Verifier extends Session {
  server: Server;
}

export async function verifyOnce(verifier: Verifier, flags: Flag[], task?: HookTask): Promise<StoredAttempt> {
  const start: QuintLauncher<StoredAttempt> = (own, { env, input }) =>
    attempt(verifier, 'verify', own, (folder) => ({ input, env: { ...env, [LOG_FOLDER]: folder } }), task);
  // Quint cannot cancel a search. After anything but an answer the server is stopped, and may have been the cause.
  const answered = ({ report }: StoredAttempt): boolean =>
    /^(ok|violation|parsing|typechecking)$/.test(report?.status ?? report?.stage ?? '');
  const shared = await verifier.server.withShared(flags, start, answered);
  return shared && (answered(shared) || shared.run.stoppedBy === 'time')
    ? shared
    : verifier.server.withOwn(flags, start);
}
