/** Lets one adopt at a time work on a project file. */
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { placeOf } from '../../../engines/kit/path.js';
import { fileRefusal } from '../../../engines/kit/source.js';

const POLL_MS = 100;
/** A killed adopt's lock goes stale. So may that of one that is too busy to renew it, and the ledger allows for that. */
const LOCKING = { stale: 10_000, realpath: false, onCompromised: () => undefined };

export async function exclusively<T>(file: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
  for (let tries = 0; ; tries++) {
    const release = await lock(placeOf(file), LOCKING).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw fileRefusal(file, error);
    });
    if (release) return work().finally(() => release().catch(() => undefined));
    if (tries === 0) onWait?.();
    await setTimeout(POLL_MS);
  }
}
