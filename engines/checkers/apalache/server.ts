/** Sets up the Apalache server that `quint verify` starts. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Job } from '../../checker.js';
import { Refusal } from '../../evidence.js';
import type { Command, Tool } from '../../host.js';
import { flagValue, hasFlag, withFlag, type Flag } from '../../kit/flags.js';
import { locateJava } from '../../kit/java.js';
import { isObject } from '../../kit/json.js';
import { usesTlc } from '../quint/read.js';
import { javaNeeded, locateApalache } from '../quint/tools.js';
import { launcherEnvironment } from './launcher.js';
import { withFreePort } from './port.js';
import { startShared } from './shared-server.js';

/** A server is given no chance to grow old. */
const MOST_USES = 25;

export type QuintLauncher<T> = (flags: Flag[], extra: Pick<Command, 'env' | 'input'>) => Promise<T>;

export interface Server {
  /** As the server logged it, which need not be what its folder is named for. */
  version(): string;
  log(): string;
  /** Calls `start` with the flags and settings for a server on a port of its own. */
  withOwn<T>(flags: Flag[], start: QuintLauncher<T>): Promise<T>;
  /** The same on a sweep's server. Undefined where there is none, or where it is not safe to share one. */
  withShared<T>(flags: Flag[], start: QuintLauncher<T>, leavesItIdle: (outcome: T) => boolean): Promise<T | undefined>;
}

export function prepareServer(job: Job, quint: Tool): Server {
  const { workspace, services } = job;
  vetApalacheConfig(job);
  const apalache = locateApalache(job, quint);
  const java = locateJava(job, javaNeeded(quint));
  const maxHeap = job.heap && `-Xmx${job.heap}`;
  const env = launcherEnvironment(job, quint, workspace);
  let sharedLog: string | undefined;
  const log = (): string => sharedLog ?? detailedLog(workspace.root);

  const at = <T>(port: number, flags: Flag[], start: QuintLauncher<T>): Promise<T> => {
    let own = withFlag(
      withFlag(flags, '--server-endpoint', `127.0.0.1:${port}`),
      '--apalache-version',
      apalache.version,
    );
    if (usesTlc(flags) && !hasFlag(flags, '--tlc-config')) {
      // One worker finds the shortest trace.
      own = withFlag(own, '--tlc-config', workspace.write('tlc.json', JSON.stringify({ workers: 1, maxHeap })));
    }
    // Quint asks before it gives Apalache a temporal property, and with no answer exits 0.
    return start(own, { env, input: hasFlag(flags, '--temporal') ? 'y\n' : undefined });
  };

  return {
    version: () => /APALACHE version: v?(\S+)/.exec(log())?.[1] ?? apalache.version,
    log,
    withOwn: (flags, start) => withFreePort((port) => at(port, flags, start)),
    async withShared(flags, start, leavesItIdle) {
      if (!services || usesTlc(flags) || hasFlag(flags, '--apalache-config')) return undefined;
      const lease = await services.lease([apalache.path, java.path, maxHeap].join(), (host) =>
        startShared(host, apalache.path, launcherEnvironment(job, quint, host.workspace), job),
      );
      const server = lease.service;
      let reusable = false;
      try {
        if (!server.isUp()) return undefined;
        const outcome = await at(server.port, flags, start);
        sharedLog = detailedLog(server.root) || undefined;
        reusable = leavesItIdle(outcome) && ++server.uses < MOST_USES;
        return outcome;
      } finally {
        await lease.release(reusable);
      }
    },
  };
}

/** The other sections of the file can name files to write. */
function vetApalacheConfig({ flags, sources }: Job): void {
  const path = flagValue(flags, '--apalache-config');
  if (path === undefined) return;
  const { text } = sources.read(path);
  let config: unknown;
  try {
    config = JSON.parse(text);
  } catch (error) {
    throw new Refusal('bad-config', `${path} is not JSON: ${(error as Error).message}`);
  }
  const other = Object.keys(isObject(config) ? config : {}).find((key) => key !== 'checker' && key !== 'typechecker');
  if (other) throw new Refusal('bad-config', `--apalache-config may set "checker" and "typechecker", not "${other}"`);
}

function detailedLog(root: string): string {
  try {
    const runs = join(root, '_apalache-out', 'server');
    return readFileSync(join(runs, readdirSync(runs)[0] ?? '', 'detailed.log'), 'latin1');
  } catch {
    return '';
  }
}
