/** What a code host should point at. */
import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import type { SourceLocation } from '../../../engines/evidence.js';
import { placeOf } from '../../../engines/kit/path.js';
import type { SweepResult } from '../../sweep/types.js';
import { printable, readable } from '../text.js';
import { traitsOf } from '../../verdict/label.js';
import { casesOf, needsAttention, plainText, shareOfText, type CheckOrSweep } from './cases.js';

export interface Finding {
  level: 'error' | 'warning' | 'note';
  rule: string;
  text: string;
  /** The file is named from the repository's root, where it lies under that. */
  location: SourceLocation | undefined;
}

const LEVELS: Finding['level'][] = ['error', 'warning', 'note'];

/** The gravest come first, since a host shows only so many. */
export function findingsOf(outcome: CheckOrSweep): Finding[] {
  const findings = [...ofCases(outcome), ...('results' in outcome ? ofSweep(outcome) : [])];
  return LEVELS.flatMap((level) => findings.filter((each) => each.level === level));
}

/** A warning that is about a file begins with its path. */
function ofSweep({ warnings, skipped }: SweepResult): Finding[] {
  return warnings.map((text) => {
    const file = skipped.find(({ path }) => text.startsWith(`${path} `))?.path;
    return warning(text, file === undefined ? undefined : fromRoot({ file, line: 1 }));
  });
}

function warning(text: string, location: Finding['location']): Finding {
  return { level: 'warning', rule: 'warning', text: readable(text), location };
}

function ofCases(outcome: CheckOrSweep): Finding[] {
  const cases = casesOf(outcome);
  const longest = shareOfText(cases);
  return cases.flatMap((each): Finding[] => {
    const { spec, location, reason, verdict, warnings } = each.result;
    const start = spec === null ? undefined : fromRoot({ file: spec, line: 1 });
    // The models of one spec point at the same file.
    const model = traitsOf(each.result) && `${printable(each.name)}: `;
    const own: Finding = {
      level: needsAttention(each) ? 'error' : 'note',
      rule: verdict === 'PASS' ? 'unexpected-pass' : reason,
      text: each.rating === 'as expected' ? '' : model + plainText(each, longest),
      location: location ? fromRoot(location) : start,
    };
    return [...(each.rating === 'as expected' ? [] : [own]), ...warnings.map((text) => warning(model + text, start))];
  });
}

/** A host knows a file only by the path at which git keeps it, and not through a link. */
function fromRoot(location: SourceLocation): SourceLocation {
  const file = realPathOf(location.file);
  const path = relative(realPathOf(process.env.GITHUB_WORKSPACE || '.'), file);
  return { ...location, file: path.split(sep)[0] === '..' || isAbsolute(path) ? file : path };
}

function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : placeOf(path);
}
