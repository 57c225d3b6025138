/** Writes the reports that `--report` asks for, and those that GitHub Actions shows unasked. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Refusal } from '../../engines/evidence.js';
import { assertReplaceable } from '../spec/overwriting.js';
import { PROJECT_FILE } from '../spec/project-paths.js';
import { writeRefusal } from '../verdict/problem.js';
import type { CheckOrSweep } from './formats/cases.js';
import { renderAnnotations } from './formats/github.js';
import { renderItf } from './formats/itf.js';
import { renderJunit } from './formats/junit.js';
import { renderMarkdown } from './formats/markdown.js';
import { renderSarif } from './formats/sarif.js';
import { renderHtml } from './html/index.js';
import { addStepSummary } from './step-summary.js';

const FORMATS = new Map(
  Object.entries<(outcome: CheckOrSweep) => string>({
    json: asJson,
    junit: renderJunit,
    sarif: renderSarif,
    markdown: renderMarkdown,
    itf: renderItf,
    html: renderHtml,
  }),
);

export function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Both are empty for a request of another shape. */
export function partsOfRequest(request: string): { format: string; file: string } {
  const [, format = '', file = ''] = /^(\w+)=(.+)$/s.exec(request) ?? [];
  return { format, file };
}

/**
 * Returns the function that writes the reports. The files are emptied now, so that a bad
 * path shows before a long search, and a run that is killed leaves no older PASS behind.
 */
export function openReports<T>(
  requests: string[],
  inputs: string[],
  formats: ReadonlyMap<string, (outcome: T) => string>,
): (outcome: T) => void {
  const taken = [...inputs];
  const reports = requests.map((request) => {
    const { format, file } = partsOfRequest(request);
    const render = formats.get(format);
    if (!render)
      throw new Refusal(
        'bad-usage',
        `--report takes <format>=<file> with one of ${[...formats.keys()].join(', ')}, not "${request}"`,
      );
    assertReplaceable('--report', file, taken);
    taken.push(file);
    return { file, render };
  });
  for (const { file } of reports) {
    save(file, '');
    // Empty, it would pass for a broken project file.
    if (basename(file) === PROJECT_FILE) rmSync(file);
  }

  return (outcome) => {
    for (const { file, render } of reports) save(file, render(outcome));
  };
}

export function openCheckReports(requests: string[], inputs: string[]): (outcome: CheckOrSweep) => void {
  return openReports(requests, inputs, FORMATS);
}

/** The function that it returns also gives the lines to print. */
export function prepareReports(requests: string[], inputs: string[]): (outcome: CheckOrSweep) => string[] {
  const write = openCheckReports(requests, inputs);
  return (outcome) => {
    write(outcome);
    if (process.env.GITHUB_ACTIONS !== 'true') return [];
    addStepSummary(renderMarkdown(outcome));
    return renderAnnotations(outcome);
  };
}

function save(file: string, content: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  } catch (error) {
    throw writeRefusal(`cannot write the report ${file}`, error);
  }
}
