/** What rsm writes into a chain about its own checks. */
import type { Digest } from '../../engines/kit/sources.js';
import manifest from '../../package.json' with { type: 'json' };
import { identityOf } from '../verdict/label.js';
import type { AuditMark, Result } from '../verdict/result.js';
import { appendEntries } from './append.js';

/** How a result came about. */
export interface Provenance {
  mode: string;
  /** Taken before the engine ran. */
  inputs: Digest[];
  /** Why the engine may have read more than `inputs`. */
  inputs_unlisted?: string;
  /** The header's and the command line's arguments, merged. */
  argv: string[];
  /** The processes that ran. */
  commands: string[][];
  strict: boolean;
  /** The rsm.json that gave some of the settings. */
  project?: Digest;
}

export function recordCheck(file: string, result: Result, provenance: Provenance): Promise<AuditMark> {
  const { engine, verdict, reason, message, method, bounds, properties, trace, secondOpinion, seed, stats, cached } =
    result;
  const outcome = { verdict, reason, message, method, bounds, properties, trace, secondOpinion, seed, stats, cached };
  return record(file, { phase: 'check', ...identityOf(result), engine, ...provenance, ...outcome });
}

export async function record(file: string, entry: object): Promise<AuditMark> {
  const stamp = { asserted_by: 'rsm', rsm: manifest.version, at: new Date().toISOString() };
  const [head] = await appendEntries(file, [{ ...entry, ...stamp }]);
  return head as AuditMark;
}
