import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Log } from 'sarif';
import type { SourceLocation } from '../../../engines/evidence.js';
import manifest from '../../../package.json' with { type: 'json' };
import { casesOf, type CheckOrSweep } from './cases.js';
import { findingsOf } from './findings.js';
import { describeRule } from './rules.js';

/** GitHub refuses a run with more. */
const MOST_RESULTS = 25_000;

export function renderSarif(outcome: CheckOrSweep): string {
  const findings = findingsOf(outcome).slice(0, MOST_RESULTS);
  const rules = [...new Set(findings.map(({ rule }) => rule))].map((id) => {
    const { meaning, help } = describeRule(id);
    return {
      id,
      shortDescription: { text: id.replaceAll('-', ' ') },
      fullDescription: { text: meaning },
      help: { text: `${meaning} ${help}` },
    };
  });
  const { verdict, exitCode } = outcome;
  const cached = casesOf(outcome).flatMap(({ name, result }) => (result.cached ? name : []));
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'rsm', version: manifest.version, rules } },
        // GitHub drops a run that says false, and with it the very results that tell of the ERROR.
        invocations: [{ executionSuccessful: true, exitCode }],
        results: findings.map(({ level, rule, text, location }) => ({
          ruleId: rule,
          level,
          // In a message, [a](b) is a link, and a brace that is not doubled belongs to a placeholder.
          message: { text: text.replace(/\](?=\()/g, '\\]').replace(/[{}]/g, '$&$&') },
          locations: [locationOf(location?.file ? location : { file: commandFile(), line: 1 })],
        })),
        properties: { verdict, cached },
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function locationOf({ file, line, column }: SourceLocation): Location {
  const uri = isAbsolute(file) ? pathToFileURL(file).href : file.split('/').map(encodeURIComponent).join('/');
  return {
    physicalLocation: {
      artifactLocation: { uri },
      region: { startLine: Math.max(1, line), startColumn: column || undefined },
    },
  };
}

/** GitHub refuses a whole log for one result with no location, so a fault of the command lies where it was given. */
function commandFile(): string {
  return /\.github\/workflows\/[^@]+/.exec(process.env.GITHUB_WORKFLOW_REF ?? '')?.[0] ?? '.';
}
