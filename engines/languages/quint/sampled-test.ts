/** Runs a test as `quint test` does, for one that has too many choices to try them all. */
import type { TestResult } from '@informalsystems/quint/dist/src/runtime/testing.js';
import type { SourceLocation } from '../../evidence.js';
import { within } from '../../kit/time-limit.js';
import { FAILED_ASSERTION, MendedDefinitions, UNDEFINED_OPERATION } from './evaluation.js';
import type { ParsedSpec } from './parse.js';

/** For the samples after the first, of all tests together. */
const RESAMPLING_MS = 1500;
const SAMPLES = 1000;
/** The test gave false, or a step of it was not enabled. */
const TEST_FAILURES = [FAILED_ASSERTION, 'QNT511', 'QNT513'];

/** `fails` is false where the evaluator cannot run it. */
export function sampleTest(
  spec: ParsedSpec,
  name: string,
  testCount: number,
): 'passed' | { fails: boolean; message: string; location?: SourceLocation } {
  const mended = new MendedDefinitions(spec);
  const test = mended.definition(name);
  const run = (samples: number): TestResult => mended.evaluator().test(test, samples, 0, () => undefined);
  const first = run(1);
  const result = first.status === 'passed' ? (within(RESAMPLING_MS / testCount, () => run(SAMPLES)) ?? first) : first;
  if (result.status === 'passed') return 'passed';
  const [{ code, message, reference } = { code: '', message: '', reference: undefined }] = result.errors;
  const fails = TEST_FAILURES.includes(code) || UNDEFINED_OPERATION.test(code);
  return { fails, message: `[${code}] ${message}`, location: mended.locate(reference) };
}
