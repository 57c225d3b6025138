/** Carries Quint's analysis of a spec between the cache and the process that searches, which cannot reach the cache. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Job } from '../../checker.js';
import type { Evidence } from '../../evidence.js';
import type { AnalysisCache } from '../../languages/quint/analysis.js';
import type { QuintRequest } from './protocol.js';

/** A mutant is not analysed. The rest of a request, such as its flags, comes into play only after the analysis. */
export async function withKeptAnalysis(
  job: Job,
  request: QuintRequest,
  ask: (request: QuintRequest) => Promise<Evidence>,
): Promise<Evidence> {
  const entry = request.mutant ? undefined : job.cacheEntry?.(['analysis', request.root, request.files]);
  if (!entry) return ask(request);
  const newFile = join(job.workspace.root, 'analysis');
  const evidence = await ask({ ...request, analysis: { kept: entry.read(), newFile } });
  if (existsSync(newFile)) entry.write(readFileSync(newFile, 'utf8'));
  return evidence;
}

/** The other end, in the process that searches. */
export function analysisCacheOf({ kept, newFile }: NonNullable<QuintRequest['analysis']>): AnalysisCache {
  const keep = (packed: string): void => {
    try {
      writeFileSync(newFile, packed);
    } catch {
      // The next run only takes longer.
    }
  };
  return { kept, keep };
}
