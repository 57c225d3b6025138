/** A mutation run in the format of mutation-testing-report-schema, where properties stand for tests. */
import type { MutantResult as Mutant, MutationTestResult } from 'mutation-testing-report-schema';
import { languageOf } from '../../../engines/registry.js';
import manifest from '../../../package.json' with { type: 'json' };
import type { Change, MutantResult, MutationResult } from '../../mutate/types.js';

/** Its `Timeout` counts as caught, which would flatter the score. */
const STATUSES: Record<MutantResult['status'], Mutant['status']> = {
  killed: 'Killed',
  survived: 'Survived',
  equivalent: 'Ignored',
  invalid: 'CompileError',
  undecided: 'NoCoverage',
};

export function strykerReport(result: MutationResult, sources: Record<string, string>): MutationTestResult {
  const { mutants, exempt, properties, original } = result;
  const ids = new Map(properties.map(({ name }, index) => [name, String(index)]));
  const entries = [
    ...mutants.map((mutant) => ({
      change: mutant,
      status: mutant.reason === 'evaluation-error' ? 'RuntimeError' : STATUSES[mutant.status],
      statusReason:
        mutant.status === 'equivalent'
          ? 'equivalent: it has the same states and steps'
          : `${mutant.status}${mutant.killedBy.length > 0 ? ` by ${mutant.killedBy.join(', ')}` : ''}: ${mutant.message}`,
      killedBy: mutant.killedBy.flatMap((name) => ids.get(name) ?? []),
    })),
    ...exempt.map((change) => ({ change, status: 'Ignored' as const, statusReason: `exempt: ${change.reason}` })),
  ].map(({ change, ...outcome }, index) => ({
    file: change.location.file,
    mutant: {
      id: String(index),
      mutatorName: change.rule,
      replacement: change.after,
      location: spanOf(change),
      ...outcome,
    },
  }));
  const files = [...new Set(entries.map(({ file }) => file))].map((path) => {
    const own = entries.filter(({ file }) => file === path).map(({ mutant }) => mutant);
    return [path, { language: languageOf(path)?.name ?? 'text', source: sources[path] ?? '', mutants: own }] as const;
  });
  return {
    schemaVersion: '2',
    thresholds: { high: 80, low: 60 },
    framework: { name: 'rsm', version: manifest.version },
    files: Object.fromEntries(files),
    ...(ids.size > 0 && {
      testFiles: { [original?.spec ?? '']: { tests: [...ids].map(([name, id]) => ({ id, name })) } },
    }),
  };
}

function spanOf({ location: { line, column }, before }: Change): Mutant['location'] {
  const lines = before.split('\n');
  const end = { line: line + lines.length - 1, column: (lines.length > 1 ? 1 : column) + (lines.at(-1)?.length ?? 0) };
  return { start: { line, column }, end };
}
