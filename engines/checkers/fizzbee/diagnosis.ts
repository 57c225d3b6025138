/** Puts FizzBee's errors into one line each, with the user's file and line. */
import type { Evidence, Problem } from '../../evidence.js';
import type { Run } from '../../host.js';
import { abnormalEnd, lastWords, opening, outOfMemory, TIMED_OUT } from '../../kit/endings.js';
import { missingPrerequisite } from '../../kit/prerequisites.js';
import { locationOf, type SourceFile } from '../../kit/source.js';
import { statementsIn, type SourceStatement } from '../../languages/fizz/syntax.js';

const COMPLAINT = /^line (\d+):(\d+) (?!token recognition error at: '\uFEFF')(.*)/m;
const REQUIRE_IN_ASSERTION = /^\w.*\bassertion\b.*\n(?:[ \t].*\n|\n)*?[ \t]+require\b/m;
const KEYWORDS =
  'role action func init params any oneof exists always eventually transition assertion invariants atomic serial parallel fair require symmetric compose refine';

/** Ends the message with which a mended assertion stops the search. */
export const NO_TRUTH_VALUE = 'not True or False, and FizzBee would count it as true';

/** After most complaints the parser recovers, and FizzBee checks a program that nobody wrote. */
export function parseProblem(run: Run, file: SourceFile): Problem | undefined {
  const [, line, column, complaint] = COMPLAINT.exec(run.stderr) ?? [];
  if (!complaint) {
    if (!run.stdout.startsWith('Error: Compilation failed')) return undefined;
    // The text of an exception can go on for several lines.
    const lines = run.stderr.trimEnd().split('\n');
    const cause = lines.findLast((each) => /^[\w.]*(Error|Exception)\b/.test(each)) ?? lines.at(-1) ?? '';
    return (
      missingPrerequisite(run) ??
      sharedLine(statementsIn(file.text), file) ?? {
        reason: 'parse-error',
        message: `FizzBee cannot parse ${file.path}: ${cause}`,
        output: lastWords(run),
      }
    );
  }
  const source = file.text.split('\n')[Number(line) - 1] ?? '';
  const keyword = KEYWORDS.split(' ').find((word) => new RegExp(String.raw`\b${word}\s*(=|\[|\.|,|\))`).test(source));
  return {
    reason: 'parse-error',
    message: complaint.replace(/ expecting \{.{60,}/, ''),
    advice: keyword && `"${keyword}" is a keyword in FizzBee: give the variable another name.`,
    location: { file: file.path, line: Number(line), column: Number(column) + 1 },
    output: opening(run.stderr.split('Traceback', 1).join()),
  };
}

/** The parser takes statements with a semicolon between them only inside a `def`, and elsewhere crashes. */
function sharedLine(statements: SourceStatement[], file: SourceFile): Problem | undefined {
  for (const [index, { keyword, start, body }] of statements.entries()) {
    const { end = start } = statements[index - 1] ?? {};
    if (/^[^\S\n]*;[^\S\n]*$/.test(file.text.slice(end, start))) {
      return {
        reason: 'parse-error',
        message: 'FizzBee cannot parse two statements with a semicolon between them',
        advice: 'Give each statement its own line.',
        location: locationOf(file, file.text.indexOf(';', end)),
      };
    }
    const inner = keyword === 'def' ? undefined : sharedLine(body, file);
    if (inner) return inner;
  }
  return undefined;
}

export function deprecations({ stderr }: Run): string[] {
  return /DeprecationWarning.*\bany\b/.test(stderr) ? ['"any" is deprecated in FizzBee: write "oneof"'] : [];
}

export function panicked(run: Run): boolean {
  return /^(panic|fatal error): /m.test(run.stderr);
}

/** Explains a run that did not exit 0. */
export function breakdown(run: Run, file: SourceFile): Evidence | undefined {
  if (run.stoppedBy === 'time' && REQUIRE_IN_ASSERTION.test(file.text)) {
    const advice =
      '"require" is a guard, and a false one inside an assertion hangs FizzBee: return the condition instead.';
    return { gaps: [{ ...TIMED_OUT, advice }] };
  }
  if (run.stoppedBy !== 'exit' || run.exitCode === 0) return abnormalEnd('FizzBee', run);
  if (/^fatal error: .*(out of memory|cannot allocate memory)/m.test(run.stderr)) {
    return { gaps: [outOfMemory('Shrink the model, or declare lower bounds.')] };
  }
  const [, line, panic] = /^panic: (?:Line (\d+): )?(.*)/m.exec(run.stderr) ?? [];
  if (panic) {
    const cause = /^E\d+ .*?\] (.*)/m.exec(run.stderr)?.[1];
    const location = line ? { file: file.path, line: Number(line) } : undefined;
    if (cause?.endsWith(NO_TRUTH_VALUE)) {
      const advice = 'Return False where the assertion is broken. For a list of conditions, write all([...]).';
      return { failure: { reason: 'evaluation-error', message: cause.replace(/^.*?fail: /, ''), advice, location } };
    }
    const failure: Problem = {
      reason: 'evaluation-error',
      message: cause ? `${panic} (${cause.replace(/^Error \w+ \w+: /, '')})` : panic,
      advice: panic.includes('nil pointer') ? 'Look for an assertion that can end without a return.' : undefined,
      location,
      output: opening(run.stderr.split('\ngoroutine ', 1).join()),
    };
    return { failure };
  }
  const yaml = /^Error (?:parsing YAML frontmatter|reading fizz\.yaml):.*/m.exec(run.stdout)?.[0];
  return yaml ? { failure: { reason: 'bad-config', message: yaml } } : abnormalEnd('FizzBee', run);
}
