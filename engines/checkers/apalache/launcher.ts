/** What `apalache-mc` is made of, and the surroundings that keep it from the user's settings. */
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Job } from '../../checker.js';
import type { Command, Locator, Tool, Workspace } from '../../host.js';
import { javaFiles, locateJava, offlineOptions } from '../../kit/java.js';
import { loopbackOptions } from '../../kit/loopback.js';
import { enginePath } from '../../kit/path.js';
import { javaNeeded, locateApalache } from '../quint/tools.js';
import { LOG_FOLDER, SERVER_LOG, TLC_LOG } from './logs.js';

/** Apalache takes options from these, and gRPC would send the spec through a proxy. */
const CLEARED = [
  ...[
    'APALACHE_JAR',
    'CONFIG_FILE',
    'OUT_DIR',
    'RUN_DIR',
    'SMT_ENCODING',
    'SMT_SOLVER',
    'TUNING_OPTIONS_FILE',
    'TLA_PATH',
  ],
  ...['grpc_proxy', 'https_proxy', 'http_proxy'],
];

export function launcherFiles(locator: Locator, quint: Tool): string[] {
  const { path } = locateApalache(locator, quint);
  return [path, join(path, '..', '..', 'lib', 'apalache.jar'), ...javaFiles(locateJava(locator, javaNeeded(quint)))];
}

/** For a process that runs in the root of `home`. */
export function launcherEnvironment(job: Job, quint: Tool, home: Workspace): Command['env'] {
  const shim = shimFor(locateJava(job, javaNeeded(quint)), home);
  return {
    ...Object.fromEntries(CLEARED.map((name) => [name, undefined])),
    QUINT_HOME: locateApalache(job, quint).home,
    JVM_ARGS: job.heap && `-Xmx${job.heap}`,
    PATH: enginePath(shim),
  };
}

/** Apalache's launcher, and Quint for TLC, take `java` from PATH. Returns the folder to put first there. */
function shimFor(java: Tool, workspace: Workspace): string {
  const options = ['-XX:-UsePerfData', ...offlineOptions(workspace, '.'), ...loopbackOptions(workspace, '.')];
  const quoted = `'${java.path.replaceAll("'", String.raw`'\''`)}'`;
  const script = [
    '#!/bin/sh',
    // With --out, Quint discards all that TLC and the server say.
    `[ -z "$${LOG_FOLDER}" ] || case " $* " in`,
    `  *' tlc2.TLC '*) exec >"$${LOG_FOLDER}/${TLC_LOG}"; set -- -Dtlc2.TLC.progressInterval=2 "$@" ;;`,
    `  *' server '*) exec >"$${LOG_FOLDER}/${SERVER_LOG}" ;;`,
    'esac',
    `exec ${quoted} ${options.join(' ')} "$@"`,
  ];
  const shim = workspace.write('bin/java', `${script.join('\n')}\n`);
  chmodSync(shim, 0o755);
  return dirname(shim);
}
