/** It keeps to what both Ant's and Jenkins's schemas allow. */
import { printable, readable } from '../text.js';
import { casesOf, plainText, shareOfText, withoutMiddle, type Case, type CheckOrSweep } from './cases.js';

const LONGEST_OUTPUT = 1_000_000;

/** UNPROVEN is a failure: a skip would show as green. */
const ELEMENTS = {
  'as expected': undefined,
  'known gap': 'skipped',
  unproven: 'failure',
  wrong: 'failure',
  error: 'error',
};

export function renderJunit(outcome: CheckOrSweep): string {
  const cases = casesOf(outcome);
  const count = (element: string): number => cases.filter(({ rating }) => ELEMENTS[rating] === element).length;
  const suite = attributes({
    name: 'rsm',
    package: 'rsm',
    id: 0,
    hostname: 'localhost',
    timestamp: new Date().toISOString().slice(0, 19),
    tests: cases.length,
    failures: count('failure'),
    errors: count('error'),
    skipped: count('skipped'),
    time: cases.reduce((sum, { result }) => sum + result.stats.durationMs, 0) / 1000,
  });
  const warnings = [
    ...('results' in outcome ? outcome.warnings : []),
    ...cases.flatMap(({ name, result }) => result.warnings.map((warning) => `${name}: ${warning}`)),
  ];
  const notes = [
    ...warnings.map((each) => readable(`warning: ${each}`)),
    ...cases.map(({ name, summary }) => `${printable(name)}: ${summary}`),
  ];
  const longest = shareOfText(cases);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites>',
    `  <testsuite ${suite}>`,
    '    <properties/>',
    ...cases.map((each) => `    ${testCase(each, longest)}`),
    `    <system-out>${escaped(withoutMiddle(notes.join('\n'), LONGEST_OUTPUT))}</system-out>`,
    '    <system-err/>',
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function testCase(each: Case, longest: number): string {
  const { name, result, summary, rating } = each;
  const own = attributes({
    name,
    classname: `rsm.${result.engine?.name ?? 'sweep'}`,
    time: result.stats.durationMs / 1000,
  });
  const element = ELEMENTS[rating];
  if (!element) return `<testcase ${own}/>`;
  const why = attributes(element === 'skipped' ? { message: summary } : { message: summary, type: result.verdict });
  return `<testcase ${own}><${element} ${why}>${escaped(plainText(each, longest))}</${element}></testcase>`;
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escaped(printable(String(value)))}"`)
    .join(' ');
}

function escaped(text: string): string {
  return text
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\uFFFE\uFFFF\p{Cs}]/gu, '\uFFFD');
}
