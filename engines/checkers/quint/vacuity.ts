/** Quint cannot tell which actions fired. It can tell what an invariant reads, and whether a witness is reached. */
import type { Property } from '../../evidence.js';
import { argvOf, withFlag, withoutFlags, type Flag } from '../../kit/flags.js';
import type { SourceFile } from '../../kit/source.js';
import { actionsLeftOut, type ResolvedModules } from '../../languages/quint/left-out.js';
import type { Attempt } from './attempt.js';
import { hookEnvironment } from './hooked.js';
import { mainModuleOf, declarationsNamed, declaredAs, definitionUsedBy, nodesReached, type Report } from './report.js';
import type { Session } from './session.js';

const UNREACHED = /^(.+) was (?:observed|witnessed) in 0 trace/gm;

export function constantProperties(properties: Property[] = [], report: Report | undefined): string[] | undefined {
  if (!report?.table) return undefined;
  return properties.flatMap(({ name }) => {
    const declarations = declarationsNamed(report, name);
    const readsState = nodesReached(report, declarations).some((use) => definitionUsedBy(report, use)?.kind === 'var');
    return declarations.length > 0 && !readsState ? name : [];
  });
}

/** The result file of `quint run` holds the modules as they were written, and the meaning of each name. */
export function actionsLeftOutOf({ report, flags, specPath }: Attempt, files: SourceFile[]): string[] {
  const name = report && mainModuleOf(report, flags, specPath);
  if (!report?.table || !name) return [];
  const table = { get: (id: bigint) => report.table?.[String(id)] };
  return actionsLeftOut({ ...({ modules: report.modules, table } as ResolvedModules), files, main: { name } }, flags);
}

/** Those that `--witnesses` names, and the main module's `observation` definitions. */
export function witnessesOf(flags: Flag[], report: Report | undefined, specPath: string): string[] {
  const named = flags.flatMap(({ name, values }) => (name === '--witnesses' ? values : []));
  return [...named, ...(report ? declaredAs('observation', report, flags, specPath) : [])];
}

/** The result file leaves witnesses out and silences the text, so this takes a run of its own. */
export async function unsampledWitnesses(
  { job, quint, staged }: Session,
  flags: Flag[],
  env?: Record<string, string>,
): Promise<string[] | undefined> {
  const args = ['run', staged, ...argvOf(withFlag(withoutFlags(flags, '--out-itf'), '--verbosity', '2'))];
  const hooked = { ...env, ...hookEnvironment(quint, job.workspace.folder('witnesses')) };
  const { stdout, exitCode } = await job.run({ program: quint.path, args, env: hooked });
  return exitCode === 0 ? [...stdout.matchAll(UNREACHED)].map(([, name = '']) => name) : undefined;
}
