/** What every checker that runs Quint shares: the spec's copy, and the places of its properties. */
import { join, resolve } from 'node:path';
import type { Checkup, Inputs, Job } from '../../checker.js';
import type { Evidence } from '../../evidence.js';
import type { Tool } from '../../host.js';
import { located, type SourceFile } from '../../kit/source.js';
import type { Task } from '../../language.js';
import { filesOf, propertyPattern, withDirectImports } from '../../languages/quint/source.js';
import { locateQuint } from './tools.js';

export interface Session {
  job: Job;
  quint: Tool;
  /** The spec's copy in the workspace. */
  staged: string;
  attempts: number;
}

export function inputs({ spec, sources }: Task): Inputs {
  return { files: filesOf(spec, sources).map(({ path }) => path) };
}

export async function inSession(job: Job, work: (session: Session) => Promise<Evidence>): Promise<Evidence> {
  const files = filesOf(job.spec, job.sources);
  // Each copy keeps its whole path, so that an import may climb any number of folders.
  const [staged = ''] = files.map((file) =>
    job.workspace.write(join('spec', resolve(file.path)), withDirectImports(file), file.path),
  );
  const evidence = await work({ job, staged, quint: locateQuint(job), attempts: 0 });
  return locatedIn(files, evidence);
}

export function locatedIn(files: SourceFile[], evidence: Evidence): Evidence {
  return located(evidence, files, propertyPattern);
}

export const checkupModel: Checkup['model'] = (outcome) => ({
  'ring.qnt': [
    '// CHECK-ARGS: --invariant=Small --max-steps=3 --max-samples=10',
    'module ring {',
    '  var n: int',
    "  action init = n' = 0",
    "  action step = n' = (n + 1) % 3",
    `  val Small = n < ${outcome === 'passing' ? 3 : 2}`,
    '}',
  ].join('\n'),
});
