/** Runs Quint once, with result files of its own. */
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Command, Run } from '../../host.js';
import { argvOf, flagValue, withoutFlags, type Flag } from '../../kit/flags.js';
import { readJson, readJsonObject } from '../../kit/json.js';
import type { HookTask } from '../apalache/faults/protocol.js';
import { hookEnvironment } from './hooked.js';
import type { Report } from './report.js';
import type { Session } from './session.js';

export interface Attempt {
  specPath: string;
  flags: Flag[];
  run: Run;
  /** Undefined when the file is missing or damaged; likewise `itf`. */
  report: Report | undefined;
  itf: unknown;
}

export interface StoredAttempt extends Attempt {
  folder: string;
}

type Extra = Pick<Command, 'env' | 'input' | 'timeoutMs'>;

export async function attempt(
  session: Session,
  subcommand: 'run' | 'verify',
  flags: Flag[],
  extra: Extra | ((folder: string) => Extra),
  task?: HookTask,
): Promise<StoredAttempt> {
  const { job, quint, staged } = session;
  const folder = job.workspace.folder(`quint-${session.attempts++}`);
  const reportFile = join(folder, 'out.json');
  const several = Number(flagValue(flags, '--n-traces') ?? 1) > 1;
  const outputs = ['--out', reportFile, '--out-itf', traceFile(folder, several ? '{seq}' : 0)];
  // The spec comes first, or a list flag would swallow it.
  const args = [subcommand, staged, ...argvOf(withoutFlags(flags, '--out-itf')), ...outputs];
  const settings = typeof extra === 'function' ? extra(folder) : extra;
  const env = { ...settings.env, ...hookEnvironment(quint, folder, task) };
  const run = await job.run({ program: quint.path, args, ...settings, env });
  return {
    specPath: staged,
    flags,
    run,
    folder,
    report: readJsonObject(reportFile),
    itf: readJson(traceFile(folder, 0)),
  };
}

/** Puts the traces where `--out-itf` asked for them, numbered as Quint numbers them. */
export function deliverTraces({ folder, flags }: StoredAttempt): void {
  const wanted = flagValue(flags, '--out-itf');
  if (!wanted) return;
  const numbered = existsSync(traceFile(folder, 1)) && !wanted.includes('{seq}');
  const template = numbered ? join(dirname(wanted), basename(wanted).replace(/\.|$/, '{seq}$&')) : wanted;
  for (let index = 0; existsSync(traceFile(folder, index)); index++) {
    const destination = template.replaceAll('{seq}', String(index));
    mkdirSync(dirname(destination), { recursive: true });
    copyFileSync(traceFile(folder, index), destination);
  }
}

function traceFile(folder: string, index: number | string): string {
  return join(folder, `trace${index}.itf.json`);
}
