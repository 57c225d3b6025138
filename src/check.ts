/** Checks one spec: reads it, settles its arguments, hands it to its engine, and judges the evidence. */
import type { Mode } from '../engines/engine.js';
import { Refusal, type Evidence, type Gap } from '../engines/evidence.js';
import { registrationFor } from '../engines/registry.js';
import { timeoutOf, validateOptions, type CheckOptions } from './options.js';
import { problemOf } from './problem.js';
import type { Result } from './result.js';
import { withHost } from './run/host.js';
import { settleArguments } from './spec/arguments.js';
import { loadSpec } from './spec/load.js';
import { judge } from './verdict.js';

/** Never rejects: every failure is a result with the verdict ERROR. */
export async function checkSpec(path: string, mode: Mode, options: CheckOptions = {}): Promise<Result> {
  const started = performance.now();
  let name = registrationFor(path)?.name;
  const warnings: string[] = [];
  const gaps: Gap[] = [];
  let evidence: Evidence;

  try {
    validateOptions(options);
    const { file, engine, header } = await loadSpec(path);
    warnings.push(...header.warnings);
    const flags = settleArguments({ path, engine, header, mode, commandLine: options.args ?? [] }, (gap) => {
      gaps.push(gap);
      warnings.push(gap.message);
    });
    name = engine.checkerName?.(mode, flags) ?? name;

    const { libraries = [], heap, onOutput, onProgress, signal } = options;
    evidence = await withHost({ timeoutMs: timeoutOf(options), onOutput, onProgress, signal }, (host) =>
      engine.examine({ ...host, spec: file, mode, flags, libraries, heap, echo: onOutput }),
    );
  } catch (error) {
    const cause = options.signal?.aborted ? new Refusal('interrupted', 'the check was cancelled') : error;
    evidence = { fault: problemOf(cause) };
  }

  return judge(
    { ...evidence, gaps: [...(evidence.gaps ?? []), ...gaps], warnings: [...warnings, ...(evidence.warnings ?? [])] },
    {
      spec: path,
      engine: name ? { name, version: evidence.version ?? null } : null,
      strict: options.strict,
      durationMs: performance.now() - started,
    },
  );
}
