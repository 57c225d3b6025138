import { itfDocument } from '../../../engines/kit/itf-file.js';
import type { Result } from '../../verdict/result.js';
import { casesOf, needsAttention, type CheckOrSweep } from './cases.js';

/** A file holds one trace: of a sweep, the first that nobody expected. With none, it has no states. */
export function renderItf(outcome: CheckOrSweep): string {
  const traced = casesOf(outcome).filter(({ result }) => result.trace);
  const result: Partial<
    Pick<Result, 'spec' | 'config' | 'name' | 'constants' | 'verdict' | 'message' | 'trace' | 'cached' | 'varTypes'>
  > = (traced.find(needsAttention) ?? traced[0])?.result ?? outcome;
  const itf = itfDocument(
    result.trace,
    {
      source: result.spec ?? undefined,
      config: result.config,
      name: result.name,
      constants: result.constants,
      description: result.message,
      status: result.verdict?.toLowerCase(),
      cached: result.cached,
    },
    result.varTypes,
  );
  return `${JSON.stringify(itf, null, 2)}\n`;
}
