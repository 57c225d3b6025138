/** What `rsm adopt` recorded: a line a model as it finishes, then all that needs a person's eye. */
import { counted } from '../../engines/kit/text.js';
import type { Adopted, Adoption, Finding } from '../sweep/adopt/types.js';
import { checksNothing } from '../sweep/summary.js';
import { labelOf } from '../verdict/label.js';
import type { Verdict } from '../verdict/result.js';
import { inVerdictColour, type Palette } from './palette.js';
import { paragraphs } from './result.js';
import { printable } from './text.js';

export function renderAdopted({ entry, guessed }: Adopted, palette: Palette): string {
  const { found, expect = found, states, skip } = entry;
  const [verdict = 'skip', ...property] = expect?.split(' ') ?? [];
  const mark = verdict.padEnd(9);
  const notes = [
    skip,
    property.join(' '),
    states !== undefined && counted(states, 'state'),
    guessed.length > 0 && 'guessed',
    found && 'not accepted',
  ];
  const gist = notes.filter(Boolean).join(', ');
  return [
    expect ? inVerdictColour(palette, verdict as Verdict, mark) : palette.dim(mark),
    printable(labelOf(entry)),
    ...(gist ? [palette.dim(`(${printable(gist)})`)] : []),
  ].join(' ');
}

export function renderAdoption(adoption: Adoption, palette: Palette): string[] {
  const { added, pending, unpaired, unaccepted, accepted } = adoption;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [palette.bold(title), ...lines.map(printable)] : [];
  const review = added
    .filter((each) => each.review.length > 0 || each.entry.skip)
    .flatMap((each) => [renderAdopted(each, palette), ...each.review.map((line) => `    ${printable(line)}`)]);
  const listed = (finding: Finding): string => `  ${labelOf(finding)}: ${finding.found}`;
  const lines = paragraphs([
    review.length > 0 ? [palette.bold('Review these before you commit:'), ...review] : [],
    section(
      'These configurations fit no module, so nothing checks them:',
      unpaired.map((path) => `  ${path}`),
    ),
    section(
      'Not recorded:',
      pending.map((each) => `  ${labelOf(each)}: ${each.message}`),
    ),
    section('Accepted, so the gate expects them:', accepted.map(listed)),
    section('Not accepted; `rsm verify-all` shows the trace of each violation:', unaccepted.map(listed)),
    [`=== ADOPT: ${printable(closingOf(adoption))}`],
  ]);
  return added.length > 0 ? ['', ...lines] : lines;
}

function closingOf(adoption: Adoption): string {
  const { file, added, pending, unaccepted, accepted } = adoption;
  const verdicts = added.map(({ entry }) => entry.expect ?? entry.found ?? 'skipped');
  const tally = (verdict: string): string => `${verdicts.filter((each) => each.startsWith(verdict)).length} ${verdict}`;
  const parts = ['PASS', 'VIOLATION', 'UNPROVEN', 'skipped'].map(tally).filter((part) => !part.startsWith('0 '));
  return [
    added.length > 0
      ? `added ${counted(added.length, 'model')} to ${file}: ${parts.join(', ')}`
      : `nothing added to ${file}`,
    accepted.length > 0 && `accepted ${counted(accepted.length, 'verdict')}`,
    pending.length > 0 && `${pending.length} could not run, so adopt again`,
    unaccepted.length > 0 &&
      `the gate is red until you mend ${counted(unaccepted.length, 'model')}, or adopt with --accept`,
    adoption.checksNothing && checksNothing(file),
  ]
    .filter(Boolean)
    .join('; ');
}
