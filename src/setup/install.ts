/** `rsm install`: picks the tools, decides whether Java is needed, and installs each. */
import { dirname, join } from 'node:path';
import { Refusal } from '../../engines/evidence.js';
import { inspectJava } from '../../engines/kit/java.js';
import { onPath } from '../../engines/kit/path.js';
import { isFile } from '../../engines/kit/source.js';
import { InstallFailure } from '../../install/failure.js';
import { installPin, LIMITS, type Installer, type ToolStatus } from '../../install/install.js';
import { toolsFolder } from '../../install/layout.js';
import type { RunNpm } from '../../install/npm.js';
import { PINS, PLATFORM, type Pin } from '../../install/pins.js';
import { EXIT_CODES, SCHEMA_VERSION, type ExitCode, type Verdict } from '../verdict/result.js';
import { withHost } from '../run/host.js';
import { unmetNeeds } from './needs.js';

const NPM_TIMEOUT_MS = 15 * 60_000;
const JAVA_TIMEOUT_MS = 30_000;

export interface InstallOptions extends Pick<Installer, 'from' | 'dryRun' | 'onStart' | 'onProgress' | 'onRetry'> {
  onStatus?: (outcome: ToolStatus) => void;
  /** Called before anything is fetched. */
  onWarning?: (warning: string) => void;
}

export interface InstallResult {
  schema: typeof SCHEMA_VERSION;
  verdict: Verdict;
  exitCode: ExitCode;
  message: string;
  toolsFolder: string;
  engines: ToolStatus[];
  warnings: string[];
}

export async function install(names: string[], options: InstallOptions): Promise<InstallResult> {
  const unknown = names.find((name) => !PINS.some((pin) => pin.name === name));
  if (unknown !== undefined) {
    throw new Refusal(
      'bad-usage',
      `rsm does not install "${unknown}"; it installs ${PINS.map(({ name }) => name).join(', ')}`,
    );
  }
  const tools = toolsFolder();
  const installer: Installer = {
    ...options,
    tools,
    platform: PLATFORM,
    limits: LIMITS,
    mirror: process.env.RSM_MIRROR,
    runNpm,
  };
  const wanted = PINS.filter(({ name, olderReleaseOf, partOf = name }) =>
    names.length === 0 ? !olderReleaseOf : names.includes(name) || names.includes(partOf),
  );
  const javaNeeded = Math.max(...(names.includes('java') ? PINS : wanted).map(({ needsJava = 0 }) => needsJava));

  const warnings = wanted.flatMap(unmetNeeds);
  for (const warning of warnings) options.onWarning?.(warning);

  const engines: ToolStatus[] = [];
  for (const pin of PINS.filter((each) => (each.name === 'java' ? javaNeeded > 0 : wanted.includes(each)))) {
    const outcome =
      (pin.name === 'java' && (await systemJava(pin, javaNeeded, tools))) || (await installPin(pin, installer));
    engines.push(outcome);
    options.onStatus?.(outcome);
  }

  const failed = engines.filter(({ status }) => status === 'failed').map(({ name }) => name);
  const verdict = failed.length > 0 ? 'ERROR' : 'PASS';
  const done = options.dryRun
    ? 'a dry run; nothing was changed'
    : `ready: ${engines.map(({ name }) => name).join(', ')}`;
  const message = failed.length > 0 ? `not installed: ${failed.join(', ')}` : done;
  return {
    schema: SCHEMA_VERSION,
    verdict,
    exitCode: EXIT_CODES[verdict],
    message,
    toolsFolder: tools,
    engines,
    warnings,
  };
}

/** A Java that is new enough, and not rsm's own, which must be checked for damage like any other tool. */
async function systemJava({ name, folder }: Pin, needs: number, tools: string): Promise<ToolStatus | undefined> {
  const java = await withHost({ timeoutMs: JAVA_TIMEOUT_MS }, (host) => inspectJava(host, needs)).catch(
    () => undefined,
  );
  if (!java?.version || java.version < needs || java.path.startsWith(join(tools, folder))) return undefined;
  return {
    name,
    version: String(java.version),
    status: 'present',
    url: null,
    sha256: null,
    path: java.path,
    problem: null,
    advice: null,
  };
}

const runNpm: RunNpm = async (args, cwd) => {
  const program = [...onPath('npm'), join(dirname(process.execPath), 'npm')].find(isFile);
  if (!program) throw new InstallFailure('npm is not on PATH', 'Install npm, which comes with Node.');
  return withHost({ timeoutMs: NPM_TIMEOUT_MS }, (host) => host.run({ program, args, cwd }));
};
